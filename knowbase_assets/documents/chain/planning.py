"""What must be done to bring the document chain up to date, and no more."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from knowbase_assets.documents.chain.catalog import Catalog
from knowbase_assets.documents.chain.extraction import Extractor
from knowbase_assets.documents.chain.promotion import Promoter
from knowbase_assets.documents.chain.steps import STEPS
from knowbase_assets.documents.chain.tables import CHAIN, FAILURES, MENTIONS, SECTIONS, SEMANTIC_RELATIONS
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition, Store

STEP_NAMES = [table.name for table in CHAIN]
# A batch's rows are held in memory between steps.
BATCH_BYTES = 3_000_000


@dataclass(frozen=True)
class Work:
    """One run: these steps for these documents, whose keys follow each other in registration order."""

    steps: tuple[str, ...]
    keys: tuple[str, ...]


def withdraw_deleted(store: Store, catalog: Catalog) -> list[str]:
    """Drops the tables of the documents that are surely gone, and returns their keys."""
    stored = {key for table in (*CHAIN, FAILURES) for key in store.keys(table)}
    gone = [
        key
        for key in sorted(stored - catalog.sources.keys())
        if not catalog.may_hold(store.notes(SECTIONS, key).get("origin", ""))
    ]
    newcomers = {source.digest: key for key, source in catalog.sources.items() if key not in stored}
    for key in gone:
        if new_key := newcomers.pop(store.notes(SECTIONS, key).get("source_digest", ""), None):
            # A rename: the relations count as earlier ones, which even a closed gate leaves in place.
            store.write(SEMANTIC_RELATIONS, new_key, Partition(store.rows(SEMANTIC_RELATIONS, key)))
        # Sections go last, so that a crash leaves the origin known.
        for table in (FAILURES, *reversed(CHAIN)):
            store.delete(table, key)
    return gone


def outdated_documents(project: Project, catalog: Catalog, *, retry_before: float) -> dict[str, str]:
    """The first step that each document needs. A step that has failed since `retry_before` is not tried again."""
    extractor = Extractor(project)
    promoter = Promoter(extractor)
    keys = catalog.sources.keys() | set(project.store.keys(SECTIONS))
    found = {key: _first_step(extractor, promoter, catalog, key, retry_before) for key in keys}
    return {key: step for key, step in found.items() if step}


def plan_work(
    outdated: Mapping[str, str], catalog: Catalog, registered: Sequence[str], *, batch_size: int
) -> list[Work]:
    """The next round. Promotion waits for all other steps, since the gate looks at every document's bundles."""
    early = {key: step for key, step in outdated.items() if step != SEMANTIC_RELATIONS.name}
    batches = list(_batches(early or outdated, catalog, registered, batch_size))
    work = []
    for step, keys in batches:
        steps = STEP_NAMES[STEP_NAMES.index(step) :]
        if step == MENTIONS.name:
            steps = [step]  # a changed glossary leaves most documents' mentions as they were
        elif early and len(batches) > 1:
            steps = steps[:-1]
        work.append(Work(tuple(steps), tuple(keys)))
    return work


def _first_step(
    extractor: Extractor, promoter: Promoter, catalog: Catalog, key: str, retry_before: float
) -> str | None:
    store = extractor.project.store
    failures = {failure.step: failure for failure in store.rows(FAILURES, key)}
    for table, stamp in zip(CHAIN, _stamps(extractor, promoter, catalog, key), strict=False):
        failure = failures.get(table.name)
        if failure and failure.stamp == stamp and failure.failed_at >= retry_before:
            # The earlier sections of a broken file still follow changes of glossary, settings and audits.
            if table is SECTIONS and store.notes(SECTIONS, key):
                continue
            return None
        if stamp and (failure or store.notes(table, key).get("stamp") != stamp):
            return table.name
    return SEMANTIC_RELATIONS.name if promoter.can_release(key) else None


def _stamps(extractor: Extractor, promoter: Promoter, catalog: Catalog, key: str) -> Iterator[str | None]:
    """What each step's stamp should be. Lazy, as each needs the steps before it to be stored."""
    source = catalog.sources.get(key)
    yield source.stamp if source else None
    yield from (step.stamp(extractor, key) for step in STEPS)
    yield promoter.stamp(key)


def _batches(
    steps: Mapping[str, str], catalog: Catalog, registered: Sequence[str], batch_size: int
) -> Iterator[tuple[str, list[str]]]:
    keys: list[str] = []
    size = 0
    for key in registered:
        if keys and (steps.get(key) != steps[keys[0]] or len(keys) == batch_size or size > BATCH_BYTES):
            yield steps[keys[0]], keys
            keys, size = [], 0
        if key in steps:
            keys.append(key)
            size += catalog.sources[key].size if key in catalog.sources else 0
    if keys:
        yield steps[keys[0]], keys
