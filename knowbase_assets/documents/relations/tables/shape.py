"""Which cells of a table are its subjects, which say what is told of them, and which tell it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.languages.table_words import table_words
from knowbase_assets.documents.model import BETWEEN_VALUES
from knowbase_assets.documents.relations.tables.keys import counts_rows, key_column, own_key
from knowbase_assets.documents.relations.tables.orientation import (
    as_keys_and_values,
    lowest_text,
    runs_across,
)
from knowbase_assets.documents.relations.tables.parts import (
    EMPTY,
    FIGURES,
    SAMPLE,
    Box,
    Part,
    Row,
    are_row_labels,
    filled,
    is_label,
)
from knowbase_assets.documents.relations.tables.spellings import SCALE, YEARS

NUMBERED = re.compile(r"(?<=[a-z]{2})(?<!km)\d\d?$")  # "clubs3", one of several in an infobox
FEW = 0.2


class Attribute(NamedTuple):
    headers: list[Box]  # from the top down
    band: Box = EMPTY  # a row across the table that heads this one and others
    is_clear: bool = True
    scope: int | None = None  # the attribute whose cell this one's is about, as a club is for its years


class Record(NamedTuple):
    key: Box  # EMPTY where it is about what the table is about
    cells: Row  # one for each attribute
    band: Box = EMPTY
    time: Box = EMPTY
    is_clear: bool = True
    is_scoped: bool = True  # the attributes' scopes apply to it

    @property
    def name(self) -> str:
        return self.key.text or self.time.text


@dataclass
class Shape:
    attributes: list[Attribute]
    records: list[Record]
    key_header: str = ""
    is_clear: bool = True
    notes: list[Box] = field(default_factory=list)  # lone cells


def shape_of(part: Part, language: str, *, is_infobox: bool) -> Shape:
    body = [row for row in part.body if row not in part.header]
    full = [row for row in body[:SAMPLE] if len(filled(row)) > 1]
    if not full:
        return Shape([], [])
    headers = _headers(part.header, len(full[0]))
    if is_infobox or (
        not part.header and len(headers) == 2 and are_row_labels([row[0] for row in full], language)
    ):
        shape = _keys_and_values(body)
    elif not part.header:
        shape = _down(_headers(full[:1], len(headers)), body[body.index(full[0]) + 1 :], language)
        shape.is_clear = False
    elif len(headers) == 2 and (rows := as_keys_and_values(part, headers, full, language)) is not None:
        shape = _keys_and_values([*rows, *body])
    elif (is_across := runs_across(headers, full, language)) is True:
        shape = _across(headers, body)
    else:
        shape = _down(headers, body, language)
        shape.is_clear &= is_across is not None
    shape.is_clear &= not part.is_doubtful
    _scope_repeated_keys(shape)
    shape.notes = [boxes[0] for row in body if len(boxes := filled(row)) == 1]
    return shape


def _scope_repeated_keys(shape: Shape) -> None:
    """Of the attributes that differ between rows of one key, the first tells those rows apart."""
    firsts: dict[str, Row] = {}
    varying, repeated = set(), set()
    for record in shape.records:
        if (first := firsts.setdefault(record.name, record.cells)) is not record.cells:
            repeated.add(record.name)
            varying |= {at for at, cell in enumerate(record.cells) if cell.text not in ("", first[at].text)}
    if any(each.scope is not None for each in shape.attributes):
        return
    for at in sorted(varying)[1:]:
        shape.attributes[at] = shape.attributes[at]._replace(scope=min(varying))
    if varying and len(repeated) < FEW * len(firsts):
        shape.records = [each._replace(is_scoped=each.name in repeated) for each in shape.records]


def _headers(rows: Sequence[Row], width: int) -> list[list[Box]]:
    """Of each column. A sheet saved as text has a merged header only in the first of its columns."""
    columns: list[list[Box]] = [[] for _ in range(width)]
    for row in rows:
        left = EMPTY
        for box, lowest, column in zip(row, rows[-1], columns, strict=True):
            shown = box if box.text or not lowest.text else left
            is_idle = (
                row is not rows[-1]
                and lowest.text != shown.text
                and table_words().values.is_all_of(shown.text)
            )
            if shown.text and shown.text != lowest_text(column) and not is_idle:
                column.append(shown)
            left = shown if lowest.text else EMPTY
    return columns


def _banded(rows: Sequence[Row]) -> Iterator[tuple[Box, Row]]:
    """Each row of several cells, with the band above it. A plain lone cell may be a key without facts."""
    band, words = EMPTY, table_words()
    are_keys_marked = any(row[0].is_marked and len(filled(row)) > 1 for row in rows[:SAMPLE])
    for row in rows:
        if len(boxes := filled(row)) > 1 or (boxes and not row[0].text and len(row) == 2):
            yield band, row
        elif boxes and (row[-1].continues_left or (boxes[0].is_marked and not are_keys_marked)):
            band = boxes[0]
        elif boxes and not row[0].text:
            yield band, row
        elif boxes and any(each.is_in(row[0].text) for each in (words.denials, words.hedges, words.yes)):
            band = row[0]


def _keys_and_values(rows: Sequence[Row]) -> Shape:
    attributes, cells, key = [], [], EMPTY
    for band, row in _banded(rows):
        values = filled(row[1:])
        key = row[0] if row[0].text else key
        # "• Land" under "Area"
        headers = [band, key.piece(1)] if key.text[:1] == "•" and band.text else [key]
        attributes += [Attribute(headers, band, len(values) == 1 and bool(row[0].text))] * len(values)
        cells += values
    return Shape(_in_numbered_groups(attributes), [Record(EMPTY, cells)])


def _in_numbered_groups(attributes: list[Attribute]) -> list[Attribute]:
    """ "term_start2" belongs to "office2", and "youthyears1" to "youthclubs1". The first group may have no number."""
    keys = [lowest_text(each.headers) for each in attributes]
    stems = [NUMBERED.sub("", key) for key in keys]
    numbered = {stem for stem, key in zip(stems, keys, strict=True) if stem != key}
    posts = {
        (stem.removesuffix(post), key.removeprefix(stem)): at
        for at, (stem, key) in enumerate(zip(stems, keys, strict=True))
        for post in (table_words().posts if stem in numbered else ())
        if stem.endswith(post)
    }

    def scope(at: int) -> int | None:
        stem, number = stems[at], keys[at].removeprefix(stems[at])
        prefixes = [stem.removesuffix(other) for other in numbered if other != stem and stem.endswith(other)]
        prefixes = prefixes or [stem[:size] for size in range(len(stem), -1, -1)]
        found = (posts.get((prefix, number)) for prefix in prefixes)
        post = next((each for each in found if each is not None), None) if stem in numbered else None
        return None if post == at else post

    return [each._replace(scope=scope(at)) for at, each in enumerate(attributes)]


def _across(headers: list[list[Box]], rows: Sequence[Row]) -> Shape:
    banded = [(band, row) for band, row in _banded(rows) if row[0].text]
    counts = Counter(lowest_text(own) for own in headers)
    records = [
        Record(
            own[-1],
            [row[column] for _, row in banded],
            band=own[0] if own[1:] else EMPTY,
            is_clear=counts[own[-1].text] == 1,
        )
        for column, own in enumerate(headers)
        if column and own
    ]
    unit = [box for box in headers[0][-1:] if SCALE.search(box.text)]  # "€ million" in the corner
    return _dated(Shape([Attribute([row[0], *unit], band) for band, row in banded], records), is_time=True)


def _down(headers: list[list[Box]], rows: Sequence[Row], language: str) -> Shape:
    words, banded = table_words(), list(_banded(rows))
    names = [lowest_text(each) for each in headers]
    sample = [row for _, row in banded[:SAMPLE]]
    at = key_column(names, sample)
    is_split = words.given_names.is_all_of(names[at]) and words.family_names.is_all_of(
        "".join(names[at + 1 : at + 2])
    )
    # Under one merged header, keys are indented, or a code comes before a name.
    span = 1 + len(list(takewhile(lambda each: each and each[-1].continues_left, headers[at + 1 :])))
    told = [
        column
        for column in range(len(headers))
        if column not in range(at, at + span + is_split)
        and not (column < at and counts_rows(column, names, sample))
    ]
    # Where a table writes a key again, or its column is "Name", an empty one is missing rather than the one above.
    written = Counter(row[at].text for _, row in banded if row[at].text and not row[at].continues_above)
    carries = not words.names.is_all_of(names[at]) and all(count == 1 for count in written.values())
    records, key, last_band = [], EMPTY, EMPTY
    for band, row in banded:
        own = own_key(row[at : at + span], has_two_lines=BETWEEN_VALUES in names[at])
        if is_split and own.text:
            own = own._replace(text=f"{own.text} | {row[at + 1].text}")
        is_clear = bool(own.text) or (carries and band is last_band)
        is_clear &= span < 3 or len(filled(row[at : at + span])) < 2  # else its cells may be about either
        key, last_band = own if own.text else key, band
        if key.text:
            records.append(Record(key, [row[column] for column in told], band, is_clear=is_clear))
    attributes = [
        Attribute(headers[column], is_clear=_is_clear_header(headers[column], language)) for column in told
    ]
    # In "Method | Parameter | Type", the type is the parameter's.
    if (
        len(told) > 1
        and told[0] > at
        and words.members.is_all_of(names[told[0]].removesuffix(" Name").removesuffix(" name"))
    ):
        attributes[1:] = [each._replace(scope=0) for each in attributes[1:]]
    shape = Shape(attributes, records, names[at], is_clear=not words.steps.is_all_of(names[at]))
    return _dated(shape, is_time=words.is_time(names[at]))


def _is_clear_header(headers: Sequence[Box], language: str) -> bool:
    """A year, a month or a name above a column does not say what its cells are."""
    lexicon = lexicon_of(language)
    return any(is_label(box.text, language) and not lexicon.is_date_or_number(box.text) for box in headers)


def _dated(shape: Shape, *, is_time: bool) -> Shape:
    """Rows that have dates for keys tell how the table's own subject was at each."""
    keys = [record.key for record in shape.records[:SAMPLE]]
    dates = sum(key.sort == "date" or (is_time and bool(YEARS.fullmatch(key.text))) for key in keys)
    if 2 * dates > len(keys):
        # Beside a name, the other cells may be about what it names.
        is_clear = len(shape.attributes) == 1 or not any(
            cell.sort == "words" for record in shape.records[:SAMPLE] for cell in record.cells
        )
        shape.records = [
            each._replace(
                key=EMPTY, time=each.key, is_clear=is_clear and each.is_clear and each.key.sort in FIGURES
            )
            for each in shape.records
        ]
    return shape
