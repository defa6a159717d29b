"""Turns the tables that only arrange a web page into plain boxes."""

import re

from lxml import etree

from knowbase_assets.documents.formats.html_elements import (
    BLOCK_TAGS,
    HEADINGS,
    LEFT_OUT,
    SURROUNDINGS,
    own_text_of,
    text_of,
)
from knowbase_assets.documents.formats.layout_tables import Cell, is_layout

BREAK = "\u2029"
BREAKING_TAGS = {*BLOCK_TAGS, "br"}
ROW_GROUPS = ("tbody", "tfoot", "form")
LETTER = re.compile(r"[^\W\d_]")


def open_layout_tables(root: etree._Element) -> None:
    """Inner tables first, so that each element is looked at once."""
    tables = [(table, own) for table in root.iter("table") if (own := _cells_without_headers(table))]
    is_all_tables = bool(tables) and _is_one_table(root)
    for table, own in reversed(tables):
        cells = list(map(_cell, own))
        is_alone = is_all_tables or table.get("role") in ("presentation", "none")
        if not is_layout(cells, is_alone=is_alone):
            continue
        table.tag = "layout"
        for element, cell in zip(own, cells, strict=True):
            element.tag = "div"
            if not any(cell):
                element.set(LEFT_OUT, element.get(LEFT_OUT, SURROUNDINGS))
    for table in list(root.iter("layout")):
        table.tag = "div"


def _cells_without_headers(table: etree._Element) -> list[etree._Element]:
    """None if it has headers. A header cell with the page's title in it, or across columns, is only a banner."""
    if next(table.iterchildren("thead", "caption"), None) is not None:
        return []
    rows = (row for group in (table, *table.iterchildren(*ROW_GROUPS)) for row in group.iterchildren("tr"))
    cells = [cell for row in rows for cell in row.iterchildren("td", "th")]
    headers = (cell for cell in cells if cell.tag == "th" and "colspan" not in cell.attrib)
    return [] if any(next(cell.iterchildren("h1", "h2"), None) is None for cell in headers) else cells


def _is_one_table(root: etree._Element) -> bool:
    tables, paragraphs = (
        [*root.iterfind(f"body/{tag}"), *root.iterfind(f"body/*/{tag}")] for tag in ("table", "p")
    )
    texts = (*map(own_text_of, root.iterfind("body")), *map(text_of, paragraphs))
    return len(tables) == 1 and not any(map(LETTER.search, texts))


def _cell(element: etree._Element) -> Cell:
    """One whose words are all links is a menu, and has no paragraphs."""
    pieces, tags, links, has_own_words = [], set(), 0, False
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, inner in walk:
        is_start = event == "start"
        links += (inner.tag == "a" and "href" in inner.attrib) * (1 if is_start else -1)
        tags.add(inner.tag)
        if is_start and inner.tag in ("layout", "script", "style", "table"):
            walk.skip_subtree()
            continue
        text = (inner.text if is_start else inner.tail) or ""
        has_own_words |= not links and bool(LETTER.search(text))
        pieces += [BREAK * (inner.tag in BREAKING_TAGS), text]
    paragraphs = "".join(pieces).split(BREAK) if has_own_words else []
    return Cell(paragraphs, has_heading=not tags.isdisjoint(HEADINGS), has_layout="layout" in tags)
