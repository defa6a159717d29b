"""The chain from a document to its bundles. Assets, commands, facts and the reference set all use this one."""

from __future__ import annotations

import hashlib
import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from knowbase_assets.documents.concepts.glossary import Glossary, ListedConcepts, read_concepts
from knowbase_assets.documents.concepts.mentions import find_mentions, find_table_mentions
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.bundles import validate_bundles
from knowbase_assets.documents.relations.model import UNLIKELY, EvidenceBundle, Predicate
from knowbase_assets.documents.relations.parsing.pairs import Pairing, SectionPair, find_pairs
from knowbase_assets.documents.relations.predicates import find_predicates
from knowbase_assets.documents.relations.tables.predicates import with_tables
from knowbase_assets.documents.schema.classes import classes_in
from knowbase_assets.documents.schema.fitting import fit_to_schema, misspelled_classes
from knowbase_assets.documents.scoring.cache import CachedScorer, scoring_version
from knowbase_assets.documents.scoring.claims import Claim, claim_of
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.scoring.weights import named_weights
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.notes import SectionNotes
from knowbase_assets.documents.store.tables import (
    CHAIN,
    MENTIONS,
    PREDICATES,
    SCORES,
    SECTION_PAIRS,
    SECTIONS,
    VALIDATED_BUNDLES,
    Score,
)
from knowbase_assets.documents.versions import (
    concepts_version,
    namings_version,
    relations_version,
    schema_version,
)
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_bytes
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)

RowT = TypeVar("RowT", Mention, SectionPair, Predicate)


