"""The index, against the relations that every other reader of the demo sees."""

import os
import random
import shutil
import string
import subprocess
import sys
from contextlib import suppress

import pytest
from filelock import FileLock

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.audit import record_answers, remove_answer
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.graph.exports.listings import list_relations
from knowbase_assets.documents.graph.index import database
from knowbase_assets.documents.graph.index.concepts import find
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.relations import statements_with
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.reports.served.addresses import concept_address
from knowbase_assets_tests.documents.graph.correcting import statements
from knowbase_assets_tests.reports.projects import words
from knowbase_assets_tests.reports.served.visits import get

STEPS = 25


def summaries(db):
    tables = (
        "* FROM concepts",
        "concept, glossary_label, name FROM names",
        "count(*) FROM roles",
        "concept, content FROM remarks",
    )
    found = [find(db, letter) for letter in string.ascii_lowercase]
    return [found, *(sorted(db.execute(f"SELECT {each}"), key=str) for each in tables)]


@pytest.mark.parametrize("seed", range(3))
def test_it_follows_any_sequence_of_answers_and_corrections(demo, seed):
    store, index, chance = demo.store, ConceptIndex(demo), random.Random(seed)
    items = [AuditedRelation(row.claim_id, row.relation_id) for row in statements(store)]
    answered = []

    def answer_no(*_):
        answered.append(chance.choice(items))
        record_answers(demo, {answered[-1]: False})

    def undo(*_):
        if corrections := read_corrections(store):
            actions.undo(store, chance.choice(corrections).correction_id)

    changes = [
        answer_no,
        undo,
        lambda *_: answered and remove_answer(demo, answered.pop()),
        lambda row, _: actions.withdraw(store, row.document_id, row.source_bundle_id),
        lambda row, _: actions.split(
            store, row.subject_concept_id, row.subject, label=f"Other {row.subject}"
        ),
        *[lambda row, other: actions.merge(store, row.object_concept_id, into=other.subject_concept_id)] * 2,
    ]
    for _ in range(STEPS):
        rows = statements(store)
        assert index.read(statements_with) == rows
        with suppress(KnowbaseError):  # such as a concept merged with itself
            chance.choice(changes)(*chance.sample(rows, 2))
    assert read_corrections(store)
    followed = index.read(summaries)
    index.path.unlink()
    assert index.read(summaries) == followed


def withdraw_all_of(store, label):
    while rows := [row for row in statements(store) if label in (row.subject, row.object)]:
        actions.withdraw(store, rows[0].document_id, rows[0].source_bundle_id)


def start_listing(project, *prefix):
    command = [*prefix, sys.executable, "-m", "knowbase_assets", "relations", "--format=jsonl"]
    environment = os.environ | {"KNOWBASE_HOME": str(project.home)}
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def printed(store):
    return list_relations(statements(store), "jsonl"), ""


def test_a_concept_whose_relations_are_all_withdrawn_leads_to_its_documents(demo, own_site):
    withdraw_all_of(demo.store, "Kelpstore")
    page = get(own_site + concept_address(concept_id("Kelpstore")), 404)
    assert "have been withdrawn" in words(page.main)
    texts = [get(own_site + link["href"]) for link in page.select("#documents a")]
    assert any(text.select(".sentence[data-outcome=withdrawn]") for text in texts)


def test_processes_take_turns_while_the_index_is_deleted_and_made_again(demo):
    index, listings = ConceptIndex(demo), [start_listing(demo) for _ in range(2)]
    expected = statements(demo.store)
    while any(each.poll() is None for each in listings):
        with FileLock(index.path.with_suffix(".lock")):
            index.path.unlink(missing_ok=True)
        assert index.read(statements_with) == expected
        with suppress(subprocess.TimeoutExpired):
            [each.communicate(timeout=0.1) for each in listings]
    assert [each.communicate() for each in listings] == [printed(demo.store)] * 2


def test_a_suspended_process_does_not_keep_others_waiting_for_ever(demo, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    index = ConceptIndex(demo)
    with FileLock(index.path.with_suffix(".lock")):
        assert index.read(statements_with) == statements(demo.store)


@pytest.mark.skipif(sys.platform != "linux", reason="needs setpriv, should the tests run as root")
@pytest.mark.parametrize("has_index", [True, False])
def test_a_project_that_cannot_be_written_to_gives_todays_relations(demo, has_index):
    ConceptIndex(demo).read(statements_with)
    withdraw_all_of(demo.store, "Kelpstore")
    if not has_index:
        shutil.rmtree(demo.cache_folder)
    subprocess.run(["chmod", "-R", "a-w", demo.home], check=True)
    # Root may write anywhere, until it gives that up.
    as_user = [] if os.getuid() else ["setpriv", "--bounding-set=-dac_override"]
    answer = start_listing(demo, *as_user).communicate()
    subprocess.run(["chmod", "-R", "u+w", demo.home], check=True)
    assert answer == printed(demo.store)
    assert demo.cache_folder.exists() == has_index
