"""The chain from a document to its bundles. Assets, commands, facts and the reference set all use this one."""

from __future__ import annotations

import hashlib
from datetime import UTC, datetime
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.concepts.mentions import find_mentions
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.bundles import validate_bundles
from knowbase_assets.documents.relations.model import EvidenceBundle, Predicate
from knowbase_assets.documents.relations.parsing.pairs import Pairing, SectionPair, find_pairs
from knowbase_assets.documents.relations.predicates import find_predicates
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.tables import (
    CHAIN,
    MENTIONS,
    PREDICATES,
    SECTION_PAIRS,
    SECTIONS,
    VALIDATED_BUNDLES,
)
from knowbase_assets.documents.versions import concepts_version, relations_version
from knowbase_assets.project.files import read_bytes
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id

if TYPE_CHECKING:
    from spacy.language import Language


class Extraction:
    """One document on its way through the chain. Nothing is stored here.

    Each result is computed when first asked for. A caller who has one already assigns it instead.
    A document `from_graph` is one of the user's own graph, and is read in Safe Mode by default.
    """

    def __init__(self, extractor: Extractor, document: Document, *, from_graph: bool = False) -> None:
        self._extractor = extractor
        self._from_graph = from_graph
        self.allowed = extractor.project.settings.relations.allowed(from_graph=from_graph)
        self.document = document

    @cached_property
    def mentions(self) -> list[Mention]:
        if not self.document.sections:
            return []
        return find_mentions(
            self.document,
            glossary=self._extractor.glossary,
            load_pipeline=self._pipeline,
            adds_found=self._extractor.project.settings.documents.glossary == "adds",
            with_category=len(self.allowed) > 1,
        )

    @cached_property
    def pairing(self) -> Pairing:
        if not self.document.language:
            return Pairing(pairs=[], counts={})
        return find_pairs(self.document, self.mentions, allowed=self.allowed)

    @cached_property
    def pairs(self) -> list[SectionPair]:
        return self.pairing.pairs

    @cached_property
    def predicates(self) -> list[Predicate]:
        return (
            find_predicates(self.document, self.mentions, self.pairs, self._pipeline(), allowed=self.allowed)
            if self.pairs
            else []
        )

    @cached_property
    def bundles(self) -> list[EvidenceBundle]:
        """Each is a CANDIDATE or REJECTED."""
        settings = self._extractor.project.settings
        return validate_bundles(
            self.document,
            self.mentions,
            self.predicates,
            tenant_id=settings.tenant,
            relation_types=settings.relation_types,
            created_at=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    def of_pairs(self, pairs: list[SectionPair]) -> Extraction:
        """The same document and mentions, with only these pairs to be parsed."""
        narrowed = Extraction(self._extractor, self.document, from_graph=self._from_graph)
        narrowed.mentions, narrowed.pairs = self.mentions, pairs
        return narrowed

    def _pipeline(self) -> Language:
        return self._extractor.pipeline(self.document.language)


class Extractor:
    """A project's glossary and pipelines. `concepts` replaces its concepts.csv, and `nlp` its pipelines."""

    def __init__(
        self, project: Project, *, concepts: Path | None = None, nlp: Language | None = None
    ) -> None:
        self.project = project
        self._concepts = concepts or project.glossary_file()
        self._nlp = nlp
        self.conditions = cache(self._conditions)

    @cached_property
    def glossary_hash(self) -> str | None:
        return hashlib.sha256(read_bytes(self._concepts)).hexdigest() if self._concepts else None

    @cached_property
    def glossary(self) -> Glossary | None:
        return _read_glossary(self._concepts, self.glossary_hash) if self._concepts else None

    def check_glossary(self) -> None:
        """Raises once for a broken glossary, which would otherwise fail every document."""
        _ = self.glossary

    @property
    def is_glossary_only(self) -> bool:
        return bool(self._concepts) and self.project.settings.documents.glossary == "replaces"

    @property
    def has_own_pipeline(self) -> bool:
        return self._nlp is not None

    def pipeline(self, language: str) -> Language:
        return self._nlp or Pipelines.of(self.project).load(language)

    def pipeline_identity(self, language: str) -> str:
        """Of the project's pipeline, which is what stored results were made with."""
        return Pipelines.of(self.project).identity(language) if language else ""

    def _conditions(self, language: str, from_graph: bool) -> dict[str, str]:
        """For each step from mentions to bundles, a hash of the rules and settings that it depends on."""
        settings, rules = self.project.settings, relations_version(language)
        allowed, pipeline = (
            settings.relations.allowed(from_graph=from_graph),
            self.pipeline_identity(language),
        )
        # Outside Safe Mode the pipeline tells people from places, even among a glossary's concepts.
        finds, with_category = not self.is_glossary_only, len(allowed) > 1
        finding = self.glossary_hash, finds, with_category, (finds or with_category) and pipeline
        return {
            MENTIONS.name: content_id(concepts_version(language), finding),
            SECTION_PAIRS.name: content_id(rules, allowed),
            PREDICATES.name: content_id(rules, allowed, pipeline),
            VALIDATED_BUNDLES.name: content_id(rules, settings.tenant, settings.relation_types),
        }

    def has_current_bundles(self, stored: StoredDocument) -> bool:
        """Whether they follow from the stored sections under today's rules and settings."""
        if SECTIONS not in stored:
            return False
        conditions = self.conditions(stored[SECTIONS].language, stored[SECTIONS].from_graph)
        return all(stored.is_current(table, conditions[table.name]) for table in CHAIN[1:-1])

    def extract(self, document: Document, *, from_graph: bool = False) -> Extraction:
        """All steps at once."""
        extraction = Extraction(self, document, from_graph=from_graph)
        _ = extraction.bundles
        return extraction


@lru_cache(maxsize=1)
def _read_glossary(path: Path, _hash: str | None) -> Glossary:
    return Glossary.read(path)
