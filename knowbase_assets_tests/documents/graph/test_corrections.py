"""A person's corrections: what each changes, at once and after a run, and what it must leave alone."""

import csv
import io
import json
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from rdflib import Graph

from knowbase_assets import open_graph
from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.audit import draw_relations
from knowbase_assets.documents.gate.relation_gate import gates_of
from knowbase_assets.documents.graph.corrections.actions import accept, merge, split, undo, withdraw
from knowbase_assets.documents.graph.corrections.table import (
    CORRECTIONS,
    corrections_version,
    read_corrections,
)
from knowbase_assets.documents.graph.exports.listings import list_relations
from knowbase_assets.documents.graph.exports.turtle import TERMS
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.neo4j.resolver import process_pass35_evidence_bundles
from knowbase_assets.documents.neo4j.sync import graph_is_behind, sync_graph
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets_tests.documents.graph.correcting import FILES, place, shown, statements, update
from knowbase_assets_tests.documents.neo4j import graphs
from knowbase_assets_tests.documents.neo4j.projects import make_project
from knowbase_assets_tests.project_folder import FIRMS, deals

GOOGLE, ALPHABET, BERG = map(concept_id, ["Google", "Alphabet", "Anna Berg"])
PROMOTION = SEMANTIC_RELATIONS.name


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    project = Project.open(make_project(tmp_path_factory.mktemp("corrections"), FILES))
    update(project)
    return project


@pytest.fixture
def project(original, tmp_path):
    shutil.copytree(original.home, tmp_path, dirs_exist_ok=True)
    return Project.open(tmp_path)


@pytest.fixture
def store(project):
    return project.store


def settle(project):
    """A run must store exactly what was shown before it. Returns the documents that it promoted again."""
    before = statements(project.store)
    due = update(project)
    assert [
        row
        for key in project.store.keys(SEMANTIC_RELATIONS)
        for row in project.store.rows(SEMANTIC_RELATIONS, key)
    ] == before
    assert set(due.values()) <= {PROMOTION}
    return set(due)


def write(project, name, text):
    (project.documents_folder / name).write_text(text)


@pytest.mark.parametrize(
    ("correct", "gone", "new", "documents"),
    [
        (
            lambda store: withdraw(store, *place(store, "Google ACQUIRE YouTube")),
            {"Google ACQUIRE YouTube"},
            {},
            {"again.md", "deals.md"},
        ),
        (
            lambda store: accept(store, *place(store, "Nokia OWN Withings")),
            set(),
            {"Nokia OWN Withings": ["accepted"]},
            {"doubts.md"},
        ),
        (
            lambda store: merge(store, GOOGLE, into=ALPHABET),
            {"Google ACQUIRE YouTube", "Google SUE Alphabet"},
            {"Alphabet ACQUIRE YouTube": ["merged", "merged"], "Microsoft SELL Expedia": ["merged"]},
            {"again.md", "deals.md"},
        ),
        (
            lambda store: split(store, BERG, "Berg", label="Berg AS"),
            {"Anna Berg ACQUIRE Halden", "Anna Berg SUE Oracle"},
            {"Berg AS ACQUIRE Halden": ["split"], "Berg AS SUE Oracle": ["split"]},
            {"berg.md"},
        ),
        (
            lambda store: split(store, GOOGLE, "Google", label="Google Inc.", document_id="again.md"),
            set(),
            {"Google Inc. ACQUIRE YouTube": ["split"]},
            {"again.md"},
        ),
    ],
    ids=["withdraw", "accept", "merge", "split an alias", "split in one document"],
)
def test_a_correction_and_its_undoing_show_at_once_and_redo_only_their_documents(
    project, store, correct, gone, new, documents
):
    before, version, sample = shown(store), corrections_version(store), draw(project)
    correction = correct(store)
    assert shown(store) == {words: marks for words, marks in before.items() if words not in gone} | new
    assert gone <= before.keys()
    assert corrections_version(store) != version
    assert settle(project) == documents
    assert draw(project) == sample

    undo(store, correction.correction_id)
    assert shown(store) == before
    assert settle(project) == documents


