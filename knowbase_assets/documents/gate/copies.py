"""Copies of the audited documents, so that an answer counts whatever becomes of its document.

A copy is the whole text, since concepts and pronouns depend on more than their own sentence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from knowbase_assets.documents.gate.questions import RelationQuestion
from knowbase_assets.documents.model import Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.notes import BundleNotes, SectionNotes
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES, DocumentTable
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import (
    ALL_DOCUMENTS,
    RELATION_LABELS,
    AuditedClaim,
    RelationLabel,
    change_rows,
    read_relation_labels,
)

# A document's `sections`, with their content hash as the key.
AUDITED_DOCUMENTS = DocumentTable("audited_documents", Section, irreplaceable=True, notes_type=SectionNotes)


def copy_claims(store: Store, items: Iterable[AuditedRelation]) -> dict[AuditedRelation, AuditedClaim]:
    """Those that a stored document makes. Each such document is copied."""
    missing = set(items)
    found: dict[AuditedRelation, AuditedClaim] = {}
    stored = VALIDATED_BUNDLES.all_notes(store) if missing else {}
    # The same words can name other concepts in another document, so the very relation is looked for first.
    for is_exact in (True, False):
        by_claim = defaultdict(list)
        for item in missing - {item for item, claim in found.items() if claim.copy_key}:
            by_claim[item.claim_id].append(item)
        for key, notes in stored.items() if by_claim else ():
            here = {
                item
                for claim_id, relation_id in notes.promotable
                for item in by_claim.get(claim_id, ())
                if not (is_exact and item.relation_id != relation_id)
                if not (item in found and found[item].copy_key)
            }
            found |= {claim.item: claim for claim in _claims_of(store, key, notes, here)}
    return found


def copy_shown(store: Store, question: RelationQuestion) -> AuditedClaim:
    copy_key = SectionNotes.model_validate(question.sections.notes).content_hash
    if not AUDITED_DOCUMENTS.notes(store, copy_key):
        store.write(AUDITED_DOCUMENTS, copy_key, question.sections)
    return _claim(question.item, question.bundle, copy_key)


def _completed(store: Store, labels: Sequence[RelationLabel]) -> list[RelationLabel]:
    """Labels of the first release hold two ids alone. They get the rest from the stored documents.

    One that is not found is never looked for again, or an edit could bring a right answer back.
    """
    claims = copy_claims(store, [label.item for label in labels if label.copy_key is None])
    return [
        label
        if label.copy_key is not None
        else label.model_copy(update=dict(claims[label.item]) if label.item in claims else {"copy_key": ""})
        for label in labels
    ]


def complete_stored_labels(store: Store) -> list[RelationLabel]:
    """Returns all labels. Call it before any stored document changes."""
    if any(label.copy_key is None for label in read_relation_labels(store)):
        change_rows(store, RELATION_LABELS, ALL_DOCUMENTS, lambda labels: _completed(store, labels))
    return read_relation_labels(store)


def _claims_of(
    store: Store, key: str, notes: BundleNotes, items: set[AuditedRelation]
) -> Iterator[AuditedClaim]:
    if not items:
        return
    copy_key = _copy(store, key, notes)
    bundles = {each.claim_id: each for each in store.rows(VALIDATED_BUNDLES, key) if each.is_promotable}
    for item in items:
        if bundle := bundles.get(item.claim_id):
            yield _claim(item, bundle, copy_key)


def _claim(item: AuditedRelation, bundle: EvidenceBundle, copy_key: str) -> AuditedClaim:
    return AuditedClaim(
        claim_id=item.claim_id,
        relation_id=item.relation_id,
        language=bundle.language,
        kind=bundle.kind,
        document_id=bundle.document_id,
        statement=f"{bundle.subject_label} {bundle.relation_type_candidate} {bundle.object_label}",
        sentence=bundle.sentence,
        copy_key=copy_key,
    )


def _copy(store: Store, key: str, bundles: BundleNotes) -> str:
    """The copy's key. Empty if the stored text is not the one that the bundles were found in."""
    copy_key = bundles.made_from.get(SECTIONS.name, "")
    if copy_key and AUDITED_DOCUMENTS.notes(store, copy_key):
        return copy_key
    sections = store.read(SECTIONS, key)
    if not (sections and bundles.is_made_from(SECTIONS.name, SECTIONS.parse(sections.notes))):
        return ""
    store.write(AUDITED_DOCUMENTS, copy_key, sections)
    return copy_key
