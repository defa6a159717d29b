"""Doing and storing the steps for a batch of documents. One that fails does not stop the others."""

import logging
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from knowbase_assets.documents.extraction import Extraction, Extractor
from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.gate.copies import complete_stored_labels
from knowbase_assets.documents.graph.promotion import Promoter
from knowbase_assets.documents.steps.catalog import Catalog
from knowbase_assets.documents.steps.parsing_steps import STEPS, Step, bundles_are_current
from knowbase_assets.documents.store.failures import Failure, failures_of, write_failures
from knowbase_assets.documents.store.notes import Notes, SectionNotes
from knowbase_assets.documents.store.sources import GRAPH_ORIGIN, ListedDocument
from knowbase_assets.documents.store.tables import (
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    DocumentTable,
    lineage,
    notes_of_document,
)
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Written:
    key: str
    step: str
    rows: Sequence[Any]
    notes: Notes
    origin: str


@dataclass(frozen=True)
class Failed:
    key: str
    step: str
    cause: str


def run_batch(
    project: Project,
    catalog: Catalog,
    redo: Mapping[str, Collection[str]],
    *,
    if_outdated: Collection[str] = (),
    in_own_partition: bool = False,
) -> Iterator[Written | Failed]:
    """`redo` gives each key's steps. The steps in `if_outdated` are also done wherever they are due."""
    complete_stored_labels(project.store)
    extractor = Extractor(project)
    extracted = []
    for key, steps in redo.items():
        update = _Update(extractor, key, steps, if_outdated, in_own_partition)
        yield from update.extract(catalog)
        if not update.has_failed and SEMANTIC_RELATIONS.name in {*steps, *if_outdated}:
            extracted.append(key)
    # Promotion comes last, since withdrawals look at the bundles of all documents.
    if extracted:
        promoter = Promoter(extractor)
        for key in extracted:
            yield from _Update(extractor, key, redo[key], if_outdated, in_own_partition).promote(promoter)


class _Update:
    """The work on one document."""

    def __init__(
        self,
        extractor: Extractor,
        key: str,
        redo: Collection[str],
        if_outdated: Collection[str],
        in_own_partition: bool,
    ) -> None:
        self._extractor, self._store, self._key = extractor, extractor.project.store, key
        self._redo, self._if_outdated, self._in_own_partition = redo, if_outdated, in_own_partition
        self._notes = notes_of_document(self._store, key)
        self._failures = failures_of(self._store, key)
        self.has_failed = False

    def extract(self, catalog: Catalog) -> Iterator[Written | Failed]:
        if SECTIONS.name in self._redo:
            if source := catalog.sources.get(self._key):
                yield self._attempt(SECTIONS, source.inputs_hash, partial(self._read, source), source)
            else:
                yield self._fail(SECTIONS, catalog.why_missing(self._key))
        inputs_are_current = SECTIONS.name in self._notes
        for step in STEPS:
            if self.has_failed:
                return
            is_current = inputs_are_current and step.is_current(self._extractor, self._notes)
            if not self._is_wanted(step.table, is_current):
                inputs_are_current = is_current
            elif inputs_are_current:
                inputs_hash = step.inputs_hash(self._extractor, self._notes)
                yield self._attempt(step.table, inputs_hash, partial(self._compute, step))
            else:
                yield self._fail_for_inputs(step.table)

    def promote(self, promoter: Promoter) -> Iterator[Written | Failed]:
        if not bundles_are_current(self._extractor, self._notes):
            yield self._fail_for_inputs(SEMANTIC_RELATIONS)
        elif self._is_wanted(SEMANTIC_RELATIONS, promoter.is_current(self._notes)):
            yield self._attempt(
                SEMANTIC_RELATIONS,
                promoter.inputs_hash(self._notes),
                lambda: promoter.promote(self._key, self._rows(VALIDATED_BUNDLES), self._notes),
            )

    def _is_wanted(self, table: DocumentTable[Any, Any], is_current: bool) -> bool:
        is_due = not is_current or table.name in self._failures
        return table.name in self._redo or (is_due and table.name in self._if_outdated)

    def _read(self, source: ListedDocument) -> tuple[Sequence[Any], Notes]:
        document = source.read()
        self._extraction = Extraction(self._extractor, document, from_graph=source.origin == GRAPH_ORIGIN)
        return document.sections, SectionNotes(
            document_id=document.document_id,
            language=document.language,
            revision_id=document.revision_id,
            title=document.title,
            coverage=Coverage.of(document),
            origin=source.origin,
            source_hash=source.source_hash,
        )

    @cached_property
    def _extraction(self) -> Extraction:
        sections = SECTIONS.notes_in(self._notes)
        document = sections.document_of(self._rows(SECTIONS))
        return Extraction(self._extractor, document, from_graph=sections.origin == GRAPH_ORIGIN)

    def _compute(self, step: Step) -> tuple[Sequence[Any], Notes]:
        extraction = self._extraction
        for earlier in STEPS:
            if earlier.table in step.needs and earlier.attribute not in vars(extraction):
                setattr(extraction, earlier.attribute, self._rows(earlier.table))
        rows = getattr(extraction, step.attribute)
        return rows, step.table.notes_type(
            document_id=extraction.document.document_id,
            language=extraction.document.language,
            made_from=lineage(self._notes, step.needs),
            **step.own_notes(extraction),
        )

    def _rows(self, table: DocumentTable[Any, Any]) -> list[Any]:
        """Offsets from one version of a text must never be read against another."""
        stored = self._store.read(table, self._key)
        if not stored or table.parse(stored.notes) != self._notes[table.name]:
            raise KnowbaseError(f"{self._key}: its {table.name} changed meanwhile; run again")
        return stored.rows

    def _attempt(
        self,
        table: DocumentTable[Any, Any],
        inputs_hash: str,
        make: Callable[[], tuple[Sequence[Any], Notes]],
        source: ListedDocument | None = None,
    ) -> Written | Failed:
        document_id = (source or self._notes[SECTIONS.name]).document_id
        try:
            rows, notes = make()
        except Exception as error:
            logger.debug("%s failed", document_id, exc_info=True)
            is_known = isinstance(error, KnowbaseError)
            is_files_fault = is_known and not isinstance(error.__cause__, OSError)
            failure = self._failures[table.name] = Failure(
                document_id=document_id,
                step=table.name,
                cause=str(error) if is_known else f"{document_id}: {table.name} failed: {error!r}",
                inputs_hash=inputs_hash,
                failed_at=time.time(),
                is_refusal=is_files_fault and source is not None and source.origin != GRAPH_ORIGIN,
                in_own_partition=self._in_own_partition,
            )
            write_failures(self._store, self._key, self._failures)
            return self._fail(table, failure.cause)
        notes = self._notes[table.name] = table.write(self._store, self._key, rows, notes, inputs_hash)
        if self._failures.pop(table.name, None):
            write_failures(self._store, self._key, self._failures)
        return Written(self._key, table.name, rows, notes, SECTIONS.notes_in(self._notes).origin)

    def _fail(self, table: DocumentTable[Any, Any], cause: str) -> Failed:
        self.has_failed = True
        return Failed(self._key, table.name, cause)

    def _fail_for_inputs(self, table: DocumentTable[Any, Any]) -> Failed:
        return self._fail(
            table, f"{self._key}: an earlier step failed or is out of date; materialize that first"
        )
