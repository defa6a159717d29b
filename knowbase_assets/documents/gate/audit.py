"""Drawing relations for a person to check, and keeping their answers."""

import heapq
from collections.abc import Collection, Mapping
from functools import cache, partial
from itertools import chain, islice, zip_longest
from typing import Any

from knowbase_assets.documents.gate.answers import follow_answers
from knowbase_assets.documents.gate.order import AuditOrder, Candidate, level_sizes
from knowbase_assets.documents.gate.questions import Questions, RelationQuestion
from knowbase_assets.documents.gate.relation_gate import Audits
from knowbase_assets.documents.places.follower import Follower
from knowbase_assets.documents.relations.claims import describe_link, describe_qualifiers, section_name
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.gate_names import TABLES
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets.project.spreadsheets import Row
from knowbase_assets.project.store import Store, Table
from knowbase_assets.quality.audit_ids import AuditedRelation, audit_id
from knowbase_assets.quality.audit_sheets import ANSWER, ID
from knowbase_assets.quality.labels import (
    ALL_DOCUMENTS,
    CLOSURES,
    EXPORTED_CLAIMS,
    RELATION_LABELS,
    AuditedClaim,
    Closure,
    RelationLabel,
    add_relation_labels,
    read_relation_labels,
)


def draw_relations(project: Project, *, size: int, seed: int, gate: str | None) -> list[dict[str, object]]:
    """One row a relation, from the level that each gate asks about. Prose and tables take turns.

    The claims are kept, since their documents may change before the sheet comes back.
    """
    store, audits, order = project.store, Audits(project.store), AuditOrder(project.store, seed)
    order.refresh()
    waiting = {
        each: order.waiting(audits.labels, each, audits.levels(each, project.settings.gate_rule))
        for each in ([known_gate(gate, order.gates())] if gate else order.gates())
    }
    cells = waiting.pop(TABLES, ())
    drawn = filter(None, chain.from_iterable(zip_longest(heapq.merge(*waiting.values()), cells)))
    sizes, rows, claims = cache(partial(level_sizes, store)), [], {}
    for question in islice(filter(None, map(Questions(store).about, drawn)), size):
        rows.append(_row(question))
        claims[question.item] = question.as_claim(sizes(question.bundle.gate_name))
    if not rows:
        raise KnowbaseError("no relations are left to audit; add documents and run `knowbase run`")
    with store.editing(EXPORTED_CLAIMS, ALL_DOCUMENTS) as kept:
        kept[:] = ({each.item: each for each in kept} | claims).values()
    return rows


def known_gate(typed: str, present: Collection[str]) -> str:
    """`present` are the gates of the stored documents."""
    name = typed.lower()
    if name not in (*LANGUAGES, TABLES):
        raise KnowbaseError(f"no language has the code {name!r}; known: {', '.join(LANGUAGES)}, or {TABLES}")
    if present and name == TABLES and name not in present:
        raise KnowbaseError("no stored table gives a relation")
    if present and name not in present:
        raise KnowbaseError(f"no stored document is in {name}; they are in {', '.join(present)}")
    return name


def record_answers(
    project: Project,
    answers: Mapping[AuditedRelation, bool],
    rows: Mapping[AuditedRelation, Row] | None = None,
) -> None:
    """Keeps whether each relation was right. With `rows`, they come from a sheet."""
    claims = _known_claims(project.store, answers)
    if unknown := next((item for item in answers if item not in claims), None):
        if rows:
            raise rows[unknown].error(
                "this project did not export it; import the sheet in the project that did"
            )
        raise KnowbaseError("the answer is not kept: no document of this project states that relation now")
    _record(project.store, answers, claims)


def record_shown(project: Project, question: RelationQuestion, correct: bool) -> None:
    """Keeps the answer with the text that was shown, though a run may have changed the document since."""
    claim = question.as_claim(level_sizes(project.store, question.bundle.gate_name))
    _record(project.store, {question.item: correct}, {question.item: claim})


def remove_answer(project: Project, item: AuditedRelation) -> None:
    with project.store.editing(RELATION_LABELS, ALL_DOCUMENTS) as labels:
        labels[:] = [
            each.model_copy(update={"level": None, "correct": each.replaced, "replaced": None})
            if each.item == item
            else each
            for each in labels
            if each.item != item or each.replaced is not None
        ]


def change_answer(store: Store, item: AuditedRelation, correct: bool) -> None:
    if not (labels := [each for each in read_relation_labels(store) if each.item == item]):
        raise KnowbaseError("there is no such answer; it may have been undone since the page was loaded")
    _record(store, {item: correct}, {item: labels[0]})


def restart_audit(store: Store, gate: str) -> None:
    """The answers still confirm or withdraw their claims. The gate closes first, so a kill cannot open it."""
    close_gate(store, gate, "Its audit was restarted.")
    tables: list[Table[Any]] = [EXPORTED_CLAIMS, RELATION_LABELS]
    for table in tables:
        with store.editing(table, ALL_DOCUMENTS) as rows:
            rows[:] = (e.model_copy(update={"level": None}) if e.gate_name == gate else e for e in rows)


def close_gate(store: Store, gate: str, cause: str) -> None:
    with store.editing(CLOSURES, ALL_DOCUMENTS) as rows:
        rows[:] = [
            *(each for each in rows if each.gate_name != gate),
            Closure(gate_name=gate, cause=cause),
        ]


def stated_claims(store: Store, items: Collection[AuditedRelation]) -> dict[AuditedRelation, AuditedClaim]:
    """Those that a stored document makes, as drawn from no level."""
    wanted = {(item.claim_id, item.relation_id) for item in items}
    candidates = {
        (claim, relation): Candidate("", key, number, claim, relation, 0)
        for key, notes in (VALIDATED_BUNDLES.all_notes(store).items() if items else ())
        for claim, relation, _, _, number, _ in notes.promotable
        if (claim, relation) in wanted
    }
    questions = filter(None, map(Questions(store).about, candidates.values()))
    return {each.item: each.as_claim([]) for each in questions}


def _record(
    store: Store, answers: Mapping[AuditedRelation, bool], claims: Mapping[AuditedRelation, AuditedClaim]
) -> None:
    labels = [RelationLabel(**dict(claims[item]) | {"correct": answers[item]}) for item in answers]
    add_relation_labels(store, follow_answers(Follower(store), labels))


def _known_claims(store: Store, items: Collection[AuditedRelation]) -> dict[AuditedRelation, AuditedClaim]:
    """A corrected answer stays about what was first seen, unless that was drawn anew."""
    labels = read_relation_labels(store)
    earlier = [*labels, *store.rows(EXPORTED_CLAIMS, ALL_DOCUMENTS), *(e for e in labels if e.is_final)]
    claims = {each.item: each for each in earlier if each.item in items}
    return stated_claims(store, [item for item in items if item not in claims]) | claims


def _row(question: RelationQuestion) -> dict[str, object]:
    bundle = question.bundle
    return {
        ID: audit_id(question.item),
        "subject": bundle.subject_label,
        "relation_type": bundle.relation_type_candidate,
        "object": bundle.object_label,
        "tense": bundle.tense,
        "qualifiers": describe_qualifiers(bundle.qualifiers),
        "link": describe_link(bundle),
        ANSWER: "",
        "table_head": bundle.table_head,
        "sentence": bundle.sentence,
        "document_id": bundle.document_id,
        "section": section_name(bundle),
        "page": bundle.evidence_subject.source_page,
        "language": bundle.language,
        "relation_id": bundle.relation_id,
        "kind": bundle.kind,
        "text_before": question.text_before,
    }
