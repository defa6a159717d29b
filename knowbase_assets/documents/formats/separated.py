"""CSV and TSV files, each as one table."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path

from knowbase_assets.documents.formats import NoProseError
from knowbase_assets.documents.formats.blocks import Block, Grid, GridCell, table_block
from knowbase_assets.documents.formats.cells import lines_of, own_sheet, without_collecting
from knowbase_assets.documents.formats.grids import check_table_size
from knowbase_assets.documents.model import size_of
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text
from knowbase_assets.project.folder import GLOSSARY_FILE
from knowbase_assets.project.spreadsheets import SEPARATORS, read_records, too_many_cells

DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t|]*(?:\r\n?|\n)', re.IGNORECASE)
QUOTED_CELL = re.compile(r'(?<![^,;\t|\r\n]) *+"(?:[^"]|"")*+"')
LINE_END = re.compile("[\r\n]")
SAMPLE = 100_000  # characters that decide the separator
AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)[-+]?[\d.,]+")  # a year may be a header
DATED_OR_LABELLED = re.compile(r"\d|:")  # as in "Exported,2020-05-03" above a table

Record = list[str]


@without_collecting()
def read_blocks(path: Path) -> list[Block]:
    text = read_text(path)
    # A spreadsheet may save a million empty rows below the table.
    if empty_end := LINE_END.search(text, len(text.rstrip(f"{SEPARATORS} \r\n"))):
        text = text[: empty_end.end()]
    check_table_size(cells=max(map(text.count, "\r\n")), source=str(path))
    declared = DECLARED_SEPARATOR.match(text)
    separator = declared[1] if declared else _separator(text[:SAMPLE], is_tsv=path.suffix.lower() == ".tsv")
    records = _records(path, text, separator)
    if declared:
        records[0] = []
    if separator == ",":
        _rejoin_sentences(records, text)
    if number := _overlong_row(records, text, separator):
        raise KnowbaseError(f"{path}, row {number}: {too_many_cells(separator)}")
    rows = [[GridCell(lines_of(cell)) for cell in _filled(record)] for record in records]
    if kind := "a glossary" if path.name.lower() == GLOSSARY_FILE else own_sheet(rows):
        raise NoProseError(f"{path}: is {kind}, whose rows are not read as facts", {kind: size_of(text)})
    return [table_block(Grid(rows))]


def _separator(sample: str, *, is_tsv: bool) -> str:
    """The one in most lines on end. A comma loses a tie, since it also stands in numbers and names."""
    lines = [line for line in QUOTED_CELL.sub("x", sample).splitlines() if line.strip()]

    def reach(separator: str) -> tuple[int, int, bool]:
        runs = [len(list(run)) for has_it, run in groupby(separator in line for line in lines) if has_it]
        return max(runs, default=0), sum(runs), separator != ","

    best = max(SEPARATORS, key=reach)
    # A list of names, of which a few hold a comma, has one column.
    is_one_column = reach(best)[0] < 2 and best not in "".join(lines[:1])
    return "\t" if is_one_column or (is_tsv and reach("\t")[0]) else best


def _records(path: Path, text: str, separator: str) -> list[Record]:
    records, cells = [], 0
    for record in read_records(path, text, separator):
        width = len(_filled(record))
        check_table_size(cells=(cells := cells + max(width, 1)), columns=width, source=str(path))
        records.append(record)
    return records


def _filled(record: Record) -> Record:
    """Without the empty cells at its end."""
    end = len(record)
    while end and not record[end - 1].strip():
        end -= 1
    return record[:end]


def _usual_width(records: Sequence[Record]) -> int:
    widths = Counter(len(record) for record in records if len(record) > 1)
    return max(widths, key=lambda width: (widths[width], -width), default=1)


def _rejoin_sentences(records: list[Record], text: str) -> None:
    """A title or a note has a space after each comma. Where the rows have none, it is one cell."""
    lines = {line.strip() for line in text.splitlines() if ", " in line}
    split = [at for at, record in enumerate(records) if len(record) > 1]
    spaced = {at for at in split if ", ".join(records[at]).strip() in lines} if lines else set()
    if 2 * len(spaced) < len(split):
        width = _usual_width([records[at] for at in split if at not in spaced])
        first_row = next(at for at in split if at not in spaced)
        for at in spaced:
            is_title = at < first_row and (
                not any(records[at + 1]) or DATED_OR_LABELLED.search(records[at][-1])
            )
            if is_title or len(records[at]) != width:
                records[at] = [", ".join(records[at])]


def _overlong_row(records: Sequence[Record], text: str, separator: str) -> int | None:
    """The number of the first row with more cells than its header. Its values would stand under wrong headers."""
    usual, width, may_begin_table, unquoted = _usual_width(records), 0, True, text.replace('"', "")
    is_above_tables = True
    for number, (record, following) in enumerate(pairwise([*records, []]), start=1):
        filled = _filled(record)
        if sum(map(bool, filled)) < 2 and not (width and len(filled) > width):
            may_begin_table |= not filled
            continue
        if width and (len(filled) > width or len(record) > max(width, usual)):
            # A name that was split at its comma has a space there, and not at the other separators.
            is_even = any(between.join(record) in unquoted for between in (separator, f"{separator} "))
            is_header = is_even and len(following) > width and not any(map(AMOUNT.fullmatch, filled))
            if not (may_begin_table and is_header):
                return number
            width = 0
        width = width or len(record)
        is_above_tables &= len(record) == 2 and bool(DATED_OR_LABELLED.search(record[0][-1:] + record[1]))
        may_begin_table = is_above_tables
    return None
