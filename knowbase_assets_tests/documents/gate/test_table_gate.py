"""The gate for tables, and answers and corrections as a table is edited."""

from collections import Counter

import pytest

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate import trust
from knowbase_assets.documents.gate.relation_gate import gates_of
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.graph.summary import most_bundles_rejected, summarize
from knowbase_assets.documents.steps.leftovers import remove_leftovers
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.quality.labels import read_relation_labels
from knowbase_assets_tests.leftovers import files_holding
from knowbase_assets_tests.project_folder import deals, markdown_table

HEADER = ["Ship", "Builder", "Port"]
SHIPS = [
    ["Tessaly", "Corvane", "Quillhaven"],
    ["Marwick", "Ostrell", "Dunmere"],
    ["Zephrine", "Belmora", "Arkwold"],
]
BUILT = ("Tessaly", "BUILDER", "Corvane")
EDITS = {
    "another row": [HEADER, SHIPS[0], ["Marwick", "Ostrell and Sons", "Velmouth"], SHIPS[2]],
    "another cell": [HEADER, ["Tessaly", "Corvane", "Velmouth"], *SHIPS[1:]],
    "sorted rows": [HEADER, *SHIPS[::-1]],
    "swapped columns": [[ship, port, builder] for ship, builder, port in (HEADER, *SHIPS)],
}


def write(folder, rows, name="ships.md"):
    folder.write(name, markdown_table(rows))
    folder.update()
    remove_leftovers(folder.project)


@pytest.fixture
def fleet(folder):
    (folder.home / "concepts.csv").unlink()
    write(folder, [HEADER, *SHIPS])
    return folder


def triples(folder, kind="table"):
    return {(r["subject"], r["relation_type"], r["object"]) for r in folder.relations() if r["kind"] == kind}


def answer(folder, wrong):
    """Answers every relation of the tables. `wrong` are subjects with types."""
    rows = folder.export("--gate", "tables")
    given = [
        row | {"correct": "no" if (row["subject"], row["relation_type"]) in wrong else "yes"} for row in rows
    ]
    return folder.answer(given)


def bundle_of(folder, subject, relation_type):
    bundles = Results(folder.project.store).bundles(document_key("ships.md"))
    return next(
        b for b in bundles if (b.subject_label, b.relation_type_candidate) == (subject, relation_type)
    )


def test_the_gate_is_shown_only_with_a_table_and_is_provisional_at_first(folder):
    folder.write("deals.md", deals(range(3)))
    folder.update()
    assert [gate.name for gate in gates_of(folder.project)] == ["en"]
    assert "no stored table" in folder.knowbase("audit", "export", "a.csv", "--gate", "tables").output
    write(folder, [["Firm", "Owner"], ["Norvex", "Baltron"], ["Casmark", "Dordex"]])
    gate = folder.gate("tables")
    assert (gate.state, gate.relations, len(gate.levels.all)) == ("provisional", [2], 1)
    cells = [row for row in folder.relations() if row["kind"] == "table"]
    assert {(row["gate"], row["probability"]) for row in cells} == {("provisional", None)}
    assert "0 of 3 bundles outside tables" in most_bundles_rejected(summarize(folder.project.store)).finding
    assert "Gate for table relations: provisional" in folder.knowbase("doctor").stdout


def test_a_figure_under_the_bar_closes_it(fleet, monkeypatch):
    monkeypatch.setitem(trust._set_aside(), "tables", [94, 100])
    fleet.update()
    assert (fleet.gate("tables").state, triples(fleet)) == ("unproven", set())


@pytest.mark.parametrize(("closed", "held", "kept"), [("tables", "table", "verb"), ("en", "verb", "table")])
def test_a_closed_gate_holds_only_its_own_relations(fleet, closed, held, kept):
    fleet.write("ships.md", f"{deals(range(3))}\n\n{markdown_table([HEADER, *SHIPS])}")
    fleet.update()
    before = triples(fleet, kept)
    assert fleet.knowbase("audit", "restart", "--gate", closed).exit_code == 0
    assert before and (triples(fleet, held), triples(fleet, kept)) == (set(), before)
    assert f"the gate for {fleet.gate(closed).subject} is closed" in fleet.run(status=1).output
    assert (triples(fleet, held), triples(fleet, kept)) == (set(), before)


def test_the_audit_draws_each_column_before_any_twice_and_passes_at_30_points(fleet):
    write(fleet, [["Part", "Maker"], *([f"Valve V{n}", f"Works W{n}"] for n in range(300))], "parts.md")
    rows = fleet.export("--size", 30)
    assert Counter(row["relation_type"] for row in rows[:9]) == {"BUILDER": 3, "PORT": 3, "MAKER": 3}
    row = next(row for row in rows if (row["subject"], row["relation_type"]) == BUILT[:2])
    assert (row["table_head"], row["sentence"]) == ("Ship | Builder | Port", "Tessaly | Corvane | Quillhaven")
    assert "table relations: passed" in fleet.answer([row | {"correct": "yes"} for row in rows]).stdout
    assert fleet.gate("en").precision.total == 0


