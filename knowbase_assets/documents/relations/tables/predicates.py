"""A predicate for each value in a document's tables: the row's subject, the column's header, and the value."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING

from knowbase_assets.documents.concepts.tagging import tag
from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.formats.grids import is_sentence
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import BETWEEN_VALUES, Anchor, Document, Extent, Mention, Section, Table
from knowbase_assets.documents.relations.model import VALUE_METHODS, Predicate, Qualifier
from knowbase_assets.documents.relations.tables import reasons
from knowbase_assets.documents.relations.tables.columns import Column, Context, Told, qualifier_of
from knowbase_assets.documents.relations.tables.naming import CELL, Naming, anchor_of
from knowbase_assets.documents.relations.tables.parts import EMPTY, FIGURES, Box, Part, parts_of
from knowbase_assets.documents.relations.tables.setting import (
    doubtful_marks,
    is_in_doubt,
    titles_of,
    topic_of,
)
from knowbase_assets.documents.relations.tables.shape import Record, Shape, shape_of
from knowbase_assets.documents.relations.tables.spellings import Habits
from knowbase_assets.documents.relations.tables.values import casts_doubt, with_note
from knowbase_assets.documents.relations.tables.words import table_words, words_of

if TYPE_CHECKING:
    from spacy.language import Language

LONGEST_KEY = 12  # words


def find_table_predicates(
    document: Document,
    mentions: Sequence[Mention],
    load_pipeline: Callable[[], Language],
    *,
    is_glossary_only: bool,
) -> Iterator[Predicate]:
    """The pipeline is loaded only for a cell that ends like a sentence."""
    lexicon, naming = lexicon_of(document.language), Naming(document, mentions)
    is_clause = cache(partial(_is_clause, load_pipeline, lexicon))
    has_had_infobox = False
    for section in document.sections:
        if not (table := section.table):
            continue
        habits = Habits.of((section.text[each.char_start : each.char_end] for each in table.cells), lexicon)
        line_starts = [0, *accumulate(len(line) + 1 for line in section.text.split("\n"))]
        for part in parts_of(section, table, lexicon.code):
            if (shape := shape_of(part, lexicon.code, is_infobox=table.is_infobox)).records:
                context = Context(
                    section.context_id, lexicon, habits, naming, is_clause, doubtful_marks(table, shape)
                )
                topic = topic_of(section, table, part, shape, lexicon.code)
                # Only a page's first infobox can take the page's title for its name.
                topic = (
                    EMPTY
                    if has_had_infobox and table.is_infobox and not (topic.start or table.has_caption)
                    else topic
                )
                yield from _Reading(
                    section, table, part, shape, context, topic, line_starts, is_glossary_only
                ).predicates()
        has_had_infobox |= table.is_infobox


def _is_clause(load_pipeline: Callable[[], Language], lexicon: Lexicon, text: str) -> bool:
    """Whether it has a subject and a verb of its own."""
    words = tag([text], load_pipeline(), lexicon)[0][1:-1]
    if words and words[0].pos == "VERB":
        return False
    main = takewhile(lambda word: word.plain not in lexicon.relatives and word.pos != "SCONJ", words[1:])
    return any(word.is_finite for word in main) or any(word.pos == "SCONJ" for word in words[:1])


class _Reading:
    """Of one part of a table."""

    def __init__(
        self,
        section: Section,
        table: Table,
        part: Part,
        shape: Shape,
        context: Context,
        topic: Box,
        line_starts: list[int],
        is_glossary_only: bool,
    ) -> None:
        self._shape, self._context, self._topic = shape, context, topic
        self._line_starts, self._is_glossary_only = line_starts, is_glossary_only
        cells = zip(*(record.cells for record in shape.records), strict=True)
        self._columns = [
            Column(each, own, context) for each, own in zip(shape.attributes, cells, strict=True)
        ]
        titles = [*titles_of(section), *part.titles]
        self._fallback = next(reversed(titles), EMPTY)
        self._reason = "" if shape.is_clear else reasons.UNCLEAR_TABLE
        self._reason = reasons.NO_PLAIN_FACT if is_in_doubt(table, titles, shape) else self._reason
        heads = [
            0,
            *(box.start for box in part.titles),
            *(max(box.start for box in row) for row in part.header),
        ]
        lines = dict.fromkeys(section.text[slice(*self._line_at(start))] for start in heads)
        self._head = "\n".join(filter(None, lines))
        self._types = Counter(column.type for column in self._columns)
        self._varying = _varying_columns(shape.records)

    def predicates(self) -> Iterator[Predicate]:
        for record in self._shape.records:
            subject, reason = self._subject(record)
            pairs = list(zip(self._columns, record.cells, strict=True))
            is_taken_back = bool(record.key.text or record.time.text) and any(
                column.takes_back_row(cell) for column, cell in pairs
            )
            for at, (column, cell) in enumerate(pairs if subject else ()):
                for told in column.told_by(cell) if cell.text else ():
                    if subject and told.object.concept_id != subject.concept_id:
                        doubt = reasons.NO_PLAIN_FACT if is_taken_back and not column.is_remark else ""
                        found = (
                            self._reason,
                            reason,
                            doubt,
                            told.reason,
                            self._doubt(record, at, subject, told),
                        )
                        yield self._predicate(subject, told, cell, self._qualifiers(record, at), found)

    def _subject(self, record: Record) -> tuple[Anchor | None, str]:
        naming, context_id, words = self._context.naming, self._context.context_id, table_words()
        if not record.key.text:
            box = self._topic if self._topic.text else record.time if record.time.text else self._fallback
            reason = reasons.MISSING_WORDS if GAP in box.text else ""
            reason = reason or ("" if self._topic.text and record.is_clear else reasons.NO_SUBJECT)
            return naming.anchor(context_id, box) if box.text else None, reason
        value = with_note(record.key)
        key = record.key.piece(0, len(record.key.text) - len(value.mark))
        subject, own = naming.anchor(context_id, key), words_of(key.text)
        is_total = not words.totals.isdisjoint(own[:1] + own[-1:]) and subject.method == CELL
        if key.role == "footer" or is_total:
            return subject, reasons.TOTAL
        if GAP in key.text:
            return subject, reasons.MISSING_WORDS
        if (
            casts_doubt(value.note.text)
            or value.mark in self._context.doubtful_marks
            or key.text.endswith("?")
        ):
            return subject, reasons.NO_PLAIN_FACT
        header = self._shape.key_header
        if key.sort == "number" and words_of(header) and not words.counters.is_all_of(header):
            return anchor_of(key, f"{header} {key.text}", CELL), "" if record.is_clear else reasons.NO_SUBJECT
        is_name = key.sort == "words" and len(own) <= LONGEST_KEY and not is_sentence(key.text)
        is_one = BETWEEN_VALUES not in value.box.text
        return subject, "" if is_name and is_one and record.is_clear else reasons.NO_SUBJECT

    def _doubt(self, record: Record, at: int, subject: Anchor, told: Told) -> str:
        attribute, column, cell = self._shape.attributes[at], self._columns[at], record.cells[at]
        if any(casts_doubt(band.text) for band in (record.band, attribute.band)):
            return reasons.NO_PLAIN_FACT
        if told.object.method in ("number", "date"):
            is_one_of_several = column.is_numbered or self._types[column.type] > 1
            is_joint = cell.continues_left or any(
                each.continues_left for each in record.cells[at + 1 : at + 2]
            )
            is_of_row = at in self._varying[1:] and not self._has_time(record)
            if is_one_of_several or is_joint or is_of_row:
                return reasons.SHARED_FIGURE
        ends = (subject, told.object)
        is_unlisted = any(end.method not in ("glossary", "link", *VALUE_METHODS) for end in ends)
        return reasons.NOT_IN_GLOSSARY if self._is_glossary_only and is_unlisted else ""

    def _has_time(self, record: Record) -> bool:
        column = self._columns[self._varying[0]]
        return record.cells[self._varying[0]].sort in FIGURES and column.is_time

    def _qualifiers(self, record: Record, at: int) -> list[Qualifier]:
        """A band above the row, the date that is its key, and what tells it from other rows of its key."""
        attribute = self._shape.attributes[at]
        bands = [
            each for each in (record.band, attribute.band) if each.text and each not in attribute.headers
        ]
        plain = table_words().plain_headings
        found = [("UNDER", band) for band in bands if not plain.issuperset(words_of(band.text) or ("",))]
        found += [("time", record.time)] if record.time.text and self._topic.text else []
        if at in self._varying[1:] and record.cells[first := self._varying[0]].text:
            found.append(
                ("time" if self._has_time(record) else self._columns[first].type, record.cells[first])
            )
        return [qualifier_of(role, box, self._context) for role, box in found]

    def _predicate(
        self, subject: Anchor, told: Told, cell: Box, qualifiers: list[Qualifier], found: Sequence[str]
    ) -> Predicate:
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
            qualifiers=[*told.qualifiers, *qualifiers],
            object_value=told.date,
            table_head=self._head,
        )

    def _line_at(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return self._line_starts[line - 1], self._line_starts[line] - 1


def _varying_columns(records: Sequence[Record]) -> list[int]:
    """Those that differ between rows of one key. The first tells those rows apart."""
    seen: defaultdict[str, list[Record]] = defaultdict(list)
    for record in records:
        seen[record.key.text or record.time.text].append(record)
    return sorted(
        {
            at
            for first, *others in seen.values()
            for other in others
            for at, cell in enumerate(other.cells)
            if cell.text and cell.text != first.cells[at].text
        }
    )
