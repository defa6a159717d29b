"""The commands, the pages and `open_graph`, asked the same questions about one small project."""

import json
import subprocess
import sys
import unicodedata

import dagster as dg
import pytest
from click.testing import CliRunner

from knowbase_assets import KnowbaseError, open_graph
from knowbase_assets.cli.main import main
from knowbase_assets.defs.documents.checks import no_conflicts
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.folding import places_of_phrase
from knowbase_assets.documents.graph.index.updating import compact
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.project.scaffold import create_project
from knowbase_assets.project.store import Partition
from knowbase_assets.reports.served.addresses import address, concept_address
from knowbase_assets.reports.served.server import serving
from knowbase_assets_tests.leftovers import files_holding
from knowbase_assets_tests.project_folder import ProjectFolder, markdown_table, score_by
from knowbase_assets_tests.reports.projects import copy_of, relation, words
from knowbase_assets_tests.reports.served.visits import fits_the_width, get

STATED, DENIAL = "Norvex acquired Nortron.", "Norvex did not acquire Nortron."
CAN = [f"You can restart Norvex in {number} ways." for number in range(2, 13)]
FERRY = "The ferry’s crew met in Töölö, near the Straße."
DOCUMENTS = {
    "a.md": f"{STATED}\n\nNormark sued Nortron.\n\nNorvex was founded in 1921.\n\n{FERRY}",
    "b.md": f"{DENIAL}\n\nNordex hired Normark.\n\nNorvex was founded in 1923.\n\nNorvex will sue Norlux.",
    "b2.md": "Norvex plans to hire Nortel.",
    "c.md": "Baltron was founded in 1921.\n\nBalvex did not sue Nortron.\n\n" + "\n\n".join(CAN),
    "d.md": markdown_table(
        [
            ["Firm", "Staff", "Motto"],
            ["Nordex", "40", "slow and steady work"],
            ["Casvex", "40", "slow and steady work"],
        ]
    ),
    "e.md": "Crew, ferry and cargo rested.\n\nWrite `<b>NEAR</b>` & wait for Zyxwellian tides.",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = ProjectFolder(
        lambda *words: CliRunner().invoke(main, map(str, words)), tmp_path_factory.mktemp("ask")
    )
    folder.configure("[schema.BE_FOUNDED_IN]\nsingle = true")
    for name, text in DOCUMENTS.items():
        folder.write(name, text)
    with pytest.MonkeyPatch.context() as patch:
        score_by(patch, lambda _: 1.0)
        folder.update()
    return folder


@pytest.fixture(scope="module")
def site(built):
    with serving(built.project) as site:
        yield site


@pytest.fixture
def project(built, tmp_path):
    """A copy, in the folder where `knowbase` runs."""
    return copy_of(built.project, tmp_path)


@pytest.fixture
def graph(project):
    return open_graph(str(project.home))


@pytest.fixture
def made(tmp_path):
    def graph_of(*rows):
        create_project(tmp_path).store.write(SEMANTIC_RELATIONS, "made.md", Partition(list(rows)))
        return open_graph(tmp_path)

    return graph_of


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def id_of(graph, name):
    return next(row.subject_concept_id for row in graph.relations() if row.subject == name)


def test_a_program_gets_the_commands_rows(graph, knowbase):
    for rows, command in [
        (
            graph.relations(concept="norvex", type="acquire"),
            ["relations", "--concept=Norvex", "--type=ACQUIRE"],
        ),
        (graph.paths("Norvex", "Nordex"), ["path", "Norvex", "Nordex"]),
        (graph.conflicts(), ["conflicts"]),
    ]:
        lines = printed(knowbase(*command, "--format=jsonl"))
        assert lines and lines == [row.model_dump(include=set(lines[0])) for row in rows]
        for output_format in ("table", "csv"):
            assert STATED in knowbase(*command, "--format", output_format).stdout


def test_open_graph_loads_no_large_library(project):
    script = (
        "import sys, knowbase_assets; graph = knowbase_assets.open_graph(sys.argv[1]);"
        "assert graph.paths('Norvex', 'Nordex') and graph.search('ferry') and graph.conflicts();"
        "assert not {'dagster', 'spacy', 'onnxruntime'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, project.home], check=True)


def test_relations_by_class(made, knowbase):
    graph = made(
        relation("Norvik", "Quill", subject_class="Company", object_class="Product"),
        relation("Berg", "Norvik", object_class="Company", relation_type="FOUND"),
    )
    assert [row.subject for row in graph.relations(class_="company")] == ["Norvik", "Berg"]
    assert [
        row["subject"] for row in printed(knowbase("relations", "--class=Product", "--format=jsonl"))
    ] == ["Norvik"]
    assert knowbase("relations", "--class=Product", "--type=FOUND").stderr == (
        "No stored relation has the type 'FOUND' and a concept of the class 'Product'.\n"
    )


def test_a_chain_goes_either_way_but_through_no_value(graph, knowbase):
    assert [(step.path, step.sentence) for step in graph.paths("Norvex", "Nordex")] == [
        (1, STATED),
        (1, "Normark sued Nortron."),
        (1, "Nordex hired Normark."),
    ]
    assert len(graph.relations("1921")) == len(graph.relations("40")) == 2
    assert graph.paths("Norvex", "Baltron") == graph.paths("Nordex", "Casvex") == []
    assert len(graph.paths("1921", "Nortron")) == 2
    none, unknown = knowbase("path", "Norvex", "Baltron"), knowbase("path", "Norvex", "Nobody\udcff")
    assert (none.exit_code, none.stderr) == (0, "No chain of relations joins 'Norvex' and 'Baltron'.\n")
    assert unknown.exit_code == 1 and "no stored relation has a concept named 'Nobody?'" in unknown.stderr


def test_only_the_ten_shortest_chains_and_a_hub_last(made):
    middles = ["Hub", *(f"m{number}" for number in range(9))]
    ways = [relation(*pair) for each in middles for pair in (("A", each), ("B", each))]
    longer = [relation("A", "x"), relation("x", "y"), relation("y", "B")]
    steps = made(*ways, *longer, *(relation("Hub", f"s{number}") for number in range(5))).paths("A", "B")
    assert [step.path for step in steps] == sorted([*range(1, 11)] * 2)
    assert [step.object for step in steps[::2]] == [*middles[1:], "Hub"]


def test_namesakes_are_told_apart_by_id(made):
    graph = made(*(relation("Mercury", each, subject_concept_id=f"{each}-1") for each in ("Sun", "Salt")))
    with pytest.raises(KnowbaseError, match=r"'mercury' names 2 concepts; give an id instead.*Salt-1.*Sun-1"):
        graph.paths("mercury", "Sun")
    assert len(graph.paths("Sun-1", "Sun")) == 1
    with pytest.raises(KnowbaseError, match="name the same concept"):
        graph.paths("sun", "Sun")


def test_conflicts_and_chains_follow_corrections_at_once(graph, project):
    assert [(each.kind, each.sentences) for each in graph.conflicts()] == [
        ("denied", [STATED, DENIAL]),
        ("several_values", ["Norvex was founded in 1921.", "Norvex was founded in 1923."]),
    ]
    [row] = graph.relations(type="ACQUIRE")
    actions.withdraw(project.store, row.document_id, row.source_bundle_id)
    assert ([each.kind for each in graph.conflicts()], graph.paths("Norvex", "Nordex")) == (
        ["several_values"],
        [],
    )
    actions.merge(project.store, concept_id("Balvex"), into=id_of(graph, "Normark"))
    assert graph.conflicts()[0].sentences == ["Normark sued Nortron.", "Balvex did not sue Nortron."]


def test_a_merge_decides_no_whole_document_again(graph, project, monkeypatch):
    assert graph.paths("Norvex", "Baltron") == []
    actions.merge(project.store, concept_id("Baltron"), into=concept_id("Normark"))
    monkeypatch.delattr(Results, "statements")
    assert len(graph.paths("Norvex", "Baltron")) == 2


def test_the_check_warns_and_quotes_nothing(project, monkeypatch):
    monkeypatch.setenv("KNOWBASE_HOME", str(project.home))
    result = no_conflicts(ProjectResource(home=str(project.home)))
    assert (result.passed, result.severity) == (False, dg.AssetCheckSeverity.WARN)
    assert result.metadata["conflicts"].value == 2 and "Norvex" not in repr(result)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("TOOLO", ["Töölö"]),
        (unicodedata.normalize("NFD", "töölö"), ["Töölö"]),
        ("strasse ferry's", ["ferry", "s", "Straße"]),
        ("too", ["Töölö"]),
        ('"met" * (in', ["met", "in"]),
    ],
)
def test_search_marks_the_words_as_written(graph, query, marked):
    [row] = graph.search(query)
    assert (row.sentence, row.document_id) == (FERRY, "a.md")
    assert [row.sentence[mark.start : mark.end] for mark in row.marks] == marked


