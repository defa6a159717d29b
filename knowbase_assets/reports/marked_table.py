"""Rows of a table laid out for a page, with the cells of some relations marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from operator import itemgetter
from typing import NamedTuple

from knowbase_assets.documents.graph.explaining.cells import ExplainedCell
from knowbase_assets.documents.graph.sentences import Sentence
from knowbase_assets.documents.graph.status import parts_of
from knowbase_assets.documents.model import BETWEEN_CELLS, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import SemanticRelation
from knowbase_assets.reports.marked_text import Piece, cut, marks_in

WIDEST_ROW = 4  # cells; of a wider one, only the first and the marked ones are quoted


class Slot(NamedTuple):
    """A cell as a page has it. An empty place has no `cell`."""

    pieces: list[Piece]
    cell: ExplainedCell | None = None
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class MarkedTable:
    caption: list[Piece]
    head: list[list[Slot]]
    body: list[list[Slot]]


def marked_table(
    section: Section, cells: Sequence[ExplainedCell], shown: Sequence[EvidenceBundle]
) -> MarkedTable:
    text, marks = section.text, list({mark for bundle in shown for mark in parts_of(bundle)})
    slots: dict[tuple[int, int], Slot | None] = {}  # None where a merged cell goes on
    for cell in cells:
        first = cell.places[0]
        # Each place of a merged cell has the text again, and a mark may be on any of them.
        own = [
            (role, range(span.start + step, span.stop + step))
            for place in cell.places
            for step in [first.char_start - place.char_start]
            for role, span in marks
            if span.start in place.span
        ]
        rows, columns = ({getattr(place, axis) for place in cell.places} for axis in ("row", "column"))
        slots |= {(place.row, place.column): None for place in cell.places}
        slots[first.row, first.column] = Slot(
            cut(text, cell.start, cell.end, own), cell, len(rows), len(columns)
        )
    width = max((column for _, column in slots), default=0) + 1
    lines = [
        [slot for column in range(width) if (slot := slots.get((row, column), Slot([])))]
        for row in sorted({row for row, _ in slots})
    ]
    size = _head_size(lines)
    return MarkedTable(cut(text, 0, text.index("\n"), marks), lines[:size], lines[size:])


def _head_size(lines: Sequence[Sequence[Slot]]) -> int:
    """No merged cell may reach from the head into the body."""

    def is_head(line: Sequence[Slot]) -> bool:
        cells = [slot.cell for slot in line if slot.cell]
        is_key_and_value = [each.places[0].role == "header" for each in cells] == [True, False]
        has_header = any(each.is_header for each in cells) and not is_key_and_value
        return has_header and not any(each.bundles for each in cells)

    head = list(takewhile(is_head, lines))
    is_whole = all(number + slot.rows <= len(head) for number, line in enumerate(head) for slot in line)
    return len(head) if is_whole else 0


def marked_row(row: SemanticRelation | Sentence) -> MarkedTable:
    """From the statement alone. A line of its head that has not the row's cells stands above as a caption."""
    marks = marks_in(row)
    cells = [Slot(cut(row.sentence, span.start, span.stop, marks)) for span in _cells_of(row.sentence)]
    lines = [line.split(BETWEEN_CELLS) for line in row.table_head.splitlines()]
    caption = " / ".join(BETWEEN_CELLS.join(line) for line in lines if len(line) != len(cells))
    head = [[Slot([(text, "")]) for text in line] for line in lines if len(line) == len(cells)]
    shown = [
        len(cells) <= WIDEST_ROW or not column or any(role for _, role in cell.pieces)
        for column, cell in enumerate(cells)
    ]
    *head, body = (list(_narrowed(line, shown)) for line in (*head, cells))
    return MarkedTable([(caption, "")] if caption else [], head, [body])


def _narrowed(line: Sequence[Slot], shown: Sequence[bool]) -> Iterator[Slot]:
    for is_shown, group in groupby(zip(shown, line, strict=True), itemgetter(0)):
        yield from (slot for _, slot in group) if is_shown else [Slot([("…", "")])]


def _cells_of(line: str) -> Iterator[range]:
    start = 0
    for text in line.split(BETWEEN_CELLS):
        yield range(start, start + len(text))
        start += len(text) + len(BETWEEN_CELLS)
