"""Word documents, with tracked changes read as if accepted."""

import re
from collections.abc import Iterator
from pathlib import Path

from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement

from knowbase_assets.documents.formats import check_length
from knowbase_assets.documents.formats.blocks import (
    GAP,
    SENTENCE_END,
    Block,
    GridCell,
    left_out,
    split_at_line_breaks,
)
from knowbase_assets.documents.formats.cells import lines_of
from knowbase_assets.documents.formats.docx_package import CONTROL, TEXT_BOX, VALUE, Package, text_in, within
from knowbase_assets.documents.formats.docx_runs import (
    CODE_STYLE,
    PROPERTIES,
    UNFILLED,
    ParagraphText,
    Styles,
    is_unfilled,
)
from knowbase_assets.documents.formats.docx_tables import CELL, ROW, table_blocks
from knowbase_assets.documents.formats.drafts import Face
from knowbase_assets.documents.formats.grids import nested_blocks
from knowbase_assets.documents.formats.layout_tables import Cell, is_layout
from knowbase_assets.documents.formats.outline import CAPTION, TABLE_CAPTION
from knowbase_assets.documents.formats.typewriter import is_code

BODY_TEXT_LEVEL = 9

# Word keeps the names of its own styles in English, whatever language it shows them in.
HEADING_STYLE = re.compile(r"heading (\d)|title")
NOT_PROSE_STYLE = re.compile(r"toc.*|index \d|table of .*|bibliography|subtitle")
LIST_STYLE = re.compile(r"list(?: bullet| number)?(?: (\d))?")
CONTINUATION_STYLE = re.compile(r"list (?:continue|paragraph)")
PARAGRAPH, TABLE = qn("w:p"), qn("w:tbl")
NUMBERING, OUTLINE_LEVEL = qn("w:numPr"), qn("w:outlineLvl")
END_MARKS, DELETED = f"{qn('w:rPr')}/*", (qn("w:del"), qn("w:moveFrom"))
BLANK = re.compile(r"_{3,}|\u2002{5}")


def read_blocks(path: Path) -> Iterator[Block]:
    package = Package(path)
    check_length(sum(len(each.text or "") for each in package.body.iter(qn("w:t"))), source=str(path))
    yield from _Story(Styles(package.styles), str(path)).blocks(package.body)
    yield from package.unread


class _Story:
    """The body or a text box. A box waits for a sentence's end, so that it parts no sentence or list."""

    def __init__(self, styles: Styles, source: str) -> None:
        self._styles, self._source = styles, source
        self._boxes: list[Block] = []
        self._item_depth = 0
        self._last_text = self._caption = ""

    def blocks(self, story: BaseOxmlElement) -> Iterator[Block]:
        for parts in _joined(_paragraphs(story, self._styles)):
            if parts[0].tag == TABLE:
                yield from self._table(parts[0])
            elif parts[0].tag == CONTROL:
                yield left_out(UNFILLED, text_in(parts[0]), is_omission=True)
            elif any(map(len, parts)):
                yield from self._blocks_of(parts)
        yield from self._boxes

    def _table(self, table: BaseOxmlElement) -> Iterator[Block]:
        """The tables inside its cells follow it."""
        caption, self._caption = self._caption, ""
        following: list[Block] = []
        for block in table_blocks(table, lambda cell: self._cell(cell, following), source=self._source):
            if block.grid:
                block.grid.caption = caption
            yield block
        yield from following

    def _cell(self, element: BaseOxmlElement, following: list[Block]) -> GridCell:
        if any(is_unfilled(control) for control in element.iterancestors(CONTROL)):
            following.append(left_out(UNFILLED, text_in(element)))
            return GridCell([Block(GAP)])
        lines, is_bold = [], True
        for parts in _joined(_paragraphs(element, self._styles, is_in_cell=True)):
            if parts[0].tag == TABLE:
                neighbours = within(next(element.iterancestors(ROW)), {CELL})
                following += nested_blocks(self._table(parts[0]), is_alone=len(list(neighbours)) == 1)
            elif parts[0].tag == CONTROL:
                following.append(left_out(UNFILLED, text_in(parts[0])))
                lines.append(Block(GAP))
            elif any(map(len, parts)):
                written = ParagraphText(parts, self._styles, is_in_cell=True)
                written.draft.spans.pop(Face.BOLD, None)  # bold words that open a cell are no label
                taken, block = written.draft.finish()
                block.substitute(BLANK, GAP)
                level = _list_level(self._styles.settings(parts[-1]), self._styles.names(parts[-1].style))
                lines += lines_of(block.text, depth=level or 0)
                following += (*written.unread, *taken)
                is_bold &= written.is_bold
                self._read_boxes(parts)
        return GridCell(lines, "bold" if lines and is_bold else "plain")

    def _read_boxes(self, parts: list[BaseOxmlElement]) -> None:
        for part in parts:
            for box in within(part, {TEXT_BOX}) if next(part.iter(TEXT_BOX), None) is not None else ():
                self._boxes += _Story(self._styles, self._source).blocks(box)

    def _blocks_of(self, parts: list[BaseOxmlElement]) -> Iterator[Block]:
        paragraph = parts[-1]  # whose mark, and so whose style, is the one that stays
        names, settings = self._styles.names(paragraph.style), self._styles.settings(paragraph)
        written, heading_level = ParagraphText(parts, self._styles), _heading_level(settings, names)
        taken, block = written.draft.finish(heading_level=heading_level)
        list_level = _list_level(settings, names)
        block.substitute(BLANK, GAP)
        if heading_level:
            yield from self._waiting_boxes()
        yield from (*written.unread, *(each for each in taken if each.left_out))
        self._read_boxes(parts)
        # The outline gives a numbered caption to its table, above or below. Another one must stand above.
        is_numbered = CAPTION.match(block.text) or TABLE_CAPTION.match(block.text)
        self._caption = block.text if "caption" in names and not is_numbered else ""
        is_plain = not heading_level and list_level is None
        is_listing = written.is_in_code_font and is_code(block.text, self._last_text, is_plain=is_plain)
        if not block.text.strip():
            yield Block(is_omission=written.has_picture or bool(taken))
        elif kind := "code" if is_listing else _kind_left_out(block.text, names):
            yield left_out(kind, block.text, is_omission=kind != "captions")
        elif heading_level:
            yield block
        else:
            yield from self._prose([*(each for each in taken if each.text), block], names, list_level)

    def _prose(self, blocks: list[Block], names: list[str], list_level: int | None) -> Iterator[Block]:
        if list_level is None and not any(map(CONTINUATION_STYLE.match, names)):
            self._item_depth = 0
        self._item_depth = list_level or self._item_depth
        for block in blocks:
            block.quoted = any("quot" in name or name == "block text" for name in names)
            is_further = list_level is None or block is not blocks[0]
            block.depth = self._item_depth and self._item_depth + is_further
            yield from split_at_line_breaks(block, "\n")
        self._last_text = blocks[-1].text
        if self._boxes and not self._item_depth and SENTENCE_END.search(self._last_text):
            yield from self._waiting_boxes()

    def _waiting_boxes(self) -> list[Block]:
        boxes, self._boxes = self._boxes, []
        return boxes


