"""One node a thing across documents, the queue of merges, and corrections as a file."""

import json
import shutil

import pytest
from click.testing import CliRunner

from knowbase_assets.cli.main import main
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.merge_queue import proposed_merges
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.reports.served.server import serving
from knowbase_assets.wikis.backlog.pages import read_pages
from knowbase_assets.wikis.tables import WIKI_PAGES
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.project_folder import ProjectFolder, score_by
from knowbase_assets_tests.reports.served.visits import get, post
from knowbase_assets_tests.wikis.histories import export, revisions

DOCUMENTS = {
    "smith-1.txt": "Smith founded Dorvex.",
    "smith-2.txt": "Smith wrote Galmark.",
    "planet.txt": "Mercury is a planet. Galtron Labs photographed Mercury.",
    "element.txt": "Mercury is an element. Mercury dissolves gold.",
    "orbit.txt": "Galtron Labs mapped Mercury.",
    "word-1.txt": "Fentel follows a standard.",
    "word-2.txt": "Kelcorp raised the standard.",
    "manual-1.md": "# Accounts\n\nA subaccount contains a quota. Each Pod uses a volume.",
    "manual-2.md": "# Billing\n\nThe invoice lists each subaccount. The scheduler places a Pod.",
    "bare.txt": "Norvik is a manufacturer. Norvik acquired Baltron. Halvex acquired Casdex.",
    "firm.txt": "Norvik AB owns Kelmark. Halvex AB owns Kellux.",
    "rival.txt": "Halvex GmbH owns Keldex.",
    "long.txt": "The Northern Freight Union (NFU) owns Dortel. The Central Data Office (CDO) owns Dorlux.",
    "other-long.txt": "The Coastal Defence Organisation (CDO) owns Dordex.",
    "short.txt": "NFU acquired Galtel. CDO acquired Gallux.",
    "person.txt": "Anna Lindqvist married Erik Holm. Kelvex created Java. Galcorp released a CD.",
    "namesakes.txt": "Anna Lindqvist AB owns Dormex. Java SE includes Dorlib.",
    "delivery.txt": "Fentron uses Continuous Delivery (CD).",
    "pumps.csv": "Model,Weight\nA100,5 kg",
    "cards.csv": "Model,Memory\nA100,80 GB",
    "noun-1.txt": "Fendex builds ferries.",
    "noun-2.txt": "Fendex sells ferries.",
    "page.wiki": "[[Velmar Tower]] contains a museum.",
    "linking.wiki": "[[Old Spire]] contains a library. [[East Gate]] contains a shop.",
    "Old_Spire.wiki": "#REDIRECT [[Velmar Tower]]",
    "East_Gate.wiki": "#REDIRECT [[Velmar Tower#Gates]]",
    "spelling-1.txt": "Fenmark Shipping acquired Balcorp.",
    "spelling-2.txt": "FenmarkShipping owns Balvex.",
}


def command(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def new_folder(knowbase, home, documents):
    folder = ProjectFolder(knowbase, home)
    (home / "concepts.csv").unlink()
    for name, text in documents.items():
        folder.write(name, text)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        score_by(patch, lambda _: 0.999)
        folder = new_folder(command, tmp_path_factory.mktemp("identity"), DOCUMENTS)
        folder.update()
        yield folder


@pytest.fixture
def own(built, tmp_path, monkeypatch):
    folder = ProjectFolder(command, tmp_path / "own")
    shutil.rmtree(folder.home)
    shutil.copytree(built.home, folder.home)
    monkeypatch.chdir(folder.home)
    return folder


def node(folder, document, written):
    """The id and the label of the end that is written so."""
    [found] = {
        (getattr(each, f"{side}_concept_id"), getattr(each, f"{side}_label"))
        for each in Results(folder.project.store).bundles(document_key(document))
        for side in ("subject", "object")
        if each.validation_status == "PROMOTED" and written in getattr(each, f"evidence_{side}").text
    }
    return found


def graph(folder):
    results = Results(folder.project.store)
    rows = (row for key in results.store.keys(SEMANTIC_RELATIONS) for row in results.statements(key))
    return sorted((row.document_id, row.relation_id, row.subject, row.object) for row in rows)


def queue(folder):
    return [{each.one.label, each.into.label} for each in proposed_merges(folder.project.store)]


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        (("smith-1.txt", "Smith"), ("smith-2.txt", "Smith"), False),
        (("planet.txt", "Mercury"), ("element.txt", "Mercury"), False),
        (("planet.txt", "Mercury"), ("orbit.txt", "Mercury"), True),
        (("word-1.txt", "standard"), ("word-2.txt", "standard"), False),
        (("manual-1.md", "subaccount"), ("manual-2.md", "subaccount"), True),
        (("manual-1.md", "Pod"), ("manual-2.md", "Pod"), True),
        (("bare.txt", "Norvik"), ("firm.txt", "Norvik"), True),
        (("bare.txt", "Halvex"), ("firm.txt", "Halvex"), False),
        (("bare.txt", "Halvex"), ("rival.txt", "Halvex"), False),
        (("short.txt", "NFU"), ("long.txt", "NFU"), True),
        (("short.txt", "CDO"), ("long.txt", "CDO"), False),
        (("short.txt", "CDO"), ("other-long.txt", "CDO"), False),
        (("person.txt", "Lindqvist"), ("namesakes.txt", "Lindqvist"), False),
        (("person.txt", "Java"), ("namesakes.txt", "Java"), False),
        (("person.txt", "CD"), ("delivery.txt", "CD"), False),
        (("pumps.csv", "A100"), ("cards.csv", "A100"), False),
        (("noun-1.txt", "ferries"), ("noun-2.txt", "ferries"), True),
        (("linking.wiki", "Old Spire"), ("page.wiki", "Velmar Tower"), True),
        (("linking.wiki", "East Gate"), ("page.wiki", "Velmar Tower"), False),
    ],
)
def test_a_node_is_what_the_documents_show_to_be_one_thing(built, one, other, is_one):
    assert (node(built, *one) == node(built, *other)) is is_one


