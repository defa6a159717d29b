"""Finds a PDF's running heads, page numbers and line numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from knowbase_assets.documents.formats.pdf_lines import Line, has_stops, joined, rows_of

MARGIN_LINES = 3
MARGIN_GAP = 1.7  # as a share of the size of the type
PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|sivu|sida) )?(?:\d+|[ivx]+)(?: ?(?:/|of|von|sur|av) ?\d+)?\W*", re.I
)
LINE_NUMBER = re.compile(r"[0-9]{1,5}")
MOST_STRIPS = 4
NUMBERING_STEPS = (1, 2, 3, 5, 10)
SHORTEST_PROSE = 20  # characters of a usual line


def line_numbers(lines: Sequence[Line]) -> set[Line]:
    """Numbers of one page that count up beside prose, in a strip that it keeps out of, as that of a table does not."""
    numbers = [line for line in lines if LINE_NUMBER.fullmatch(line.text)]
    prose = [line for line in lines if not LINE_NUMBER.fullmatch(line.text) and not line.is_in_margin]
    if not numbers or not prose:
        return set()
    strips: dict[float, list[Line]] = defaultdict(list)
    left = right = -math.inf
    for number in sorted(numbers, key=lambda line: line.left):
        left = left if number.left < right else number.left
        right = max(right, number.right)
        strips[left].append(number)
    longest = sorted(strips.values(), key=len)[-MOST_STRIPS:]
    return {number for strip in longest for number in _counting_lines(strip, prose)}


def _counting_lines(strip: Sequence[Line], prose: Sequence[Line]) -> list[Line]:
    left, right = min(line.left for line in strip), max(line.right for line in strip)
    if sum(line.left < right and left < line.right for line in prose) > len(prose) / 10:
        return []
    if not has_stops(prose) or median(len(joined(row).text) for row in rows_of(prose)) < SHORTEST_PROSE:
        return []
    falling = sorted(strip, key=lambda line: -line.baseline)
    steps = [int(lower.text) - int(line.text) for line, lower in pairwise(falling)]
    is_outermost = all(line.left > right for line in prose) or all(line.right < left for line in prose)
    if not steps:
        return falling if is_outermost and len(prose) > 2 and int(strip[0].text) % 5 == 0 else []
    step, count = Counter(steps).most_common(1)[0]
    if step not in NUMBERING_STEPS or 2 * count <= len(steps) or not (is_outermost or count > 2):
        return []
    # Cells of a table stand beside each other; the number of a line stands beside the whole line.
    if median(len(line.text) for line in prose) < SHORTEST_PROSE / 2:
        return []
    return falling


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
