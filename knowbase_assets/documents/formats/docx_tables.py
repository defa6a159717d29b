"""Where the cells of a Word table stand."""

from collections.abc import Callable, Iterator

from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement

from knowbase_assets.documents.formats.blocks import Block, Grid, GridCell, left_out, table_block
from knowbase_assets.documents.formats.cells import settle_row
from knowbase_assets.documents.formats.docx_package import VALUE, text_in, within
from knowbase_assets.documents.formats.docx_runs import OFF
from knowbase_assets.documents.formats.gaps import HIDDEN
from knowbase_assets.documents.formats.grids import MOST_COLUMNS, check_table_size

ROW, CELL = qn("w:tr"), qn("w:tc")


def table_blocks(
    table: BaseOxmlElement, read_cell: Callable[[BaseOxmlElement], GridCell], *, source: str
) -> Iterator[Block]:
    rows: list[list[GridCell]] = []
    above: list[GridCell] = []
    count = 0
    for row in within(table, {ROW}):
        settings = _settings(row, "w:trPr")
        if "del" in settings or settings.get("hidden", "0") not in OFF:
            yield left_out(HIDDEN, text_in(row))
            above = []
            continue
        cells = [GridCell()] * _count(settings.get("gridBefore", ""), least=0)
        written = []
        for element in within(row, {CELL}):
            own = _settings(element, "w:tcPr")
            if own.get("vMerge", "restart") != "restart" and len(cells) < len(above):
                cell = above[len(cells)]
            elif own.get("hMerge", "restart") != "restart" and cells:
                cell = cells[-1]
            else:
                cell = GridCell() if "cellDel" in own else read_cell(element)
                cell.role = "header" if settings.get("tblHeader", "0") not in OFF else cell.role
                texts = (each.text or "" for each in element.iter(qn("w:t"), qn("w:delText")))
                written += [cell] if cell.lines or any(map(str.strip, texts)) else []
            cells += [cell] * _count(own.get("gridSpan", ""), least=1)
            check_table_size(columns=len(cells), cells=count + len(cells), source=source)
        count += len(cells)
        if settle_row(written):
            rows.append(cells)
        above = cells
    yield table_block(Grid(rows))


def _settings(element: BaseOxmlElement, tag: str) -> dict[str, str]:
    properties = next(element.iterchildren(qn(tag)), ())
    return {str(each.tag).rpartition("}")[2]: each.get(VALUE, "1") for each in properties}


def _count(value: str, *, least: int) -> int:
    return min(max(int(value[:9]), least), MOST_COLUMNS) if value.isdecimal() else least
