"""Tells a table that only arranges a page from one that holds data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from knowbase_assets.documents.formats.blocks import SENTENCE_END
from knowbase_assets.documents.model import size_of

INNER_STOP = re.compile(r"\w\w[.!?]\s+[A-ZÀ-Þ]")
LONG_PARAGRAPH = 200  # characters without spaces
FEWEST_WORDS = 3  # of a sentence


class Cell(NamedTuple):
    paragraphs: Sequence[str]  # without those of tables inside it
    has_heading: bool = False
    has_layout: bool = False  # another such table is inside it


def is_layout(cells: Sequence[Cell], *, is_alone: bool = False) -> bool:
    """Whether a table without headers holds an article. It `is_alone` if it is all the page or disclaims data."""
    cells = [cell for cell in cells if cell.has_layout or any(map(str.strip, cell.paragraphs))]
    # A page has up to three columns of text, and a table of data as many as it has rows.
    are_few = len(cells) <= 3
    is_page = are_few and (
        any(cell.has_heading for cell in cells)
        or all(any(map(INNER_STOP.search, cell.paragraphs)) for cell in cells)
    )
    sizes = [sum(map(size_of, cell.paragraphs)) for cell in cells]
    half = sum(sizes) / 2
    for cell, size in zip(cells, sizes, strict=True):
        sentences = sum(
            len(text.split()) >= FEWEST_WORDS and bool(SENTENCE_END.search(text)) for text in cell.paragraphs
        )
        is_article = sentences > 1 or size > LONG_PARAGRAPH or is_alone
        is_main = size > half or (sentences > 1 and are_few)
        if cell.has_layout or (sentences and (is_page or cell.has_heading or (is_article and is_main))):
            return True
    return False
