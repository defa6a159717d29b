"""A random sample of relations for a person to check, and their answers."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from knowbase_assets.documents.gate.copies import copy_claims, copy_shown
from knowbase_assets.documents.gate.order import AuditOrder
from knowbase_assets.documents.gate.questions import RelationQuestion
from knowbase_assets.documents.gate.withdrawals import follow_answers
from knowbase_assets.documents.places.follower import Follower
from knowbase_assets.documents.relations.claims import describe_link, describe_qualifiers, section_name
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets.project.spreadsheets import Row
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation, audit_id, parse_audit_id
from knowbase_assets.quality.audit_sheets import ANSWER, ID
from knowbase_assets.quality.labels import (
    ALL_DOCUMENTS,
    EXPORTED_CLAIMS,
    RELATION_LABELS,
    AuditedClaim,
    RelationLabel,
    add_relation_labels,
    read_relation_labels,
)


def draw_relations(store: Store, *, size: int, seed: int, language: str | None) -> list[dict[str, object]]:
    """One row a relation, drawn from the unanswered ones that the rules would promote, held ones included.

    Nothing is written. Call `keep_exported` for rows that will be answered much later.
    """
    order = AuditOrder(store, seed)
    order.refresh()
    wanted = known_language(language, order.languages()) if language else None
    questions = (
        RelationQuestion.of(store, each) for each in order.unanswered(read_relation_labels(store), wanted)
    )
    if not (drawn := [_row(question) for question in islice(filter(None, questions), size)]):
        raise KnowbaseError("no relations are left to audit; add documents and run `knowbase run`")
    return drawn


def known_language(code: str, present: Collection[str]) -> str:
    """`present` are the languages of the stored documents."""
    language = code.lower()
    if language not in LANGUAGES:
        raise KnowbaseError(f"no language has the code {language!r}; known: {', '.join(LANGUAGES)}")
    if present and language not in present:
        raise KnowbaseError(f"no stored document is in {language}; they are in {', '.join(present)}")
    return language


def keep_exported(store: Store, rows: Sequence[Mapping[str, object]]) -> None:
    """Copies the rows' documents, which may change before the sheet comes back."""
    items = (parse_audit_id(str(row[ID])) for row in rows)
    claims = copy_claims(store, [item for item in items if isinstance(item, AuditedRelation)])
    with store.editing(EXPORTED_CLAIMS, ALL_DOCUMENTS) as kept:
        kept[:] = ({each.item: each for each in kept} | claims).values()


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
    _record(project.store, {question.item: correct}, {question.item: copy_shown(project.store, question)})


def remove_answer(project: Project, item: AuditedRelation) -> None:
    with project.store.editing(RELATION_LABELS, ALL_DOCUMENTS) as labels:
        labels[:] = [each for each in labels if each.item != item]


def _record(
    store: Store, answers: Mapping[AuditedRelation, bool], claims: Mapping[AuditedRelation, AuditedClaim]
) -> None:
    labels = [RelationLabel(**dict(claims[item]) | {"correct": answers[item]}) for item in answers]
    add_relation_labels(store, follow_answers(Follower(store), labels, are_new=True))


def _known_claims(store: Store, items: Collection[AuditedRelation]) -> dict[AuditedRelation, AuditedClaim]:
    """A corrected answer keeps its first copy, and an exported row the one that was shown."""
    labels = read_relation_labels(store)
    earlier = [
        *labels,
        *store.rows(EXPORTED_CLAIMS, ALL_DOCUMENTS),
        *(e for e in labels if not e.is_outdated),
    ]
    claims = {each.item: each for each in earlier if each.item in items}
    copied = {each.item: each for each in earlier if each.item in items and each.copy_key}
    return claims | copy_claims(store, [item for item in items if item not in copied]) | copied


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
        "sentence": bundle.sentence,
        "document_id": bundle.document_id,
        "section": section_name(bundle),
        "page": bundle.evidence_subject.source_page,
        "language": bundle.language,
        "relation_id": bundle.relation_id,
        "kind": bundle.kind,
        "text_before": question.text_before,
    }
