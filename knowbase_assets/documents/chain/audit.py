"""A random sample of relations for a person to check."""

from knowbase_assets.documents.chain.claims import describe_link, describe_qualifiers
from knowbase_assets.documents.chain.promotion import Withdrawals, section_name
from knowbase_assets.documents.chain.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.documents.model import Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation, audit_id
from knowbase_assets.quality.audit_sheets import ANSWER, ID
from knowbase_assets.quality.labels import read_relation_labels

CHARACTERS_BEFORE = 400


def draw_relations(store: Store, *, size: int, seed: int, language: str | None) -> list[dict[str, object]]:
    """One row a relation, drawn from the unanswered ones that the rules would promote, held ones included."""
    answered, withdrawals = {label.claim_id for label in read_relation_labels(store)}, Withdrawals(store)
    statements: dict[str, tuple[str, str]] = {}
    for key, notes in VALIDATED_BUNDLES.all_notes(store).items():
        for claim_id, relation_id in notes.promotable if language in (None, notes.language) else []:
            if claim_id not in answered and not withdrawals.covers(claim_id, relation_id):
                statements.setdefault(relation_id, (key, claim_id))
    if not statements:
        raise KnowbaseError("no relations are left to audit; add documents and run `knowbase run`")
    drawn = sorted(statements, key=lambda relation_id: content_id(seed, relation_id))[:size]
    return [_row(store, relation_id, *statements[relation_id]) for relation_id in drawn]


def _row(store: Store, relation_id: str, key: str, claim_id: str) -> dict[str, object]:
    bundle = next(
        bundle
        for bundle in store.rows(VALIDATED_BUNDLES, key)
        if bundle.is_promotable and (bundle.claim_id, bundle.relation_id) == (claim_id, relation_id)
    )
    return {
        ID: audit_id(AuditedRelation(claim_id, relation_id)),
        "subject": bundle.subject_label,
        "relation_type": bundle.relation_type_candidate,
        "object": bundle.object_label,
        "qualifiers": describe_qualifiers(bundle.qualifiers),
        "link": describe_link(bundle),
        ANSWER: "",
        "sentence": bundle.sentence,
        "document_id": bundle.document_id,
        "section": section_name(bundle),
        "page": bundle.evidence_subject.source_page,
        "language": bundle.language,
        "relation_id": relation_id,
        "kind": bundle.kind,
        "text_before": _text_before(bundle, store.rows(SECTIONS, key)) if bundle.evidence_link else "",
    }


def _text_before(bundle: EvidenceBundle, sections: list[Section]) -> str:
    """What an auditor must read to judge a link."""
    context_id, end = bundle.evidence_subject.source_context_id, bundle.sentence_start
    text = next((section.text for section in sections if section.context_id == context_id), "")
    start = max(0, end - CHARACTERS_BEFORE)
    return ("… " + text[start:end].partition(" ")[2] if start else text[:end]).strip()
