"""From a document to its bundles, under one project's settings. Nothing is stored here."""

from __future__ import annotations

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pydantic import BaseModel

from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.concepts.mentions import find_mentions
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.bundles import validate_bundles
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.pairs import SectionPair, find_pairs
from knowbase_assets.documents.relations.predicates import Predicate, find_predicates
from knowbase_assets.project.files import read_bytes
from knowbase_assets.project.folder import Project

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)


class ProcessingResult(BaseModel):
    """What became of one document's pairs."""

    document_id: str
    pairs_found: int
    bundles_created: int
    bundles_rejected: int
    bundles_promoted: int
    rejection_reasons: dict[str, int]

    @classmethod
    def of(cls, document_id: str, pairs_found: int, bundles: Sequence[EvidenceBundle]) -> Self:
        reasons = Counter(bundle.rejection_reason for bundle in bundles if bundle.rejection_reason)
        return cls(
            document_id=document_id,
            pairs_found=pairs_found,
            bundles_created=len(bundles),
            bundles_rejected=sum(bundle.validation_status == "REJECTED" for bundle in bundles),
            bundles_promoted=sum(bundle.validation_status == "PROMOTED" for bundle in bundles),
            rejection_reasons=dict(reasons.most_common()),
        )

    def log(self) -> None:
        counts = ", ".join(f"{name}={value}" for name, value in self if name != "document_id")
        logger.info("[OSMOSE:Pass3.5] Document %s: %s", self.document_id, counts)


class Extraction(BaseModel):
    mentions: list[Mention]
    pairs_found: int
    left_out: dict[str, int]
    bundles: list[EvidenceBundle]


class Extractor:
    """`concepts` takes the place of the project's concepts.csv, and `nlp` that of its pipelines."""

    def __init__(
        self, project: Project, *, concepts: Path | None = None, nlp: Language | None = None
    ) -> None:
        self.project = project
        self._concepts = concepts or project.glossary_file()
        self._nlp = nlp
        self._identities: dict[str, str] = {}

    @cached_property
    def glossary_digest(self) -> str | None:
        return hashlib.sha256(read_bytes(self._concepts)).hexdigest() if self._concepts else None

    @cached_property
    def glossary(self) -> Glossary | None:
        return _read_glossary(self._concepts, self.glossary_digest) if self._concepts else None

    def check_glossary(self) -> None:
        """Raises once for a broken glossary, which would otherwise fail every document."""
        _ = self.glossary

    @property
    def has_own_pipeline(self) -> bool:
        return self._nlp is not None

    def pipeline(self, language: str) -> Language:
        return self._nlp or Pipelines.of(self.project).load(language)

    def pipeline_identity(self, language: str) -> str:
        """Of the project's pipeline, which is what stored results were made with."""
        if language not in self._identities:
            self._identities[language] = Pipelines.of(self.project).identity(language)
        return self._identities[language]

    def mentions(self, document: Document) -> list[Mention]:
        return find_mentions(
            document, glossary=self.glossary, load_pipeline=lambda: self.pipeline(document.language)
        )

    def predicates(
        self, document: Document, mentions: Sequence[Mention], pairs: Sequence[SectionPair]
    ) -> list[Predicate]:
        return find_predicates(document, mentions, pairs, self.pipeline(document.language)) if pairs else []

    def bundles(self, document: Document, predicates: Sequence[Predicate]) -> list[EvidenceBundle]:
        return validate_bundles(
            document,
            predicates,
            tenant_id=self.project.settings.tenant,
            relation_types=self.project.settings.relation_types,
            created_at=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    def extract(self, document: Document) -> Extraction:
        """All steps at once. The bundles are CANDIDATE or REJECTED."""
        mentions = self.mentions(document)
        pairing = find_pairs(document, mentions)
        bundles = self.bundles(document, self.predicates(document, mentions, pairing.pairs))
        return Extraction(
            mentions=mentions, pairs_found=len(pairing.pairs), left_out=pairing.counts, bundles=bundles
        )


@lru_cache(maxsize=1)
def _read_glossary(path: Path, _digest: str | None) -> Glossary:
    return Glossary.read(path)
