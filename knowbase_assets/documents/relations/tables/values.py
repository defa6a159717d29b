"""The values in a cell, each with the note that goes with it."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.languages.dictionary import listed_as
from knowbase_assets.documents.languages.lexicon import GENERATIONS, LEGAL_FORMS, Lexicon
from knowbase_assets.documents.languages.table_words import (
    BRACKET,
    has_own_name,
    header_words,
    table_words,
    words_of,
)
from knowbase_assets.documents.model import BETWEEN_VALUES
from knowbase_assets.documents.relations.tables.parts import EMPTY, Box
from knowbase_assets.documents.relations.tables.spellings import sort_of

LINES = re.compile(rf"{BETWEEN_VALUES}|; ?| · ")
MAY_BE_SEVERAL = re.compile(r"[•;·,(\[ *†‡]")
LAST_BRACKET = re.compile(r"(?<=\S) ?(?<![a-z\d])\(([^()]+)\)$|(?<=\d)\((\d{4})\)$")
DATED = re.compile(r"\d, \d{4}\b(?![^(]*\))")  # "May 3, 1921"
DATE_AND_PLACE = re.compile(r"(.{4,30}?\d{4}),? ((?:in|à|i) .+)")
LABELLED = re.compile(r"([A-ZÀ-Þ][a-zß-ÿ]+): ?([A-Z][A-Z\d_]+)")  # "Nasdaq: VNTR"
ENCLOSED = re.compile(rf"{BRACKET.pattern}| ?\{{[^{{}}]*\}}|<[^<>]*>")
MARK = re.compile(r"(?<=[^\s*./])[*†‡]{1,3}$")
OPEN_END = re.compile(r"(?:&|\b(?:of|de|the|for|von|und|and|et))$")
PLACE_OPENERS = {"New", "North", "South", "East", "West", "United", "San", "Los", "St."}
LONGEST_NAME = 6  # words


class Value(NamedTuple):
    box: Box
    note: Box = EMPTY  # in brackets after it, or on a line above it that ends in a colon
    mark: str = ""  # that refers to a note under the table


class Splitter:
    """For one column. `is_name` tells whether a link, the glossary or the prose has a text as one name."""

    def __init__(
        self, header: str, lexicon: Lexicon, is_name: Callable[[Box], bool], texts: set[str]
    ) -> None:
        words, header = table_words(), header_words(header)
        self._lexicon, self._is_name, self._texts = lexicon, is_name, texts
        self._is_remark = words.remarks.ends(header)
        self._is_place = words.places.ends(header)
        last = "".join(words_of(header)[-1:])
        self._is_plural = bool(words.plural.fullmatch(last)) and not self._is_place
        self._are_places = self._is_plural and words.places.ends(last[:-1])
        self._joints = re.compile(rf",?(?: •)? (?:{'|'.join(lexicon.conjunctions | {'and'})}) |, ")

    def values(self, cell: Box) -> Iterator[Value]:
        if not MAY_BE_SEVERAL.search(cell.text) or cell.sort != "words" or self._is_name(cell):
            yield with_note(cell) if not self._is_name(cell) else Value(cell)
            return
        lines, label = self._lines(cell), EMPTY
        # A line such as "disputed" speaks of the others.
        verdict = next((line for line in lines[1:] if table_words().hedges.is_all_of(line.text)), EMPTY)
        for line in lines:
            if line.text.endswith(":"):
                label = line
                continue
            items = [line] if lines[1:] and not label.text else self._items(line)
            last = with_note(items[-1])
            for item in items:
                value = Value(item) if self._is_name(item) else with_note(item)
                # The note after a list may be about all of it.
                shared = last.note if casts_doubt(last.note.text) else verdict if verdict.text else label
                yield value._replace(
                    box=self._first_place(value.box), note=value.note if value.note.text else shared
                )

    def _lines(self, cell: Box) -> list[Box]:
        """A bracket on a line of its own, and an address on several, stay with the line before."""
        lines: list[Box] = []
        for line in _cut(cell, LINES):
            if lines and self._goes_on(lines[-1], line, cell):
                lines[-1] = cell.piece(lines[-1].start - cell.start, line.end - cell.start)
            else:
                lines.append(line)
        return [line.piece(0, len(line.text.rstrip(","))) for line in lines]

    def _goes_on(self, before: Box, line: Box, cell: Box) -> bool:
        is_clause_end = cell.text[before.end - cell.start] == ";" and not (
            _may_be_name(before) and _may_be_name(line)
        )
        if is_clause_end and "," not in cell.text:
            return True
        if (
            OPEN_END.search(before.text)
            or line.text.startswith(("(", ",", "and ", "or "))
            or line.text in LEGAL_FORMS
        ):
            return True
        are_both_places = line.text.count(",") == 1 == before.text.rstrip(",").count(",")
        return self._is_place and "," in cell.text and ";" not in cell.text and not are_both_places

    def _items(self, line: Box) -> list[Box]:
        """Only where the commas and "and" clearly part a list: "Berg, Anna" and "Lyon, France" are one value."""
        whole = with_note(line).box
        is_unsplittable = self._is_remark or DATED.search(line.text) or GAP in line.text
        if is_unsplittable or whole.sort != "words" or self._is_name(whole):
            return [line]
        items = _cut(line, self._joints)
        for at in range(len(items) - 1, 0, -1):
            both = line.piece(items[at - 1].start - line.start, items[at].end - line.start)
            is_ending = with_note(items[at]).box.text in LEGAL_FORMS | GENERATIONS
            if is_ending or self._is_name(both) or table_words().paired_names.is_all_of(both.text):
                items[at - 1 : at + 1] = [both]
        names = [with_note(item).box for item in items]
        if len(items) < 2 or not all(self._is_name(name) or _may_be_name(name) for name in names):
            return [line]
        joints = [
            line.text[one.end - line.start : other.start - line.start] for one, other in pairwise(items)
        ]
        has_comma, has_word = ", " in joints, joints[-1] != ", "
        if set(joints[:-1]) - {", "} or (
            has_comma and (self._is_place or (self._are_places and not items[2:]))
        ):
            return [line]
        # "Vantor Press, Bergen": the dictionary knows towns, countries and given names, but hardly a firm.
        last = names[-1].text
        is_located = last.isupper() or listed_as(last, "en").istitle() or last.split()[0] in PLACE_OPENERS
        if is_located and not (has_word or self._is_plural or (last.isupper() and names[0].text.isupper())):
            return [line]
        are_known = all(self._is_name(name) for name in names) or names[-1].text in self._texts
        are_own = all(has_own_name(name.text, self._lexicon.code) for name in names)
        are_clear = are_own and (has_word or all(" " in name.text for name in names))
        are_words = not has_word and names[-1].text.islower()
        return items if items[2:] or self._is_plural or are_known or are_clear or are_words else [line]

    def _first_place(self, box: Box) -> Box:
        """Of "Lyon, France", the town, where it is known as a name."""
        town = box.piece(0, len(box.text.partition(", ")[0]))
        return town if self._is_place and not self._is_name(box) and self._is_name(town) else box


def with_note(box: Box) -> Value:
    mark = None if box.text.startswith("*") else MARK.search(box.text)
    box = box.piece(0, mark.start()) if mark else box
    if labelled := LABELLED.fullmatch(box.text):
        return Value(box.piece(*labelled.span(2)), box.piece(*labelled.span(1)))
    if (dated := DATE_AND_PLACE.fullmatch(box.text)) and sort_of(dated[1]) == "date":
        return Value(box.piece(*dated.span(1)), box.piece(*dated.span(2)))
    if not (bracket := LAST_BRACKET.search(box.text)):
        return Value(box, EMPTY, mark[0] if mark else "")
    value = box.piece(0, len(box.text[: bracket.start()].rstrip(" •")))
    return Value(value, box.piece(*bracket.span(bracket.lastindex or 1)), mark[0] if mark else "")


def casts_doubt(text: str) -> bool:
    words = table_words()
    return bool(text) and any(each.is_in(text) for each in (words.denials, words.hedges, words.examples))


def _may_be_name(box: Box) -> bool:
    words = box.text.split()
    is_phrase = len(words) > 2 and any(word.islower() and len(word) > 3 for word in words)
    return 0 < len(words) <= LONGEST_NAME and not is_phrase and "or" not in words


def _cut(box: Box, separator: re.Pattern[str]) -> list[Box]:
    """Not inside brackets."""
    masked = ENCLOSED.sub(lambda bracket: re.sub(r"(?<=.).", "_", bracket[0]), box.text)
    edges = [0, *(edge for match in separator.finditer(masked) for edge in match.span()), len(masked)]
    pieces = (box.piece(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece.text]
