"""CSV as spreadsheets save it, and CSV that spreadsheets open as plain text."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text

SEPARATORS = ",;\t|"
ROWS_SEARCHED_FOR_HEADER = 20
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
ANSWERS = {
    "yes": True,
    "y": True,
    "true": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}


@dataclass(frozen=True)
class Row:
    path: Path
    number: int  # as the spreadsheet shows it
    cells: dict[str, str]  # by lower-case column name

    def error(self, cause: str) -> KnowbaseError:
        return KnowbaseError(f"{self.path}, row {self.number}: {cause}")

    def yes_or_no(self, column: str) -> bool | None:
        """None for a blank cell."""
        answer = self.cells[column]
        if answer and answer.casefold() not in ANSWERS:
            raise self.error(f"{column} is {answer!r}; write yes or no, or leave it blank")
        return ANSWERS.get(answer.casefold())


def read_rows(path: Path, *, required: Sequence[str]) -> list[Row]:
    """The filled rows under the header that names the required columns, wherever that header stands."""
    text = read_text(path)
    if not text.strip():
        raise KnowbaseError(f"{path}: the file is empty")
    separator, header_number, columns = _find_header(path, text, required)
    rows = []
    for number, record in enumerate(read_records(path, text, separator), start=1):
        cells = [cell.strip() for cell in record]
        if number <= header_number or not any(cells) or column_names(cells) == columns:
            continue
        padded = cells + [""] * len(columns)
        row = Row(path, number, dict(zip(columns, padded, strict=False)))
        if any(cells[len(columns) :]):
            raise row.error(too_many_cells(separator))
        rows.append(row)
    return rows


def read_records(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    records = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for record in records:
            yield record
            number += 1
    except csv.Error as error:
        raise KnowbaseError(f"{path}, row {number}: not valid CSV ({error}); check its quotes") from error


def too_many_cells(separator: str) -> str:
    return f"more cells than columns; put quotes around a cell that holds {separator!r}"


def to_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]], *, header: bool = True) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    if header:
        writer.writerow(columns)
    writer.writerows([_as_text(row[column]) for column in columns] for row in rows)
    return buffer.getvalue()


def _find_header(path: Path, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator, row number and names of the header."""
    found = []
    for separator in SEPARATORS:
        records = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            for number, record in enumerate(islice(records, ROWS_SEARCHED_FOR_HEADER), start=1):
                if set(required) <= set(columns := column_names(record)):
                    found.append((separator, number, columns))
                    break
        except csv.Error:
            continue
    if not found:
        raise KnowbaseError(f"{path}: no header row that names {' and '.join(required)}")
    separator, number, columns = min(found, key=lambda header: (header[1], -len(header[2])))
    if doubled := [name for name in columns if name and columns.count(name) > 1]:
        raise KnowbaseError(f"{path}, row {number}: two columns are named {doubled[0]}")
    return separator, number, columns


def column_names(record: Sequence[str]) -> list[str]:
    return ["_".join(cell.strip("\ufeff").casefold().replace("-", " ").split()) for cell in record]


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and (
        cell.startswith(FORMULA_STARTS) or cell.lstrip().startswith(FORMULA_STARTS)
    )
    return f"'{cell}" if is_formula else cell
