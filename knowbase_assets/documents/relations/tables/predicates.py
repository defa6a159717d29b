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
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.languages.table_words import (
    table_words,
    words_of,
)
from knowbase_assets.documents.model import Anchor, Document, Extent, Mention
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.tables import reasons
from knowbase_assets.documents.relations.tables.columns import Column, Context, Told, qualifier_of, type_of
from knowbase_assets.documents.relations.tables.naming import Naming, label_of
from knowbase_assets.documents.relations.tables.parts import EMPTY, FIGURES, Box, parts_of
from knowbase_assets.documents.relations.tables.setting import Setting, setting_of
from knowbase_assets.documents.relations.tables.shape import Record, Shape, shape_of
from knowbase_assets.documents.relations.tables.spellings import Habits
from knowbase_assets.documents.relations.tables.subjects import Subjects, may_be_subject
from knowbase_assets.documents.relations.tables.values import casts_doubt, with_note

if TYPE_CHECKING:
    from spacy.language import Language

UNDER = "UNDER"
CLARITY = "clarity"  # the check that fails for a cross where a tick would be held, so that it denies nothing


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


class _Reading:
    """Of one part of a table."""

    def __init__(self, shape: Shape, setting: Setting, context: Context, line_starts: list[int]) -> None:
        self._shape, self._setting, self._context, self._line_starts = shape, setting, context, line_starts
        cells = zip(*(record.cells for record in shape.records), strict=True)
        self._columns = [
            Column(each, own, context) for each, own in zip(shape.attributes, cells, strict=True)
        ]
        self._subjects = Subjects(shape.key_header, setting, context)
        self._types = Counter(column.type for column in self._columns)

    def predicates(self) -> Iterator[Predicate]:
        of_table = (
            reasons.NO_PLAIN_FACT if self._setting.is_in_doubt else "",
            "" if self._shape.is_clear else reasons.UNCLEAR_TABLE,
        )
        for record in self._shape.records:
            own, of_key = self._subjects.of(record)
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
                        yield self._predicate(
                            subject, told, cell, found, subject is own and bool(record.key.text)
                        )

    def plain_cells(self) -> Iterator[tuple[str, int]]:
        """Where the cells of several words begin that no title, header, band, key or status casts doubt on."""
        shape = self._shape
        if self._setting.is_in_doubt or table_words().steps.is_all_of(shape.key_header):
            return
        for record in shape.records:
            for attribute, cell in zip(shape.attributes, record.cells, strict=True):
                around = (*attribute.headers, attribute.band, record.band, record.key)
                is_asked = cell.text.count(" ") > 1 and not self._is_taken_back(record)
                if is_asked and not any(casts_doubt(box.text) for box in around):
                    yield self._context.context_id, cell.start

    def _is_taken_back(self, record: Record) -> bool:
        pairs = zip(self._columns, record.cells, strict=True)
        return bool(record.name) and any(column.takes_back_row(cell) for column, cell in pairs)

    def _told(self, subject: Anchor, record: Record, at: int) -> Iterator[tuple[Anchor, Told]]:
        """With what qualifies it: a band above the row, the date that is its key, its scope and the titles."""
        attribute, column, setting = self._shape.attributes[at], self._columns[at], self._setting
        bands = (
            each for each in (record.band, attribute.band) if each.text and each not in attribute.headers
        )
        plain = table_words().plain_headings
        roles = [(UNDER, band) for band in bands if not plain.issuperset(words_of(band.text) or ("",))]
        roles += [("time", record.time)] if record.time.text and setting.topic.text else []
        scope, label = self._scope(record, at), ""
        if scope.text and attribute.scope is not None:
            scoping = self._columns[attribute.scope]
            if scope.sort == "words" and self._takes_over(scoping, column, record):
                roles += [(type_of(self._shape.key_header) or UNDER, record.key)] if record.key.text else []
                subject = self._subjects.named(with_note(scope).box)
            else:
                roles.append(("time" if scoping.is_time else scoping.type, scope))
                label = "" if scoping.is_time else label_of(scope)
        has_titles = record.key.text and setting.scope.text
        needs_titles = has_titles and (column.is_relative or self._subjects.needs_titles(subject))
        for told in column.told_by(record.cells[at], label):
            is_under = needs_titles or (has_titles and told.object.method == "number")
            own = [*roles, (UNDER, setting.scope)] if is_under else roles
            qualifiers = [qualifier_of(role, box, self._context) for role, box in own]
            yield subject, told._replace(qualifiers=[*told.qualifiers, *qualifiers])

    def _takes_over(self, scoping: Column, column: Column, record: Record) -> bool:
        """Whether the cell that tells a key's rows apart is what the later cells are about."""
        is_only_grouped = not (scoping.is_attribute or table_words().names_things(self._shape.key_header))
        return column.is_description or scoping.names_members or (is_only_grouped and bool(record.key.text))

    def _scope(self, record: Record, at: int) -> Box:
        """The cell that tells this one from those in other rows of its key, if that is a name or a date."""
        if (scope := self._shape.attributes[at].scope) is None or not record.is_scoped:
            return EMPTY
        cell = record.cells[scope]
        return (
            cell if may_be_subject(cell) or (cell.sort in FIGURES and self._columns[scope].is_time) else EMPTY
        )

    def _doubt(self, record: Record, at: int, subject: Anchor, told: Told) -> str:
        attribute, column = self._shape.attributes[at], self._columns[at]
        if casts_doubt(record.band.text) or casts_doubt(attribute.band.text):
            return reasons.NO_PLAIN_FACT
        is_joint = bool(record.key.text) and any(each.continues_left for each in record.cells[at : at + 2])
        is_scoped = attribute.scope is not None and record.is_scoped
        if told.object.method in FIGURES:
            is_one_of_several = is_scoped or column.is_numbered or self._types[column.type] > 1
            if is_joint or (is_one_of_several and not self._scope(record, at).text):
                return reasons.SHARED_FIGURE
        elif is_joint and re.search(r" [a-zß-ÿ]", told.object.label):
            return reasons.UNCLEAR_CELL  # a remark across the columns
        elif is_scoped and record.cells[attribute.scope or 0].text and not self._scope(record, at).text:
            return reasons.NO_SUBJECT  # it is about a cell that is no name
        are_allowed = all(map(self._context.naming.allows, (subject, told.object)))
        return "" if are_allowed else reasons.NOT_IN_GLOSSARY

    def _predicate(
        self, subject: Anchor, told: Told, cell: Box, found: Sequence[str], is_key: bool
    ) -> Predicate:
        rejection = next((each for each in found if each in reasons.REJECTIONS), None)
        failed = [reasons.REJECTIONS[rejection]] if rejection else []
        if rejection == reasons.CROSSED_OUT and set(found) - {"", rejection}:
            failed.append(CLARITY)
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
            checks_failed=failed,
            rejection_reason=rejection,
            doubts=[] if rejection else list(dict.fromkeys(filter(None, found))),
            kind="table",
            qualifiers=told.qualifiers,
            object_value=told.date,
            table_head=self._setting.head,
            key_header=self._shape.key_header if is_key else "",
        )

    def _line_at(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return self._line_starts[line - 1], self._line_starts[line] - 1
