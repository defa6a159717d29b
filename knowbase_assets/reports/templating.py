"""The templates and filters that the offline reports and the served pages share."""

from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from knowbase_assets.documents.gate.relation_gate import subject_of
from knowbase_assets.documents.graph.sentences import Sentence
from knowbase_assets.documents.graph.status import relation_of
from knowbase_assets.documents.relations.claims import describe_link, describe_qualifiers
from knowbase_assets.documents.relations.model import UNLIKELY, EvidenceBundle
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SemanticRelation
from knowbase_assets.project.gate_names import gate_option
from knowbase_assets.reports import marked_table, marked_text
from knowbase_assets.reports.cards import card_change_of, card_of, filters_of
from knowbase_assets.reports.excerpts import folded, unfolded
from knowbase_assets.reports.served.addresses import address, audit_address, concept_address, sentence_address

STATIC = Path(__file__).parent / "static"


@cache
def environment() -> Environment:
    shared = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shared.filters.update(number="{:,}".format, percent=_percent, counted=_counted, moment=_moment)
    shared.filters.update(card=card_of, folded=folded, unfolded=unfolded)
    shared.globals.update(address=address, concept_address=concept_address, sentence_address=sentence_address)
    shared.globals.update(audit_address=audit_address, gate_option=gate_option, subject_of=subject_of)
    shared.globals.update(
        marked_text=marked_text, marked_table=marked_table, evidence_address=_evidence_address
    )
    shared.filters.update(relation=relation_of)
    shared.filters.update(document_key=document_key, link=describe_link, qualifiers=describe_qualifiers)
    shared.filters.update(card_change=card_change_of, filters=filters_of)
    shared.filters.update(probability=_probability, points=lambda points: f"{round(points, 1):g}")
    shared.tests["web_address"] = _is_web_address
    shared.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return shared


def _evidence_address(row: SemanticRelation | Sentence) -> str:
    """Of its sentence or its cell. A row of the first format knows only its document."""
    key = document_key(row.document_id)
    if not row.context_id:
        return address("documents", key)
    return sentence_address(key, row.context_id, row.sentence_start + row.cell_start)


def _is_web_address(address: str | None) -> bool:
    return (address or "").lower().startswith(("http://", "https://"))


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}".replace(".0%", "%")


def _probability(row: EvidenceBundle | SemanticRelation) -> str:
    """As in the exports. Rounded further, one just under its level would seem to reach it."""
    parts = [] if row.probability is None else [f"probability {row.probability:g}"]
    if isinstance(row, EvidenceBundle) and row.hold_reason == UNLIKELY and row.probability is not None:
        least = levels_of(row.language)[0]
        parts.append(f"under the {least:g} needed" if row.probability < least else "under the gate’s level")
    if row.gate:
        parts.append("confirmed by a person" if row.gate == "person" else f"gate {row.gate}")
    return ", ".join(parts)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _moment(moment: datetime | str) -> str:
    parsed = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return f"{parsed.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
