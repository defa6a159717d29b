"""The index, against the relations that every other reader of the demo sees."""

import random
from contextlib import suppress

import pytest

from knowbase_assets.documents.gate.audit import record_answers, remove_answer
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.schema import unpack
from knowbase_assets.documents.graph.results import stored_relations
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.audit_ids import AuditedRelation

STEPS = 25


def shown(db):
    query = "SELECT content FROM contents JOIN statements ON id = statement WHERE shown"
    return sorted(unpack(content).model_dump_json() for (content,) in db.execute(query))


def summaries(db):
    return [sorted(db.execute(f"SELECT * FROM {table}"), key=str) for table in ("concepts", "names")]


@pytest.mark.parametrize("seed", range(3))
def test_it_follows_any_sequence_of_answers_and_corrections(demo, seed):
    store, index, chance = demo.store, ConceptIndex(demo), random.Random(seed)
    items = [AuditedRelation(row.claim_id, row.relation_id) for row in stored_relations(store)]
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
        rows = list(stored_relations(store))
        assert index.read(shown) == sorted(row.model_dump_json() for row in rows)
        with suppress(KnowbaseError):  # such as a concept merged with itself
            chance.choice(changes)(*chance.sample(rows, 2))
    assert read_corrections(store)
    followed = index.read(summaries)
    index.path.unlink()
    assert index.read(summaries) == followed