def test_search_finds_rows_puts_a_phrase_first_and_knows_no_syntax(graph):
    assert [row.sentence for row in graph.search("casvex")] == ["Casvex | 40 | slow and steady work"]
    assert [row.document_id for row in graph.search("crew ferry")] == ["e.md", "a.md"]
    assert [row.document_id for row in graph.search("ferry crew", limit=1)] == ["a.md"]
    assert [row.document_id for row in graph.search("sue nortron")] == ["c.md"]
    assert [row.sentence for row in graph.search("norve did")] == [DENIAL]
    assert [
        graph.search(each) for each in ("", " ", "*", '"', "\0", "\udcff", "crew OR tides", "words:x")
    ] == [[]] * 8


@pytest.mark.parametrize(
    ("text", "typed", "found"),
    [
        ("İß ﬁne Debian’s", "debian's", "Debian’s"),
        ("ß Cafe\u0301 au lait", "café", "Cafe\u0301"),
        ("Große Straße", "STRASSE", "Straße"),
        ("a well-kept\n tool", "well kept tool", "well-kept\n tool"),
        ("force or --force", "--force", "--force"),
    ],
)
def test_a_phrase_is_found_at_its_own_characters(text, typed, found):
    assert [text[place.start : place.stop] for place in places_of_phrase(text, typed)] == [found]


