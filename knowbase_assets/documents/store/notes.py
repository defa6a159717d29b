"""What is stored beside a document's rows. Each step reads the notes of the steps before it."""

import logging
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Self

from pydantic import BaseModel

from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.sources import GRAPH_ORIGIN
from knowbase_assets.project.gate_names import TABLES
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.settings import GateRule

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


class Notes(BaseModel):
    """A new field needs a default, so that older files open."""

    document_id: str
    language: str
    other_languages: list[str] = []  # of single sections
    # Of the inputs, rules and settings. The rows are out of date when today's give another hash.
    inputs_hash: str = ""
    content_hash: str = ""  # of the rows and the other notes
    made_from: dict[str, str] = {}  # the content hash of each earlier table

    @property
    def languages(self) -> list[str]:
        return [self.language, *self.other_languages] if self.language else []


class SectionNotes(Notes):
    revision_id: int | None
    origin: str
    source_hash: str
    title: str = ""
    coverage: Coverage | None = None
    redirects: dict[str, str] = {}
    read_on: str = ""  # the day on which this source was first read

    @property
    def from_graph(self) -> bool:
        return self.origin == GRAPH_ORIGIN

    def document_of(self, sections: list[Section]) -> Document:
        return Document(
            document_id=self.document_id,
            language=self.language,
            revision_id=self.revision_id,
            title=self.title,
            sections=sections,
            redirects=self.redirects,
            read_on=self.read_on or date.today().isoformat(),
        )


class PairNotes(Notes):
    pairs: int = 0
    left_out: dict[str, int]  # what never became a pair, by cause
    allowed: list[str]  # the kinds of statement, "link" and "value"

    @property
    def verbs_only(self) -> bool:
        """Whether it was read in Safe Mode."""
        return len(self.allowed) == 1


class Promotable(NamedTuple):
    claim_id: str
    relation_id: str
    gate_name: str
    score: float | None
    number: int = 0  # of the bundle among the document's
    column: str = ""  # of a cell: a hash of its table and its type


def promotable_of(bundles: Sequence[EvidenceBundle]) -> list[Promotable]:
    return [
        Promotable(each.claim_id, each.relation_id, each.gate_name, each.gate_score, number, _column(each))
        for number, each in enumerate(bundles)
        if each.is_promotable and not each.schema_hold
    ]


def _column(bundle: EvidenceBundle) -> str:
    table = bundle.evidence_object.source_context_id
    return content_id(table, bundle.relation_type_candidate)[:8] if bundle.kind == "table" else ""


class BundleNotes(Notes):
    promotable: list[Promotable]  # audits draw from these without reading any rows
    fingerprints: str  # tell which answers and corrections concern the document
    namings: str = ""  # tell which of its concepts are those of other documents
    hold_reasons: dict[str, int] = {}  # how many bundles each reason holds
    only_types: list[str] | None = None  # those that could be promotable, under `only_schema`

    @property
    def gate_names(self) -> list[str]:
        has_cells = any(each.gate_name == TABLES for each in self.promotable)
        return [*self.languages, *([TABLES] if has_cells else [])]


class GateTerms(BaseModel, frozen=True):
    """What a run found that the gate depends on. With these, a reader can judge later answers at once."""

    settings: GateRule
    trusted: tuple[str, ...]  # the gates whose levels may be in the graph before they have passed


class RelationNotes(Notes):
    terms: GateTerms | None = None  # None in an upgraded store, until the first run
    decided_on: str = ""  # a hash of the gates, answers and corrections, as far as they concern the document
    held: list[str]  # ids of the bundles that the gate holds
    result: ProcessingResult
    relation_ids: list[str]
    across_sections: int
    in_tables: int = 0  # bundles
    rejected_in_tables: int = 0
