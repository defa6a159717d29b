"""Tells the rows of a PDF's tables from lines of prose, by their gaps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from knowbase_assets.documents.formats.pdf_lines import Line, joined

LONGEST_SHORT_CELL = 24
# As shares of the size of the type.
CELL_GAP = 1.8
SENTENCE_GAP = 4
WIDEST_BULLET = 2
WIDEST_ROW_STEP = 2.5

Row = Sequence[Line]


def lines_of_rows(rows: Sequence[Row]) -> list[Line]:
    """One line for each row of a page or a column. A ruled table stays apart from what stands beside it."""
    rows = [list(run) for row in rows for _, run in groupby(row, key=lambda line: line.table)]
    right = max((row[-1].right for row in rows), default=0)
    is_table = [_has_wide_gap(row) and not _is_stretched(row, right) for row in rows]
    aligned = [_share_a_cell_edge(row, lower) for row, lower in pairwise(rows)]
    for at in range(1, len(rows) - 1):
        is_table[at] |= aligned[at - 1] and aligned[at] and not _is_stretched(rows[at], right)
    for at, is_aligned in [*enumerate(aligned), *reversed(list(enumerate(aligned)))]:
        if is_aligned and (is_table[at] or is_table[at + 1]):
            is_table[at] = is_table[at + 1] = True
    cells: Row = ()
    for at, row in enumerate(rows):
        if is_table[at]:
            cells = row
        elif cells and _is_rest_of_cell(row, cells, above=rows[at - 1]):
            is_table[at] = True
        else:
            cells = ()
    return [
        replace(joined(row), is_table_row=flag or bool(row[0].table))
        for row, flag in zip(rows, is_table, strict=True)
    ]


def are_sparse_rows(row: Row, lower: Row) -> bool:
    """Two rows of short cells with more space than text between them."""
    return len(row) == len(lower) > 1 and all(
        all(len(cell.text) < LONGEST_SHORT_CELL for cell in cells)
        and 2 * sum(cell.right - cell.left for cell in cells) < cells[-1].right - cells[0].left
        for cells in (row, lower)
    )


def _gaps(row: Row) -> list[tuple[Line, Line]]:
    """Other than the one after a bullet or a number."""
    first = row[0]
    is_word = len(first.text) > 2 and first.text.isalpha()
    is_bullet = not is_word and first.right - first.left <= WIDEST_BULLET * first.size
    return list(pairwise(row[1:] if is_bullet else row))


def _has_wide_gap(row: Row) -> bool:
    """Justified prose has wider spaces after its sentences."""
    is_long = sum(len(line.text) for line in row) > 60
    return any(
        after.left - before.right
        > (SENTENCE_GAP if is_long and before.text[-1] in ".?!:;,)" else CELL_GAP) * after.size
        for before, after in _gaps(row)
    )


def _is_stretched(row: Row, right: float) -> bool:
    """A justified line, whose spaces are all equally wide."""
    widths = [after.left - before.right for before, after in pairwise(row)]
    return (
        bool(widths)
        and not any(" " in line.text for line in row)
        and max(widths) - min(widths) < row[0].size / 3
        and right - row[-1].right < row[0].size / 3
        and (len(row) > 2 or widths[0] < 6 * row[0].size)
    )


def _share_a_cell_edge(row: Row, lower: Row) -> bool:
    return row[0].baseline - lower[0].baseline < WIDEST_ROW_STEP * row[0].size and any(
        abs(cell.left - other.left) < 1 for _, cell in _gaps(row) for _, other in _gaps(lower)
    )


def _is_rest_of_cell(row: Row, cells: Row, *, above: Row) -> bool:
    if above[0].baseline - row[0].baseline > 1.4 * row[0].size:
        return False
    is_in_first = len(cells) > 1 and abs(row[0].left - cells[0].left) < 2 and row[0].right < cells[1].left
    return is_in_first or any(abs(row[0].left - cell.left) < 2 for _, cell in _gaps(cells))
