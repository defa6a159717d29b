"""PowerPoint presentations: a heading for each slide, with the text and tables that it shows."""

import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.oxml.ns import qn
from pptx.slide import Slide
from pptx.table import Table

from knowbase_assets.documents.formats import check_length
from knowbase_assets.documents.formats.blocks import (
    Block,
    Grid,
    GridCell,
    left_out,
    part_heading,
    split_at_line_breaks,
    table_block,
)
from knowbase_assets.documents.formats.cells import Run, cell_of, paragraph_of, settle_row
from knowbase_assets.documents.formats.drafts import Face
from knowbase_assets.documents.formats.gaps import HIDDEN, STRUCK
from knowbase_assets.documents.formats.grids import check_table_size
from knowbase_assets.documents.formats.office_archive import Archive, opened
from knowbase_assets.documents.formats.symbol_font import is_sign_font

Shape = Any  # the library's kinds of shapes share no type that has their parts

ON, OFF = ("1", "true"), ("0", "false")
TITLES = ("title", "ctrTitle")
MARGINS = ("ftr", "hdr", "dt", "sldNum")
LISTS = ("body", "obj")  # placeholders that have bullets unless they say otherwise
BULLETS = [qn(f"a:{name}") for name in ("buNone", "buChar", "buAutoNum", "buBlip")]
MOST_SHAPES_IN_COLUMNS = 100  # more are a diagram, which is read from the top


def read_blocks(path: Path) -> Iterator[Block]:
    with opened(path, "PowerPoint presentation") as archive:
        try:
            deck = Presentation(_without_media(archive))
            slides = list(deck.slides)
            check_length(sum(len(_text_in(slide.element)) for slide in slides), source=str(path))
            for number, slide in enumerate(slides, start=1):
                yield from _Slide(number, deck.slide_width, deck.slide_height, str(path)).blocks(slide)
        except (PythonPptxError, AttributeError, TypeError) as error:  # a part lacks what it must have
            raise ValueError(path) from error


def _without_media(archive: Archive) -> BytesIO:
    """The library unpacks every part, films too."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as copy:
        for name in archive.names:
            copy.writestr(name, archive.read(name) if name.lower().endswith((".xml", ".rels")) else b"")
    return buffer


class _Slide:
    def __init__(self, number: int, width: int | None, height: int | None, source: str) -> None:
        self._number, self._width, self._height, self._source = number, width, height, source

    def blocks(self, slide: Slide) -> Iterator[Block]:
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            yield left_out("speaker notes", notes.text)
        if slide.element.get("show") in OFF:
            yield left_out(HIDDEN, _text_in(slide.element))
            return
        shapes = []
        for shape in slide.shapes:
            if self._is_outside(shape):
                yield left_out(HIDDEN, _text_in(shape.element))
            else:
                shapes.append(shape)
        title = next((each for each in shapes if _role(each) in TITLES and not _is_hidden(each)), None)
        lines = (
            [paragraph_of(runs, is_in_cell=True).text for runs in _paragraphs(title.element)] if title else []
        )
        is_cover = title is not None and _role(title) == "ctrTitle"
        yield part_heading(" ".join(lines), level=1 if is_cover else 2)
        yield from self._shapes([shape for shape in shapes if shape is not title])
        struck = (run.text for runs in _paragraphs(slide.element) for run in runs if run.is_struck)
        yield left_out(STRUCK, "".join(struck))

    def _is_outside(self, shape: Shape) -> bool:
        (left, right), (top, bottom) = _box(shape)
        return min(right, bottom) < 0 or left >= (self._width or left + 1) or top >= (self._height or top + 1)

    def _shapes(self, shapes: Iterable[Shape]) -> Iterator[Block]:
        for _, shape in _in_reading_order(
            [(_box(each), each) for each in shapes if _text_in(each.element).strip()]
        ):
            if _is_hidden(shape) or _role(shape) in MARGINS:
                yield left_out(HIDDEN if _is_hidden(shape) else "running heads", _text_in(shape.element))
            elif shape.element.tag == qn("p:grpSp"):
                yield from self._shapes(shape.shapes)
            elif getattr(shape, "has_table", False):
                yield table_block(self._grid(shape.table))
            elif shape.has_text_frame:
                yield from self._prose(shape)

    def _prose(self, shape: Shape) -> Iterator[Block]:
        styles = _list_styles(shape)
        for paragraph in shape.element.iter(qn("a:p")):
            block = paragraph_of(_runs(paragraph), is_in_cell=False)
            own = paragraph.findall(qn("a:pPr"))
            level = int(own[0].get("lvl", 0)) if own else 0
            settings = [
                *own,
                *(each for style in styles for each in style.findall(qn(f"a:lvl{level + 1}pPr"))),
            ]
            bullet = next((mark.tag for each in settings for mark in each.iterchildren(*BULLETS)), None)
            has_bullet = bullet != BULLETS[0] if bullet else _role(shape) in LISTS
            block.depth = level + 1 if has_bullet or level else 0
            for line in split_at_line_breaks(block, "\n"):
                line.page_starts = [(0, self._number)]
                yield line

    def _grid(self, table: Table) -> Grid:
        rows: list[list[GridCell]] = []
        above: list[GridCell] = []
        for number, row in enumerate(table._tbl.tr_lst):
            cells: list[GridCell] = []
            written = []
            for column, element in enumerate(row.tc_lst):
                check_table_size(columns=column + 1, source=self._source)
                if element.hMerge and cells:
                    cells.append(cells[-1])
                elif element.vMerge and column < len(above):
                    cells.append(above[column])
                else:
                    cells.append(cell := cell_of(_paragraphs(element)))
                    cell.role = "header" if table.first_row and not number else cell.role
                    cell.page = self._number
                    written += [cell] if _text_in(element).strip() else []
            if settle_row(written):
                rows.append(cells)
            above = cells
        return Grid(rows, page=self._number)


def _text_in(element: etree._Element) -> str:
    return "".join(each.text or "" for each in element.iter(qn("a:t")))


def _is_hidden(shape: Shape) -> bool:
    return any(each.get("hidden") in ON for each in shape.element.iterfind(f"*/{qn('p:cNvPr')}"))


def _role(shape: Shape) -> str:
    return shape.element.ph.get("type", "obj") if shape.is_placeholder else ""


def _list_styles(shape: Shape) -> list[etree._Element]:
    """Its own, then that of its place in the slide's layout."""
    holders = [shape]
    if shape.is_placeholder:
        holders.append(shape.part.slide_layout.placeholders.get(idx=shape.placeholder_format.idx))
    return [style for each in holders if each is not None for style in each.element.iter(qn("a:lstStyle"))]


