"""Finds a PDF's running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from knowbase_assets.documents.formats.pdf_lines import Line, joined, rows_of

MARGIN_LINES = 3
MARGIN_GAP = 1.7  # as a share of the size of the type
PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|sivu|sida) )?(?:\d+|[ivx]+)(?: ?(?:/|of|von|sur|av) ?\d+)?\W*", re.I
)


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