def test_a_relation_in_two_tables_is_asked_once_and_prose_takes_turns(fleet):
    fleet.write("deals.md", deals(range(6)))
    write(fleet, [HEADER, *SHIPS[::-1]], "copy.md")
    assert [row["kind"] for row in fleet.export()] == ["verb", "table"] * 6


@pytest.mark.parametrize("edit", EDITS)
def test_a_no_and_a_withdrawal_outlast_an_edit_elsewhere(fleet, edit):
    answer(fleet, {BUILT[:2]})
    actions.withdraw(fleet.project.store, "ships.md", bundle_of(fleet, "Zephrine", "PORT").bundle_id)
    write(fleet, EDITS[edit])
    assert len(triples(fleet)) == 4 and triples(fleet).isdisjoint([BUILT, ("Zephrine", "PORT", "Arkwold")])
    assert (fleet.gate("tables").precision.hits, fleet.gate("tables").precision.total) == (5, 6)
    [wrong] = fleet.gate("tables").mistakes
    assert wrong.stands and wrong.sentence == bundle_of(fleet, *BUILT[:2]).sentence
    assert read_corrections(fleet.project.store)[0].sentence == bundle_of(fleet, "Zephrine", "PORT").sentence


def test_a_yes_does_not_pass_to_a_new_value(fleet):
    answer(fleet, set())
    write(fleet, [HEADER, ["Tessaly", "Dorvane", "Quillhaven"], *SHIPS[1:]])
    gates = {r["object"]: r["gate"] for r in fleet.relations() if r["subject"] == "Tessaly"}
    assert gates == {"Dorvane": "provisional", "Quillhaven": "person"}


def test_neither_a_yes_nor_an_acceptance_holds_against_a_new_doubt(fleet):
    store = fleet.project.store
    fleet.knowbase("audit", "restart", "--gate", "tables")
    accepted = actions.accept(store, "ships.md", bundle_of(fleet, "Marwick", "PORT").bundle_id)
    answer(fleet, set())
    write(fleet, [[*HEADER, "Status"], *([*row, "planned"] for row in SHIPS)])
    assert {kind for _, kind, _ in triples(fleet)}.isdisjoint(HEADER[n].upper() for n in (1, 2))
    assert "now puts it in doubt" in Results(store).lapses()[accepted.correction_id]
    actions.accept(store, "ships.md", bundle_of(fleet, "Marwick", "PORT").bundle_id)
    assert ("Marwick", "PORT", "Dunmere") in triples(fleet)


def test_no_edit_rename_or_deletion_opens_the_gate_or_leaves_a_cell_behind(fleet):
    answer(fleet, {BUILT[:2], ("Marwick", "BUILDER")})
    actions.withdraw(fleet.project.store, "ships.md", bundle_of(fleet, "Tessaly", "PORT").bundle_id)
    documents = fleet.home / "documents"
    (fleet.home / "audit.csv").unlink()

    def state():
        fleet.update()
        remove_leftovers(fleet.project)
        return fleet.gate("tables").state, fleet.gate("tables").precision.total

    assert state() == ("failed", 6) and files_holding(fleet.home, "Quillhaven")
    write(fleet, [HEADER, ["Tessaly", "Corvane", "Velmouth"], SHIPS[2]])
    assert state() == ("failed", 6)
    assert not files_holding(fleet.home, "Quillhaven") + files_holding(fleet.home, "Ostrell")
    (documents / "ships.md").rename(documents / "fleet.md")
    assert state() == ("failed", 6)
    (documents / "fleet.md").unlink()
    assert state() == ("failed", 6)
    assert not [
        path for word in ("Tessaly", "Velmouth", "Belmora") for path in files_holding(fleet.home, word)
    ]
    write(fleet, [HEADER, *SHIPS[::-1]], "again.md")
    assert all(label.stands for label in read_relation_labels(fleet.project.store) if not label.correct)


def test_an_answer_stops_counting_when_tables_are_turned_off(fleet):
    answer(fleet, {BUILT[:2], ("Marwick", "BUILDER")})
    fleet.configure('relations.without = ["table"]')
    fleet.update()
    assert (fleet.gate("tables").precision.total, fleet.gate("tables").lapsed) == (0, 6)


def test_accepting_merging_and_splitting_outlast_sorting(fleet):
    store = fleet.project.store
    fleet.knowbase("audit", "restart", "--gate", "tables")
    for ship in ("Tessaly", "Marwick"):
        actions.accept(store, "ships.md", bundle_of(fleet, ship, "BUILDER").bundle_id)
    actions.merge(store, concept_id("Ostrell"), into=concept_id("Corvane"))
    actions.split(store, concept_id("Tessaly"), "Tessaly", label="Tessaly (ferry)")
    wanted = {("Tessaly (ferry)", "BUILDER", "Corvane"), ("Marwick", "BUILDER", "Corvane")}
    assert triples(fleet) == wanted
    write(fleet, EDITS["sorted rows"])
    assert (triples(fleet), Results(store).lapses()) == (wanted, {})
