"""What is stored beside a document's rows. Each step reads the notes of the steps before it."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.relations.model import EvidenceBundle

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
    """The aliases are the names in the files. A new field needs a default, so that older files open."""

    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True)

    document_id: str
    language: str
    # Of the inputs, rules and settings. The rows are out of date when today's give another hash.
    inputs_hash: str = Field(default="", alias="stamp")
    content_hash: str = Field(default="", alias="digest")  # of the rows and the other notes
    made_from: dict[str, str] = Field(default_factory=dict)  # the content hash of each earlier table

    def is_made_from(self, table: str, stored: "Notes | None") -> bool:
        """False if that table has been damaged or redone since."""
        return stored is not None and stored.content_hash == self.made_from.get(table)


class SectionNotes(Notes):
    revision_id: int | None
    origin: str
    source_hash: str = Field(alias="source_digest")
    title: str = ""
    coverage: Coverage | None = None

    def document_of(self, sections: list[Section]) -> Document:
        return Document(
            document_id=self.document_id,
            language=self.language,
            revision_id=self.revision_id,
            title=self.title,
            sections=sections,
        )


class PairNotes(Notes):
    pairs: int = 0
    left_out: dict[str, int]  # what never became a pair, by cause
    verbs_only: bool = True  # read in Safe Mode
    allowed: list[str] = []  # the kinds of statement, "link" and "value"; empty in older files


class BundleNotes(Notes):
    # Claim id and relation id. The gate matches audits against them without reading any rows.
    promotable: list[tuple[str, str]]
    fingerprints: str | None = None  # tell which corrections concern the document; None for any
    hold_reasons: dict[str, int] = {}  # how many bundles each doubt holds


class RelationNotes(Notes):
    held: list[str]  # ids of the bundles that a closed gate holds
    wrong: list[str]  # ids of the bundles that an audit marked wrong
    result: ProcessingResult
    relation_ids: list[str]
    across_sections: int
    corrections: str = ""  # a hash of those that were applied
    overruled: list[str] = []  # ids of the bundles that the gate would hold, but a correction decided
    wrong_if_corrected: list[str] = []  # ids that corrections gave to relations, and an audit marked wrong
    admitted: list[str] | None = None  # with corrections: the relation ids as they would be without


DocumentNotes = Mapping[str, Notes]  # one document's, by table name
