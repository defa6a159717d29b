"""Finds a PDF's running heads, page numbers and line numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from knowbase_assets.documents.formats.pdf_lines import Line, has_stops, joined, rows_of
from knowbase_assets.documents.formats.pdf_paragraphs import HEADING_SIZE

MARGIN_LINES = 3
MARGIN_GAP = 1.7  # as a share of the size of the type
PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|sivu|sida) )?(?:\d+|[ivx]+)(?: ?(?:/|of|von|sur|av) ?\d+)?\W*", re.I
)
LINE_NUMBER = re.compile(r"[0-9]{1,5}")
MOST_STRIPS = 4
YEARS = range(1000, 2200)
NUMBERING_STEPS = (1, 2, 3, 5, 10)
SHORTEST_PROSE = 10  # characters of a usual line


def line_numbers(lines: Sequence[Line], *, are_expected: bool) -> set[Line]:
    """Numbers of one page that count up beside prose, in a strip that it keeps out of, as that of a table does not.

    They `are_expected` after a page that has them. One number is then enough, and any text.
    """
    numbers = [line for line in lines if LINE_NUMBER.fullmatch(line.text)]
    words = [line for line in lines if not LINE_NUMBER.fullmatch(line.text)]
    if not numbers or not words:
        return set()
    usual_size = median(line.size for line in words)
    # A title or a running head may reach into the strip.
    prose = [
        line for line in words if line.size < HEADING_SIZE * usual_size and not line.is_in_margin
    ] or words
    if not are_expected and (
        not has_stops(prose) or median(len(line.text) for line in prose) < SHORTEST_PROSE
    ):
        return set()
    strips: dict[float, list[Line]] = defaultdict(list)
    left = right = -math.inf
    for number in sorted(numbers, key=lambda line: line.left):
        left = left if number.left < right else number.left
        right = max(right, number.right)
        strips[left].append(number)
    longest = sorted(strips.values(), key=len)[-MOST_STRIPS:]
    return {number for strip in longest if _counts_lines(strip, prose, are_expected) for number in strip}


def _counts_lines(strip: Sequence[Line], prose: Sequence[Line], is_expected: bool) -> bool:
    left, right = min(line.left for line in strip), max(line.right for line in strip)
    if sum(line.left < right and left < line.right for line in prose) > len(prose) / 10:
        return False
    values = [int(line.text) for line in sorted(strip, key=lambda line: -line.baseline)]
    is_outermost = all(line.left > right for line in prose) or all(line.right < left for line in prose)
    if len(values) == 1:
        return is_outermost and (is_expected or (len(prose) > 2 and values[0] % 5 == 0))
    step, count = Counter(lower - value for value, lower in pairwise(values)).most_common(1)[0]
    is_counting = step in NUMBERING_STEPS and 2 * count >= len(values)
    are_years = values[0] in YEARS and not is_expected
    return is_counting and not are_years and (is_outermost or count > 2)


def running_heads(pages: Sequence[Sequence[Line]]) -> set[Line]:
    """A running head is a page number, or a line in the margin that comes back at the same height."""
    rows_by_page = [{joined(row): row for row in rows_of(lines)} for lines in pages]
    margins = [_margin_lines(list(rows)) for rows in rows_by_page]
    repeats = Counter(key for lines in margins for key in set(map(_running_key, lines)))
    heights = Counter(
        round(line.baseline) for lines in margins for line in lines if repeats[_running_key(line)] > 1
    )
    return {
        part
        for rows, margin in zip(rows_by_page, margins, strict=True)
        for line in margin
        if PAGE_NUMBER.fullmatch(line.text)
        or repeats[_running_key(line)] > 1
        # The head of a one-page chapter appears once, but where the others do.
        or heights[round(line.baseline)] > max(len(pages) / 2, 2)
        for part in rows[line]
    }


def _margin_lines(lines: Sequence[Line]) -> list[Line]:
    """The first and the last few lines, where space sets them apart from the rest."""
    rising = sorted(lines, key=lambda line: line.baseline)
    margin = []
    for inwards in (rising, rising[::-1]):
        outermost = inwards[: MARGIN_LINES + 1]
        gaps = [
            count
            for count, (outer, inner) in enumerate(pairwise(outermost), start=1)
            if abs(outer.baseline - inner.baseline) > MARGIN_GAP * min(outer.size, inner.size)
        ]
        margin += outermost[: min(gaps, default=0)]
    return margin or (rising if len(rising) == 1 else [])


def _running_key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "", line.text), round(line.baseline)
