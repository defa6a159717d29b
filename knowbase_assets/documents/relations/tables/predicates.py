"""A predicate for each value in a document's tables: the row's subject, the column's header, and the value."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts.tagging import tag
from knowbase_assets.documents.formats.blocks import GAP, is_sentence
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.languages.table_words import (
    has_own_name,
    header_words,
    is_ordinary,
    table_words,
    words_of,
)
from knowbase_assets.documents.model import BETWEEN_VALUES, Anchor, Document, Extent, Mention
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.tables import reasons
from knowbase_assets.documents.relations.tables.columns import Column, Context, Told, qualifier_of, type_of
from knowbase_assets.documents.relations.tables.naming import CELL, Naming, anchor_of, label_of
from knowbase_assets.documents.relations.tables.parts import EMPTY, FIGURES, Box, parts_of
from knowbase_assets.documents.relations.tables.setting import Setting, setting_of
from knowbase_assets.documents.relations.tables.shape import IDENTIFIER, Record, Shape, shape_of
from knowbase_assets.documents.relations.tables.spellings import Habits
from knowbase_assets.documents.relations.tables.values import casts_doubt, with_note

if TYPE_CHECKING:
    from spacy.language import Language

UNDER = "UNDER"
VERSION = re.compile(r"[<>=≥≤ v]*\d+(?:\.(?:\d+|x))+\+?")
LONGEST_KEY = 10  # words


def with_tables(
    in_prose: Sequence[Predicate],
    document: Document,
    mentions: Sequence[Mention],
    load_pipeline: Callable[[], Language],
    *,
    is_glossary_only: bool,
) -> list[Predicate]:
    """Adds those of the tables. A cell's sentence is held unless its table tells that cell as a fact."""
    found, plain_cells = list[Predicate](), set[tuple[str, int | None]]()
    for reading in _readings(document, mentions, load_pipeline, is_glossary_only):
        found += reading.predicates()
        plain_cells.update(reading.plain_cells())
    held, table_id = set(), ""
    for section in document.sections:
        table_id = section.context_id if section.table else table_id
        if section.is_in_table and (table_id, section.cell_start) not in plain_cells:
            held.add(section.context_id)
    return found + [
        each.model_copy(update={"doubts": [reasons.NO_PLAIN_FACT, *each.doubts]})
        if each.context_id in held
        else each
        for each in in_prose
    ]


def _readings(
    document: Document,
    mentions: Sequence[Mention],
    load_pipeline: Callable[[], Language],
    is_glossary_only: bool,
) -> Iterator[_Reading]:
    """The pipeline is loaded only for a cell that ends like a sentence."""
    tables = [(section, section.table) for section in document.sections if section.table]
    if not tables:
        return
    lexicon, naming = lexicon_of(document.language), Naming(document, mentions, is_glossary_only)
    is_clause = cache(partial(_is_clause, load_pipeline, lexicon))
    lead_box = next(
        (table for section, table in tables if table.is_infobox and section.path in ([], [document.title])),
        None,
    )
    for section, table in tables:
        habits = Habits.of((section.text[each.char_start : each.char_end] for each in table.cells), lexicon)
        habits = habits._replace(decimal_sign=table.decimal_sign or habits.decimal_sign)
        line_starts = [0, *accumulate(len(line) + 1 for line in section.text.split("\n"))]
        for part in parts_of(section, table, lexicon.code):
            if (shape := shape_of(part, lexicon.code, is_infobox=table.is_infobox)).records:
                setting = setting_of(section, table, part, shape, lexicon.code, is_lead_box=table is lead_box)
                context = Context(
                    section.context_id, lexicon, habits, naming, is_clause, setting.doubtful_marks
                )
                yield _Reading(shape, setting, context, line_starts)


def _is_clause(load_pipeline: Callable[[], Language], lexicon: Lexicon, text: str) -> bool:
    """Whether it has a subject and a verb of its own."""
    words = tag([text], load_pipeline(), lexicon)[0][1:-1]
    if not words or words[0].pos in ("VERB", "PRON", "SCONJ"):
        return bool(words) and words[0].pos != "VERB"
    main = takewhile(lambda word: word.plain not in lexicon.relatives and word.pos != "SCONJ", words[1:])
    return any(word.is_finite for word in main)


def _is_total(key: Box, record: Record) -> bool:
    """Also a line such as "Source: the register". But "Total Energies" in a row of names is a firm."""
    words, own = table_words(), re.findall(r"\w+(?:[-.]\w+)*", key.text.lower())
    if ": " in key.text and words.remarks.is_all_of(key.text.partition(": ")[0]):
        return True
    is_name = own[1:] and key.text.istitle() and any(cell.sort == "words" for cell in record.cells)
    return not is_name and not words.totals.isdisjoint(own[:1] + own[-1:])