def draw(project):
    return draw_relations(project, size=100, seed=1, gate=None)


def test_a_withdrawal_outlasts_new_sentences_a_renamed_type_and_a_merge(project, store):
    withdraw(store, *place(store, "Google ACQUIRE YouTube"))
    write(project, "new.md", "Google acquired YouTube in the autumn.\n\nAlphabet acquired YouTube.")
    update(project)
    assert [words for words in shown(store) if "YouTube" in words] == ["Alphabet ACQUIRE YouTube"]
    merged = merge(store, ALPHABET, into=GOOGLE)
    assert not [words for words in shown(store) if "YouTube" in words]
    undo(store, merged.correction_id)
    with (project.home / "knowbase.toml").open("a") as settings:
        settings.write('[relation_types]\nACQUIRE = "GET"\n')
    update(Project.open(project.home))
    assert [words for words in shown(store) if "YouTube" in words] == ["Alphabet GET YouTube"]


def test_merges_chain_and_keep_the_names(project, store):
    first = merge(store, GOOGLE, into=ALPHABET)
    merge(store, ALPHABET, into=concept_id("Oracle"))
    rows = open_graph(project.home).relations("google")
    assert {row.object for row in rows} >= {"YouTube", "Waymo", "Expedia"}
    with pytest.raises(KnowbaseError, match="merged with itself"):
        merge(store, concept_id("Oracle"), into=GOOGLE)
    settle(project)
    undo(store, first.correction_id)
    assert {"Google ACQUIRE YouTube", "Oracle OWN Waymo"} <= shown(store).keys()
    settle(project)


def test_a_split_takes_the_alias_away_and_can_be_merged_elsewhere(project, store):
    split(store, BERG, "Berg")
    assert not [row for row in statements(store) if "Berg" in row.subject_aliases]
    settle(project)
    merge(store, concept_id("Berg"), into=GOOGLE)
    assert shown(store)["Google ACQUIRE Halden"] == ["split", "merged"]
    assert settle(project) == {"berg.md"}


def test_withdrawing_what_was_split_off_leaves_the_relation_that_it_came_from(project, store):
    split(store, GOOGLE, "Google", label="Google Inc.", document_id="again.md")
    withdraw(store, *place(store, "Google Inc. ACQUIRE YouTube"))
    assert [words for words in shown(store) if "YouTube" in words] == ["Google ACQUIRE YouTube"]
    settle(project)


def test_a_split_in_one_document_follows_its_file(project, store):
    split(store, GOOGLE, "Google", label="Google Inc.", document_id="again.md")
    (project.documents_folder / "again.md").rename(project.documents_folder / "moved.md")
    update(project)
    assert "Google Inc. ACQUIRE YouTube" in shown(store)


