"""The stored steps between sections and promotion: what each reads, and what makes it out of date."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.graph.corrections.fingerprints import fingerprints_of
from knowbase_assets.documents.store import tables
from knowbase_assets.documents.store.notes import DocumentNotes, SectionNotes
from knowbase_assets.documents.store.sources import GRAPH_ORIGIN
from knowbase_assets.documents.store.tables import DocumentTable
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version

CONCEPT_RULES = (
    "documents/concepts",
    "documents/concept_ids.py",
    "documents/formats/blocks.py",
    "documents/languages",
    "documents/model.py",
)
RELATION_RULES = ("documents/relations", "documents/tree.py", *CONCEPT_RULES)
DICTIONARIES = ("simplemma", "dateparser")


@dataclass(frozen=True)
class Step:
    table: DocumentTable[Any, Any]
    attribute: str  # of `Extraction`, which computes the rows
    needs: tuple[DocumentTable[Any, Any], ...]
    rules: tuple[str, ...]
    settings: Callable[[Extractor, SectionNotes], object]
    own_notes: Callable[[Extraction], dict[str, Any]] = lambda _extraction: {}

    @cached_property
    def code_version(self) -> str:
        return rule_version(*self.rules, libraries=DICTIONARIES)

    def inputs_hash(self, extractor: Extractor, stored: DocumentNotes) -> str:
        inputs = [stored[table.name] for table in self.needs]
        settings = self.settings(extractor, tables.SECTIONS.notes_in(stored))
        return content_id([notes.content_hash for notes in inputs], self.code_version, settings)

    def is_current(self, extractor: Extractor, stored: DocumentNotes) -> bool:
        notes = stored.get(self.table.name)
        return notes is not None and notes.inputs_hash == self.inputs_hash(extractor, stored)


def _allowed(extractor: Extractor, document: SectionNotes) -> list[str]:
    return extractor.project.settings.relations.allowed(from_graph=document.origin == GRAPH_ORIGIN)


def _mention_settings(extractor: Extractor, document: SectionNotes) -> object:
    """Outside Safe Mode the pipeline tells people from places, even among a glossary's concepts."""
    finds = not extractor.glossary_hash or extractor.project.settings.documents.glossary == "adds"
    with_category = len(_allowed(extractor, document)) > 1
    pipeline = extractor.pipeline_identity(document.language) if finds or with_category else None
    return extractor.glossary_hash, finds, with_category, pipeline


STEPS = (
    Step(
        tables.MENTIONS,
        "mentions",
        needs=(tables.SECTIONS,),
        rules=CONCEPT_RULES,
        settings=_mention_settings,
    ),
    Step(
        tables.SECTION_PAIRS,
        "pairs",
        needs=(tables.SECTIONS, tables.MENTIONS),
        rules=RELATION_RULES,
        settings=_allowed,
        own_notes=lambda extraction: {
            "pairs": len(extraction.pairs),
            "left_out": extraction.pairing.counts,
            "verbs_only": len(extraction.allowed) == 1,
            "allowed": extraction.allowed,
        },
    ),
    Step(
        tables.PREDICATES,
        "predicates",
        needs=(tables.SECTIONS, tables.MENTIONS, tables.SECTION_PAIRS),
        rules=RELATION_RULES,
        settings=lambda extractor, document: (
            extractor.pipeline_identity(document.language),
            _allowed(extractor, document),
        ),
    ),
    Step(
        tables.VALIDATED_BUNDLES,
        "bundles",
        needs=(tables.SECTIONS, tables.MENTIONS, tables.PREDICATES),
        rules=(*RELATION_RULES, "documents/graph/corrections/fingerprints.py"),
        settings=lambda extractor, _document: (
            extractor.project.settings.tenant,
            extractor.project.settings.relation_types,
        ),
        own_notes=lambda extraction: {
            "promotable": [(b.claim_id, b.relation_id) for b in extraction.bundles if b.is_promotable],
            "fingerprints": fingerprints_of(extraction.document, extraction.mentions, extraction.bundles),
            "hold_reasons": Counter(b.hold_reason for b in extraction.bundles if b.hold_reason),
        },
    ),
)


def bundles_are_current(extractor: Extractor, stored: DocumentNotes) -> bool:
    """Whether the stored bundles follow from the stored sections under today's rules and settings."""
    return tables.SECTIONS.name in stored and all(step.is_current(extractor, stored) for step in STEPS)