def test_a_glossarys_concept_is_one_node(tmp_path):
    folder = new_folder(command, tmp_path, {"a.txt": "Smith founded Dorvex.", "b.txt": "Smith owns Galmark."})
    (tmp_path / "concepts.csv").write_text("label\nSmith\nDorvex\nGalmark")
    folder.update()
    assert node(folder, "a.txt", "Smith") == node(folder, "b.txt", "Smith")


def test_a_product_does_not_lend_its_first_word_to_its_tool(tmp_path):
    text = "# Kyma CLI\n\nKyma CLI (released in 2021) is a tool. Kyma provides modules."
    folder = new_folder(command, tmp_path, {"a.md": text})
    folder.update()
    assert {row[2] for row in graph(folder)} == {"Kyma", "Kyma CLI"}


def test_the_redirects_of_a_wiki_join_its_names(tmp_path):
    texts = [
        "[[Velmar Tower]] contains a museum.",
        "#REDIRECT [[Velmar Tower]]",
        "[[Page 2]] contains a library.",
    ]
    history = [revisions(text, pageid=number, first=number)[0] for number, text in enumerate(texts, start=1)]
    folder = new_folder(command, tmp_path, {})
    (tmp_path / "d.xml").write_bytes(export(history).replace(b"Page 2", b"Old Spire"))
    folder.configure('[wikis.en]\nlanguage = "en"\ndumps = ["d.xml"]\ndocuments = { from_source = true }')
    folder.project.store.write(WIKI_PAGES, "en", read_pages(Wiki.of(folder.project, "en")))
    folder.update()
    assert node(folder, "en:3", "Old Spire") == node(folder, "en:1", "Velmar Tower")


def test_a_label_finds_each_of_its_nodes(own):
    rows = map(json.loads, command("relations", "--concept=Smith", "--format=jsonl").stdout.splitlines())
    assert sorted(row["object"] for row in rows) == ["Dorvex", "Galmark"]


def test_a_deletion_undoes_a_join_by_promoting_again_and_leaves_no_text(own):
    before = graph(own)
    assert own.redone_by(own.update) == set()
    (own.home / "documents" / "long.txt").unlink()
    assert own.redone_by(own.update) == {("semantic_relations", document_key("short.txt"))}
    assert node(own, "short.txt", "NFU")[1] == "NFU"
    assert node(own, "short.txt", "CDO")[1] == "Coastal Defence Organisation"
    files = (path for path in own.project.store.folder.rglob("*") if path.is_file())
    assert [path for path in files if b"Northern Freight" in path.read_bytes()] == []
    own.write("long.txt", DOCUMENTS["long.txt"])
    own.update()
    assert graph(own) == before


def test_the_page_says_why_names_are_one_until_a_person_splits_them(own):
    firm = node(own, "firm.txt", "Norvik")[0]
    with serving(own.project) as site:
        assert (
            "firm.txt gives “Norvik” this legal form"
            in get(f"{site}/concepts/{firm}").select_one("#joins").text
        )
        assert post(site, "/corrections/split", concept=firm, name="Norvik").status_code == 303
        assert not get(f"{site}/concepts/{firm}").select("#joins")
    own.update()
    assert node(own, "bare.txt", "Norvik")[1] == "Norvik"
    assert {"Norvik", "Norvik AB"} not in queue(own)
    assert Results(own.project.store).lapses() == {}