def test_the_index_is_written_anew_only_after_text_has_gone(project, graph, built, monkeypatch):
    folder = ProjectFolder.__new__(ProjectFolder)
    folder.home = project.home
    score_by(monkeypatch, lambda _: 1.0)

    def statements_of_publishing():
        folder.update()
        seen = []
        graph.index.read(lambda db: (db.set_trace_callback(seen.append), compact(db)))
        return " ".join(seen)

    assert graph.search("zyxwellian")
    folder.write("f.md", "Norvex hired Dorvex.")
    assert "VACUUM" not in statements_of_publishing()
    (project.documents_folder / "e.md").unlink()
    assert "VACUUM" in statements_of_publishing()
    assert graph.index.path not in files_holding(project.home, "Zyxwellian")
    assert "VACUUM" not in statements_of_publishing()


def test_the_search_page_and_finding_in_a_text(site):
    page = get(site + address("search", q="toolo"))
    assert [words(each) for each in page.select("#sentences mark")] == ["Töölö"]
    assert words(get(site + page.select_one("#sentences .place")["href"]).select_one("#chosen")) == FERRY
    assert "<b>NEAR</b>" in words(get(site + "/search?q=tides").select_one("#sentences"))
    assert (
        words(get(site + address("documents", "a.md", find="ferry's")).select_one(".findings b")) == "ferry’s"
    )


def test_also_said_is_paged_and_apart_from_the_relations(site):
    first = get(site + concept_address(concept_id("Norvex")))
    second = get(site + first.select_one("#also-said [rel=next]")["href"])
    said = [words(each) for page in (first, second) for each in page.select("#also-said .sentence-text")]
    assert said == [*CAN, DENIAL, "Norvex will sue Norlux.", DOCUMENTS["b2.md"]]
    assert len(first.select(".relation")) == len(second.select(".relation")) == 3
    assert "Balvex did not sue" in words(get(site + concept_address(concept_id("Balvex")), 404).main)


def test_the_pages_of_paths_and_conflicts_on_a_phone(site, phone):
    phone.goto(site + concept_address(concept_id("Norvex")))
    phone.get_by_role("link", name="Find a path from it").click()
    phone.get_by_label("To", exact=True).fill("Nord")
    phone.get_by_role("button", name="Find chains").click()
    phone.get_by_role("link", name="Nordex").click()
    assert phone.locator(".chain h2").inner_text() == "Norvex – Nortron – Normark – Nordex"
    assert fits_the_width(phone)
    phone.get_by_role("link", name="Conflicts").click()
    assert phone.locator(".conflict").first.locator(".statement").all_inner_texts() == [STATED, DENIAL]
    assert fits_the_width(phone)
    assert "No chain" in words(get(site + "/path?from=Norvex&to=Baltron").main)


def test_a_type_turned_round_keeps_its_denials_and_its_values(project, graph, monkeypatch):
    folder = ProjectFolder.__new__(ProjectFolder)
    folder.home = project.home
    score_by(monkeypatch, lambda _: 1.0)
    folder.configure('[relation_types]\nACQUIRE = "^OWNED_BY"\nSTAFF = "^STAFF_OF"')
    folder.update()
    assert [(each.subject, each.sentences) for each in graph.conflicts()] == [("Nortron", [STATED, DENIAL])]
    assert graph.paths("Nordex", "Casvex") == []
