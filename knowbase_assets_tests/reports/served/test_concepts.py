"""The search and the concept page, on made-up relations in a project's store."""

import sqlite3
from contextlib import closing

import pytest

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.relations.model import Qualifier
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.project.scaffold import create_project
from knowbase_assets.project.store import Partition
from knowbase_assets.quality.labels import RelationLabel, add_relation_labels
from knowbase_assets.reports.served.addresses import address, concept_address
from knowbase_assets_tests.reports.projects import MARKUP, relation, words
from knowbase_assets_tests.reports.served.visits import get


@pytest.fixture
def project(tmp_path):
    return create_project(tmp_path)


class Graph:
    def __init__(self, project, site):
        self.project, self.site = project, site
        self.index = project.cache_folder / "concepts.sqlite"

    def store(self, *relations, key="made.md"):
        self.project.store.write(SEMANTIC_RELATIONS, key, Partition(list(relations)))

    def found(self, text):
        return [words(link) for link in get(self.site + address("search", q=text)).select(".cards a")]

    def page(self, concept, **query):
        return get(self.site + address("concepts", concept, **query))

    def relations(self, concept, **query):
        return [words(heading) for heading in self.page(concept, **query).select(".relation h3")]


@pytest.fixture
def graph(project, serve):
    return Graph(project, serve(project))


def test_a_name_finds_its_concept_before_names_with_that_word_and_never_mere_letters(graph):
    popular = [relation("Go compiler", name) for name in ("Google", "Django", "cargo", "C++", "C", "C#", "€")]
    graph.store(*popular, relation("Go", "Töölö Bay", subject_aliases=["Golang"]))
    assert graph.found("Go") == graph.found(" gO ") == ["Go", "Go compiler"]
    assert graph.found("golang") == ["Go"]
    assert graph.found("compiler go") == graph.found("comp") == ["Go compiler"]
    assert graph.found("toolo-bay") == ["Töölö Bay"]
    assert (graph.found("C"), graph.found("c++")) == (["C"], ["C++"])
    assert (graph.found("c#"), graph.found("€"), graph.found("go OR c"), graph.found("_")) == (
        ["C#"],
        ["€"],
        [],
        [],
    )
    assert graph.found(" ".join(f"w{number}" for number in range(2000))) == []
    assert graph.found("ango") == graph.found("%") == graph.found("' OR 1 --") == graph.found("\0") == []


def test_the_glossarys_names_count_even_if_no_document_has_them(graph, project):
    graph.store(relation("Kelpstore", "disk", subject_concept_id=concept_id("Kelpstore")))
    project.concepts_file.write_text("label,aliases\nKelpstore,KelpDB\nUnused,KelpDB\n")
    assert graph.found("kelpdb") == ["Kelpstore"]
    assert words(graph.page(concept_id("Kelpstore")).select_one("#names")) == "KelpDB"
    project.concepts_file.write_text("no header")
    assert (graph.found("kelpdb"), graph.found("kelpstore")) == ([], ["Kelpstore"])


def test_concepts_of_one_label_are_told_apart(graph):
    graph.store(
        relation("Mercury", "planet", subject_concept_id="m1", relation_type="IS_A"),
        relation("Mercury", "metal", subject_concept_id="m2", relation_type="IS_A"),
        relation("Mercury", "wings", subject_concept_id="m3", document_id="myths.md"),
        relation("Mercury", "fuel", subject_concept_id="ship/4"),
    )
    told = ["Mercury (planet)", "Mercury (metal)", "Mercury (in myths.md)", "Mercury (id ship/4)"]
    assert graph.found("mercury") == told
    assert {words(link) for link in graph.page("m1").select("#namesakes a")} == set(told[1:])
    assert graph.relations("ship/4") == ["Mercury USE fuel"]
    assert graph.relations("fuel") == ["Mercury (id ship/4) USE fuel"]


def test_a_concept_has_its_relations_in_both_directions_and_in_qualifiers(graph):
    to_orbit = Qualifier(role="TO", text="Orbit", char_start=0, char_end=5, label="Orbit", concept_id="Orbit")
    in_may = Qualifier(role="time", text="May 2019", char_start=0, char_end=8, value="2019-05")
    graph.store(
        relation("Norvik", "Quill", relation_type="SELL", qualifiers=[to_orbit, in_may]),
        relation("Halden", "Orbit", context_id="part:1", sentence_start=40),
        relation("Orbit", "broker", relation_type="IS_A"),
    )
    assert graph.relations("Orbit") == ["Orbit IS_A broker", "Halden USE Orbit", "Norvik SELL Quill"]
    assert (
        graph.relations("Orbit", role="object")
        == graph.relations("Orbit", type="USE")
        == ["Halden USE Orbit"]
    )
    assert graph.relations("Orbit", role="nothing") == graph.relations("Orbit", relation="gone") == []
    page = graph.page("Orbit")
    assert words(page.select_one("#kinds")) == "broker"
    assert [words(each) for each in page.select(".qualified")] == ["TO Orbit", "time 2019-05"]
    place = page.select(".place")[1]
    assert (words(place), place["href"]) == (
        "made.md › Parts, page 7",
        "/documents/made.md?sentence=part%3A1%3A40",
    )
    assert [link["href"] for link in page.select(".graph a")] == ["/concepts/Halden", "/concepts/broker"]


