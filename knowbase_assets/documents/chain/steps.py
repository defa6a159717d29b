"""The stored steps between sections and promotion: what each reads, and what makes it out of date."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from knowbase_assets.documents.chain import tables
from knowbase_assets.documents.chain.extraction import Extraction, Extractor
from knowbase_assets.documents.chain.notes import DocumentNotes
from knowbase_assets.documents.chain.tables import DocumentTable
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version

CONCEPT_RULES = ("documents/concepts", "documents/languages")
RELATION_RULES = ("documents/relations", "documents/languages")
DICTIONARIES = ("simplemma",)


@dataclass(frozen=True)
class Step:
    table: DocumentTable[Any, Any]
    attribute: str  # of `Extraction`, which computes the rows
    needs: tuple[DocumentTable[Any, Any], ...]
    rules: tuple[str, ...]
    settings: Callable[[Extractor, str], object] = lambda _extractor, _language: None
    own_notes: Callable[[Extraction], dict[str, Any]] = lambda _extraction: {}

    @cached_property
    def code_version(self) -> str:
        return rule_version(*self.rules, libraries=DICTIONARIES)

    def inputs_hash(self, extractor: Extractor, stored: DocumentNotes) -> str:
        inputs = [stored[table.name] for table in self.needs]
        settings = self.settings(extractor, inputs[0].language)
        return content_id([notes.content_hash for notes in inputs], self.code_version, settings)

    def is_current(self, extractor: Extractor, stored: DocumentNotes) -> bool:
        notes = stored.get(self.table.name)
        return notes is not None and notes.inputs_hash == self.inputs_hash(extractor, stored)


STEPS = (
    Step(
        tables.MENTIONS,
        "mentions",
        needs=(tables.SECTIONS,),
        rules=CONCEPT_RULES,
        settings=lambda extractor, language: extractor.glossary_hash or extractor.pipeline_identity(language),
    ),
    Step(
        tables.SECTION_PAIRS,
        "pairs",
        needs=(tables.SECTIONS, tables.MENTIONS),
        rules=RELATION_RULES,
        own_notes=lambda extraction: {"pairs": len(extraction.pairs), "left_out": extraction.pairing.counts},
    ),
    Step(
        tables.PREDICATES,
        "predicates",
        needs=(tables.SECTIONS, tables.MENTIONS, tables.SECTION_PAIRS),
        rules=RELATION_RULES,
        settings=Extractor.pipeline_identity,
    ),
    Step(
        tables.VALIDATED_BUNDLES,
        "bundles",
        needs=(tables.SECTIONS, tables.MENTIONS, tables.PREDICATES),
        rules=RELATION_RULES,
        settings=lambda extractor, _language: (
            extractor.project.settings.tenant,
            extractor.project.settings.relation_types,
        ),
        own_notes=lambda extraction: {
            "promotable": [(b.claim_id, b.relation_id) for b in extraction.bundles if b.is_promotable]
        },
    ),
)


def bundles_are_current(extractor: Extractor, stored: DocumentNotes) -> bool:
    """Whether the stored bundles follow from the stored sections under today's rules and settings."""
    return tables.SECTIONS.name in stored and all(step.is_current(extractor, stored) for step in STEPS)
