"""A relation as it is put to an auditor."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from knowbase_assets.documents.gate.order import Candidate
from knowbase_assets.documents.model import Document
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.document import ChangedMeanwhileError, StoredDocument
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import AuditedClaim

CHARACTERS_BEFORE = 400


@dataclass(frozen=True)
class RelationQuestion:
    key: str
    bundle: EvidenceBundle
    document: Document  # as the bundle was found in it
    source_hash: str
    level: int | None  # that it was drawn from

    @classmethod
    def of(cls, store: Store, candidate: Candidate) -> Self | None:
        """None if a run has just changed the document, or has half redone it."""
        stored = StoredDocument.of(store, candidate.key, [SECTIONS, VALIDATED_BUNDLES])
        with suppress(ChangedMeanwhileError):
            for bundle in (
                stored.rows(VALIDATED_BUNDLES) if stored.is_made_from(VALIDATED_BUNDLES, SECTIONS) else []
            ):
                if (
                    bundle.is_promotable
                    and AuditedRelation(bundle.claim_id, bundle.relation_id) == candidate.item
                ):
                    return cls(
                        candidate.key,
                        bundle,
                        stored.document(),
                        stored[SECTIONS].source_hash,
                        candidate.level or None,
                    )
        return None

    def as_claim(self, level_sizes: list[int]) -> AuditedClaim:
        bundle = self.bundle
        place = PlacedDocument(self.document, [], [], source_hash=self.source_hash).place_of(bundle)
        return AuditedClaim(
            claim_id=bundle.claim_id,
            relation_id=bundle.relation_id,
            language=bundle.language,
            kind=bundle.kind,
            document_id=bundle.document_id,
            level=self.level,
            level_sizes=level_sizes,
            probability=bundle.probability,
            scored_in=place.checked_in,
        ).with_places([place])

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.bundle.claim_id, self.bundle.relation_id)

    @property
    def description(self) -> str:
        return f"{self.bundle.subject_label} {self.bundle.relation_type_candidate} {self.bundle.object_label}"

    @property
    def text_before(self) -> str:
        """What an auditor must read to judge a link. Empty for a bundle without one."""
        if not self.bundle.evidence_link:
            return ""
        context_id, end = self.bundle.evidence_subject.source_context_id, self.bundle.sentence_start
        text = next(
            (section.text for section in self.document.sections if section.context_id == context_id), ""
        )
        start = max(0, end - CHARACTERS_BEFORE)
        return ("… " + text[start:end].partition(" ")[2] if start else text[:end]).strip()
