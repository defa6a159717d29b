"""The tables of the document chain, one partition a document.

Every partition's notes hold `document_id`, `language`, a `digest` of its content, and a `stamp` of what it
was made from. A partition is out of date when its stamp is not the one that today's inputs give.
"""

from typing import Any

from pydantic import BaseModel

from knowbase_assets.documents.model import Mention, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.pairs import SectionPair
from knowbase_assets.documents.relations.predicates import Predicate
from knowbase_assets.project.store import Table


class Mark(BaseModel):
    """Where a part of the relation stands in its sentence."""

    role: str  # subject, predicate or object
    start: int
    end: int


class SemanticRelation(BaseModel):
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


class Failure(BaseModel):
    """Why one step could not be done for a document."""

    document_id: str
    step: str
    cause: str
    stamp: str
    failed_at: float


SECTIONS = Table("sections", Section)
MENTIONS = Table("mentions", Mention)
SECTION_PAIRS = Table("section_pairs", SectionPair)
PREDICATES = Table("predicates", Predicate)
VALIDATED_BUNDLES = Table("validated_bundles", EvidenceBundle)
SEMANTIC_RELATIONS = Table("semantic_relations", SemanticRelation)
FAILURES = Table("document_failures", Failure)

CHAIN: tuple[Table[Any], ...] = (
    SECTIONS,
    MENTIONS,
    SECTION_PAIRS,
    PREDICATES,
    VALIDATED_BUNDLES,
    SEMANTIC_RELATIONS,
)