def test_a_merge_does_not_take_in_a_later_namesake(own):
    (own.home / "documents" / "smith-2.txt").unlink()
    own.update()
    kept = node(own, "smith-1.txt", "Dorvex")
    actions.merge(
        own.project.store, node(own, "smith-1.txt", "Smith")[0], into=node(own, "word-1.txt", "Fentel")[0]
    )
    own.write("smith-2.txt", DOCUMENTS["smith-2.txt"])
    own.update()
    assert [node(own, name, "Smith")[1] for name in ("smith-1.txt", "smith-2.txt")] == ["Fentel", "Smith"]
    assert node(own, "smith-1.txt", "Dorvex") == kept


def test_a_merge_into_a_joined_node_forgets_a_deleted_label(own):
    actions.merge(
        own.project.store, node(own, "word-1.txt", "Fentel")[0], into=node(own, "short.txt", "NFU")[0]
    )
    (own.home / "documents" / "long.txt").unlink()
    own.update()
    assert node(own, "word-1.txt", "Fentel") == node(own, "short.txt", "NFU")
    assert "Northern Freight" not in repr(read_corrections(own.project.store))


def test_the_queue_is_answered_on_its_page_and_remembers_a_no(own):
    listed = json.loads(command("corrections", "proposed", "--format=jsonl", "--limit=1").stdout)
    assert {listed["sentence"], listed["into_sentence"]} == {DOCUMENTS[f"spelling-{n}.txt"] for n in (1, 2)}
    before = queue(own)
    assert {"Smith"} in before
    with serving(own.project) as site:
        for action in ("yes", "no"):
            page = get(f"{site}/corrections/proposed")
            assert len(page.select(".sides .statement")) >= 2
            form = {each["name"]: each["value"] for each in page.select("#answers input")}
            assert post(site, "/corrections/proposed", action=action, **form).status_code == 303
        assert " is not " in " ".join(get(f"{site}/corrections").select_one(".correction h2").text.split())
    own.update()
    assert queue(own) == before[2:]
    assert node(own, "spelling-1.txt", "Fenmark") == node(own, "spelling-2.txt", "Fenmark")


@pytest.mark.parametrize("is_read", [True, False])
def test_corrections_move_to_another_project(own, tmp_path, monkeypatch, is_read):
    store, file = own.project.store, tmp_path / "corrections.jsonl"
    other = new_folder(command, tmp_path / "other", DOCUMENTS)
    actions.merge(store, node(own, "smith-1.txt", "Smith")[0], into=node(own, "smith-2.txt", "Smith")[0])
    actions.merge(store, node(own, "word-1.txt", "Fentel")[0], into=node(own, "bare.txt", "Norvik")[0])
    actions.split(store, node(own, "long.txt", "NFU")[0], "NFU")
    actions.keep_apart(store, *(node(own, f"spelling-{n}.txt", "Fenmark")[0] for n in (1, 2)))
    [claim] = Results(store).statements(document_key("rival.txt"))
    actions.withdraw(store, "rival.txt", claim.source_bundle_id)
    own.update()
    assert command("corrections", "export", file).exit_code == 0
    assert file.read_text().splitlines()[1] == '{"action":"merge","subject":"Fentel","object":"Norvik AB"}'
    assert "added: 0" in command("corrections", "import", file).stderr
    monkeypatch.chdir(other.home)
    if is_read:
        shutil.copytree(
            own.project.state_folder,
            other.project.state_folder,
            ignore=shutil.ignore_patterns("corrections"),
            dirs_exist_ok=True,
        )
    assert "added: 5" in command("corrections", "import", file).stderr
    other.update()
    assert (graph(other), queue(other)) == (graph(own), queue(own))
    assert "added: 0" in command("corrections", "import", file).stderr
    command("corrections", "export", tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_text() == file.read_text()


def test_an_acceptance_is_imported_where_its_sentence_is(own):
    own.score(document_key("rival.txt"), 0.01)
    [held] = Results(own.project.store).bundles(document_key("rival.txt"))
    made = actions.accept(own.project.store, "rival.txt", held.bundle_id)
    command("corrections", "export", "all.jsonl")
    actions.undo(own.project.store, made.correction_id)
    file = own.home / "all.jsonl"
    file.write_text(file.read_text() + file.read_text().replace("rival.txt", "unread.txt"))
    assert "line 2: unread.txt makes no such claim" in command("corrections", "import", file).stderr
    assert node(own, "rival.txt", "Keldex")[1] == "Keldex"


@pytest.mark.parametrize(
    "line",
    [
        "<<<<<<< HEAD",
        '{"action":"join","subject":"A","object":"B"}',
        '{"action":"merge","subject":"A","object":" "}',
        '{"action":"merge","subject":"A","object":"a"}',
        '{"action":"withdraw","subject":"A","object":"B"}',
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(own, line):
    good = '{"action":"merge","subject":"Fentel","object":"Kelcorp"}'
    (own.home / "in.jsonl").write_text(f"{good}\r\n\r\n{line}\r\n", encoding="utf-8-sig")
    result = command("corrections", "import", "in.jsonl")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "in.jsonl, line 3: " in result.stderr
    assert read_corrections(own.project.store) == []
