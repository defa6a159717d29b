"""Audit sheets: writing a sample for a person to check, and taking in the answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.spreadsheets import Row, read_rows, to_csv
from knowbase_assets.project.store import Store
from knowbase_assets.quality import labels
from knowbase_assets.quality.audit_ids import AuditedRelation, AuditedVerdict, parse_audit_id

ID, ANSWER = "audit_id", "correct"
BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read the file as UTF-8

Item = AuditedRelation | AuditedVerdict


def write_sheet(store: Store, path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    if _holds_unsaved_answers(store, path):
        raise KnowbaseError(
            f"{path}: holds answers that are not imported; import them, or choose another name"
        )
    write_text(path, BYTE_ORDER_MARK + to_csv(list(rows[0]), rows))


def import_sheet(store: Store, path: Path) -> dict[Item, bool]:
    """Returns the answers. Nothing is stored unless every row is clear."""
    answers = _read_answers(path)
    relations = []
    edits = defaultdict(list)
    for item, correct in answers.items():
        if isinstance(item, AuditedRelation):
            relations.append(labels.RelationLabel(**vars(item), correct=correct))
        else:
            superseded = item.approved == correct
            edits[item.wiki].append(labels.EditLabel(**vars(item), superseded=superseded))
    if relations:
        labels.add_relation_labels(store, relations)
    for wiki, of_wiki in edits.items():
        labels.add_edit_labels(store, wiki, of_wiki)
    return answers


def _read_answers(path: Path) -> dict[Item, bool]:
    answers: dict[Item, tuple[bool, Row]] = {}
    for row in read_rows(path, required=[ID, ANSWER]):
        if (correct := row.yes_or_no(ANSWER)) is None:
            continue
        if (item := parse_audit_id(row.cells[ID])) is None:
            raise row.error(f"{ID} {row.cells[ID]!r} is not as `knowbase audit export` wrote it")
        earlier_answer, earlier_row = answers.setdefault(item, (correct, row))
        if earlier_answer != correct:
            raise row.error(f"its answer contradicts row {earlier_row.number}, which has the same {ID}")
    return {item: correct for item, (correct, _) in answers.items()}


def _holds_unsaved_answers(store: Store, path: Path) -> bool:
    rows: list[Row] = []
    with suppress(KnowbaseError):  # missing, or no audit sheet
        rows = read_rows(path, required=[ID, ANSWER])
    claims = {label.claim_id for label in labels.read_relation_labels(store)}

    def is_saved(item: Item | None) -> bool:
        if isinstance(item, AuditedVerdict):
            return (item.revid, item.latest_revid) in labels.read_edit_labels(store, item.wiki)
        return item is not None and item.claim_id in claims

    return any(row.cells[ANSWER] and not is_saved(parse_audit_id(row.cells[ID])) for row in rows)
