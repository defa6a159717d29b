"""Bundles and relations in the formats that the commands print."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from knowbase_assets.documents.graph.conflicts import Conflict
from knowbase_assets.documents.relations.claims import describe_link, describe_qualifiers, section_name
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import SemanticRelation
from knowbase_assets.project.exports import Record, as_graphml, as_json_lines, as_table
from knowbase_assets.project.spreadsheets import to_csv

UNLISTED = ("marks", "claim_id", "cell_start", "subject_method", "object_method")
RELATION_FIELDS = [name for name in SemanticRelation.model_fields if name not in UNLISTED]
RELATION_COLUMNS = [name for name in RELATION_FIELDS if name != "evidence_link"]
TRIPLE = ["subject", "relation_type", "object"]
DETAILS = ["kind", "qualifiers", "object_value", "link"]
ALIASES = ["subject_aliases", "object_aliases"]
SOURCE = ["confidence", "probability", "gate", "document_id", "sentence"]
RELATION_TABLE = [*TRIPLE, "tense", "qualifiers", *SOURCE]
CORRECTED = "corrected_by_person"
EDGE_FIELDS = [
    "relation_id",
    "relation_type",
    *SOURCE,
    "section",
    "page",
    *DETAILS,
    CORRECTED,
    "tense",
    "table_head",
]
CONFLICT_TABLE = ["conflict", "kind", *TRIPLE, "document_id", "sentence"]
BUNDLE_TABLE = ["validation_status", *TRIPLE, "tense", "qualifiers", "probability", "reason", "sentence"]
BUNDLE_FIELDS = [
    *("bundle_id", "document_id", "validation_status", *TRIPLE, "reason", "sentence"),
    *("confidence", "section", "page", *DETAILS, *ALIASES, "tense", "probability", "table_head"),
    *("subject_class", "object_class"),
]


def list_relations(relations: Iterable[SemanticRelation], output_format: str, *leading: str) -> str:
    """`leading` names further fields that the rows have."""
    records = ({**vars(relation), **_as_cells(relation)} for relation in relations)
    match output_format:
        case "jsonl":
            return as_json_lines(each.model_dump(include={*leading, *RELATION_FIELDS}) for each in relations)
        case "csv":
            return to_csv([*leading, *RELATION_COLUMNS], records)
        case "graphml":
            return as_graphml(records, attributes=EDGE_FIELDS)
        case "turtle":
            from knowbase_assets.documents.graph.exports.turtle import as_turtle

            return as_turtle(relations)
    rows = list(map(with_head, records))
    marks = [CORRECTED] if any(row[CORRECTED] for row in rows) else []
    return as_table([*leading, *RELATION_TABLE[:-1], *marks, RELATION_TABLE[-1]], rows)


def list_conflicts(conflicts: Sequence[Conflict], output_format: str) -> str:
    """A table and a sheet have a line for each side, under the conflict's number."""
    if output_format == "jsonl":
        return as_json_lines(each.model_dump() for each in conflicts)
    sides = [
        {**with_head(vars(side)), "conflict": number, "kind": each.kind}
        for number, each in enumerate(conflicts, 1)
        for side in each.statements
    ]
    return (to_csv if output_format == "csv" else as_table)(CONFLICT_TABLE, sides)


def list_bundles(documents: Iterable[Sequence[EvidenceBundle]], output_format: str) -> Iterator[str]:
    """A piece of output for each document. The table leaves the rejected bundles to a count."""
    for number, bundles in enumerate(documents):
        if output_format == "jsonl":
            yield as_json_lines(bundle.model_dump() for bundle in bundles)
        elif output_format == "csv":
            yield to_csv(BUNDLE_FIELDS, map(bundle_record, bundles), header=number == 0)
        elif bundles:
            yield _bundle_table(bundles)


def with_head(record: Record) -> Record:
    """For the terminal, a table's row after its caption and header: "Ship | Builder / Tessaly | Corvane"."""
    return {**record, "sentence": " / ".join([*record["table_head"].splitlines(), record["sentence"]])}


def counted(reasons: Counter[str]) -> str:
    return ", ".join(f"{reason} {count}" for reason, count in reasons.most_common() if count)


def _bundle_table(bundles: Sequence[EvidenceBundle]) -> str:
    order = ["PROMOTED", "CANDIDATE"]
    shown = [
        bundle_record(bundle) for status in order for bundle in bundles if bundle.validation_status == status
    ]
    text = f"{bundles[0].document_id}\n{as_table(BUNDLE_TABLE, map(with_head, shown))}"
    if len(shown) < len(bundles):
        reasons = Counter(bundle.rejection_reason for bundle in bundles if bundle.rejection_reason)
        text += f"{reasons.total()} REJECTED, which --rejected lists: {counted(reasons)}\n"
    return text + "\n"


def _as_cells(row: EvidenceBundle | SemanticRelation) -> Record:
    """Lists are joined as the aliases in a glossary."""
    joined = {name: "|".join(getattr(row, name)) for name in (*ALIASES, CORRECTED)}
    return {"qualifiers": describe_qualifiers(row.qualifiers), **joined}


def bundle_record(bundle: EvidenceBundle) -> Record:
    return {
        **vars(bundle),
        **_as_cells(bundle),
        "link": describe_link(bundle),
        "subject": bundle.subject_label,
        "relation_type": bundle.relation_type_candidate,
        "object": bundle.object_label,
        "reason": bundle.rejection_reason or bundle.hold_reason,
        "section": section_name(bundle),
        "page": bundle.evidence_subject.source_page,
    }
