"""The tables of the document chain, one partition a document."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from pydantic import BaseModel, ValidationError

from knowbase_assets.documents.model import Mention, Section, Slim
from knowbase_assets.documents.relations.model import (
    Admission,
    EvidenceBundle,
    EvidenceFragment,
    Kind,
    Predicate,
    Qualifier,
    Tense,
)
from knowbase_assets.documents.relations.parsing.pairs import SectionPair
from knowbase_assets.documents.store.notes import BundleNotes, Notes, PairNotes, RelationNotes, SectionNotes
from knowbase_assets.project.notes_index import indexed_notes
from knowbase_assets.project.store import REMEMBERED_NOTES, RowT, Store, Table

NotesT = TypeVar("NotesT", bound=Notes)


class Score(BaseModel):
    """Of a claim that a bundle makes, if no rule stops that bundle."""

    claim_key: str
    probability: float


class Mark(BaseModel):
    """Where a part of the relation stands in its sentence. A table's header is outside it, and has none."""

    role: str  # subject, predicate, object or qualifier
    start: int
    end: int


class SemanticRelation(Slim, BaseModel):
    """One statement of a relation. All statements of a relation share its `relation_id`."""

    relation_id: str
    subject: str
    relation_type: str
    object: str
    confidence: float
    document_id: str
    sentence: str
    section: str
    page: int | None
    revision_id: int | None
    language: str
    subject_concept_id: str
    object_concept_id: str
    source_bundle_id: str
    claim_id: str
    marks: list[Mark]
    kind: Kind = "verb"
    qualifiers: list[Qualifier] = []
    object_value: str | None = None
    evidence_link: EvidenceFragment | None = None
    link: str = ""  # in words, as "It = Norvik"
    subject_aliases: list[str] = []
    object_aliases: list[str] = []
    context_id: str = ""
    sentence_start: int = 0  # in the section's text
    corrected_by_person: list[str] = []  # accepted, merged or split
    tense: Tense | None = None
    subject_class: str = ""
    object_class: str = ""
    probability: float | None = None  # a held claim that a person accepted may have none
    gate: Admission | None = None
    table_head: str = ""  # where `sentence` is a table's row: the caption and the header, a line each
    cell_start: int = 0  # in that row
    subject_method: str = ""  # how it was found, which tells a value from a thing
    object_method: str = ""

    @property
    def place(self) -> tuple[str, int, str]:
        """Of the sentence in its document."""
        return self.context_id, self.sentence_start, self.sentence

    def concept_names(self) -> Iterator[tuple[str, list[str]]]:
        """The id and the names of each concept that takes part."""
        yield self.subject_concept_id, [self.subject, *self.subject_aliases]
        yield self.object_concept_id, [self.object, *self.object_aliases]
        for each in self.qualifiers:
            if each.concept_id and each.label:
                yield each.concept_id, [each.label, each.text]


@dataclass(frozen=True, kw_only=True)
class DocumentTable(Table[RowT], Generic[RowT, NotesT]):
    notes_type: type[NotesT]

    def parse(self, notes: dict[str, Any] | bytes) -> NotesT | None:
        """None for a partition that is missing, or that no step has finished."""
        with suppress(ValidationError):
            if isinstance(notes, bytes):
                return cast(NotesT, _parsed(self.notes_type, notes))
            return self.notes_type.model_validate(notes)
        return None

    def notes(self, store: Store, key: str) -> NotesT | None:
        return self.parse(store.notes(self, key))

    def all_notes(self, store: Store) -> dict[str, NotesT]:
        """By key. Much quicker than asking for each."""
        return {key: notes for key, text in indexed_notes(store, self).items() if (notes := self.parse(text))}


@lru_cache(maxsize=REMEMBERED_NOTES)
def _parsed(notes_type: type[Notes], text: bytes) -> Notes:
    """Each correction makes the pages ask for all documents' notes again. Readers must not change them."""
    return notes_type.model_validate_json(text)


SECTIONS = DocumentTable("sections", Section, notes_type=SectionNotes)
MENTIONS = DocumentTable("mentions", Mention, notes_type=Notes)
SECTION_PAIRS = DocumentTable("section_pairs", SectionPair, notes_type=PairNotes)
PREDICATES = DocumentTable("predicates", Predicate, notes_type=Notes)
SCORES = DocumentTable("scores", Score, notes_type=Notes)
VALIDATED_BUNDLES = DocumentTable("validated_bundles", EvidenceBundle, notes_type=BundleNotes)
SEMANTIC_RELATIONS = DocumentTable("semantic_relations", SemanticRelation, notes_type=RelationNotes)
# The validated bundles with their final status. Promotion writes it, just before the relations.
EVIDENCE_BUNDLES = DocumentTable("evidence_bundles", EvidenceBundle, notes_type=Notes)

CHAIN: tuple[DocumentTable[Any, Any], ...] = (
    SECTIONS,
    MENTIONS,
    SECTION_PAIRS,
    PREDICATES,
    SCORES,
    VALIDATED_BUNDLES,
    SEMANTIC_RELATIONS,
)
STEP_NAMES = [table.name for table in CHAIN]
DOCUMENT_TABLES = (*CHAIN, EVIDENCE_BUNDLES)
