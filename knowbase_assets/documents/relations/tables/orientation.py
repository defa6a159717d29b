"""Whether a table lists things down a column or along its header, or holds the keys and values of one thing."""

import re
from collections.abc import Sequence

from knowbase_assets.documents.languages.table_words import BRACKET, table_words
from knowbase_assets.documents.relations.tables.parts import (
    MOSTLY,
    Box,
    Part,
    Row,
    is_label,
    share_of_attributes,
)

IDENTIFIER = re.compile(r"[-$\w.]*[a-z][-_.A-Z][-\w.]*|\w+_\w*")


def lowest_text(headers: Sequence[Box]) -> str:
    return headers[-1].text if headers else ""


def as_keys_and_values(
    part: Part, headers: list[list[Box]], rows: Sequence[Row], language: str
) -> list[Row] | None:
    """None for a table of two columns that lists things. Otherwise the rows that only seem to be its header."""
    words, (left, right), keys = table_words(), map(lowest_text, headers), [row[0] for row in rows]
    are_attributes = share_of_attributes(keys) >= MOSTLY
    if words.values.is_all_of(right) and (not left or words.fields.is_all_of(left)):
        are_settings = 2 * sum(bool(IDENTIFIER.fullmatch(key.text)) for key in keys) >= len(keys)
        are_worded = not words.names.is_all_of(left) and all(is_label(key.text, language) for key in keys)
        return [] if are_attributes or (are_worded and not are_settings) else None
    is_first_fact = words.is_attribute(left) and not words.is_attribute(right) and part.header[0][0].text
    return part.header if are_attributes and is_first_fact and not words.fields.is_all_of(left) else None


def runs_across(headers: list[list[Box]], rows: Sequence[Row], language: str) -> bool | None:
    """Whether the subjects stand along the header. None where that cannot be told."""
    words, corner = table_words(), lowest_text(headers[0])
    heads, keys = [each[-1] for each in headers[1:] if each], [row[0] for row in rows if row[0].text]
    of_heads, of_keys = share_of_attributes(heads), share_of_attributes(keys)
    down, across = _evenness(list(zip(*rows, strict=True))[1:]), _evenness([row[1:] for row in rows])
    is_open = not corner or words.fields.is_all_of(corner)
    are_all_labels = all(is_label(box.text, language) for box in keys)
    is_surely_down = of_heads >= MOSTLY and (corner or not are_all_labels or down > across)
    if is_surely_down or {box.sort for row in rows for box in row[1:]} <= {"tick", "cross", "nothing"}:
        return False
    are_names = not of_heads and not all(is_label(box.text, language) for box in heads)
    if len(heads) == 1 and corner and not are_names:
        return False
    are_worded = 2 * sum(is_label(box.text, language) for box in keys) > len(keys)
    if are_worded and not of_heads and (of_keys >= MOSTLY or (is_open and (are_names or across > down))):
        return True if is_open or are_names or across > down else None
    if of_keys and are_all_labels and not any(is_label(box.text, language) for box in heads):
        return True
    if BRACKET.search(corner) and all(box.sort != "words" for row in rows for box in row[1:]):
        return None  # the corner says what the numbers are
    return False if corner or (of_heads and not are_all_labels) or down > across else None


def _evenness(lines: Sequence[Sequence[Box]]) -> float:
    """The share of rows, or of columns, whose cells are all of one sort. Numbers in two units are of two."""

    def sort(box: Box) -> str:
        return re.sub(r"[\d\W]", "", box.text) if box.sort == "number" else box.sort.replace("cross", "tick")

    sorts = [{sort(box) for box in line if box.sort != "nothing"} for line in lines]
    return sum(len(each) <= 1 for each in sorts) / len(sorts)
