"""What the cells under one header state: their type, and an object for each value."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.concepts.values import iso_date
from knowbase_assets.documents.formats.blocks import GAP, is_sentence
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.languages.table_words import BRACKET, header_words, table_words, words_of
from knowbase_assets.documents.model import BETWEEN_VALUES, Anchor
from knowbase_assets.documents.relations.model import Qualifier
from knowbase_assets.documents.relations.parsing.sentences import split_sentences
from knowbase_assets.documents.relations.tables.naming import Naming, anchor_of, label_of
from knowbase_assets.documents.relations.tables.parts import FIGURES, SAMPLE, Box
from knowbase_assets.documents.relations.tables.reasons import (
    AMBIGUOUS_DATE,
    CROSSED_OUT,
    MISSING_WORDS,
    NO_PLAIN_FACT,
    UNCLEAR_CELL,
    UNCLEAR_TABLE,
)
from knowbase_assets.documents.relations.tables.shape import NUMBERED, Attribute
from knowbase_assets.documents.relations.tables.spellings import SCALE, YEARS, Habits, lacks_year, sort_of
from knowbase_assets.documents.relations.tables.values import Splitter, Value, casts_doubt

MARKED = "MARKED"
SIGNS = str.maketrans({"%": " percent ", "€": " eur ", "£": " gbp ", "$": " dollar ", "#": " number "})
CODE = re.compile("[A-Z]{2}")  # of a country
VERSION = re.compile(r"\d\d?\.\d\d?\.\d\d?")
LONE_UNIT = re.compile(r"in .*|(?:[a-zµ°]{1,3}|[kmMG][A-Z]\w?)(?:[²³]|/\w+)?")
LONGEST_NAME = 8  # words
LONGEST_TEXT = 250  # characters


class Context(NamedTuple):
    """What all columns of a table share."""

    context_id: str
    lexicon: Lexicon
    habits: Habits
    naming: Naming
    is_clause: Callable[[str], bool]
    doubtful_marks: set[str]


class Told(NamedTuple):
    """A predicate without its subject."""

    relation_type: str
    words: Sequence[Box]
    object: Anchor
    qualifiers: list[Qualifier]
    reason: str = ""
    date: str | None = None


def type_of(header: str) -> str:
    words = header.replace("(s)", "").translate(SIGNS)
    return "_".join(re.findall(r"[^\W_]+", words)).upper()


def qualifier_of(role: str, box: Box, context: Context) -> Qualifier:
    """A date's role is "time"."""
    is_time = box.sort == "date" or (YEARS.fullmatch(box.text) and role in ("time", "NOTE"))
    value = (context.habits.date_of(box.text) or iso_date(box.text, context.lexicon)) if is_time else None
    return Qualifier(
        role="time" if is_time else role, text=box.text, char_start=box.start, char_end=box.end, value=value
    )


