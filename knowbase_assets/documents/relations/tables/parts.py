"""A table's rows, in parts that each have one header. A sheet can hold several tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.languages.table_words import WORD, header_words, is_ordinary, table_words
from knowbase_assets.documents.model import CellRole, Section, Table
from knowbase_assets.documents.relations.tables.spellings import YEARS, Sort, sort_of

MOST_HEADER_ROWS = 4
LONGEST_PREAMBLE = 20  # rows
MOSTLY = 0.5
SAMPLE = 200  # rows that a table's shape is judged by
LONGEST_HEADER = 80
FIGURES = ("number", "date")


class Box(NamedTuple):
    """A cell, or a piece of one, with its text."""

    text: str = ""
    start: int = 0
    role: CellRole = "plain"
    continues_left: bool = False
    continues_above: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def sort(self) -> Sort:
        return sort_of(self.text)

    @property
    def is_marked(self) -> bool:
        return self.role in ("header", "bold")

    def piece(self, start: int, end: int | None = None) -> "Box":
        text = self.text[start:end]
        return Box(text.strip(), self.start + start + len(text) - len(text.lstrip()), self.role)


EMPTY = Box()
Row = list[Box]


@dataclass
class Part:
    titles: list[Box] = field(default_factory=list)  # lone cells above its header
    header: list[Row] = field(default_factory=list)
    body: list[Row] = field(default_factory=list)
    is_doubtful: bool = False  # it may belong to the part beside or above it


def parts_of(section: Section, table: Table, language: str) -> Iterator[Part]:
    width = max(cell.column for cell in table.cells) + 1
    rows = [[EMPTY] * width for _ in range(table.cells[-1].row + 1)]
    for cell in table.cells:
        text = section.text[cell.char_start : cell.char_end]
        box = Box(text, cell.char_start, cell.role, cell.continues_left, cell.continues_above)
        rows[cell.row][cell.column] = box
    if table.is_infobox:
        titles = list(takewhile(lambda row: len(filled(row)) < 2, rows))
        yield Part([box for row in titles for box in filled(row)], body=rows[len(titles) :])
        return
    left = Part()
    for number, columns in enumerate(_side_by_side(rows)):
        for part in _stacked([row[columns] for row in rows], language):
            if number:
                key_header = part.header[-1][0].text if part.header else ""
                is_repeated = any(key_header == row[0].text for row in left.header)
                part.is_doubtful |= not (is_repeated or table_words().names_things(key_header))
                part.titles = part.titles or left.titles
            yield (left := part)


def filled(row: Row) -> list[Box]:
    return [box for box in row if box.text and not box.continues_left]


def is_label(text: str, language: str) -> bool:
    """Whether it can say what a column holds: it is short, and has a plain word or is an abbreviation."""
    words = WORD.findall(header_words(text))
    if len(text) > LONGEST_HEADER or GAP in text or not words or sort_of(text) in FIGURES:
        return text in ("#", "%", "№")
    is_code = text.isupper() or text.islower()
    if is_code or table_words().is_attribute(text):
        return True
    return (all if header_words(text).istitle() else any)(is_ordinary(word, language) for word in words)


def share_of_attributes(boxes: Sequence[Box]) -> float:
    texts = [box.text for box in boxes if not re.search(r"\d\.\d", box.text)]  # "Version 2.1" is a thing
    return sum(map(table_words().is_attribute, texts)) / (len(boxes) or 1)


def are_row_labels(boxes: Sequence[Box], language: str) -> bool:
    """Whether a first column without a header holds what other tables have as headers."""
    are_marked = all(box.is_marked or box.text.endswith(":") for box in boxes)
    are_worded = all(is_label(box.text, language) for box in boxes)
    return share_of_attributes(boxes) >= MOSTLY or (are_marked and are_worded)


def _side_by_side(rows: Sequence[Row]) -> Iterator[slice]:
    """Parted by an empty column, or where the first header comes again."""
    wide = [row for row in rows if len(filled(row)) > 1] or rows
    first, start = wide[0], 0
    for column, box in enumerate(first):
        is_empty = not any(row[column].text for row in wide)
        is_spacer = is_empty and column == len(first) - 2  # one column alone is no table
        if (is_empty and not is_spacer) or (
            column > start + 1 and box in filled(first) and box.text == first[start].text
        ):
            if column > start:
                yield slice(start, column)
            start = column + is_empty
    if start < len(first):
        yield slice(start, None)


def _stacked(rows: Sequence[Row], language: str) -> Iterator[Part]:
    part, at = Part(), 0
    lone: list[Row] = []  # since the last full row; a header makes titles of them
    is_after_gap = False
    while at < len(rows):
        row, size = rows[at], 0
        count = len(filled(row))
        if count == 2 and not (part.header or part.body) and _is_preamble(rows[at : at + SAMPLE], language):
            lone += [[box] for box in filled(row)]
        elif count > 1 or (count and not (part.header or part.body) and _is_sparse_header(rows[at : at + 2])):
            if not (part.header or part.body):
                size = _header_size(rows[at : at + SAMPLE], language)
                part.titles, lone = [filled(each)[0] for each in lone], []
                part.header = list(rows[at : at + size])
            elif same := next((each for each in part.header if _texts(each) == _texts(row)), None):
                size = 1
                part.body += [*lone, same]
                lone = []
            elif _is_new_header(rows[at : at + SAMPLE], part, language, is_after_gap=is_after_gap):
                yield part
                size = _header_size(rows[at : at + SAMPLE], language)
                part = Part(
                    [filled(each)[0] for each in lone], list(rows[at : at + size]), is_doubtful=not size
                )
                lone = []
            if not size:
                part.body += [*lone, row]
                lone = []
            is_after_gap = False
        elif count:
            lone.append(row)
        else:
            is_after_gap = True
        at += max(size, 1)
    part.body += lone
    yield part


def _is_preamble(rows: Sequence[Row], language: str) -> bool:
    """As "Saved on: 3 May 2020" in two cells, above a wider table."""
    wider = next((at for at, row in enumerate(rows[:LONGEST_PREAMBLE]) if len(filled(row)) > 2), 0)
    label, value = filled(rows[0])
    is_apart = label.text.endswith(":") or value.sort in FIGURES or not filled(rows[wider - 1])
    return bool(wider and is_apart and rows[wider][0].text) and _may_be_header(rows[wider:], language)


def _is_sparse_header(rows: Sequence[Row]) -> bool:
    """A marked one with a single word, which neither spans the table nor has a header under it."""
    is_marked = _is_all(rows[0], "header") and not any(box.continues_left for box in rows[0])
    return is_marked and not any(box.role == "header" for row in rows[1:] for box in row[1:])


def _texts(row: Row) -> list[str]:
    return [box.text.casefold() for box in row]


def _header_size(rows: Sequence[Row], language: str) -> int:
    """How many of the first rows are the header."""
    marked = len(list(takewhile(lambda row: _is_all(row, "header") and len(filled(row)) > 0, rows)))
    if not (marked or _may_be_header(rows, language)):
        return 0
    size = 1
    while size < min(len(rows) - 1, MOST_HEADER_ROWS) and (
        (size < marked and len(filled(rows[size])) > 1) or _goes_on(rows[size - 1], rows[size:], language)
    ):
        size += 1
    return size


def _is_all(row: Row, role: CellRole) -> bool:
    return all(box.role == role for box in row if box.text)


def _may_be_header(rows: Sequence[Row], language: str) -> bool:
    first, below = filled(rows[0]), [row for row in rows[1:] if len(filled(row)) > 1]
    keys = [row[0] for row in (first, *below)]
    is_first_fact = len(rows[0]) == 2 and not is_label(first[-1].text, language)
    if not below or (is_first_fact and rows[0][0].text and are_row_labels(keys, language)):
        return False
    if first[0].role == "header" and first[-1].role != "header":
        is_one_run = len(first) > 2 and not any(box.is_marked for box in first[1:])
        return is_one_run and table_words().names_things(first[0].text)
    if _is_all(rows[0], "bold") and not _is_all(below[0], "bold"):
        return True
    words, named = table_words(), [box.text for box in first if not YEARS.fullmatch(box.text)]
    if any(sort_of(text) in FIGURES for text in named):
        return False
    is_known = any(words.names_things(text) or words.is_attribute(text) for text in named)
    labels = sum(is_label(text, language) for text in named)
    return labels == len(named) > 1 or (2 * labels >= len(named) and is_known) or _heads_figures(rows)


def _heads_figures(rows: Sequence[Row]) -> bool:
    """Whether the first row has words above a column of numbers, dates or ticks."""
    for head, *cells in zip(*rows, strict=True):
        sorts = {box.sort for box in cells} - {"nothing"}
        if head.sort == "words" and sorts and "words" not in sorts:
            return True
    return False


def _goes_on(above: Row, rows: Sequence[Row], language: str) -> bool:
    """Whether the first row is the lower level of a header, where nothing marks it so."""
    row = rows[0]
    if not filled(row) or any(box.sort in ("tick", "cross") for box in row):
        return False
    if any(box.continues_above for box in row) and any(box.continues_left for box in above):
        return True
    if row[0].text:
        is_grouped = any(box.continues_left or not box.text for box in above[1:])
        is_head = not above[0].text or table_words().names_things(row[0].text) or _heads_figures(rows)
        return is_grouped and is_head and all(is_label(box.text, language) for box in filled(row))
    are_labels = all(YEARS.fullmatch(box.text) or is_label(box.text, language) for box in filled(row))
    return bool(above[0].text) and are_labels


def _is_new_header(rows: Sequence[Row], part: Part, language: str, *, is_after_gap: bool) -> bool:
    row, words = rows[0], table_words()
    if any(box.sort in FIGURES and not YEARS.fullmatch(box.text) for box in row):
        return False
    if words.totals.is_in(row[0].text):
        return False
    if _is_all(row, "header") and part.body and not _is_all(part.body[-1], "header"):
        return True
    if part.header and row[0].text and row[0].text.casefold() == part.header[-1][0].text.casefold():
        return True
    if not (is_after_gap and part.header and part.body):
        return False
    are_labels = all(is_label(box.text, language) for box in filled(row))
    is_known = words.names_things(row[0].text) or any(words.is_attribute(box.text) for box in row[1:])
    is_wider = any(box.text and not head.text for box, head in zip(row[1:], part.header[-1][1:], strict=True))
    is_unlike = _heads_figures([row, *part.body[-SAMPLE:]]) or _is_all(row, "bold")
    return is_wider or (are_labels and (is_known or is_unlike))