def test_paging_reaches_every_relation_and_every_sentence(graph):
    repeated = [relation("Hub", "core", opening=f"{number}. ") for number in range(30)]
    graph.store(*repeated, *(relation(f"Part {number}", "Hub") for number in range(60)))

    def walk(path, selector):
        while path:
            page = get(graph.site + path)
            yield from map(words, page.select(selector))
            path = (following := page.select_one("[rel=next]")) and following["href"]

    listed = list(walk("/concepts/Hub", ".relation h3"))
    assert len(listed) == len(set(listed)) == 61
    all_sentences = graph.page("Hub").find("a", string="All 30 sentences")["href"]
    assert list(walk(all_sentences, ".statement")) == [row.sentence for row in repeated]
    assert len(set(walk("/search?q=part", ".cards a"))) == 60
    assert graph.relations("Hub", page=99) == listed[50:]
    assert "52 more" in words(graph.page("Hub").figcaption)
    for wrong in ("0", "-1", "two", "9" * 5000):
        assert "not a number" in words(get(f"{graph.site}/concepts/Hub?page={wrong}", 404))


def test_text_stays_text(graph):
    graph.store(
        relation(MARKUP, "Orbit", relation_type=MARKUP, subject_aliases=[f"{MARKUP}2"], document_id=MARKUP)
    )
    for path in ("/", address("search", q=MARKUP), concept_address(MARKUP), concept_address("Orbit")):
        page = get(graph.site + path)
        assert MARKUP in words(page.main) and not page.select("img, script")


def test_the_pages_follow_changed_and_deleted_documents(graph, project):
    graph.store(relation("Orbit", "Rust"))
    graph.store(relation("Orbit", "Linux"), key="other.md")
    assert graph.relations("Orbit") == ["Orbit USE Linux", "Orbit USE Rust"]
    graph.store(relation("Orbit", "Zig"))
    project.store.delete(SEMANTIC_RELATIONS, "other.md")
    assert graph.relations("Orbit") == ["Orbit USE Zig"]
    assert graph.found("Rust") == []
    assert "No promoted relation has this concept" in words(get(f"{graph.site}/concepts/Linux", 404))


def test_an_audits_no_withdraws_a_relation_at_once_and_a_yes_restores_it(graph, project):
    wrong = relation("Orbit", "Rust")
    graph.store(wrong, relation("Orbit", "Linux"))
    graph.store(relation("Orbit", "Rust", opening="Also, "), key="other.md")
    assert len(graph.relations("Orbit")) == 2

    def answer(correct):
        label = RelationLabel(
            claim_id=wrong.claim_id,
            relation_id=wrong.relation_id,
            correct=correct,
            was_first_format_no=True,
        )
        add_relation_labels(project.store, [label])

    answer(False)
    graph.store(relation("Orbit", "Rust", opening="Again, "), key="third.md")
    assert (graph.relations("Orbit"), graph.found("Rust")) == (["Orbit USE Linux"], [])
    assert "have been withdrawn" in words(get(f"{graph.site}/concepts/Rust", 404))
    answer(True)
    assert len(graph.page("Rust").select(".statement")) == 3


def test_a_relation_stays_withdrawn_when_its_document_changes(graph, project):
    wrong = relation("Orbit", "Rust")
    add_relation_labels(
        project.store,
        [RelationLabel(claim_id="", relation_id=wrong.relation_id, correct=False, was_first_format_no=True)],
    )
    for other in ("Linux", "Zig"):
        graph.store(relation("Orbit", other), wrong)
        assert graph.relations("Orbit") == [f"Orbit USE {other}"]


def change_a_statement(path):
    with closing(sqlite3.connect(path)) as db, db:
        (content,) = db.execute("SELECT content FROM statements").fetchone()
        db.execute(
            "UPDATE statements SET content = ?", (content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],)
        )


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"no database" * 1000),
        lambda path: path.write_bytes(path.read_bytes()[:6000]),
        lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"\0")),
        change_a_statement,
    ],
)
def test_a_damaged_index_is_made_again(graph, damage):
    graph.store(relation("Orbit", "Rust"))
    assert graph.found("orbit") == ["Orbit"]
    damage(graph.index)
    assert words(graph.page("Orbit").select_one(".statement")) == "Orbit uses Rust."


def test_a_copy_serves_where_the_index_cannot_be_written(project, serve):
    project.state_folder.mkdir()
    project.cache_folder.write_text("a file where the folder should be")
    graph = Graph(project, serve(project))
    graph.store(relation("Orbit", "Rust"))
    assert graph.found("orbit") == ["Orbit"]


def test_what_a_concept_was_is_not_shown_as_what_it_is(graph):
    stated = [("brewery", "past"), ("hotel", "past"), ("hotel", "present"), ("landmark", None)]
    graph.store(*(relation("Orbit", kind, relation_type="IS_A", tense=tense) for kind, tense in stated))
    page = graph.page("Orbit")
    assert [words(each) for each in page.select(".about dt, .about dd a")] == [
        *("Is a", "hotel", "landmark"),
        *("Was a", "brewery"),
    ]
    assert sorted(words(each) for each in page.select(".edge")) == ["IS_A", "IS_A", "IS_A (past)"]
