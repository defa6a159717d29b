"""Excel workbooks: a table for each sheet that is shown."""

import re
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from openpyxl.cell import Cell
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import TranslatorError
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.xml.constants import MAX_ROW

from knowbase_assets.documents.formats.blocks import (
    GAP,
    Block,
    Grid,
    GridCell,
    left_out,
    part_heading,
    table_block,
)
from knowbase_assets.documents.formats.cells import own_sheet, settle_row, text_of, without_collecting
from knowbase_assets.documents.formats.gaps import HIDDEN, STRUCK
from knowbase_assets.documents.formats.grids import check_table_size
from knowbase_assets.documents.formats.office_archive import opened
from knowbase_assets.documents.formats.xlsx_cells import CellReader
from knowbase_assets.documents.formats.xlsx_package import Package, load

MOST_XML_BYTES = 150_000_000
MOST_ELEMENTS = 5_000_000
DEFAULT_NAME = re.compile(
    r"(?i)(?:sheet|tab(?:el)?le|feuil(?:le)?|taul(?:ukko)?|blad|ark|hoja|foglio)[ \d()]*"
)

Rows = dict[int, dict[int, GridCell]]  # only the filled cells, by the numbers of row and column


@without_collecting()
def read_blocks(path: Path) -> list[Block]:
    with (
        opened(path, "Excel workbook", most_bytes=MOST_XML_BYTES, most_elements=MOST_ELEMENTS) as archive,
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", module="openpyxl")  # of what it would lose in saving
        try:
            return list(_blocks(load(archive, source=str(path)), str(path)))
        except (AttributeError, TypeError, TokenizerError, TranslatorError) as error:
            raise ValueError(path) from error


def _blocks(package: Package, source: str) -> Iterator[Block]:
    reader = CellReader(source=source)
    for sheet in package.results.worksheets:
        filled = _filled(sheet, package, reader)
        cells = [cell for row in filled.values() for cell in row.values()]
        if sheet.sheet_state != "visible":
            yield left_out(HIDDEN, text_of(cells))
            continue
        yield part_heading("" if DEFAULT_NAME.fullmatch(sheet.title) else sheet.title)
        rows = _shown_rows(sheet, filled, source)
        shown = {cell for row in rows for cell in row}
        yield left_out(HIDDEN, text_of(cell for cell in cells if cell not in shown))
        kind = own_sheet(rows)
        yield left_out(kind, text_of(cells)) if kind else table_block(Grid(rows, decimal_sign="."))
    yield left_out(STRUCK, "".join(reader.struck))
    yield from package.unread


def _filled(sheet: Worksheet, package: Package, reader: CellReader) -> Rows:
    # iter_rows would build every empty cell between them: billions, if one is in the far corner.
    cells = sheet._cells.values()
    rows: Rows = defaultdict(dict)
    for cell in cells:
        if cell.value is not None and (read := reader.read(cell)):
            rows[cell.row][cell.column] = read
    for cell in _without_result(sheet, cells, package):
        rows[cell.row][cell.column] = GridCell([Block(GAP)])
    return rows


def _without_result(sheet: Worksheet, cells: Iterable[Cell], package: Package) -> Iterator[Cell]:
    """Among the saved results, such a formula looks like an empty cell or a zero."""
    if package.formulas is None:
        return
    doubtful = defaultdict(list)
    for cell in cells:
        saved = (
            to_excel(cell.value, sheet.parent.epoch) if cell.data_type == "d" and cell.value else cell.value
        )
        may_lack_result = not saved if package.is_uncalculated else saved is None
        if may_lack_result and cell.data_type != "str":  # which is a result of ""
            doubtful[cell.row].append(cell)
    if doubtful:
        written = package.formulas[sheet.title]
        written.reset_dimensions()
        for number, row in enumerate(written.iter_rows(max_row=min(max(doubtful), MAX_ROW)), start=1):
            for cell in doubtful.get(number, ()):
                if cell.column <= len(row) and row[cell.column - 1].data_type == "f":
                    yield cell


def _shown_rows(sheet: Worksheet, filled: Rows, source: str) -> list[list[GridCell]]:
    hidden_rows = {number for number, row in filled.items() if not settle_row(row.values())}
    hidden_rows |= {number for number, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    groups = [
        range(each.min, each.max + 1)
        for each in sheet.column_dimensions.values()
        if each.hidden or not each.width
    ]
    check_table_size(cells=sum(map(len, groups)), source=source)
    hidden_columns = {column for group in groups for column in group}
    _merge(sheet, filled)
    _mark_tables(sheet, filled)
    rows = {number: row for number, row in filled.items() if number not in hidden_rows}
    columns = _with_gaps({column for row in rows.values() for column in row}, hidden_columns)
    numbers, blank = _with_gaps(rows, hidden_rows), GridCell()
    check_table_size(columns=len(columns), cells=len(columns) * len(numbers), source=source)
    # A row whose cells are all in hidden columns parts no tables.
    return [
        [rows[number].get(column, blank) for column in columns] if number in rows else []
        for number in numbers
        if number not in rows or not hidden_columns.issuperset(rows[number])
    ]


def _merge(sheet: Worksheet, filled: Rows) -> None:
    """As far as the sheet is filled."""
    last_row, last_column = max(filled, default=0), max(map(max, filled.values()), default=0)
    for area in sheet.merged_cells.ranges:
        if cell := filled.get(area.min_row, {}).get(area.min_col):
            for number, column in area.cells:
                if number <= last_row and column <= last_column:
                    filled[number][column] = cell


def _mark_tables(sheet: Worksheet, filled: Rows) -> None:
    for table in sheet.tables.values():
        area = CellRange(table.ref)
        for number, count in ((area.min_row, table.headerRowCount), (area.max_row, table.totalsRowCount)):
            for column, cell in filled.get(number, {}).items():
                if count and area.min_col <= column <= area.max_col:
                    cell.role = "header" if number == area.min_row else "footer"


def _with_gaps(filled: Collection[int], hidden: set[int]) -> list[int]:
    """The filled rows or columns that are shown, and one of each run of empty ones between them."""
    shown: list[int] = []
    for number in sorted(each for each in filled if each not in hidden):
        between = range(shown[-1] + 1, number) if shown else ()
        if gap := next((each for each in between if each not in hidden), None):
            shown.append(gap)
        shown.append(number)
    return shown