class Column:
    def __init__(self, attribute: Attribute, cells: Sequence[Box], context: Context) -> None:
        words, self._context, self._headers = table_words(), context, attribute.headers
        self._is_clear = attribute.is_clear
        texts = [NUMBERED.sub("", box.text) for box in attribute.headers]
        header = " ".join(texts).replace(BETWEEN_VALUES, " ")
        self.is_numbered = bool(attribute.headers and NUMBERED.search(attribute.headers[-1].text))
        self.type = type_of(header)
        is_unit_row = len(texts) > 1 and (LONE_UNIT.fullmatch(texts[-1]) or SCALE.match(texts[-1]))
        units = [texts[-1]] if is_unit_row else [match[1] or match[2] for match in BRACKET.finditer(header)]
        self._unit = "; ".join(unit for unit in units if unit and unit != "s")
        self._type_of_number = type_of(BRACKET.sub("", " ".join(texts[:-1]) if is_unit_row else header))
        name = header_words(header)
        self.is_time, self._is_default = words.is_time(name), words.defaults.is_in(name)
        self.is_description = words.descriptions.ends(name)
        self.names_members = words.names.ends(name) or not words.members.isdisjoint(words_of(name))
        self.is_attribute = words.is_attribute(name)
        self.is_relative = words.relatives.ends(name)
        self.is_remark = words.remarks.ends(name)
        self._letters = _letter_marks({box.text for box in cells}, context.habits)
        sorts = [sort for box in cells[:SAMPLE] if (sort := self._sort(box)) != "nothing"]
        marks = sorts.count("tick") + sorts.count("cross")
        self._is_of_marks = len(cells) > 1 and 2 * marks >= len(sorts) and marks > 0 and not self.is_remark
        self._splitter = Splitter(
            texts[-1] if texts else "",
            context.lexicon,
            lambda box: context.naming.known(context.context_id, box) is not None,
            {box.text for box in cells},
        )

    def takes_back_row(self, cell: Box) -> bool:
        """As "Status: planned" or "Supported: ✗" does."""
        is_short = len(cell.text.split()) <= LONGEST_NAME
        return self.is_remark and (self._sort(cell) == "cross" or (is_short and casts_doubt(cell.text)))

    def told_by(self, cell: Box, scope: str) -> Iterator[Told]:
        """`scope` names the part of the subject that a number is for, and goes into its label."""
        if not self.type:
            return
        first_line = cell.text.partition(BETWEEN_VALUES)[0]
        if cell.sort == "words" and (self.is_description or _opens_with_sentence(first_line)):
            yield from self._opening_phrase(cell)
            return
        for value in self._splitter.values(cell):
            sort = self._sort(value.box)
            is_setting = self._is_default and value.box.text.lower() in ("true", "false")
            if sort == "nothing" or len(value.box.text) > LONGEST_TEXT or is_sentence(value.box.text):
                continue
            is_mark = sort in ("tick", "cross", "unclear") and not is_setting
            told = self._mark(value, sort) if is_mark else self._value(value.box, scope)
            notes = [qualifier_of("NOTE", value.note, self._context)] if value.note.text else []
            yield told._replace(qualifiers=notes, reason=told.reason or self._doubt(value, is_mark=is_mark))

    def _sort(self, box: Box) -> str:
        return self._letters.get(box.text.lower()) or box.sort

    def _doubt(self, value: Value, *, is_mark: bool) -> str:
        text, note = value.box.text, value.note.text
        if GAP in text or GAP in note or any(GAP in box.text for box in self._headers):
            return MISSING_WORDS
        is_doubted = not (is_mark or self.is_remark or self._is_default) and self._is_doubted(value.box)
        if is_doubted or casts_doubt(note) or "?" in note or value.mark in self._context.doubtful_marks:
            return NO_PLAIN_FACT
        if is_mark:
            return ""
        return UNCLEAR_CELL if self._is_of_marks else "" if self._is_clear else UNCLEAR_TABLE

    def _is_doubted(self, box: Box) -> bool:
        """Not by a word that is part of a name: "Future Systems", "example.com"."""
        words = box.text.split()
        if self._context.naming.known(self._context.context_id, box) or box.text.lower() in self._letters:
            return False
        is_name = words[1:] and box.text.istitle() and len(words[0]) > 3
        plain = " ".join(word for word in words if not re.search(r"\w[-._/@]\w", word))
        return box.text.endswith("?") or (not is_name and casts_doubt(plain))

    def _mark(self, value: Value, sort: str) -> Told:
        """The object is the header, and what stands above that is the type."""
        *above, own = self._headers
        reason = {"cross": CROSSED_OUT, "unclear": UNCLEAR_CELL}.get(sort, "")
        reason = reason or (UNCLEAR_CELL if table_words().attributes.is_all_of(own.text) else "")
        named = self._context.naming.anchor(
            self._context.context_id, own.piece(0, len(own.text.rstrip("?:")))
        )
        return Told(
            type_of(" ".join(box.text for box in above)) or MARKED, [*above, value.box], named, [], reason
        )

    def _value(self, box: Box, scope: str) -> Told:
        context, text = self._context, box.text
        is_year = self.is_time and YEARS.fullmatch(text)
        is_day_count = self.is_time and len(text) in (4, 5) and text.isdecimal()  # as a sheet stores a date
        is_version = not self.is_time and VERSION.fullmatch(text)
        if is_year or is_day_count or (box.sort == "date" and not is_version):
            date = iso_date(text, context.lexicon) if is_year else context.habits.date_of(text)
            reason = "" if date or is_year or lacks_year(text) else AMBIGUOUS_DATE
            return Told(self.type, self._headers, anchor_of(box, text, "date"), [], reason, date)
        if box.sort in FIGURES:
            own_unit = "" if self._unit in text else self._unit
            unit = f" ({'; '.join(filter(None, (own_unit, scope)))})" if own_unit or scope else ""
            concept = concept_id(context.habits.plain_number(text) + unit)
            number = anchor_of(box, text + unit, "number", concept)
            return Told(self._type_of_number or self.type, self._headers, number, [])
        if len(text.split()) > LONGEST_NAME:
            return Told(self.type, self._headers, anchor_of(box, label_of(box), "text"), [])
        return Told(self.type, self._headers, context.naming.anchor(context.context_id, box), [])

    def _opening_phrase(self, cell: Box) -> Iterator[Told]:
        """Sentences are prose. But "Plans routes." or "A tool for routes." has the row's key for its subject."""
        line = cell.text.partition(BETWEEN_VALUES)[0]
        start, end = next(iter(split_sentences(line, self._context.lexicon.code)), (0, len(line)))
        phrase = cell.piece(start, len(line[:end].rstrip(".")))
        is_whole = not phrase.text.endswith((":", ",")) and len(phrase.text) <= LONGEST_TEXT
        if (
            phrase.text
            and is_whole
            and not (is_sentence(line[start:end]) and self._context.is_clause(line[start:end]))
        ):
            reason = MISSING_WORDS if GAP in phrase.text else "" if self._is_clear else UNCLEAR_TABLE
            yield Told(self.type, self._headers, anchor_of(phrase, phrase.text, "text"), [], reason)


def _opens_with_sentence(line: str) -> bool:
    return is_sentence(line) or (line.endswith(":") and len(line.split()) > LONGEST_NAME)


def _letter_marks(written: set[str], habits: Habits) -> dict[str, str]:
    """What letters mean in a column that has nothing else. An "x" is a tick to some and a cross to others."""
    texts = {text.lower() for text in written if sort_of(text) != "nothing"}
    if texts and texts <= {"y", "j", "n"}:
        return {"y": "tick", "j": "tick", "n": "cross"}
    if "x" in texts and all(len(text) <= 3 for text in texts):
        return {"x": "cross" if habits.has_tick_signs else "tick" if texts == {"x"} else "unclear"}
    are_codes = texts - {"no"} and all(CODE.fullmatch(text) for text in written if text)
    return {"no": "words", "na": "words"} if are_codes else {}
