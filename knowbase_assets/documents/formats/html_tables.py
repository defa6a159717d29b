"""Turns the tables that only arrange a web page into plain boxes."""

import re
from dataclasses import dataclass, field

from lxml import etree

from knowbase_assets.documents.formats.html_elements import BLOCK_TAGS, HEADINGS, LEFT_OUT, SURROUNDINGS
from knowbase_assets.documents.formats.layout_tables import Cell, is_layout

BREAK = "\u2029"
BREAKING_TAGS = {*BLOCK_TAGS, "br"}
# A header cell with the page's title in it is a banner.
WITHOUT_HEADERS = "//table[not(thead or caption or (tr/th | tbody/tr/th)[not(h1 or h2)])]"
LETTER = re.compile(r"[^\W\d_]")


@dataclass
class _Cell:
    element: etree._Element
    pieces: list[str] = field(default_factory=list)
    has_heading: bool = False
    has_layout: bool = False
    has_own_words: bool = False  # outside links

    def as_cell(self) -> Cell:
        return Cell("".join(self.pieces).split(BREAK), self.has_heading, self.has_layout)


def open_layout_tables(root: etree._Element) -> None:
    """Inner tables first, so that each element is looked at once."""
    is_all_tables = bool(root.xpath("count(body/table | body/*/table) = 1")) and not any(
        LETTER.search(text) for text in root.xpath("body/text() | body/p//text() | body/*/p//text()")
    )
    for table in reversed(root.xpath(WITHOUT_HEADERS)):
        cells = [
            _cell(each)
            for each in table.xpath("(tr | tbody/tr | tfoot/tr | form/tr)/*[self::td or self::th]")
        ]
        is_alone = is_all_tables or table.get("role") in ("presentation", "none")
        if not is_layout([cell.as_cell() for cell in cells], is_alone=is_alone):
            continue
        table.tag = "layout"
        for cell in cells:
            cell.element.tag = "div"
            if not (cell.has_own_words or cell.has_heading or cell.has_layout):
                cell.element.set(LEFT_OUT, cell.element.get(LEFT_OUT, SURROUNDINGS))
    for table in list(root.iter("layout")):
        table.tag = "div"


def _cell(element: etree._Element) -> _Cell:
    cell, links = _Cell(element), 0
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, inner in walk:
        is_start = event == "start"
        links += (inner.tag == "a" and "href" in inner.attrib) * (1 if is_start else -1)
        cell.has_heading |= inner.tag in HEADINGS
        cell.has_layout |= inner.tag == "layout"
        if is_start and inner.tag in ("layout", "script", "style", "table"):
            walk.skip_subtree()
            continue
        text = (inner.text if is_start else inner.tail) or ""
        cell.has_own_words |= not links and bool(LETTER.search(text))
        cell.pieces += [BREAK * (inner.tag in BREAKING_TAGS), text]
    return cell