class Extraction:
    """One document on its way through the chain. Nothing is stored here.

    Each result is computed when first asked for. A caller who has one already assigns it instead.
    A document `from_graph` is one of the user's own graph, and is read in Safe Mode by default.
    """

    def __init__(self, extractor: Extractor, document: Document, *, from_graph: bool = False) -> None:
        self._extractor = extractor
        self.from_graph = from_graph
        self.settings = extractor.project.settings
        self.allowed = self.settings.relations.allowed(from_graph=from_graph)
        self.document = document

    @cached_property
    def mentions(self) -> list[Mention]:
        extractor = self._extractor
        glossary, adds_found = extractor.glossary, extractor.project.settings.documents.glossary == "adds"
        in_prose = [
            find_mentions(
                part,
                glossary=glossary,
                load_pipeline=partial(extractor.pipeline, part.language),
                adds_found=adds_found,
                with_category=len(self.allowed) > 1,
            )
            for part in self._parts
        ]
        in_tables = find_table_mentions(self.document, glossary=glossary, adds_found=adds_found)
        return self._in_text_order([*in_prose, in_tables])

    @cached_property
    def pairing(self) -> Pairing:
        found = [
            find_pairs(part, _rows_in(part, self.mentions), allowed=self.allowed) for part in self._parts
        ]
        counts = Counter[str]()
        for each in found:
            counts.update(each.counts)
        return Pairing(pairs=self._in_text_order(each.pairs for each in found), counts=counts)

    @cached_property
    def pairs(self) -> list[SectionPair]:
        return self.pairing.pairs

    @cached_property
    def predicates(self) -> list[Predicate]:
        pipeline = self._extractor.pipeline
        in_prose = [
            find_predicates(
                part, _rows_in(part, self.mentions), pairs, pipeline(part.language), allowed=self.allowed
            )
            for part in self._parts
            if (pairs := _rows_in(part, self.pairs))
        ]
        found = [predicate for part in in_prose for predicate in part]
        if "table" in self.allowed:
            load_pipeline, is_glossary_only = (
                partial(pipeline, self.document.language),
                self._extractor.is_glossary_only,
            )
            found = with_tables(
                found, self.document, self.mentions, load_pipeline, is_glossary_only=is_glossary_only
            )
        return self._in_text_order([found])

    @cached_property
    def unscored(self) -> list[EvidenceBundle]:
        """As the rules make them, with the rules' own types. Never to be promoted."""
        return validate_bundles(
            self.document,
            self.mentions,
            self.predicates,
            tenant_id=self._extractor.project.settings.tenant,
            created_at=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    @cached_property
    def scores(self) -> list[Score]:
        claims = {claim.key: claim for claim in self._claims if claim}
        found = zip(claims, self._extractor.scorer.probabilities(list(claims.values())), strict=True)
        return [Score(claim_key=key, probability=probability) for key, probability in found]

    @cached_property
    def bundles(self) -> list[EvidenceBundle]:
        """Each is a CANDIDATE or REJECTED. Only one whose score reaches its language's level is promotable."""
        scores = {each.claim_key: each.probability for each in self.scores}
        bundles = []
        for bundle, claim in zip(self.unscored, self._claims, strict=True):
            changes: dict[str, object] = {}
            if claim:
                changes["probability"] = scores[claim.key]
                if scores[claim.key] < levels_of(bundle.language)[0]:
                    changes["hold_reason"] = UNLIKELY
            bundles.append(bundle.model_copy(update=changes) if changes else bundle)
        given = self._extractor.given_classes
        classes = classes_in(self.document, self.mentions, self.predicates, bundles, given)
        return fit_to_schema(bundles, classes, self.settings)

    def of_pairs(self, pairs: list[SectionPair]) -> Extraction:
        """The same document and mentions, with only these pairs to be parsed."""
        narrowed = Extraction(self._extractor, self.document, from_graph=self.from_graph)
        narrowed.mentions, narrowed.pairs = self.mentions, pairs
        return narrowed

    @cached_property
    def _claims(self) -> list[Claim | None]:
        """Of each bundle. None for a cell, and for one that no score could promote."""
        sections = {section.context_id: section for section in self.document.sections}
        return [
            claim_of(bundle, sections) if bundle.is_promotable and bundle.kind != "table" else None
            for bundle in self.unscored
        ]

    @cached_property
    def _parts(self) -> list[Document]:
        return [part for part in self.document.parts(with_cells="table" in self.allowed) if part.sections]

    def _in_text_order(self, by_part: Iterable[list[RowT]]) -> list[RowT]:
        places = {section.context_id: place for place, section in enumerate(self.document.sections)}
        return sorted((row for rows in by_part for row in rows), key=lambda row: places[row.context_id])


def _rows_in(part: Document, rows: list[RowT]) -> list[RowT]:
    ids = {section.context_id for section in part.sections}
    return [row for row in rows if row.context_id in ids]


class Extractor:
    """A project's glossary, pipelines and scorer. `concepts` replaces its concepts.csv, and `nlp` one pipeline."""

    def __init__(
        self, project: Project, *, concepts: Path | None = None, nlp: Language | None = None
    ) -> None:
        self.project = project
        self._concepts = concepts or project.glossary_file()
        self._nlp = nlp
        scores = project.cache_folder / "scores.sqlite" if project.state_folder.exists() else None
        self.scorer = CachedScorer(named_weights(project), scores)
        self._conditions_in = cache(self._conditions)

    @cached_property
    def _listed(self) -> _GlossaryFile | None:
        path = self._concepts
        return _glossary_file(path, hashlib.sha256(read_bytes(path)).hexdigest()) if path else None

    @cached_property
    def glossary(self) -> Glossary | None:
        return self._listed.glossary if self._listed else None

    @property
    def given_classes(self) -> dict[str, str]:
        return self._listed.concepts.classes if self._listed and self.glossary else {}

    def check_glossary(self) -> None:
        """Raises once for a broken glossary, which would otherwise fail every document. Warns of slips."""
        if not (listed := self._listed) or listed.is_checked:
            return
        if unread := ", ".join(listed.concepts.unread_columns):
            logger.warning("%s: only label, aliases and class are read, and not %s", self._concepts, unread)
        for warning in misspelled_classes(self.project.settings, self.given_classes):
            logger.warning("%s", warning)
        listed.is_checked = True

    @property
    def is_glossary_only(self) -> bool:
        return bool(self._concepts) and self.project.settings.documents.glossary == "replaces"

    def own_pipeline(self, language: str) -> Language | None:
        return self._nlp if self._nlp and self._nlp.lang == language else None

    def pipeline(self, language: str) -> Language:
        return self.own_pipeline(language) or Pipelines.of(self.project).load(language)

    def pipeline_identity(self, language: str) -> str:
        """Of the project's pipeline, which is what stored results were made with."""
        return Pipelines.of(self.project).identity(language) if language else ""

    def conditions(self, notes: SectionNotes) -> dict[str, str]:
        """For each step from mentions to bundles, a hash of the rules and settings that it depends on."""
        found = [
            self._conditions_in(each, notes.from_graph) for each in (notes.language, *notes.other_languages)
        ]
        return {step: "".join(each[step] for each in found) for step in found[0]}

    def _conditions(self, language: str, from_graph: bool) -> dict[str, str]:
        settings, rules = self.project.settings, relations_version(language)
        allowed, pipeline = (
            settings.relations.allowed(from_graph=from_graph),
            self.pipeline_identity(language),
        )
        # Outside Safe Mode the pipeline tells people from places, even among a glossary's concepts.
        finds, with_category = not self.is_glossary_only, len(allowed) > 1
        names, classes = self._listed.hashes if self._listed else (None, None)
        finding = names, finds, with_category, (finds or with_category) and pipeline
        scoring = self.scoring_conditions(language)
        limits = {name: (each.subject, each.object) for name, each in settings.type_schemas.items()}
        schema = schema_version(), settings.relation_types, limits, settings.relations.only_schema, classes
        return {
            MENTIONS.name: content_id(concepts_version(language), finding),
            SECTION_PAIRS.name: content_id(rules, allowed),
            PREDICATES.name: content_id(rules, allowed, pipeline, finds),
            SCORES.name: scoring,
            VALIDATED_BUNDLES.name: content_id(scoring, namings_version(), settings.tenant, schema),
        }

    def scoring_conditions(self, language: str) -> str:
        """A hash of what decides, given the predicates, which bundles are promotable."""
        return content_id(relations_version(language), scoring_version())

    def has_current_bundles(self, stored: StoredDocument) -> bool:
        """Whether they follow from the stored sections under today's rules and settings."""
        if SECTIONS not in stored:
            return False
        conditions = self.conditions(stored[SECTIONS])
        return all(stored.is_current(table, conditions[table.name]) for table in CHAIN[1:-1])

    def extract(self, document: Document, *, from_graph: bool = False) -> Extraction:
        """All steps at once."""
        extraction = Extraction(self, document, from_graph=from_graph)
        _ = extraction.bundles
        return extraction


@dataclass
class _GlossaryFile:
    path: Path
    file_hash: str
    is_checked: bool = False

    @cached_property
    def concepts(self) -> ListedConcepts:
        return read_concepts(self.path)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.concepts.names)

    @cached_property
    def hashes(self) -> tuple[str, str]:
        """Of the names and of the classes, so that a new class parses nothing again."""
        try:
            return content_id(self.concepts.names), content_id(self.concepts.classes)
        except KnowbaseError:  # the run names it
            return self.file_hash, ""


_glossary_file = lru_cache(maxsize=1)(_GlossaryFile)
