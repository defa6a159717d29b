"""The lines on a PDF's pages, with where and how each is set. A line ends at any gap that could be a gutter."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END
from knowbase_assets.documents.formats.pdf_glyphs import (
    LINE_END_HYPHEN,
    NARROWEST_SPACE,
    UNKNOWN,
    Box,
    Glyphs,
)
from knowbase_assets.documents.formats.typewriter import CODE_FONT

if TYPE_CHECKING:
    from knowbase_assets.documents.formats.pdf_cells import RuledTable

MARGIN = 56  # points at the top and the foot of a page
STORED_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")
STORED_WORD = re.compile(r"[^\s\x00](?:\S*[^\s\x00])?")
BOLD_FONT = re.compile(r"bold|black|demi|medi|cmbx", re.IGNORECASE)
ITALIC_FONT = re.compile(r"ital|obli|cmti|-it$", re.IGNORECASE)
# As shares of the size of the type.
NUMBER_GAP = 0.5
NARROWEST_GUTTER = 0.8


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    page: int
    stored_at: int  # offset in the page's text
    left: float
    right: float
    baseline: float  # up from the foot of the page
    size: float
    is_bold: bool
    is_italic: bool
    is_monospaced: bool
    is_in_margin: bool
    is_table_row: bool = False
    table: "RuledTable | None" = None  # whose place it holds
    part: int = 0  # how many pages before it could not be read
    column_shift: float = 0  # how far its column stands to the right of the first
    column_right: float | None = None  # None outside columns


class ByHeight:
    """Finds the lines at some height without a look at every line of the page."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = sorted(lines, key=lambda line: line.baseline)
        self._baselines = [line.baseline for line in self._lines]

    def between(self, low: float, high: float) -> list[Line]:
        return self._lines[bisect_left(self._baselines, low) : bisect_left(self._baselines, high)]


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines at one height, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: -line.baseline):
        if rows and rows[-1][0].baseline - line.baseline < 0.45 * min(line.size, rows[-1][0].size) + 1:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def joined(row: Sequence[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda line: len(line.text))
    text = ""
    for before, line in pairwise([row[0], *row]):
        is_stop = line.text.split()[:1] in (["."], [","])
        is_spaced = abs(line.left - before.right) > NARROWEST_SPACE * main.size and not is_stop
        text = text.replace(LINE_END_HYPHEN, "-") + (" " if text and is_spaced else "") + line.text
    return replace(
        main,
        text=text,
        left=row[0].left,
        right=row[-1].right,
        is_bold=all(line.is_bold for line in row),
        is_italic=all(line.is_italic for line in row),
        is_monospaced=all(line.is_monospaced for line in row),
    )


def has_stops(lines: Sequence[Line]) -> bool:
    return any(". " in line.text or SENTENCE_END.search(line.text) for line in lines)


def lines_of(
    glyphs: Glyphs, *, page: int, frame: Box, cells: Mapping[int, object]
) -> Iterator[tuple[Line, slice]]:
    """Each with the offsets of its glyphs. `cells` has the ruled cell of each glyph that is in one."""
    body = (frame.bottom + MARGIN, frame.top - MARGIN)
    for start, end in _stretches(glyphs, cells):
        yield _line(glyphs, start, end, page=page, body=body), slice(start, end)


def _stretches(glyphs: Glyphs, cells: Mapping[int, object]) -> Iterator[tuple[int, int]]:
    """The offsets of each run of words without a wide gap or a rule."""
    text = "".join(spelling[-1:] or "\x00" for spelling in glyphs.spellings)
    lefts, rights = glyphs.boxes[:, ::2].T.tolist()
    for stored in STORED_LINE.finditer(text):
        words = [word.span() for word in STORED_WORD.finditer(text, *stored.span())]
        if not words or not glyphs.is_level[words[0][0]]:
            continue
        start, end = words[0]
        size = min(glyphs.size(start), glyphs.size(words[-1][0]))
        for next_start, next_end in words[1:]:
            gap = abs(lefts[next_start] - rights[end - 1])
            # The number of a line may stand closer than another column. One after dots is a page's.
            is_number = (start == words[0][0] and text[start:end].isdigit()) or (
                next_end == words[-1][1]
                and text[next_start:next_end].isdigit()
                and text[end - 2 : end] != " ."
            )
            is_ruled = cells.get(end - 1) != cells.get(next_start)
            if is_ruled or gap > (NUMBER_GAP if is_number else NARROWEST_GUTTER) * size:
                yield start, end
                start = next_start
            end = next_end
        yield start, end


def _line(glyphs: Glyphs, start: int, end: int, *, page: int, body: tuple[float, float]) -> Line:
    middle = next(at for at in range((start + end) // 2, end) if glyphs.spellings[at].strip())
    sizes = {at: glyphs.size(at) for at in (start, middle, end - 1)}
    size = median(sizes[at] for at in (start, middle, end - 1))
    fonts = [glyphs.font(at) for at in sizes]
    baseline = glyphs.baseline(min((middle, start, end - 1), key=lambda at: abs(sizes[at] - size)))
    return Line(
        text=_words(glyphs.spellings[start:end]),
        page=page,
        stored_at=start,
        left=glyphs.box(start).left,
        right=glyphs.box(end - 1).right,
        baseline=baseline,
        size=round(size, 1),
        is_bold=all(map(BOLD_FONT.search, fonts)),
        is_italic=all(map(ITALIC_FONT.search, fonts)),
        is_monospaced=all(map(CODE_FONT.search, fonts)),
        is_in_margin=baseline > 0 and not body[0] < baseline < body[1],
    )


def _words(spellings: list[str]) -> str:
    # PDFium counts an emoji as two characters.
    text = "".join(spellings).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(f"{UNKNOWN}+", GAP, text)


def with_initials_joined(lines: list[Line]) -> list[Line]:
    """A large first letter stands on the baseline of a later line than its word."""
    initials = {line: None for line in lines if len(line.text) == 1 and line.text.isupper()}
    others = ByHeight(line for line in lines if line not in initials)
    changed: dict[Line, Line | None] = {}
    for initial in initials:
        beside = [
            line
            for line in others.between(initial.baseline - 1, initial.baseline + 0.8 * initial.size)
            if 1.8 * line.size < initial.size and -1 < line.left - initial.right < 1.5 * line.size
        ]
        if first := max(beside, key=lambda line: line.baseline, default=None):
            changed[first] = replace(first, text=initial.text + first.text, left=initial.left)
            changed[initial] = None
    return [kept for line in lines if (kept := changed.get(line, line))]
