"""From a table as a format gives it to a section: a line a row, and where each cell stands."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from knowbase_assets.documents.formats.blocks import (
    GAP,
    Block,
    Grid,
    GridCell,
    is_sentence,
    left_out,
)
from knowbase_assets.documents.formats.cells import text_of
from knowbase_assets.documents.model import (
    BETWEEN_CELLS,
    BETWEEN_TITLES,
    BETWEEN_VALUES,
    Cell,
    CellRole,
    Section,
    Table,
)
from knowbase_assets.project.errors import KnowbaseError

MOST_COLUMNS = 256
DEEPEST_TABLE = 3
MOST_CELLS = 1_200_000  # of a document, empty ones included
MOST_TABLE_CHARACTERS = 20_000_000
LONGEST_LEAD_IN = 300  # characters
NOTE_MARK = re.compile(r"[*†‡]")

NUMBER = re.compile(r"\d{1,9}")


class MarkedCell(NamedTuple):
    """As HTML and wikitext write it."""

    blocks: list[Block] | None  # None where it is not shown
    role: CellRole
    rowspan: str
    colspan: str


def check_table_size(*, cells: int = 0, columns: int = 0, characters: int = 0, source: str) -> None:
    for size, most, what in (
        (columns, MOST_COLUMNS, "columns in a table"),
        (cells, MOST_CELLS, "cells in tables"),
        (characters, MOST_TABLE_CHARACTERS, "characters in tables"),
    ):
        if size > most:
            raise KnowbaseError(f"{source}: too large: over {most:,} {what}; split it")


def with_gap_if_lost(blocks: list[Block]) -> list[Block]:
    """An empty cell may mean "as above", which one that was struck out or holds a picture does not."""
    is_lost = not any(block.text for block in blocks) and any(block.left_out for block in blocks)
    return [*blocks, Block(GAP)] if is_lost else blocks


def spread(rows: Sequence[Sequence[MarkedCell]], *, source: str) -> tuple[list[list[GridCell]], list[Block]]:
    """With what else the cells hold."""
    places: list[dict[int, GridCell]] = [{} for _ in rows]
    others: list[Block] = []
    count = 0
    for number, row in enumerate(rows):
        column = 0
        for marked in row:
            blocks = [Block(GAP)] if marked.blocks is None else marked.blocks
            cell = GridCell([block for block in blocks if block.text], marked.role)
            inner = [each for each in blocks if each.left_out or each.grid]
            others += nested_blocks(inner, is_alone=len(row) == 1)
            if len(row) > 1 and not cell.lines and any(each.grid for each in inner):
                cell.lines = [Block(GAP)]  # an empty cell may stand for the one above
            while column in places[number]:
                column += 1
            # Banners are given far more columns than the table has.
            width = max(1, min(_span(marked.colspan), MOST_COLUMNS - column))
            below = places[number : number + (_span(marked.rowspan) or len(rows))]
            check_table_size(cells=(count := count + width * len(below)), source=source)
            for each in below:
                each.update(dict.fromkeys(range(column, column + width), cell))
            column += width
    shown = (
        own for own, row in zip(places, rows, strict=True) if any(cell.blocks is not None for cell in row)
    )
    return [[row.get(at) or GridCell() for at in range(max(row) + 1)] for row in shown], others


def nested_blocks(blocks: Iterable[Block], *, is_alone: bool) -> Iterator[Block]:
    """A table in a cell is left out unless the cell `is_alone` in its row, as others may change its sense."""
    for block in blocks:
        if block.grid and not is_alone:
            yield left_out("tables", block.grid.caption + text_of(distinct_cells(block.grid)))
        else:
            yield block


def _span(written: str) -> int:
    return int(number[0]) if (number := NUMBER.search(written)) else 1


def table_section(
    grid: Grid, *, title: str, path: list[str], before: Sequence[Block], after: Iterable[Block]
) -> Section:
    """`before` and `after` are the paragraphs around it under the same heading."""
    titles = list(dict.fromkeys(filter(None, (title, *path, grid.caption))))
    notes = takewhile(lambda block: NOTE_MARK.match(block.text), after)
    table = Table(
        cells=[],
        has_caption=bool(grid.caption),
        is_infobox=grid.is_infobox,
        decimal_sign=grid.decimal_sign,
        lead_in=before[-1].text[-LONGEST_LEAD_IN:] if before else "",
        notes=[block.text for block in notes],
    )
    section = Section(context_id="", path=path, text="", table=table, first_page=grid.page)
    lines = [BETWEEN_TITLES.join(titles)]
    start, above = len(lines[0]) + 1, list[GridCell]()
    for number, row in enumerate(_trimmed(grid.rows)):
        texts = [BETWEEN_VALUES.join(line.text for line in cell.lines) for cell in row]
        for column, (cell, text) in enumerate(zip(row, texts, strict=True)):
            if text:
                table.cells.append(
                    Cell(
                        row=number,
                        column=column,
                        char_start=start,
                        char_end=start + len(text),
                        role=cell.role,
                        continues_left=column > 0 and row[column - 1] is cell,
                        continues_above=bool(above) and above[column] is cell,
                    )
                )
                _place(cell, start, section)
            start += len(text) + len(BETWEEN_CELLS)
        start += 1 - len(BETWEEN_CELLS)
        lines.append(BETWEEN_CELLS.join(texts))
        above = row
    section.text = "\n".join(lines)
    return section


def distinct_cells(grid: Grid) -> Iterator[GridCell]:
    return iter(dict.fromkeys(cell for row in grid.rows for cell in row))


def holds_sentences(cell: GridCell) -> bool:
    return cell.role != "header" and any(is_sentence(line.text) for line in cell.lines)


def _place(cell: GridCell, start: int, section: Section) -> None:
    cell.start = cell.start or start
    if cell.page and section.first_page:
        section.page_breaks += [start] * (cell.page - section.first_page - len(section.page_breaks))
    for line in cell.lines:
        section.links += [link.moved(start) for link in line.links if link.char_start < link.char_end]
        start += len(line.text) + len(BETWEEN_VALUES)


def _trimmed(rows: Sequence[Sequence[GridCell]]) -> Iterator[list[GridCell]]:
    """All of one length. Of empty rows and columns, only one stays between filled ones: it may part two tables."""
    empty = GridCell()
    own = {
        column
        for row in rows
        for column, cell in enumerate(row)
        if cell.lines and not (column and row[column - 1] is cell)
    }
    gaps = {column + 1 for column in own if not any(_has_text(row, column + 1) for row in rows)}
    columns = sorted(own | (gaps - {max(own, default=0) + 1}))
    is_after_gap = has_begun = False
    for row in rows:
        if any(cell.lines for cell in row):
            if is_after_gap and has_begun:
                yield [empty] * len(columns)
            yield [row[column] if column < len(row) else empty for column in columns]
            is_after_gap, has_begun = False, True
        else:
            is_after_gap = True


def _has_text(row: Sequence[GridCell], column: int) -> bool:
    return column < len(row) and bool(row[column].lines)
