"""What must be done to bring the document chain up to date, and no more."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from knowbase_assets.documents.graph.corrections.table import follow_rename
from knowbase_assets.documents.steps.catalog import Catalog
from knowbase_assets.documents.steps.forgetting import forget_removed_text
from knowbase_assets.documents.steps.staleness import Staleness
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.failures import FAILURES, Failure, failures_of
from knowbase_assets.documents.store.tables import CHAIN, DOCUMENT_TABLES, SECTIONS, SEMANTIC_RELATIONS
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Store

# Below this, starting another process and loading spaCy in it costs more than it saves.
LEAST_PARALLEL_BYTES = 100_000
BYTES_A_DOCUMENT = 1_000  # storing and recording a document costs as much as parsing this


@dataclass(frozen=True)
class Batch:
    """One run, for documents with any keys."""

    first_steps: dict[str, str]  # by key
    promote: bool
    size: int  # the work, in bytes of text


@dataclass(frozen=True)
class Retry:
    """One run, for documents that failed at one step. It runs on their partitions, so a failure is red."""

    step: str
    keys: list[str]


def withdraw_deleted(store: Store, catalog: Catalog) -> set[str]:
    """Drops the tables of the documents that are surely gone, and returns the keys of all that remain."""
    stored = {key for table in (*DOCUMENT_TABLES, FAILURES) for key in store.keys(table)}
    newcomers = {source.source_hash: key for key, source in catalog.sources.items() if key not in stored}
    for key in sorted(stored - catalog.sources.keys()):
        notes = SECTIONS.notes(store, key)
        origin_is_lost = not notes and store.path(SECTIONS, key).exists()
        if catalog.may_hold(notes.origin) if notes else (origin_is_lost and catalog.unavailable):
            continue
        if notes and (new_key := newcomers.pop(notes.source_hash, None)):
            follow_rename(store, notes.document_id, catalog.sources[new_key].document_id)
        # Sections go last, so that a crash leaves the origin known.
        for table in (FAILURES, *reversed(DOCUMENT_TABLES)):
            store.delete(table, key)
        stored.remove(key)
    return stored | catalog.sources.keys()


def plan_round(
    project: Project, catalog: Catalog, *, retry_before: float, redo_all: bool = False, workers: int = 1
) -> list[Batch] | list[Retry]:
    """The runs that can go side by side now. A step that has failed since `retry_before` is left alone."""
    forget_removed_text(project.store, catalog)
    if redo_all:
        outdated, failed = dict.fromkeys(catalog.sources, SECTIONS.name), dict[str, list[str]]()
    else:
        outdated, failed = _due_steps(project.store, Staleness(project), catalog, retry_before)
    # Nodes, answers and corrections depend on every document's bundles, so promotion waits for those.
    early = {key: step for key, step in outdated.items() if step != SEMANTIC_RELATIONS.name}
    if early:
        return _batches(project, catalog, early, workers, may_promote=False)
    if failed:
        return [Retry(step, keys) for step, keys in failed.items()]
    return _batches(project, catalog, outdated, workers, may_promote=True)


def _batches(
    project: Project, catalog: Catalog, steps: Mapping[str, str], workers: int, *, may_promote: bool
) -> list[Batch]:
    """Of even length, and as many as keep all workers busy to the end."""

    def size(keys: list[str]) -> int:
        parsed = (key for key in keys if steps[key] != SEMANTIC_RELATIONS.name)
        return sum(BYTES_A_DOCUMENT + catalog.sources[key].size for key in parsed if key in catalog.sources)

    keys = sorted(steps)
    count = ceil(len(keys) / project.settings.documents.batch_size)
    if size(keys) >= LEAST_PARALLEL_BYTES:
        workers = min(workers, 2 * size(keys) // LEAST_PARALLEL_BYTES)
        count = min(ceil(count / workers) * workers, len(keys))
    parts = [keys[number::count] for number in range(count)]
    return [Batch({key: steps[key] for key in part}, may_promote or count == 1, size(part)) for part in parts]


def _due_steps(
    store: Store, staleness: Staleness, catalog: Catalog, retry_before: float
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The first step of each outdated document, and the documents to be tried again at each step."""
    documents, with_failures = StoredDocument.all(store), set(store.keys(FAILURES))
    outdated: dict[str, str] = {}
    failed = defaultdict(list)
    for key in sorted(catalog.sources.keys() | documents.keys()):
        stored, source = documents.get(key) or StoredDocument(store, key), catalog.sources.get(key)
        failures = failures_of(store, key) if key in with_failures else {}
        for table in CHAIN if source else CHAIN[1:]:
            if table is not SECTIONS and SECTIONS not in stored:
                break
            state, failure = staleness.state(table, stored, source), failures.get(table.name)
            if failure and failure.inputs_hash == stored.inputs_hash(table, state.conditions):
                if _deserves_retry(failure, retry_before):
                    failed[table.name].append(key)
                elif table is SECTIONS:
                    continue  # the earlier sections of a broken file still follow glossary, settings and audits
                break
            if failure or not state.is_current:
                outdated[key] = table.name
                break
    return outdated, failed


def _deserves_retry(failure: Failure, retry_before: float) -> bool:
    return not failure.in_own_partition or (not failure.is_refusal and failure.failed_at < retry_before)