class _Reading:
    """Of one part of a table."""

    def __init__(self, shape: Shape, setting: Setting, context: Context, line_starts: list[int]) -> None:
        self._shape, self._setting, self._context, self._line_starts = shape, setting, context, line_starts
        cells = zip(*(record.cells for record in shape.records), strict=True)
        self._columns = [
            Column(each, own, context) for each, own in zip(shape.attributes, cells, strict=True)
        ]
        self._types = Counter(column.type for column in self._columns)

    def predicates(self) -> Iterator[Predicate]:
        of_table = (
            reasons.NO_PLAIN_FACT if self._setting.is_in_doubt else "",
            "" if self._shape.is_clear else reasons.UNCLEAR_TABLE,
        )
        for record in self._shape.records:
            own, of_key = self._subject(record)
            is_taken_back = self._is_taken_back(record)
            for at, (column, cell) in enumerate(zip(self._columns, record.cells, strict=True)):
                of_row = reasons.NO_PLAIN_FACT if is_taken_back and not column.is_remark else ""
                for subject, told in self._told(own, record, at) if own and cell.text else ():
                    if told.object.concept_id != subject.concept_id:
                        found = (
                            *of_table,
                            of_key,
                            of_row,
                            told.reason,
                            self._doubt(record, at, subject, told),
                        )
                        yield self._predicate(subject, told, cell, found)

    def plain_cells(self) -> Iterator[tuple[str, int]]:
        """Where those with sentences begin that no title, header, band, key or status casts doubt on."""
        shape = self._shape
        if self._setting.is_in_doubt or table_words().steps.is_all_of(shape.key_header):
            return
        for record in shape.records:
            for attribute, cell in zip(shape.attributes, record.cells, strict=True):
                around = (*attribute.headers, attribute.band, record.band, record.key)
                is_asked = "." in cell.text and not self._is_taken_back(record)
                if is_asked and not any(casts_doubt(box.text) for box in around):
                    yield self._context.context_id, cell.start

    def _is_taken_back(self, record: Record) -> bool:
        pairs = zip(self._columns, record.cells, strict=True)
        return bool(record.name) and any(column.takes_back_row(cell) for column, cell in pairs)

    def _told(self, subject: Anchor, record: Record, at: int) -> Iterator[tuple[Anchor, Told]]:
        """With what qualifies it: a band above the row, the date that is its key, and its scope."""
        attribute, column, context = self._shape.attributes[at], self._columns[at], self._context
        plain = table_words().plain_headings
        bands = [
            each for each in (record.band, attribute.band) if each.text and each not in attribute.headers
        ]
        roles = [(UNDER, band) for band in bands if not plain.issuperset(words_of(band.text) or ("",))]
        roles += [("time", record.time)] if record.time.text and self._setting.topic.text else []
        scope, label = self._scope(record, at), ""
        if scope.text and attribute.scope is not None:
            scoping = self._columns[attribute.scope]
            is_grouped = not (scoping.is_attribute or table_words().names_things(self._shape.key_header))
            if (
                column.is_description or scoping.names_members or (is_grouped and record.key.text)
            ) and scope.sort == "words":
                roles += [(type_of(self._shape.key_header) or UNDER, record.key)] if record.key.text else []
                subject = context.naming.anchor(context.context_id, with_note(scope).box)
            else:
                roles.append(("time" if scoping.is_time else scoping.type, scope))
                label = "" if scoping.is_time else label_of(scope)
        qualifiers = [qualifier_of(role, box, context) for role, box in roles]
        for told in column.told_by(record.cells[at], label):
            is_relative = told.object.method == "number" or column.is_relative or not self._is_name(subject)
            title = self._setting.scope if is_relative and record.key.text else EMPTY
            under = [qualifier_of(UNDER, title, context)] if title.text else []
            yield subject, told._replace(qualifiers=[*told.qualifiers, *qualifiers, *under])

    def _is_name(self, subject: Anchor) -> bool:
        """Code and ordinary words say what they mean only under their titles."""
        if (
            subject.method != CELL
            or not self._setting.scope.text
            or subject.label.endswith(f"({self._setting.owner})")
        ):
            return True
        is_code = IDENTIFIER.fullmatch(subject.label) or subject.label.isupper()
        return not is_code and has_own_name(subject.label, self._context.lexicon.code)

    def _scope(self, record: Record, at: int) -> Box:
        scope = self._shape.attributes[at].scope if record.is_scoped else None
        cell = EMPTY if scope is None else record.cells[scope]
        is_name = (
            cell.sort == "words" and len(cell.text.split()) <= LONGEST_KEY and BETWEEN_VALUES not in cell.text
        )
        is_time = scope is not None and cell.sort in FIGURES and self._columns[scope].is_time
        return cell if is_name or is_time else EMPTY

    def _subject(self, record: Record) -> tuple[Anchor | None, str]:
        naming, context_id, words = self._context.naming, self._context.context_id, table_words()
        if not record.key.text:
            topic = self._setting.topic
            box = topic if topic.text else record.time if record.time.text else self._setting.last_title
            is_clear = topic.text and record.is_clear and GAP not in topic.text
            return naming.anchor(
                context_id, box
            ) if box.text else None, "" if is_clear else reasons.NO_SUBJECT
        value = with_note(record.key)
        key = record.key.piece(0, len(record.key.text) - len(value.mark))
        subject = naming.anchor(context_id, key)
        if key.role == "footer" or (subject.method == CELL and _is_total(key, record)):
            return subject, reasons.TOTAL
        if (
            casts_doubt(value.note.text)
            or value.mark in self._context.doubtful_marks
            or key.text.endswith("?")
        ):
            return subject, reasons.NO_PLAIN_FACT
        header = self._shape.key_header
        if (
            (key.sort == "number" or VERSION.fullmatch(key.text))
            and words_of(header)
            and not words.counters.is_all_of(header)
        ):
            return anchor_of(key, f"{header} {key.text}", CELL), "" if record.is_clear else reasons.NO_SUBJECT
        is_name = key.sort == "words" and len(key.text.split()) <= LONGEST_KEY and not is_sentence(key.text)
        if self._is_local(subject):
            subject = anchor_of(key, f"{subject.label} ({self._setting.owner})", CELL)
        is_whole = BETWEEN_VALUES not in value.box.text and GAP not in key.text
        return subject, "" if is_name and is_whole and record.is_clear else reasons.NO_SUBJECT

    def _is_local(self, key: Anchor) -> bool:
        """The field "Type" of one product is not that of another, so its label says whose it is."""
        words, header = table_words(), header_words(self._shape.key_header)
        is_code = key.label.isupper() or key.label.islower()
        is_part = not words.parts.isdisjoint(words_of(header)) or (words.names.is_all_of(header) and is_code)
        if not (is_part and self._setting.owner) or key.method in ("glossary", "link"):
            return False
        return all(
            word.isalpha() and is_ordinary(word, self._context.lexicon.code) for word in key.label.split()
        )

    def _doubt(self, record: Record, at: int, subject: Anchor, told: Told) -> str:
        attribute, column = self._shape.attributes[at], self._columns[at]
        if casts_doubt(record.band.text) or casts_doubt(attribute.band.text):
            return reasons.NO_PLAIN_FACT
        is_joint = bool(record.key.text) and any(each.continues_left for each in record.cells[at : at + 2])
        if is_joint and told.object.method not in FIGURES and re.search(r" [a-zß-ÿ]", told.object.label):
            return reasons.UNCLEAR_CELL  # a remark across the columns
        if told.object.method in FIGURES:
            is_one_of_several = (
                column.is_numbered
                or self._types[column.type] > 1
                or (attribute.scope is not None and record.is_scoped)
            )

            if is_joint or (is_one_of_several and not self._scope(record, at).text):
                return reasons.SHARED_FIGURE
        return (
            "" if all(map(self._context.naming.allows, (subject, told.object))) else reasons.NOT_IN_GLOSSARY
        )

    def _predicate(self, subject: Anchor, told: Told, cell: Box, found: Sequence[str]) -> Predicate:
        rejection = next((each for each in found if each in reasons.REJECTIONS), None)
        start, end = self._line_at(cell.start)
        return Predicate(
            context_id=self._context.context_id,
            sentence_start=start,
            sentence_end=end,
            subject=subject,
            object=told.object,
            words=[Extent(char_start=box.start, char_end=box.end) for box in told.words],
            relation_type=told.relation_type,
            structure="table",
            checks_passed=[],
            checks_failed=[reasons.REJECTIONS[rejection]] if rejection else [],
            rejection_reason=rejection,
            doubts=[] if rejection else list(dict.fromkeys(filter(None, found))),
            kind="table",
            qualifiers=told.qualifiers,
            object_value=told.date,
            table_head=self._setting.head,
        )

    def _line_at(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return self._line_starts[line - 1], self._line_starts[line] - 1
