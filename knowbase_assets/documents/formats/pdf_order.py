"""The order in which a page's lines are read: down each column, and the columns from left to right."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from knowbase_assets.documents.formats.blocks import SENTENCE_END, runs_on
from knowbase_assets.documents.formats.pdf_lines import ByHeight, Line, has_stops, joined, rows_of
from knowbase_assets.documents.formats.pdf_paragraphs import CAPTION, HEADING_SIZE
from knowbase_assets.documents.formats.pdf_tables import CELL_GAP, are_sparse_rows, lines_of_rows

MOST_GUTTERS_TRIED = 12
ALIGNED = 2  # points
# As shares of the size of the type.
BLANK_LINE = 1.7

Rows = Sequence[Sequence[Line]]
Columns = tuple[int, int, float]  # where some rows start and end, and a gutter that none of them crosses


def in_reading_order(lines: Sequence[Line], *, body_size: float) -> list[Line]:
    """Columns may end above what is set across them, or go on below it. The words decide, then the stored order."""
    enclosed = dict.fromkeys(_enclosed(lines, body_size))
    rows = rows_of(line for line in lines if line not in enclosed)
    order = _ordered(rows)
    if across := _set_across_columns(order, body_size):
        heights = {line.baseline for line in across}
        rows = [row for row in rows if all(abs(row[0].baseline - y) > body_size / 2 for y in heights)]
        order = min(order, _ordered(rows) + across, key=lambda order: _misfit(order, heights, body_size))
    return order + [joined(row) for row in rows_of(enclosed)]


def _enclosed(lines: Sequence[Line], body_size: float) -> Iterator[Line]:
    """Large type that two columns flow round, as a pull quote. A heading in a middle column keeps its edge."""
    body = [line for line in lines if line.size == body_size]
    by_height, lefts = ByHeight(body), sorted(line.left for line in body)
    for line in (line for line in lines if line.size >= HEADING_SIZE * body_size):
        beside = by_height.between(line.baseline - line.size, line.baseline + line.size)
        if (
            any(other.right < line.left for other in beside)
            and any(other.left > line.right for other in beside)
            and bisect_left(lefts, line.right) - bisect_left(lefts, line.left + 2 * body_size) > 2
        ):
            yield line


def _set_across_columns(order: Sequence[Line], body_size: float) -> list[Line]:
    runs = [list(run) for _, run in groupby(order, key=lambda line: line.column_right is None)]
    return [
        line
        for run in runs[1:-1]
        if all(line.column_right is None for line in run)
        and (
            CAPTION.match(run[0].text)
            or all(line.size != body_size or line.is_italic or line.is_table_row for line in run)
        )
        for line in run
    ]


def _misfit(order: Sequence[Line], skipped_heights: set[float], body_size: float) -> float:
    order = [line for line in order if line.baseline not in skipped_heights]
    body = [line for line in order if line.size == body_size and not line.is_table_row and not line.is_italic]
    return sum(
        (bool(SENTENCE_END.search(line.text)) == following.text[0].islower())
        + 0.5 * (following.stored_at < line.stored_at)
        for line, following in pairwise(body)
    )


def _ordered(rows: Rows, *, shift: float = 0, is_column: bool = False) -> list[Line]:
    if not (columns := _tallest_columns(rows)):
        lines = lines_of_rows(rows)
        if not is_column:
            return lines
        right = max((line.right for line in lines), default=0)
        return [replace(line, column_shift=shift, column_right=right) for line in lines]
    start, end, gutter = columns
    left, right_side = _sides(rows[start:end], gutter)
    step = min(row[0].left for row in right_side) - min(row[0].left for row in left)
    return [
        *_ordered(rows[:start], shift=shift, is_column=is_column),
        *_ordered(left, shift=shift, is_column=True),
        *_ordered(right_side, shift=shift + step, is_column=True),
        *_ordered(rows[end:], shift=shift, is_column=is_column),
    ]


def _tallest_columns(rows: Rows) -> Columns | None:
    margin = min((row[0].left for row in rows), default=0)
    edges = Counter(int(line.left) for row in rows for line in row if line.left > margin + 6 * line.size)
    gutters = sorted(edge - ALIGNED for edge, _ in edges.most_common(MOST_GUTTERS_TRIED))
    candidates = [columns for gutter in gutters for columns in _uncrossed(rows, gutter)]
    for start, end, gutter in sorted(candidates, key=lambda columns: columns[0] - columns[1]):
        if _are_columns(rows[start:end], gutter):
            return start, end, gutter
    return None


def _uncrossed(rows: Rows, gutter: float) -> Iterator[Columns]:
    def is_crossed(at: int) -> bool:
        row = rows[at]
        is_in_table = row[0].left < gutter < row[-1].right and any(
            are_sparse_rows(row, other) for other in (*rows[max(at - 1, 0) : at], *rows[at + 1 : at + 2])
        )
        return is_in_table or any(line.left < gutter < line.right for line in row)

    for crossed, run in groupby(range(len(rows)), key=is_crossed):
        indexes = list(run)
        start, end = indexes[0], indexes[-1] + 1
        if crossed or end - start < 2:
            continue
        if all(line.is_in_margin for line in rows[start]) and _is_far_above(rows[start], rows[start + 1]):
            start += 1
        last = rows[end - 1]
        is_next_heading = end < len(rows) and (last[0].is_bold or last[0].size > rows[end][0].size)
        if (is_next_heading or last[0].is_in_margin) and _is_far_above(rows[end - 2], last):
            end -= 1
        yield start, end, gutter


def _is_far_above(row: Sequence[Line], lower: Sequence[Line]) -> bool:
    return row[0].baseline - lower[0].baseline > BLANK_LINE * min(row[0].size, lower[0].size)


def _sides(rows: Rows, gutter: float) -> tuple[Rows, Rows]:
    lines = [line for row in rows for line in row]
    left = rows_of(line for line in lines if line.left < gutter)
    return left, rows_of(line for line in lines if line.left >= gutter)


def _are_columns(rows: Rows, gutter: float) -> bool:
    """Columns of prose, as opposed to those of a table or to wide spaces that happen to line up."""
    left_rows, right_rows = _sides(rows, gutter)
    if not left_rows or not right_rows:
        return False
    left, right = _first_column(left_rows), _first_column(right_rows)
    width = min(line.left for line in right) - max(row[-1].right for row in left_rows)
    if width < CELL_GAP * left[0].size and sum(line.left < gutter + 3 * ALIGNED for line in right) < 3:
        return False
    if _are_cells(left, right) or not has_stops([*left, *right]):
        return False
    if _flows(left):
        is_tall = len(left) >= 5 or (len(left) > 2 and len(right) == 1)
        return is_tall or _flows(right) or _has_long_lines(right)
    return _flows(right) and _has_long_lines(left)


def _first_column(rows: Rows) -> list[Line]:
    """The start of each row that begins near the left edge, up to a wide gap."""
    edge = min(row[0].left for row in rows)
    lines = []
    for row in rows:
        if row[0].left <= edge + 4 * row[0].size:
            gaps = enumerate(pairwise(row), start=1)
            wide = (at for at, (before, line) in gaps if line.left - before.right > CELL_GAP * line.size)
            lines.append(joined(row[: next(wide, len(row))]))
    return lines


def _has_long_lines(lines: Sequence[Line]) -> bool:
    return median(len(line.text) for line in lines) >= 16


def _flows(lines: Sequence[Line]) -> bool:
    """Sentences go on from line to line. The cells of a table each start with a capital, and seldom end one."""
    is_punctuated = has_stops(lines)
    going_on = sum(
        following.text[0].islower() or (is_punctuated and runs_on(line.text, following.text))
        for line, following in pairwise(lines)
        if len(line.text) >= 16
    )
    return going_on >= max(1, len(lines) / 4)


def _are_cells(left: Sequence[Line], right: Sequence[Line]) -> bool:
    """Cells of a few lines each, which start level on both sides after a space."""
    lefts, rights = _starts_after_space(left), _starts_after_space(right)
    level = len(lefts & rights)
    return level >= 2 and 2 * level > len(lefts | rights) and min(len(left), len(right)) < 3 * (level + 1)


def _starts_after_space(lines: Sequence[Line]) -> set[int]:
    return {
        round(lower.baseline)
        for line, lower in pairwise(lines)
        if line.baseline - lower.baseline > 1.45 * line.size and not lower.text[0].islower()
    }
