"""Corrections stay with what the person meant while documents and types change, and in an export."""

import pytest

from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.exchange import export_corrections, import_corrections
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets_tests.documents.graph.test_identity import DOCUMENTS, command, graph, new_folder, node
from knowbase_assets_tests.project_folder import score_by


@pytest.fixture
def build(tmp_path, monkeypatch):
    score_by(monkeypatch, lambda _: 0.999)

    def built(documents, settings=""):
        folder = new_folder(command, tmp_path, documents)
        folder.configure(settings)
        folder.update()
        return folder

    return built


def ends(folder, document):
    return [row[2:] for row in graph(folder) if row[0] == document]


def delete(folder, document):
    (folder.home / "documents" / document).unlink()
    folder.update()


def lapses(folder):
    return list(Results(folder.project.store).lapses().values())


def export_and_import(folder):
    """Leaves the project with only what the file holds. Returns the file's text."""
    store, file = folder.project.store, folder.home / "corrections.jsonl"
    export_corrections(store, file)
    for each in read_corrections(store):
        actions.undo(store, each.correction_id)
    assert import_corrections(store, file).left_out == []
    folder.update()
    assert import_corrections(store, file).added == 0
    return file.read_text()


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_merge_does_not_pass_to_a_namesake(build, is_kept):
    first = "Smith founded Dorvex."
    folder = build({"s1.txt": first, "f.txt": "Fentel owns Galtel."})
    pair = [node(folder, "s1.txt", "Smith")[0], node(folder, "f.txt", "Fentel")[0]]
    actions.merge(folder.project.store, pair[is_kept], into=pair[not is_kept])
    folder.write("s2.txt", "Smith wrote Kelmark.")
    folder.update()
    before = graph(folder)
    delete(folder, "s1.txt")
    assert ends(folder, "s2.txt") == [("Smith", "Kelmark")]
    assert node(folder, "s2.txt", "Smith")[0] != node(folder, "f.txt", "Fentel")[0]
    assert is_kept or lapses(folder) == ["No stored document has it."]
    folder.write("s1.txt", first)
    folder.update()
    assert graph(folder) == before
    export_and_import(folder)
    assert (
        node(folder, "s1.txt", "Smith") == node(folder, "f.txt", "Fentel") != node(folder, "s2.txt", "Smith")
    )


def withdraw(folder, document):
    [claim] = Results(folder.project.store).statements(document_key(document))
    actions.withdraw(folder.project.store, document, claim.source_bundle_id)


def accept(folder, document):
    folder.score(document_key(document), 0.01)
    [held] = Results(folder.project.store).bundles(document_key(document))
    actions.accept(folder.project.store, document, held.bundle_id)


@pytest.mark.parametrize(
    ("correct", "short", "long", "text"),
    [
        (withdraw, "NFU", "Northern Freight Union", "The Northern Freight Union (NFU) owns Dortel."),
        (accept, "Norvik", "Norvik AB", "Norvik AB owns Kelmark."),
    ],
)
def test_a_label_goes_with_the_document_that_gave_it(build, correct, short, long, text):
    folder = build({"s.txt": f"{short} acquired Galtel.", "l.txt": text, "other.txt": "Fentel owns Kellux."})
    correct(folder, "s.txt")
    delete(folder, "other.txt")
    assert [each.subject for each in read_corrections(folder.project.store)] == [long]
    delete(folder, "l.txt")
    assert [each.subject for each in read_corrections(folder.project.store)] == [short]
    files = (path for path in folder.project.store.folder.rglob("*") if path.is_file())
    assert [path for path in files if long.encode() in path.read_bytes()] == []
    assert bool(ends(folder, "s.txt")) is (correct is accept)


@pytest.mark.parametrize("name", ["OWNS", "^OWNED_BY"])
def test_an_export_has_todays_types(build, name):
    folder = build({"a.txt": "Norvex acquired Baltel.", "b.txt": "Fentel acquired Galtel."})
    withdraw(folder, "a.txt")
    accept(folder, "b.txt")
    folder.configure(f'relation_types.ACQUIRE = "{name}"')
    folder.update()
    folder.score(document_key("b.txt"), 0.01)
    before = graph(folder)
    assert [row[0] for row in before] == ["b.txt"]
    assert "ACQUIRE" not in export_and_import(folder)
    assert graph(folder) == before


def test_a_withdrawal_leaves_the_other_senses_alone(build):
    folder = build({"s1.txt": "Smith founded Dorvex.", "s2.txt": "Later, Smith founded Dorvex."})
    withdraw(folder, "s1.txt")
    before = graph(folder)
    assert [row[0] for row in before] == ["s2.txt"]
    assert '"subject_in":"s1.txt"' in export_and_import(folder)
    assert graph(folder) == before
    delete(folder, "s1.txt")
    assert ends(folder, "s2.txt") == [("Smith", "Dorvex")]
    assert lapses(folder) == ["No stored document has it."]


def test_an_imported_withdrawal_of_a_sense_holds_where_the_label_has_no_other(build):
    folder = build({"s1.txt": "Smith founded Dorvex.", "s2.txt": "Smith wrote Kelmark."})
    withdraw(folder, "s1.txt")
    delete(folder, "s2.txt")
    assert '"subject_in":"s1.txt"' in export_and_import(folder)
    assert graph(folder) == []


def test_two_senses_stay_apart_when_the_documents_no_longer_part_them(build):
    documents = {name: DOCUMENTS[name] for name in ("planet.txt", "element.txt")}
    folder = build(documents | {"q.txt": "Quicksilver contains Kelmark."})
    planet, element = (node(folder, name, "Mercury")[0] for name in documents)
    actions.keep_apart(folder.project.store, planet, element)
    actions.merge(folder.project.store, element, into=node(folder, "q.txt", "Quicksilver")[0])
    folder.write("planet.txt", "Galtron Labs photographed Mercury.")
    folder.update()
    assert ends(folder, "planet.txt") == [("Galtron Labs", "Mercury")]
    assert node(folder, "element.txt", "Mercury")[1] == "Quicksilver"
    assert lapses(folder) == []


def test_a_withdrawal_does_not_turn_round_with_its_type(build):
    types = '[relation_types]\nOWN = "OWNS"\nSUBSIDIARY_OF = "{}"'
    documents = {"a.txt": "Norvex is a subsidiary of Baltel.", "b.txt": "Baltel owns Norvex."}
    folder = build(documents, types.format("OWNS"))
    assert ends(folder, "a.txt") == [("Norvex", "Baltel")]
    withdraw(folder, "a.txt")
    folder.configure(types.format("^OWNS"))
    folder.update()
    assert (ends(folder, "a.txt"), ends(folder, "b.txt")) == ([], [("Baltel", "Norvex")])
    assert ["turned round" in each for each in lapses(folder)] == [True]
    export_and_import(folder)
    assert ends(folder, "b.txt") == [("Baltel", "Norvex")]
