"""A stored document in parts, each with its sentences explained. Only one part's rows are built."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.graph.explaining.cells import ExplainedCell, explain_cells
from knowbase_assets.documents.graph.explaining.explanations import ExplainedSentence, Explainer
from knowbase_assets.documents.graph.folding import places_of_phrase
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.model import Mention, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.parsing.series import LONGEST_LIST
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.notes import SectionNotes
from knowbase_assets.documents.store.tables import (
    MENTIONS,
    SECTION_PAIRS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
)
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import RowT, Table

PART_CHARACTERS = 10_000
HEADING_CHARACTERS = 100  # what a section counts for besides its text
# A lead-in or an item this far outside a stretch can still bear on it.
REACH = LONGEST_LIST


@dataclass(frozen=True)
class Stretch:
    """Of one section's text."""

    context_id: str
    path: list[str]
    span: range


@dataclass(frozen=True)
class Passage:
    section: Section
    span: range
    sentences: Sequence[ExplainedSentence]  # or a table's cells

    def at(self, offset: int) -> ExplainedSentence | None:
        """In a table, an offset between cells means the next one."""
        places = [
            (place, each)
            for each in self.sentences
            if isinstance(each, ExplainedCell)
            for place in each.places
        ]
        if later := [(place.char_start, cell) for place, cell in places if place.char_end > offset]:
            return min(later, key=itemgetter(0))[1]
        return next((each for each in self.sentences if each.start <= offset < each.end), None)


class StoredText:
    def __init__(self, project: Project, key: str, notes: SectionNotes) -> None:
        self._project, self._store, self._key, self._notes = project, project.store, key, notes
        self._stored = StoredDocument.of(self._store, key)
        self._sections = self._store.columns(SECTIONS, key)
        self._texts: list[dict[str, Any]] = self._sections.select(["context_id", "path", "text"]).to_pylist()
        if "table" in self._sections.column_names:  # older files lack it
            for section, is_table in zip(self._texts, self._sections["table"].is_valid(), strict=True):
                section["is_table"] = is_table.as_py()

    @property
    def is_finished(self) -> bool:
        """Whether all steps were done on this text, and no run has replaced one since it was opened."""
        return self._stored.is_finished and self._stored == StoredDocument.of(self._store, self._key)

    @cached_property
    def parts(self) -> list[list[Stretch]]:
        parts: list[list[Stretch]] = [[]]
        size = 0
        for section in self._texts:
            for span in _spans(section["text"], is_table=section.get("is_table", False)):
                if size and size + len(span) > PART_CHARACTERS * 3 // 2:
                    parts.append([])
                    size = 0
                parts[-1].append(Stretch(section["context_id"], section["path"], span))
                size += len(span) + HEADING_CHARACTERS
        return parts

    def part_with(self, context_id: str, offset: int) -> int | None:
        for index, part in enumerate(self.parts):
            if any(each.context_id == context_id and offset in each.span for each in part):
                return index
        return None

    def find(self, phrase: str) -> Iterator[tuple[str, str, range]]:
        """Each place, after the context id and the text of its section."""
        for section in self._texts if phrase else []:
            for place in places_of_phrase(section["text"], phrase):
                yield section["context_id"], section["text"], place

    def passages(self, index: int) -> list[Passage]:
        """An unfinished document's passages have no sentences, since its rows may be another text's."""
        part = self.parts[index]
        ids = pa.array([each.context_id for each in part], pa.string())
        rows = _rows(SECTIONS, self._sections.filter(pc.field("context_id").isin(ids)))
        sections = {section.context_id: section for section in rows}
        if not (part and self.is_finished):
            return [Passage(sections[each.context_id], each.span, []) for each in part]
        results = Results(self._store)
        mentions = results.corrector.correct_mentions(self._notes.document_of(rows), self._mentions(part))
        bundles = results.with_status(self._bundles(part), self._stored[SEMANTIC_RELATIONS])
        allowed = self._stored[SECTION_PAIRS].allowed if SECTION_PAIRS in self._stored else self._allowed_now
        explainer = Explainer(self._notes.language, allowed, Extractor(self._project).is_glossary_only)

        def passage(section: Section, span: range) -> Passage:
            named = [row for row in mentions if row.context_id == section.context_id]
            found = [row for row in bundles if row.evidence_subject.source_context_id == section.context_id]
            if section.table:
                return Passage(section, span, explain_cells(section, found, span))
            return Passage(section, span, explainer.sentences(section, named, found, span))

        return [passage(sections[each.context_id], each.span) for each in part]

    @property
    def has_other_settings(self) -> bool:
        """Whether the kinds of statement were changed after it was read."""
        return SECTION_PAIRS in self._stored and self._stored[SECTION_PAIRS].allowed != self._allowed_now

    @property
    def _allowed_now(self) -> list[str]:
        return self._project.settings.relations.allowed(from_graph=self._notes.from_graph)

    def _mentions(self, part: Sequence[Stretch]) -> list[Mention]:
        """Also the first and last of each concept, since a name that its section repeats can end a sentence."""
        columns = self._store.columns(MENTIONS, self._key)
        columns = columns.append_column("row", pa.array(range(len(columns)), pa.int64()))
        near = columns.filter(_near(part, pc.field("context_id"), pc.field("char_start")))
        same = [pc.field(name).isin(near[name].unique()) for name in ("context_id", "concept_id")]
        groups = columns.filter(same[0] & same[1]).group_by(["context_id", "concept_id"])
        ends = groups.aggregate([("row", "min"), ("row", "max")])
        wanted = {*near["row"].to_pylist(), *ends["row_min"].to_pylist(), *ends["row_max"].to_pylist()}
        return _rows(MENTIONS, columns.take(pa.array(sorted(wanted), pa.int64())))

    def _bundles(self, part: Sequence[Stretch]) -> list[EvidenceBundle]:
        near = _near(part, pc.field("evidence_subject", "source_context_id"), pc.field("sentence_start"))
        return _rows(VALIDATED_BUNDLES, self._store.columns(VALIDATED_BUNDLES, self._key).filter(near))


def warm_up(project: Project) -> None:
    """A language's dictionary and the code that filters rows take seconds to load, so no page should wait."""
    with suppress(KnowbaseError):  # left to the page that meets it
        read = {notes.language: (key, notes) for key, notes in SECTIONS.all_notes(project.store).items()}
        for language in filter(None, read):
            base_form("a", language)
            StoredText(project, *read[language]).passages(0)


def _spans(text: str, *, is_table: bool) -> Iterator[range]:
    """Each ends with a paragraph, unless one is longer than a whole part. No row is cut."""
    start = 0
    while len(text) - start > PART_CHARACTERS * 3 // 2:
        least = start + PART_CHARACTERS
        end = text.find("\n", least, None if is_table else least + PART_CHARACTERS // 2) + 1
        if is_table and not end:
            break
        end = end or least
        yield range(start, end)
        start = end
    yield range(start, len(text))


def _near(part: Sequence[Stretch], context_id: pc.Expression, offset: pc.Expression) -> pc.Expression:
    """Only the first and the last stretch of a part can be less than their section."""
    first, last = part[0], part[-1]
    return (
        context_id.isin([each.context_id for each in part])
        & ((context_id != first.context_id) | (offset >= first.span.start - REACH))
        & ((context_id != last.context_id) | (offset < last.span.stop + REACH))
    )


def _rows(table: Table[RowT], columns: pa.Table) -> list[RowT]:
    return [table.row.model_validate(row) for row in columns.to_pylist()]
