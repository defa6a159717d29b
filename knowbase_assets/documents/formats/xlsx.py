"""Excel workbooks: a table for each sheet that is shown.

openpyxl's own reader is not used, since it streams a sheet only without its hidden rows and merged cells.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from lxml import etree
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.xml.constants import REL_NS

from knowbase_assets.documents.formats.blocks import (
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
from knowbase_assets.documents.formats.office_archive import Archive, opened
from knowbase_assets.documents.formats.xlsx_cells import MAIN, ON, CellReader, streamed
from knowbase_assets.documents.model import CellRole

MOST_XML_BYTES = 150_000_000
MOST_ELEMENTS = 5_000_000
DEFAULT_NAME = re.compile(
    r"(?i)(?:sheet|tab(?:el)?le|feuil(?:le)?|taul(?:ukko)?|blad|ark|hoja|foglio)[ \d()]*"
)
KIND_OF_PART = {"comments": "reader comments", "drawing": "text in drawings"}


@without_collecting()
def read_blocks(path: Path) -> list[Block]:
    return list(_blocks(path))


def _blocks(path: Path) -> Iterator[Block]:
    with opened(path, "Excel workbook", most_bytes=MOST_XML_BYTES, most_elements=MOST_ELEMENTS) as archive:
        main = archive.main_part()
        book, related = archive.tree(main), archive.related(main)
        if book.tag != f"{MAIN}workbook":
            raise KeyError("workbook")
        sheets = [(each, related[each.attrib[f"{{{REL_NS}}}id"]][1]) for each in book.iter(f"{MAIN}sheet")]
        contents = [archive.read(part) for _, part in sheets]
        check_table_size(
            cells=sum(each.count(b"</c>") + each.count(b":c>") for each in contents), source=str(path)
        )
        reader = CellReader(archive, book, dict(related.values()), source=str(path))
        for entry, part in sheets:
            sheet, name = _Sheet(contents.pop(0), reader, source=str(path)), entry.get("name", "")
            if entry.get("state", "visible") != "visible":
                yield left_out(HIDDEN, text_of(sheet.cells()))
                continue
            yield part_heading("" if DEFAULT_NAME.fullmatch(name) else name)
            yield from _attachments(archive, part, sheet)
            rows = sheet.shown_rows()
            shown = {cell for row in rows for cell in row} if sheet.hides_something else None
            if shown is not None:
                yield left_out(HIDDEN, text_of(cell for cell in sheet.cells() if cell not in shown))
            kind = own_sheet(rows)
            yield (
                left_out(kind, text_of(sheet.cells())) if kind else table_block(Grid(rows, decimal_sign="."))
            )
        yield left_out(STRUCK, "".join(reader.struck))


class _Sheet:
    """Only filled cells are kept, so a sheet costs the same however far they lie apart."""

    def __init__(self, content: bytes, reader: CellReader, *, source: str) -> None:
        self._rows: dict[int, dict[int, GridCell]] = {}
        self._hidden_rows: set[int] = set()
        self._hidden_columns: set[int] = set()
        self._source, self._covered, merged, number = source, 0, [], 0
        for element in streamed(content, "col", "row", "mergeCell"):
            if element.tag == f"{MAIN}row":
                number = int(element.get("r", number + 1))
                self._read_row(element, number, reader)
            elif element.tag == f"{MAIN}mergeCell":
                merged.append(element.attrib["ref"])
            elif _is_hidden(element, "width"):
                columns = range(int(element.attrib["min"]), int(element.attrib["max"]) + 1)
                self._count(len(columns))
                self._hidden_columns.update(columns)
        self._last_row = max(self._rows, default=0)
        self._last_column = max(map(max, self._rows.values()), default=0)
        for reference in merged:
            self._merge(reference)

    @property
    def hides_something(self) -> bool:
        return bool(self._hidden_rows or self._hidden_columns)

    def cells(self) -> Collection[GridCell]:
        return dict.fromkeys(cell for row in self._rows.values() for cell in row.values())

    def mark_table(self, table: etree._Element) -> None:
        rows, columns = self._area(table.attrib["ref"])
        last_row = range_boundaries(table.attrib["ref"])[3]
        marks: tuple[tuple[CellRole, int, str], ...] = (
            ("header", rows.start, table.get("headerRowCount", "1")),
            ("footer", last_row, table.get("totalsRowCount", "0")),
        )
        for role, number, count in marks:
            for column, cell in self._rows.get(number, {}).items():
                if count != "0" and column in columns:
                    cell.role = role

    def shown_rows(self) -> list[list[GridCell]]:
        rows = {number: row for number, row in self._rows.items() if number not in self._hidden_rows}
        columns = _with_gaps({column for row in rows.values() for column in row}, self._hidden_columns)
        numbers, blank = _with_gaps(rows, self._hidden_rows), GridCell()
        check_table_size(columns=len(columns), cells=len(columns) * len(numbers), source=self._source)
        # A row whose cells are all in hidden columns parts no tables.
        return [
            [rows[number].get(column, blank) for column in columns] if number in rows else []
            for number in numbers
            if number not in rows or not self._hidden_columns.issuperset(rows[number])
        ]

    def _read_row(self, row: etree._Element, number: int, reader: CellReader) -> None:
        cells, column = {}, 0
        for element in row:
            place = element.get("r")
            column = column_index_from_string(place.rstrip("0123456789")) if place else column + 1
            if len(element):
                struck, cell = len(reader.struck), reader.read(element)
                if cell.lines or len(reader.struck) > struck:
                    cells[column] = cell
        if cells:
            self._rows[number] = cells
        if not settle_row(cells.values()) or _is_hidden(row, "ht"):
            self._hidden_rows.add(number)

    def _area(self, reference: str) -> tuple[range, range]:
        """Its rows and columns, as far as the sheet is filled."""
        left, top, right, bottom = range_boundaries(reference)
        return (
            range(top or 1, min(bottom or self._last_row, self._last_row) + 1),
            range(left or 1, min(right or self._last_column, self._last_column) + 1),
        )

    def _count(self, places: int) -> None:
        self._covered += places
        check_table_size(cells=self._covered, source=self._source)

    def _merge(self, reference: str) -> None:
        rows, columns = self._area(reference)
        self._count(len(rows) * len(columns))
        cell = self._rows.get(rows.start, {}).get(columns.start)
        for number in rows if columns else ():
            row = self._rows.setdefault(number, {})
            for column in columns:
                if cell:
                    row[column] = cell
                else:
                    row.pop(column, None)
            if not row:
                del self._rows[number]


def _is_hidden(element: etree._Element, size: str) -> bool:
    return element.get("hidden") in ON or float(element.get(size, 1)) == 0


def _with_gaps(filled: Collection[int], hidden: set[int]) -> list[int]:
    """The filled rows or columns that are shown, and one of each run of empty ones between them."""
    shown: list[int] = []
    for number in sorted(each for each in filled if each not in hidden):
        between = range(shown[-1] + 1, number) if shown else ()
        if gap := next((each for each in between if each not in hidden), None):
            shown.append(gap)
        shown.append(number)
    return shown


def _attachments(archive: Archive, part: str, sheet: _Sheet) -> Iterator[Block]:
    for kind, name in archive.related(part).values():
        if kind == "table":
            sheet.mark_table(archive.tree(name))
        elif kind in KIND_OF_PART:
            yield left_out(
                KIND_OF_PART[kind], "".join(each.text or "" for each in archive.tree(name).iter("{*}t"))
            )