def _paragraphs(
    parent: BaseOxmlElement, styles: Styles, *, is_in_cell: bool = False
) -> Iterator[BaseOxmlElement]:
    """With the tables of data and the unfilled content controls between them."""
    for element in within(parent, {PARAGRAPH, TABLE, CONTROL}):
        if element.tag == CONTROL and not is_unfilled(element):
            yield from _paragraphs(element, styles, is_in_cell=is_in_cell)
        elif element.tag == TABLE and not is_in_cell:
            yield from _laid_out(element, styles) or [element]
        else:
            yield element


def _laid_out(table: BaseOxmlElement, styles: Styles) -> list[BaseOxmlElement]:
    """What a table holds if it only arranges the page."""
    if table.find(f"{qn('w:tr')}/{qn('w:trPr')}/{qn('w:tblHeader')}") is not None:
        return []
    rows = (row for row in within(table, {ROW}) if row.find(f"{qn('w:trPr')}/{qn('w:del')}") is None)
    contents, cells = [], []
    for cell in (cell for row in rows for cell in within(row, {CELL})):
        elements, own = list(_paragraphs(cell, styles)), list(within(cell, {PARAGRAPH}))
        has_heading = any(HEADING_STYLE.fullmatch(name) for each in own for name in styles.names(each.style))
        has_layout = not set(within(cell, {TABLE})).issubset(elements)
        cells.append(Cell([text_in(each) for each in own], has_heading, has_layout))
        contents += elements
    return contents if is_layout(cells) else []


def _joined(elements: Iterator[BaseOxmlElement]) -> Iterator[list[BaseOxmlElement]]:
    """A paragraph whose end was deleted as a tracked change goes on in the next."""
    parts: list[BaseOxmlElement] = []
    for element in elements:
        if parts and element.tag != PARAGRAPH:
            yield parts
            parts = []
        parts.append(element)
        marks = (mark for own in element.iterchildren(PROPERTIES) for mark in own.iterfind(END_MARKS))
        if not any(mark.tag in DELETED for mark in marks):
            yield parts
            parts = []
    if parts:
        yield parts


def _kind_left_out(text: str, names: list[str]) -> str | None:
    if any(map(CODE_STYLE.fullmatch, names[:1])):
        return "code"
    if any(map(NOT_PROSE_STYLE.fullmatch, names[:1])):
        return "contents and references"
    is_read = SENTENCE_END.search(text) or TABLE_CAPTION.match(text)
    return "captions" if "caption" in names and not is_read else None


def _heading_level(settings: dict[str, BaseOxmlElement], names: list[str]) -> int:
    for name in names:
        if heading := HEADING_STYLE.fullmatch(name):
            return int(heading[1] or 0) + 1
    level = settings[OUTLINE_LEVEL].get(VALUE, "") if OUTLINE_LEVEL in settings else ""
    return int(level) + 2 if level.isdigit() and int(level) < BODY_TEXT_LEVEL else 0


def _list_level(settings: dict[str, BaseOxmlElement], names: list[str]) -> int | None:
    """From 1; None for a paragraph without a bullet or a number."""
    style = LIST_STYLE.fullmatch(names[0]) if names else None
    style_level = int(style[1] or 1) if style else None
    if NUMBERING not in settings:
        return style_level
    values = {child.tag: child.get(VALUE, "") for child in settings[NUMBERING]}
    level = values.get(qn("w:ilvl"), "")
    if values.get(qn("w:numId")) == "0":
        return None
    return max(int(level) + 1 if level.isdecimal() else 1, style_level or 1)
