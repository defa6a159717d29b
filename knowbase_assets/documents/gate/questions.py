"""A relation as it is put to an auditor."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import pyarrow as pa

from knowbase_assets.documents.gate.order import Candidate
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.document import AnyTable, ChangedMeanwhileError, StoredDocument
from knowbase_assets.documents.store.tables import SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import AuditedClaim

CHARACTERS_BEFORE = 400
DOCUMENTS_KEPT = 8


@dataclass(frozen=True)
class RelationQuestion:
    key: str
    bundle: EvidenceBundle
    document: Document  # as the bundle was found in it
    source_hash: str
    version: str  # the content hash of the document's bundles
    level: int | None  # that it was drawn from
    drawn_among: list[str] | None

    def as_claim(self, level_sizes: list[int]) -> AuditedClaim:
        bundle = self.bundle
        placed = PlacedDocument(self.document, [], [], source_hash=self.source_hash, version=self.version)
        place = placed.place_of(bundle)
        return AuditedClaim(
            claim_id=bundle.claim_id,
            relation_id=bundle.relation_id,
            language=bundle.language,
            kind=bundle.kind,
            document_id=bundle.document_id,
            level=self.level,
            drawn_among=self.drawn_among,
            type_id=content_id(bundle.found_type or bundle.relation_type_candidate),
            level_sizes=level_sizes,
            probability=bundle.gate_score,
            scored_in=place.checked_in,
        ).with_places([place])

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.bundle.claim_id, self.bundle.relation_id)

    @property
    def description(self) -> str:
        return f"{self.bundle.subject_label} {self.bundle.relation_type_candidate} {self.bundle.object_label}"

    @property
    def section(self) -> Section:
        context_id = self.bundle.evidence_subject.source_context_id
        return next(section for section in self.document.sections if section.context_id == context_id)

    @property
    def text_before(self) -> str:
        """What an auditor must read to judge a link or a table. Empty for other bundles."""
        if table := self.section.table:
            return table.lead_in
        if not self.bundle.evidence_link:
            return ""
        text, end = self.section.text, self.bundle.sentence_start
        start = max(0, end - CHARACTERS_BEFORE)
        return ("… " + text[start:end].partition(" ")[2] if start else text[:end]).strip()


class Questions:
    """Keeps the documents last read, since a large sheet is asked about again and again. Make one for each task."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = lru_cache(maxsize=DOCUMENTS_KEPT)(self._read_anew)

    def about(self, candidate: Candidate) -> RelationQuestion | None:
        """None if a run has just changed the document, or has half redone it."""
        if not (read := self._read(candidate.key)):
            return None
        stored, document, bundles = read
        for bundle in map(EvidenceBundle.model_validate, bundles.slice(candidate.number, 1).to_pylist()):
            if (
                bundle.is_promotable
                and AuditedRelation(bundle.claim_id, bundle.relation_id) == candidate.item
            ):
                hashes = stored[SECTIONS].source_hash, stored[VALIDATED_BUNDLES].content_hash
                drawn = candidate.level or None, stored[VALIDATED_BUNDLES].only_types
                return RelationQuestion(candidate.key, bundle, document, *hashes, *drawn)
        return None

    def _read_anew(self, key: str) -> tuple[StoredDocument, Document, pa.Table] | None:
        tables: list[AnyTable] = [SECTIONS, VALIDATED_BUNDLES]
        stored = StoredDocument.of(self._store, key, tables)
        with suppress(ChangedMeanwhileError):
            if stored.is_made_from(VALIDATED_BUNDLES, SECTIONS):
                read = stored, stored.document(), self._store.columns(VALIDATED_BUNDLES, key)
                return read if stored == StoredDocument.of(self._store, key, tables) else None
        return None
