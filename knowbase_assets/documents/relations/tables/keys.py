"""Which column of a table names its rows."""

import re
from collections.abc import Sequence

from knowbase_assets.documents.formats.blocks import is_sentence
from knowbase_assets.documents.languages.table_words import table_words
from knowbase_assets.documents.model import BETWEEN_VALUES
from knowbase_assets.documents.relations.tables.parts import Box, Row, filled
from knowbase_assets.documents.relations.tables.values import casts_doubt

CODE_ENDING = re.compile(r"[ _]?(?:id|code|no\.?|number)$")
ICON = re.compile(r"(?:[\u2190-\u2bff\ue000-\uf8ff\ufe0f\U0001f000-\U0001faff]+|:\w+:) (?=\w)")
NEARLY_ALL = 0.8


def key_column(names: Sequence[str], rows: Sequence[Row]) -> int:
    """The first, unless it only counts, dates or groups the rows, and a later one names them."""
    words, columns, first = table_words(), list(zip(*rows, strict=True)), names[0].casefold()
    worded = [at for at, column in enumerate(columns) if _is_worded(column)]
    distinct = [at for at in worded if len({box.text for box in columns[at]} - {""}) > NEARLY_ALL * len(rows)]
    stem = CODE_ENDING.sub("", first)  # after "Customer ID" comes "Customer name"
    own_names = [at for at in worded if at and _says_name(names[at].casefold().removeprefix(stem))]
    things = [at for at in worded if at and words.names_things(names[at])]
    if 0 not in worded:
        is_counter, is_time = _is_counter(first), words.is_time(first)
        is_next = is_counter and 1 in worded and not words.descriptions.is_in(names[1])
        dates = [1] if is_counter and words.is_time(names[1]) else []
        found = [*own_names, *[1] * is_next, *(things if is_counter or is_time else ()), *dates]
    elif words.names_things(first) or _says_name(first):
        found = []
    elif (
        words.groups.ends(first)
        and 1 in distinct
        and (words.things.is_all_of(names[1]) or words.names.ends(names[1]))
    ):
        found = [1]
    elif stem != first:
        found = own_names
    else:
        found = [at for at in things[:1] if 0 not in distinct and (at in distinct or own_names[:1] == [1])]
    return next(iter(found), 0)


def own_key(cells: Row, *, has_two_lines: bool) -> Box:
    """Without an icon, and the lines under a name that tell more of it."""
    key = next(reversed(filled(cells)), cells[0])
    if icon := ICON.match(key.text):
        key = key.piece(icon.end())._replace(continues_above=key.continues_above)
    name, _, rest = key.text.partition(BETWEEN_VALUES)
    tells_more = has_two_lines or ": " in rest or is_sentence(rest.partition(BETWEEN_VALUES)[0])
    return key.piece(0, len(name)) if rest and tells_more and not casts_doubt(rest) else key


def counts_rows(column: int, names: Sequence[str], rows: Sequence[Row]) -> bool:
    """An id or a rank says something of its row, and a running number does not."""
    numbers = (row[column].text.rstrip(".") for row in rows)
    is_counter = _is_counter(names[column]) and names[column].casefold() not in ("id", "rank")
    return is_counter and all(each.isdecimal() or not each for each in numbers)


def _is_counter(header: str) -> bool:
    return not header.strip("#№.") or table_words().counters.is_all_of(header)


def _says_name(header: str) -> bool:
    return table_words().names.is_all_of(header) or table_words().given_names.is_all_of(header)


def _is_worded(column: Sequence[Box]) -> bool:
    sorts = [box.sort for box in column if box.sort != "nothing"]
    return 2 * sorts.count("words") > len(sorts)
