"""Bundles and relations in the formats that the commands print."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from knowbase_assets.documents.chain.promotion import section_name
from knowbase_assets.documents.chain.tables import SemanticRelation
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.project.exports import Record, as_graphml, as_json_lines, as_table
from knowbase_assets.project.spreadsheets import to_csv

RELATION_FIELDS = [name for name in SemanticRelation.model_fields if name not in ("marks", "claim_id")]
RELATION_TABLE = ["subject", "relation_type", "object", "confidence", "document_id", "sentence"]
EDGE_FIELDS = ["relation_id", "relation_type", "confidence", "document_id", "sentence", "section", "page"]
BUNDLE_TABLE = ["validation_status", "subject", "relation_type", "object", "reason", "sentence"]
BUNDLE_FIELDS = ["bundle_id", "document_id", *BUNDLE_TABLE, "confidence", "section", "page"]


def list_relations(relations: Iterable[SemanticRelation], output_format: str) -> str:
    records = (relation.model_dump(include=set(RELATION_FIELDS)) for relation in relations)
    match output_format:
        case "jsonl":
            return as_json_lines(records)
        case "csv":
            return to_csv(RELATION_FIELDS, records)
        case "graphml":
            return as_graphml(records, attributes=EDGE_FIELDS)
    return as_table(RELATION_TABLE, records)


def list_bundles(
    documents: Iterable[Sequence[EvidenceBundle]], output_format: str, *, with_rejected: bool
) -> Iterator[str]:
    """A piece of output for each document. Only the table can leave the rejected bundles to a count."""
    for number, bundles in enumerate(documents):
        if output_format == "jsonl":
            yield as_json_lines(bundle.model_dump() for bundle in bundles)
        elif output_format == "csv":
            yield to_csv(BUNDLE_FIELDS, map(_flat, bundles), header=number == 0)
        elif bundles:
            yield _bundle_table(bundles, with_rejected=with_rejected)


def counted(reasons: Counter[str]) -> str:
    return ", ".join(f"{reason} {count}" for reason, count in reasons.most_common() if count)


def _bundle_table(bundles: Sequence[EvidenceBundle], *, with_rejected: bool) -> str:
    order = ["PROMOTED", "CANDIDATE", *(["REJECTED"] if with_rejected else [])]
    shown = [_flat(bundle) for status in order for bundle in bundles if bundle.validation_status == status]
    text = f"{bundles[0].document_id}\n{as_table(BUNDLE_TABLE, shown)}"
    if len(shown) < len(bundles):
        reasons = Counter(bundle.rejection_reason for bundle in bundles if bundle.rejection_reason)
        text += f"{reasons.total()} REJECTED, which --rejected lists: {counted(reasons)}\n"
    return text + "\n"


def _flat(bundle: EvidenceBundle) -> Record:
    return {
        **vars(bundle),
        "subject": bundle.subject_label,
        "relation_type": bundle.relation_type_candidate,
        "object": bundle.object_label,
        "reason": bundle.rejection_reason or bundle.hold_reason,
        "section": section_name(bundle),
        "page": bundle.evidence_subject.source_page,
    }