def _paragraphs(element: etree._Element) -> list[list[Run]]:
    return [list(_runs(paragraph)) for paragraph in element.iter(qn("a:p"))]


def _runs(paragraph: etree._Element) -> Iterator[Run]:
    for part in paragraph.iterchildren(qn("a:r"), qn("a:fld"), qn("a:br"), "{*}AlternateContent"):
        if part.tag == qn("a:br"):
            yield Run("\n")
            continue
        look = part.find(qn("a:rPr"))
        marks = {} if look is None else look.attrib
        fonts = {each.tag: each.get("typeface", "").lower() for each in (() if look is None else look)}
        text, font = _text_in(part), fonts.get(qn("a:latin"), "")
        # The font for symbols shows only the codes that Windows keeps for it.
        if is_sign_font(symbols := fonts.get(qn("a:sym"), "")):
            pieces = [(sign, symbols if "\uf000" <= sign <= "\uf0ff" else font) for sign in text]
        else:
            pieces = [(text, font)]
        rise = float(marks.get("baseline", "0").rstrip("%"))
        script = None if not rise else Face.RAISED if rise > 0 else Face.LOWERED
        for text, font in pieces:
            yield Run(text, font, marks.get("b") in ON, marks.get("strike", "noStrike") != "noStrike", script)


Box = tuple[tuple[int, int], tuple[int, int]]  # left and right, top and bottom
Placed = tuple[Box, Shape]


def _box(shape: Shape) -> Box:
    left, top = shape.left or 0, shape.top or 0
    return (left, left + (shape.width or 0)), (top, top + (shape.height or 0))


def _in_reading_order(shapes: list[Placed]) -> list[Placed]:
    """Down each column, so that a list stays under its label. What spans the columns parts them."""
    if len(shapes) <= MOST_SHAPES_IN_COLUMNS:
        for axis in (0, 1):
            ordered = sorted(shapes, key=lambda each: each[0][axis])
            cuts = [
                at
                for at in range(1, len(ordered))
                if max(box[axis][1] for box, _ in ordered[:at]) <= ordered[at][0][axis][0]
            ]
            if cuts:
                widest = max(range(len(ordered)), key=lambda at: ordered[at][0][0][1] - ordered[at][0][0][0])
                cut = min(cuts, key=lambda at: abs(at - widest - 0.5)) if axis else cuts[0]
                return _in_reading_order(ordered[:cut]) + _in_reading_order(ordered[cut:])
    return sorted(shapes, key=lambda each: each[0][::-1])
