"""Audit sheets: writing a sample for a person to check, and reading the answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.spreadsheets import ANSWERS, Row, read_rows, to_csv
from knowbase_assets.project.store import Store
from knowbase_assets.quality import labels
from knowbase_assets.quality.audit_ids import AuditedRelation, AuditedVerdict, parse_audit_id

ID, ANSWER = "audit_id", "correct"
BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read the file as UTF-8

Item = AuditedRelation | AuditedVerdict


@dataclass(frozen=True)
class Sheet:
    rows: dict[Item, Row]  # the unanswered ones too
    answers: dict[Item, bool]


def write_sheet(store: Store, path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    refuse_to_lose(store, path)
    write_text(path, BYTE_ORDER_MARK + to_csv(list(rows[0]), rows))


def read_sheet(path: Path) -> Sheet:
    """Raises unless every answered row is clear."""
    sheet = Sheet({}, {})
    for row in read_rows(path, required=[ID, ANSWER]):
        correct, item = row.yes_or_no(ANSWER), parse_audit_id(row.cells[ID])
        if item is None:
            if correct is not None:
                raise row.error(f"{ID} {row.cells[ID]!r} is not as `knowbase audit export` wrote it")
        elif item not in sheet.answers:
            sheet.rows[item] = row
            if correct is not None:
                sheet.answers[item] = correct
        elif correct not in (None, sheet.answers[item]):
            raise row.error(f"its answer contradicts row {sheet.rows[item].number}, which has the same {ID}")
    return sheet


def refuse_to_lose(store: Store, path: Path) -> None:
    """Only an empty file, or a sheet whose every answer is the stored one, may be overwritten."""
    if not (path.is_file() and path.stat().st_size):
        return
    try:
        rows = read_rows(path, required=[ID, ANSWER])
    except KnowbaseError as error:
        raise KnowbaseError(
            f"{path}: exists, and is not an audit sheet that can be read; choose another name"
        ) from error
    if not _are_imported(store, [row for row in rows if row.cells[ANSWER]]):
        raise KnowbaseError(
            f"{path}: holds answers that are not imported; import them, or choose another name"
        )


def _are_imported(store: Store, rows: Sequence[Row]) -> bool:
    relations = {label.item: label.correct for label in labels.read_relation_labels(store)}

    def stored_answer(item: Item | None) -> bool | None:
        if isinstance(item, AuditedVerdict):
            superseded = labels.read_edit_labels(store, item.wiki).get(item.key)
            return None if superseded is None else superseded == item.approved
        return relations.get(item) if item else None

    return all(
        (answer := ANSWERS.get(row.cells[ANSWER].casefold())) is not None
        and answer == stored_answer(parse_audit_id(row.cells[ID]))
        for row in rows
    )
