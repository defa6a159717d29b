"""Copies of the audited documents, so that an answer counts whatever becomes of its document.

A copy is the whole text, since concepts and pronouns depend on more than their own sentence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from knowbase_assets.documents.gate.questions import RelationQuestion
from knowbase_assets.documents.model import Section
from knowbase_assets.documents.places.document import PlacedDocument, place_in_sentence
from knowbase_assets.documents.places.sameness import claim_of
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.notes import SectionNotes
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES, DocumentTable
from knowbase_assets.project.store import Partition, Store
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import AuditedClaim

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
            found |= {claim.item: claim for claim in _claims_of(store, key, here)}
    return found


def copy_shown(store: Store, question: RelationQuestion) -> AuditedClaim:
    copy_key = question.sections.notes["content_hash"]
    _keep(store, copy_key, question.sections)
    return _claim(question.item, question.bundle, copy_key, _placed(question.sections))


def _claims_of(store: Store, key: str, items: set[AuditedRelation]) -> Iterator[AuditedClaim]:
    if not items:
        return
    copy_key = _copy(store, key)
    sections = store.read(AUDITED_DOCUMENTS, copy_key) if copy_key else None
    document = _placed(sections) if sections else None
    bundles = {each.claim_id: each for each in store.rows(VALIDATED_BUNDLES, key) if each.is_promotable}
    for item in items:
        if bundle := bundles.get(item.claim_id):
            yield _claim(item, bundle, copy_key, document)


def _placed(sections: Partition[Section]) -> PlacedDocument:
    notes = SectionNotes(**sections.notes)
    return PlacedDocument(notes.document_of(sections.rows), [], [], source_hash=notes.source_hash)


def _claim(
    item: AuditedRelation, bundle: EvidenceBundle, copy_key: str, document: PlacedDocument | None
) -> AuditedClaim:
    place = document.place_of(bundle) if document else None
    return AuditedClaim(
        claim_id=item.claim_id,
        relation_id=item.relation_id,
        language=bundle.language,
        kind=bundle.kind,
        document_id=bundle.document_id,
        statement=f"{bundle.subject_label} {bundle.relation_type_candidate} {bundle.object_label}",
        sentence=bundle.sentence,
        copy_key=copy_key,
        places=[place or place_in_sentence(bundle.document_id, bundle.sentence, claim_of(bundle))],
    )


def _copy(store: Store, key: str) -> str:
    """The copy's key. Empty if the stored text is not the one that the bundles were found in."""
    copy_key = store.notes(VALIDATED_BUNDLES, key).get("made_from", {}).get(SECTIONS.name, "")
    return copy_key if _keep(store, copy_key, store.read(SECTIONS, key)) else ""


def _keep(store: Store, copy_key: str, sections: Partition[Section] | None) -> bool:
    """Whether there is such a copy now."""
    if AUDITED_DOCUMENTS.notes(store, copy_key):
        return True
    if sections and sections.notes["content_hash"] == copy_key:
        store.write(AUDITED_DOCUMENTS, copy_key, sections)
        return True
    return False
