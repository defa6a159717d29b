"""What the audits of format 1 had decided, which its copies of documents can no longer show."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from knowbase_assets.documents.gate.audit import close_gate, stated_claims
from knowbase_assets.documents.graph.corrections.actions import withdraw
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import SECTIONS, SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.settings import LANGUAGES, GateSettings
from knowbase_assets.project.store import CHECKSUM_MARK, COPY, Store, is_sound, spare_of
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.gate import decide_gate, must_pass_on_audits
from knowbase_assets.quality.labels import ALL_DOCUMENTS, RELATION_LABELS, AuditedClaim

COPIES = "audited_documents"
ANSWERS_DECIDED_FROM = 30

Record = dict[str, Any]


def bare_answers(store: Store, rows: Sequence[Record]) -> list[tuple[Record, AuditedClaim | None]]:
    """The earliest hold two ids alone. Each comes with its claim, if a stored document makes that."""
    bare = [
        (AuditedRelation(row["claim_id"], row["relation_id"]), row)
        for row in rows
        if row.get("copy_key") is None and "places" not in row
    ]
    claims = stated_claims(store, [item for item, _ in bare])
    return [(row, claims.get(item)) for item, row in bare]


def keep_gates_closed(store: Store, settings: GateSettings) -> None:
    """Before the answers are rewritten."""
    path = store.path(RELATION_LABELS, ALL_DOCUMENTS)
    rows = _rows_of(path) or _rows_of(spare_of(path, COPY))
    if any("places" in row for row in rows):
        return
    for row, claim in bare_answers(store, rows):
        row.update(claim or {"copy_key": ""})
    for language in LANGUAGES:
        own = [
            row
            for row in rows
            if row.get("language") == language or not (row.get("language") or row["correct"])
        ]
        answers = list(
            {row["claim_id"]: row for row in sorted(own, key=lambda row: not row["correct"])}.values()
        )
        if _was_closed(answers, [row for row in answers if _counted(store, row)], settings):
            close_gate(store, language, "Your audits had closed it before the upgrade.")


def keep_withdrawn(store: Store) -> None:
    """Format 1 found a wrong relation's new name in the copy of its deleted document. That becomes a withdrawal."""
    for key in store.keys(SEMANTIC_RELATIONS):
        wrong = set(store.notes(SEMANTIC_RELATIONS, key).get("wrong", ()))
        for bundle in Results(store).bundles(key) if wrong else ():
            if bundle.bundle_id in wrong and bundle.validation_status != "REJECTED":
                withdraw(store, bundle.document_id, bundle.bundle_id)


def delete_copies(store: Store) -> None:
    """With their replays, and the audit page's trail, which quotes what it asked."""
    state = store.folder.parent
    for folder in (store.folder / COPIES, state / "cache" / "audits"):
        if folder.exists():
            shutil.rmtree(folder)
    for trail in (state / "audits").glob("language-*.json"):
        trail.unlink()


def _rows_of(path: Path) -> list[Record]:
    """Empty for a file that is missing or damaged. The earliest have no checksum."""
    with suppress(OSError, ValueError):
        if is_sound(path) or CHECKSUM_MARK not in path.read_bytes():
            return pq.read_table(path).to_pylist()
    return []


def _counted(store: Store, row: Record) -> bool:
    """The stored bundles show what a copy gives, as long as the document is unchanged. In doubt it counts."""
    if (copy_key := row.get("copy_key")) is None:
        return True
    if not (copy_key and any((store.folder / COPIES).glob(f"{copy_key}.parquet*"))):
        return not row["correct"]
    key = document_key(row["document_id"])
    text, found = SECTIONS.notes(store, key), VALIDATED_BUNDLES.notes(store, key)
    if not (text and found and text.content_hash == copy_key):
        return True
    return any(
        row["claim_id"] == claim or row["relation_id"] == relation for claim, relation, *_ in found.promotable
    )


def _was_closed(answers: Sequence[Record], counted: Sequence[Record], settings: GateSettings) -> bool:
    def passes(rows: Sequence[Record]) -> bool:
        return decide_gate([row["correct"] for row in rows], settings, subject="", basis="").is_open

    if len(counted) >= ANSWERS_DECIDED_FROM:
        return not passes(counted)
    has_failed = len(answers) >= ANSWERS_DECIDED_FROM and not passes(answers)
    return has_failed or must_pass_on_audits([row["correct"] for row in answers])
