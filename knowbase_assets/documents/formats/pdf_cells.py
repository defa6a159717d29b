"""Puts the lines of a PDF's page into the cells that its rules enclose, where these are a table's."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from knowbase_assets.documents.formats.blocks import BULLET, runs_on
from knowbase_assets.documents.formats.pdf_glyphs import LINE_END_HYPHEN, Box, Glyphs
from knowbase_assets.documents.formats.pdf_lines import Line, rows_of
from knowbase_assets.documents.formats.pdf_tables import lines_of_rows

NUMBER = re.compile(r"[\W\d]*\d[\W\d]*")
CUT_NUMBER = re.compile(r"\d[.,]\n\d|\d\n[.,]\d")
FEWEST_WORDS = 6  # of a line that a small letter shows to be cut from a sentence
LEAST_FILLED = 0.3  # share of a table's cells; the grid of a chart is emptier
# As shares of the size of the type.
LETTER_SLACK = 0.6  # a space, and the error of a guessed width
EXACT_FIT = 0.25
PARAGRAPH_STEP = 1.7


@dataclass(eq=False)
class RuledCell:
    box: Box
    lines: list[Line] = field(default_factory=list)
    padding: float = 0
    is_fitted: bool = (
        False  # its column may have been made as wide as its longest line, so that all look full
    )

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def is_bold(self) -> bool:
        return bool(self.lines) and all(line.is_bold for line in self.lines)

    def paragraphs(self) -> list[list[Line]]:
        paragraphs = [self.lines[:1]] if self.lines else []
        for line, following in pairwise(self.lines):
            if self.wraps(line, following):
                paragraphs[-1].append(following)
            else:
                paragraphs.append([following])
        return paragraphs

    def wraps(self, line: Line, following: Line) -> bool:
        """Whether the line ends for lack of room, and not because its author ended it."""
        if self.may_cut_word(line, following):
            return True
        if BULLET.match(following.text) or (NUMBER.fullmatch(line.text) and NUMBER.fullmatch(following.text)):
            return False
        if line.page == following.page and line.baseline - following.baseline > PARAGRAPH_STEP * line.size:
            return line.text.endswith(LINE_END_HYPHEN) or (" " in line.text and following.text[0].islower())
        if len(line.text.split()) >= FEWEST_WORDS and following.text[0].islower():
            return True
        word = (following.right - following.left) * len(following.text.split()[0]) / len(following.text)
        return self.room(line) < 1.2 * word + LETTER_SLACK * line.size or line.text.endswith(LINE_END_HYPHEN)

    def may_cut_word(self, line: Line, following: Line) -> bool:
        """A word that is wider than its column goes on in the next line without a hyphen."""
        is_shorter = len(following.text.split()[0]) < len(line.text)
        return " " not in line.text and is_shorter and self.room(line) < line.size

    def may_part_names(self, line: Line, following: Line) -> bool:
        return self.is_fitted and line.text.split()[-1].istitle() and following.text[0].isupper()

    def room(self, line: Line) -> float:
        before, after = line.left - self.box.left - self.padding, self.box.right - line.right - self.padding
        is_indented = before < after - line.size  # neither centred nor set to the right
        return after if is_indented else before + after


@dataclass(eq=False)
class RuledTable:
    """Its part on one page. A merged cell is the same object at each place that it covers."""

    rows: list[list[RuledCell]]
    edges: list[float]  # of its columns
    stored_at: set[int]  # of its lines

    @property
    def cells(self) -> list[RuledCell]:
        return list(dict.fromkeys(cell for row in self.rows for cell in row))

    @property
    def lines(self) -> list[Line]:
        return [line for cell in self.cells for line in cell.lines]


def filled(row: Iterable[RuledCell]) -> list[RuledCell]:
    return [cell for cell in dict.fromkeys(row) if cell.lines]


class Lattice:
    """The rows and columns that some boxes make, and the place of each glyph in them."""

    def __init__(self, boxes: Sequence[Box], glyphs: Glyphs) -> None:
        self._boxes, self._glyphs = boxes, glyphs
        self._xs = sorted({x for box in boxes for x in (box.left, box.right)})
        self._ys = sorted({y for box in boxes for y in (box.bottom, box.top)})
        x, y = ((glyphs.boxes[:, :2] + glyphs.boxes[:, 2:]) / 2).T
        self._columns, self._rows = np.searchsorted(self._xs, x) - 1, np.searchsorted(self._ys, y) - 1
        is_inside = (self._xs[0] < x) & (x < self._xs[-1]) & (self._ys[0] < y) & (y < self._ys[-1])
        self.inside = glyphs.inked[is_inside[glyphs.inked]]
        self._box_at = np.full((len(self._ys) - 1, len(self._xs) - 1), -1)
        for number, box in enumerate(boxes):
            rows, columns = np.searchsorted(self._ys, box[1::2]), np.searchsorted(self._xs, box[::2])
            self._box_at[slice(*rows), slice(*columns)] = number
        numbers = self._box_at[self._rows[self.inside], self._columns[self.inside]]
        self.box_of: dict[int, int] = dict(
            zip(self.inside.tolist(), numbers.tolist(), strict=True)
        )  # by glyph

    @property
    def is_regular(self) -> bool:
        """It has columns, no holes, and no upright words, which are not read. A watermark is larger."""
        if len(self._xs) < 3 or not len(self.inside) or (self._box_at < 0).any():
            return False
        sizes = self._glyphs.sizes[self.inside]
        is_upright = ~self._glyphs.is_level[self.inside] & (sizes < 1.5 * np.median(sizes))
        # A column edge that only one of several rows has may be that of a boxed word.
        partings = (np.diff(self._box_at) != 0).sum(axis=0)
        return not is_upright.any() and (len(self._box_at) < 3 or partings.min() > 1)

    def table(
        self, stored: Iterable[tuple[Line, slice]], shown: Callable[[list[Line]], list[Line]]
    ) -> RuledTable | None:
        """None if a word crosses a rule, or the rules do not part each column and each row."""
        held: dict[int, list[tuple[Line, set[int]]]] = defaultdict(list)
        for line, span in stored:
            ends = [span.start, span.stop - 1]
            first, last = map(self.box_of.get, ends)
            if first != last:
                return None
            if first is not None:
                held[first].append((line, set(self._columns[ends].tolist())))
        places = np.empty(self._box_at.shape, dtype=object)
        for number, box in enumerate(self._boxes):
            for cell in self._parts(box, held[number]):
                cell.lines = shown(cell.lines)
                rows, columns = np.searchsorted(self._ys, box[1::2]), np.searchsorted(self._xs, cell.box[::2])
                places[slice(*rows), slice(*columns)] = cell
        stored_at = {line.stored_at for lines in held.values() for line, _ in lines}
        used = np.flatnonzero([bool(filled(row)) for row in places])
        if not len(used):
            return None
        table = RuledTable(places[used[0] : used[-1] + 1][::-1].tolist(), self._xs, stored_at)
        cells = filled(table.cells)
        if len(cells) < LEAST_FILLED * places.size and len(places) > 2:
            return None
        padding = min(line.left - cell.box.left for cell in cells for line in cell.lines)
        for cell in cells:
            cell.lines, cell.padding = lines_of_rows(rows_of(cell.lines)), padding
        if any(line.is_table_row for line in table.lines) or _has_unruled_rows(table):
            return None
        _mark_fitted(table)
        return table

    def _parts(self, box: Box, lines: Sequence[tuple[Line, set[int]]]) -> Iterator[RuledCell]:
        """A shaded row may show no rules between its cells. Its texts then keep to their columns."""
        used = {column for _, columns in lines for column in columns}
        if (
            len(used) < 2
            or any(len(columns) > 1 for _, columns in lines)
            or len(rows_of(line for line, _ in lines)) == len(lines)
        ):
            yield RuledCell(box, [line for line, _ in lines])
            return
        for column in range(self._xs.index(box.left), self._xs.index(box.right)):
            part = box._replace(left=self._xs[column], right=self._xs[column + 1])
            yield RuledCell(part, [line for line, columns in lines if column in columns])


def _mark_fitted(table: RuledTable) -> None:
    """A table in which a sentence wraps had no room to fit its columns."""
    if any(line.text[0].islower() for cell in table.cells if not cell.is_bold for line in cell.lines[1:]):
        return
    for column in zip(*table.rows, strict=True):
        if any(cell.room(line) < EXACT_FIT * line.size for cell in column for line in cell.lines):
            for cell in column[1:]:
                cell.is_fitted = not cell.is_bold


def _has_unruled_rows(table: RuledTable) -> bool:
    """Most cells of a row begin anew at one height. In a few rows that may be chance, if the lines are full."""
    body = table.rows[1:] or table.rows
    doubtful = 0
    for cells in map(filled, body):
        fresh: Counter[int] = Counter()
        broken: dict[int, list[RuledCell]] = defaultdict(list)
        for cell in cells:
            for line, following in pairwise(cell.lines):
                height, wraps = round(following.baseline), cell.wraps(line, following)
                goes_on = " " in line.text and runs_on(line.text, following.text)
                goes_on |= bool(CUT_NUMBER.search(f"{line.text}\n{following.text}"))
                fresh[height] += not (BULLET.match(following.text) or (wraps and goes_on))
                broken[height] += [] if wraps or BULLET.match(following.text) else [cell]
        most = [height for height, count in fresh.items() if count > max(1, len(cells) / 2)]
        if any(cells[0] in broken[height] or len(broken[height]) > 1 for height in most):
            return True
        doubtful += bool(most)
    return 2 * doubtful >= len(body)
