"""Word documents, with tracked changes read as if accepted."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement

from knowbase_assets.documents.formats.blocks import SENTENCE_END, Block, left_out, split_at_line_breaks
from knowbase_assets.documents.formats.docx_package import CONTROL, TEXT_BOX, VALUE, Package, within
from knowbase_assets.documents.formats.docx_runs import UNFILLED, Lineage, ParagraphText, is_unfilled
from knowbase_assets.documents.formats.gaps import settle_gaps

BODY_TEXT_LEVEL = 9

# Word keeps the names of its own styles in English, whatever language it shows them in.
HEADING_STYLE = re.compile(r"heading (\d)|title")
NOT_PROSE_STYLE = re.compile(r"toc.*|index \d|table of .*|bibliography|subtitle")
CODE_STYLE = re.compile(r".*\bcode\b.*|.*preformatted.*")
LIST_STYLE = re.compile(r"list(?: bullet| number)?(?: (\d))?")
CONTINUATION_STYLE = re.compile(r"list (?:continue|paragraph)")
PARAGRAPH, TABLE = qn("w:p"), qn("w:tbl")


def read_blocks(path: Path) -> list[Block]:
    package = Package(path)
    return [*_blocks(package.body, cache(partial(_lineage, package.styles))), *package.unread]


def _blocks(story: BaseOxmlElement, lineage: Lineage) -> Iterator[Block]:
    """Of the body or of a text box. A box waits for a sentence's end, so that it parts no sentence or list."""
    boxes: list[Block] = []
    item_depth = 0
    for element in _paragraphs(story):
        if element.tag != PARAGRAPH:
            text = "".join(each.text or "" for each in element.iter(qn("w:t")))
            yield left_out("tables" if element.tag == TABLE else UNFILLED, text, is_omission=True)
            continue
        styles = lineage(element.style)
        names = [(style.name_val or "").lower() for style in styles]
        written = ParagraphText(element, lineage)
        block = Block(written.text, heading_level=_heading_level(element, styles, names))
        settle_gaps(block)
        if block.heading_level:
            yield from boxes
            boxes = []
        yield from written.unread
        boxes += [each for box in within(element, {TEXT_BOX}) for each in _blocks(box, lineage)]
        if not block.text.strip():
            yield Block(is_omission=written.has_picture)
        elif kind := _kind_left_out(written, block.text, names):
            yield left_out(kind, block.text, is_omission=kind != "captions")
        elif block.heading_level:
            yield block
        else:
            block.quoted = any("quot" in name or name == "block text" for name in names)
            list_level = _list_level(element, styles, names)
            if list_level is None:
                goes_on = item_depth and any(map(CONTINUATION_STYLE.match, names))
                block.depth, item_depth = (item_depth + 1, item_depth) if goes_on else (0, 0)
            else:
                block.depth = item_depth = list_level
            yield from split_at_line_breaks(block, "\n")
            if not block.depth and SENTENCE_END.search(block.text):
                yield from boxes
                boxes = []
    yield from boxes


def _paragraphs(parent: BaseOxmlElement) -> Iterator[BaseOxmlElement]:
    """With the tables and the unfilled content controls between them."""
    for element in within(parent, {PARAGRAPH, TABLE, CONTROL}):
        if element.tag == CONTROL and not is_unfilled(element):
            yield from _paragraphs(element)
        else:
            yield element


def _kind_left_out(written: ParagraphText, text: str, names: list[str]) -> str | None:
    if any(map(CODE_STYLE.fullmatch, names[:1])) or written.is_in_code_font:
        return "code"
    if any(map(NOT_PROSE_STYLE.fullmatch, names[:1])):
        return "contents and references"
    return "captions" if "caption" in names and not SENTENCE_END.search(text) else None


def _lineage(styles: dict[str, BaseOxmlElement], style_id: str | None) -> list[BaseOxmlElement]:
    """A style, then those that it is based on."""
    lineage: list[BaseOxmlElement] = []
    while style_id in styles and styles[style_id] not in lineage:
        lineage.append(styles[style_id])
        style_id = styles[style_id].basedOn_val
    return lineage


def _heading_level(paragraph: BaseOxmlElement, styles: list[BaseOxmlElement], names: list[str]) -> int:
    for name in names:
        if heading := HEADING_STYLE.fullmatch(name):
            return int(heading[1] or 0) + 1
    for element in (paragraph, *styles):
        if (outline := element.find(f"{qn('w:pPr')}/{qn('w:outlineLvl')}")) is not None:
            level = outline.get(VALUE, "")
            return int(level) + 2 if level.isdigit() and int(level) < BODY_TEXT_LEVEL else 0
    return 0


def _list_level(paragraph: BaseOxmlElement, styles: list[BaseOxmlElement], names: list[str]) -> int | None:
    """From 1; None for a paragraph without a bullet or a number."""
    style = LIST_STYLE.fullmatch(names[0]) if names else None
    style_level = int(style[1] or 1) if style else None
    for element in (paragraph, *styles):
        if (numbering := element.find(f"{qn('w:pPr')}/{qn('w:numPr')}")) is not None:
            values = {child.tag: child.get(VALUE, "") for child in numbering}
            level = values.get(qn("w:ilvl"), "")
            if values.get(qn("w:numId")) == "0":
                return None
            return max(int(level) + 1 if level.isdecimal() else 1, style_level or 1)
    return style_level