@pytest.mark.parametrize(
    ("correct", "cause"),
    [
        (lambda store: accept(store, *place(store, "Intel BUY Cisco")), r"does not state it \(MODAL\)"),
        (lambda store: accept(store, *place(store, "it OWN Halden")), "not known who or what"),
        (lambda store: accept(store, *place(store, "Alphabet OWN Waymo")), "a relation already"),
        (lambda store: withdraw(store, *place(store, "Intel BUY Cisco")), "nothing to withdraw"),
        (lambda store: withdraw(store, "deals.md", "gone"), "reload the page"),
        (lambda store: merge(store, GOOGLE, into="gone"), "no stored document has this concept"),
        (lambda store: split(store, GOOGLE, "Google"), "a label of its own"),
        (lambda store: split(store, GOOGLE, "Goggle"), "not written as 'Goggle'"),
        (lambda store: split(store, BERG, "Berg", document_id="deals.md"), "in deals.md"),
        (lambda store: split(store, BERG, "Berg", label="x" * 201), "1 to 200 characters"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(original, correct, cause):
    with pytest.raises(KnowbaseError, match=cause):
        correct(original.store)
    assert read_corrections(original.store) == []


def test_writers_at_once_and_a_damaged_file_lose_nothing(project, store):
    places = [place(store, words) for words in shown(store)]
    with ThreadPoolExecutor(4) as pool:
        run = pool.submit(update, project)
        list(pool.map(lambda each: withdraw(store, *each), places * 2))
        with suppress(AssertionError):  # its documents may become due again and again
            run.result()
    store.path(CORRECTIONS, "all").write_bytes(b"")
    assert (len(read_corrections(store)), shown(store)) == (len(places), {})
    settle(project)


def test_every_export_marks_what_a_person_did(store):
    def export(name):
        return list_relations(statements(store), name)

    assert "corrected_by_person" not in export("table")
    accept(store, *place(store, "Nokia OWN Withings"))
    rows = [json.loads(line) for line in export("jsonl").splitlines()]
    assert {row["object"]: row["corrected_by_person"] for row in rows if row["corrected_by_person"]} == {
        "Withings": ["accepted"]
    }
    cells = {row["object"]: row["corrected_by_person"] for row in csv.DictReader(io.StringIO(export("csv")))}
    assert (cells["Withings"], cells["Waymo"]) == ("accepted", "")
    assert [line.split()[0] for line in export("table").splitlines() if "accepted" in line] == ["Nokia"]
    assert export("graphml").count(">accepted<") == 1
    rdf = Graph().parse(data=export("turtle"), format="turtle")
    assert [str(each) for each in rdf.objects(None, TERMS.corrected_by_person)] == ["accepted"]


# The gate


@pytest.fixture
def closed(folder):
    """Ten of thirty answers are "no", and new.md has two relations that the gate holds."""
    folder.write("old.md", deals(range(36)))
    update(folder.project)
    folder.rows = folder.audit(size=30, wrong=10)
    folder.write("new.md", deals([45, 47]))
    update(folder.project)
    return folder


HELD = f"{FIRMS[45]} ACQUIRE {FIRMS[46]}"


def test_what_was_accepted_behind_a_closed_gate_is_held_again_when_undone(closed):
    project, store = closed.project, closed.project.store
    before = shown(store)
    kept = next(iter(before))
    made = [accept(store, *place(store, HELD)), withdraw(store, *place(store, kept))]
    assert shown(store).keys() ^ before.keys() == {HELD, kept}
    settle(project)
    for name in ("new.md", "old.md"):
        (project.documents_folder / name).rename(project.documents_folder / f"moved-{name}")
    update(project)
    assert shown(store)[HELD] == ["accepted"]
    for each in read_corrections(store):
        undo(store, each.correction_id)
    assert (len(made), shown(store)) == (2, before)
    settle(project)


def test_no_correction_brings_back_what_an_audit_marked_wrong(closed):
    store, wrong = closed.project.store, closed.rows[0]
    words = f"{wrong['subject']} ACQUIRE {wrong['object']}"
    with pytest.raises(KnowbaseError, match="an audit marked it wrong"):
        accept(store, *place(store, words))
    merge(store, concept_id(wrong["subject"]), into=concept_id(FIRMS[47]))
    assert f"{FIRMS[47]} ACQUIRE {wrong['object']}" not in shown(store)
    settle(closed.project)


def test_no_sequence_of_corrections_changes_the_gate_or_the_sample(closed):
    project, store, dice = closed.project, closed.project.store, random.Random(13)
    before = shown(store), draw(project), gates_of(project)
    assert not before[2][0].is_open
    places = [
        (b.document_id, b.bundle_id) for key in ("old.md", "new.md") for b in Results(store).bundles(key)
    ]
    names = [*FIRMS[:12], *FIRMS[45:49]]
    moves = [
        lambda: withdraw(store, *dice.choice(places)),
        lambda: accept(store, *dice.choice(places[-2:])),
        lambda: merge(store, concept_id(dice.choice(names)), into=concept_id(dice.choice(names))),
        lambda: split(store, concept_id(name := dice.choice(names)), name, label=dice.choice(names)),
        lambda: [undo(store, each.correction_id) for each in read_corrections(store) if dice.random() < 0.1],
    ]
    for _ in range(20):
        for move in dice.choices(moves, k=3):
            with suppress(KnowbaseError):
                move()
        settle(project)
        assert (draw(project), gates_of(project)) == before[1:]
    assert len({each.action for each in read_corrections(store)}) >= 3
    for each in read_corrections(store):
        undo(store, each.correction_id)
    settle(project)
    assert shown(store) == before[0]


# Neo4j

MARKS = """
MATCH (subject)-[:HAS_RELATION]->(relation)-[:RELATES_TO]->(object) WHERE relation.corrected_by_person IS NOT NULL
RETURN subject.label + ' ' + relation.relation_type + ' ' + object.label AS words, relation.corrected_by_person AS marks
"""


def marks_in(neo4j):
    return {row["words"]: row["marks"] for row in neo4j.query(MARKS)}


def test_corrections_reach_neo4j_and_leave_no_trace_when_undone(project, store, neo4j):
    sync_graph(project)
    before = graphs.contents(neo4j)
    withdraw(store, *place(store, "Alphabet OWN Waymo"))
    accept(store, *place(store, "Nokia OWN Withings"))
    split(store, GOOGLE, "Google", label="Google Inc.", document_id="again.md")
    merge(store, concept_id("Google Inc."), into=GOOGLE)
    merge(store, concept_id("Norvik"), into=concept_id("Siemens"))
    update(project)
    assert graph_is_behind(project)
    sync_graph(project)
    assert not graph_is_behind(project)
    assert {" ".join(each) for each in graphs.relations(neo4j)} == shown(store).keys()
    # Google ACQUIRE YouTube has a sentence that needs no correction.
    assert marks_in(neo4j) == {"Nokia OWN Withings": ["accepted"], "Anna Berg FOUND Siemens": ["merged"]}
    assert graphs.count(neo4j, "(:CanonicalConcept {label: 'Norvik'})") == 0
    assert graphs.count(neo4j, "(:CanonicalConcept {label: 'Siemens', aliases: ['Norvik']})") == 1
    withdrawn = (
        "(:EvidenceBundle {rejection_reason: 'WITHDRAWN_BY_PERSON', corrected_by_person: ['withdrawn']})"
    )
    assert graphs.count(neo4j, withdrawn) == 1

    for each in read_corrections(store):
        undo(store, each.correction_id)
    update(project)
    sync_graph(project)
    assert graphs.contents(neo4j) == before


def test_pass_35_applies_them_and_an_undone_acceptance_does_not_pass_a_closed_gate(closed, neo4j):
    project, store = closed.project, closed.project.store
    text, labels = "Google acquired YouTube. Oracle sued Intel.", ["Google", "YouTube", "Oracle", "Intel"]
    for tenant in ("default", "other"):
        graphs.add_users_document(neo4j, "deal", text, labels, tenant=tenant)
    theirs = graphs.users_contents(neo4j)
    update(project)
    accepted = accept(store, *place(store, "Google ACQUIRE YouTube"))
    bundle = Results(store).bundles("deal")[0]
    merge(store, bundle.subject_concept_id, into=concept_id(FIRMS[0]))

    assert process_pass35_evidence_bundles("deal", "default").bundles_promoted == 1
    assert marks_in(neo4j) == {f"{FIRMS[0]} ACQUIRE YouTube": ["merged", "accepted"]}
    assert process_pass35_evidence_bundles("deal", "other").bundles_promoted == 0
    withdraw(store, *place(store, "Oracle SUE Intel"))
    for each in read_corrections(store):
        if each.action == "merge":
            undo(store, each.correction_id)
    for tenant in ("default", "other"):
        assert process_pass35_evidence_bundles("deal", tenant).rejection_reasons["WITHDRAWN_BY_PERSON"] == 1
    undo(store, accepted.correction_id)
    assert process_pass35_evidence_bundles("deal", "default").bundles_promoted == 0
    assert graphs.users_contents(neo4j) == theirs
