"""A web page's tables and infoboxes, as grids."""

from collections.abc import Callable, Iterator

from lxml import etree

from knowbase_assets.documents.formats.blocks import Block, Grid, left_out, table_block
from knowbase_assets.documents.formats.grids import MarkedCell, spread
from knowbase_assets.documents.formats.html_elements import FACES, kind_left_out, text_of
from knowbase_assets.documents.model import CellRole, size_of


def is_table(element: etree._Element) -> bool:
    return element.tag == "table" or (
        element.tag == "div" and _is_infobox(element) and element.find(".//table") is not None
    )


def table_blocks(
    table: etree._Element, read: Callable[[etree._Element], list[Block]], *, source: str
) -> Iterator[Block]:
    """`read` gives the blocks of a cell."""
    rows, others = [], []
    for row in _rows(table):
        cells = list(row.iterchildren("td", "th"))
        group = row.getparent()
        if kind := kind_left_out(row) or (group is not table and kind_left_out(group)):
            others.append(left_out(kind, text_of(row)))
        rows.append([_marked(cell, read, is_shown=not kind) for cell in cells])
    caption = table.find("caption")
    lines = [] if caption is None else read(caption)
    grid = Grid([], " ".join(line.text for line in lines), is_infobox=_is_infobox(table))
    grid.rows, inner = spread(rows, source=source)
    yield from (table_block(grid), *inner, *others)


def _is_infobox(element: etree._Element) -> bool:
    return any(name.startswith("infobox") and "-" not in name for name in element.get("class", "").split())


def _rows(table: etree._Element) -> Iterator[etree._Element]:
    walk = etree.iterwalk(table, events=("start",))
    for _, element in walk:
        if element.tag == "tr":
            walk.skip_subtree()
            yield element


def _marked(
    cell: etree._Element, read: Callable[[etree._Element], list[Block]], *, is_shown: bool
) -> MarkedCell:
    blocks = read(cell) if is_shown else None
    return MarkedCell(blocks, _role(cell), cell.get("rowspan", ""), cell.get("colspan", ""))


def _role(cell: etree._Element) -> CellRole:
    group = cell.getparent().getparent().tag
    if group == "tfoot":
        return "footer"
    if cell.tag == "th" or group == "thead":
        return "header"
    bold = (each for each in cell.iter() if each.tag in ("b", "strong") or "bold" in each.get(FACES, ""))
    first = next(bold, None)
    return "bold" if first is not None and size_of(text_of(first)) == size_of(text_of(cell)) else "plain"
