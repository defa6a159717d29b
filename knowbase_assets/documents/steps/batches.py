"""Doing and storing the steps for a batch of documents. One that fails does not stop the others."""

import logging
import time
import traceback
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from knowbase_assets.documents.extraction import Extraction
from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.graph.status import promoted_relations
from knowbase_assets.documents.model import ListedDocument
from knowbase_assets.documents.scoring.weights import ScorerUnavailableError
from knowbase_assets.documents.steps.catalog import Catalog
from knowbase_assets.documents.steps.computing import STEPS
from knowbase_assets.documents.steps.staleness import Staleness
from knowbase_assets.documents.store.document import AnyTable, StoredDocument
from knowbase_assets.documents.store.failures import Failure, failures_of, write_failures
from knowbase_assets.documents.store.notes import Notes, SectionNotes
from knowbase_assets.documents.store.sources import GRAPH_ORIGIN
from knowbase_assets.documents.store.tables import CHAIN, EVIDENCE_BUNDLES, SECTIONS, SEMANTIC_RELATIONS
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
    staleness = Staleness(project)
    updates = [_Update(staleness, key, steps, if_outdated, in_own_partition) for key, steps in redo.items()]
    # Promotion comes last, since withdrawals look at the bundles of all documents.
    for tables in (CHAIN[:-1], CHAIN[-1:]):
        for update in updates:
            yield from update.run(tables, catalog)


def _without_text(error: Exception) -> str:
    """Its message may quote the document, and Dagster would keep that after the document is deleted."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"


@dataclass
class _Update:
    """The work on one document."""

    staleness: Staleness
    key: str
    redo: Collection[str]
    if_outdated: Collection[str]
    in_own_partition: bool
    _has_failed: bool = False
    _extraction: Extraction | None = None

    def run(self, tables: Sequence[AnyTable], catalog: Catalog) -> Iterator[Written | Failed]:
        stored = StoredDocument.of(self.staleness.extractor.project.store, self.key)
        failures = failures_of(stored.store, self.key)
        source = catalog.sources.get(self.key) if SECTIONS.name in self.redo else None
        for table in tables:
            if self._has_failed or table.name not in {*self.redo, *self.if_outdated}:
                continue
            if table is SECTIONS and not source:
                if table.name in self.redo:
                    yield self._fail(table, catalog.why_missing(self.key))
            elif table is not SECTIONS and not self._has_inputs(table, stored):
                yield self._fail(
                    table, f"{self.key}: an earlier step failed or is out of date; materialize that first"
                )
            else:
                state = self.staleness.state(table, stored, source)
                if table.name in self.redo or table.name in failures or not state.is_current:
                    yield self._attempt(table, stored, source, state.conditions, failures)
        self._extraction = None  # a batch must not hold all its documents

    def _has_inputs(self, table: AnyTable, stored: StoredDocument) -> bool:
        earlier = CHAIN[: CHAIN.index(table)]
        return all(self.staleness.state(each, stored, None).is_current for each in earlier)

    def _attempt(
        self,
        table: AnyTable,
        stored: StoredDocument,
        source: ListedDocument | None,
        conditions: object,
        failures: dict[str, Failure],
    ) -> Written | Failed:
        reading = source if table is SECTIONS else None
        try:
            rows, notes = self._read(reading, stored) if reading else self._compute(table, stored)
        except ScorerUnavailableError:
            raise
        except Exception as error:
            document_id = (source or stored[SECTIONS]).document_id
            logger.debug("%s failed", document_id, exc_info=True)
            is_known = isinstance(error, KnowbaseError)
            is_files_fault = is_known and not isinstance(error.__cause__, OSError)
            failures[table.name] = Failure(
                document_id=document_id,
                step=table.name,
                cause=str(error)
                if is_known
                else f"{document_id}: {table.name} failed: {_without_text(error)}",
                inputs_hash=stored.inputs_hash(table, conditions),
                failed_at=time.time(),
                is_refusal=is_files_fault and reading is not None and reading.origin != GRAPH_ORIGIN,
                in_own_partition=self.in_own_partition,
            )
            write_failures(stored.store, self.key, failures)
            return self._fail(table, failures[table.name].cause)
        if table is SEMANTIC_RELATIONS:
            plain = Notes(document_id=notes.document_id, language=notes.language)
            stored.write(EVIDENCE_BUNDLES, rows, plain, conditions)
            rows = promoted_relations(rows)
        stored.write(table, rows, notes, conditions)
        if failures.pop(table.name, None):
            write_failures(stored.store, self.key, failures)
        return Written(self.key, table.name, rows, notes, stored[SECTIONS].origin)

    def _read(self, source: ListedDocument, stored: StoredDocument) -> tuple[Sequence[Any], Notes]:
        document = source.read()
        if SECTIONS in stored and stored[SECTIONS].source_hash == source.source_hash:
            # A plan does not become a fact by being read again after its date.
            document.read_on = stored[SECTIONS].read_on or document.read_on
        self._extraction = Extraction(
            self.staleness.extractor, document, from_graph=source.origin == GRAPH_ORIGIN
        )
        return document.sections, SectionNotes(
            document_id=document.document_id,
            language=document.language,
            other_languages=document.other_languages,
            revision_id=document.revision_id,
            title=document.title,
            redirects=document.redirects,
            read_on=document.read_on,
            coverage=Coverage.of(document),
            origin=source.origin,
            source_hash=source.source_hash,
        )

    def _compute(self, table: AnyTable, stored: StoredDocument) -> tuple[Sequence[Any], Notes]:
        if table is SEMANTIC_RELATIONS:
            return self.staleness.promoter.promote(stored)
        step, sections = STEPS[table], stored[SECTIONS]
        extraction = self._extraction = self._extraction or Extraction(
            self.staleness.extractor, stored.document(), from_graph=sections.from_graph
        )
        for earlier in step.needs[1:]:
            if STEPS[earlier].attribute not in vars(extraction):
                setattr(extraction, STEPS[earlier].attribute, stored.rows(earlier))
        return getattr(extraction, step.attribute), table.notes_type(
            document_id=sections.document_id,
            language=sections.language,
            other_languages=sections.other_languages,
            **step.own_notes(extraction),
        )

    def _fail(self, table: AnyTable, cause: str) -> Failed:
        self._has_failed = True
        return Failed(self.key, table.name, cause)
