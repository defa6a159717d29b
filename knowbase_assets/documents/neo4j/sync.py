"""Neo4j as a source of documents, and as a copy of the embedded store."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from filelock import FileLock

from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.model import ListedDocument
from knowbase_assets.documents.neo4j.connection import Graph, connect
from knowbase_assets.documents.neo4j.digests import STANDALONE, stored_digests
from knowbase_assets.documents.neo4j.ownership import (
    claim_documents,
    describe_others,
    project_name,
    unnamed_digests,
)
from knowbase_assets.documents.neo4j.reader import document_ids, read_graph_documents
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.neo4j.writer import remove_documents, write_documents
from knowbase_assets.documents.store.document import ChangedMeanwhileError, StoredDocument
from knowbase_assets.documents.store.sources import GRAPH_ORIGIN, Unavailable, document_key
from knowbase_assets.documents.store.tables import MENTIONS, SECTIONS, SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project

LAST_SYNC = "neo4j.txt"


@dataclass(frozen=True)
class Synced:
    place: str
    written: int  # these two count documents
    removed: int


def graph_sources(
    project: Project, *, only: Collection[str] | None = None
) -> Iterator[ListedDocument | Unavailable]:
    """The documents of the user's graph: all, or `only` those with these partition keys."""
    tenant, language = project.settings.tenant, project.settings.documents.language
    if not project.settings.neo4j.read_documents:
        return
    try:
        with connect(project.settings.neo4j, project.neo4j_access) as graph:
            if graph:
                ids = None if only is None else _document_ids(graph, tenant, only)
                for each in read_graph_documents(graph, tenant, language=language, only=ids):
                    yield ListedDocument(each.document_id, GRAPH_ORIGIN, each.digest, each.read, each.size)
            elif any(notes.from_graph for notes in SECTIONS.all_notes(project.store).values()):
                raise KnowbaseError(
                    "NEO4J_URI is not set, but some documents came from Neo4j; "
                    "set it, or withdraw them with read_documents = false under [neo4j]"
                )
    except KnowbaseError as error:
        yield Unavailable(GRAPH_ORIGIN, str(error))


def sync_graph(project: Project, *, only_count: bool = False) -> Synced | None:
    """Makes Neo4j equal to the store, whatever it missed before. None when no Neo4j is configured."""
    store, tenant = project.store, project.settings.tenant
    record = project.state_folder / LAST_SYNC
    record.unlink(missing_ok=True)  # so that a failure leaves no report of success
    # Without the lock, a slower run could write an older state over a newer one.
    with (
        connect(project.settings.neo4j, project.neo4j_access) as graph,
        FileLock(project.state_folder / "neo4j.lock"),
    ):
        if graph is None:
            return None
        graph.project, results = project_name(project), Results(store)
        documents = StoredDocument.all(store).values()
        stored = {each[SECTIONS].document_id: each for each in documents if SECTIONS in each}
        digests = {name: results.version(each) for name, each in stored.items() if each.is_finished}
        superseded = [(name, STANDALONE) for name in digests if stored[name][SECTIONS].from_graph]
        claim_documents(graph, tenant, [*unnamed_digests(project).items(), *superseded])
        in_graph = stored_digests(graph, tenant)
        changed = [stored[name] for name, digest in digests.items() if digest != in_graph.get(name)]
        gone = sorted(in_graph.keys() - stored.keys())
        synced = Synced(graph.place(), len(changed), len(gone))
        if only_count and (changed or gone):
            return synced
        try:
            write_documents(graph, tenant, filter(None, (read_snapshot(each, results) for each in changed)))
        finally:
            remove_documents(graph, tenant, gone)
        summary = [
            f"Neo4j ({synced.place}, tenant {tenant})",
            f"  Documents: {len(changed)} written, {len(gone)} removed, {len(digests) - len(changed)} unchanged "
            f"({datetime.now():%Y-%m-%d %H:%M}).",
            *describe_others(graph, tenant),
        ]
        write_text(record, "\n".join(summary))
        return synced


def read_snapshot(stored: StoredDocument, results: Results) -> DocumentSnapshot | None:
    """Of a finished document. None if a run has begun to redo it meanwhile."""
    decided, from_graph = stored[SEMANTIC_RELATIONS], stored[SECTIONS].from_graph
    try:
        document, mentions, bundles = stored.document(), stored.rows(MENTIONS), stored.rows(VALIDATED_BUNDLES)
    except ChangedMeanwhileError:
        return None
    return DocumentSnapshot(
        document=document,
        mentions=mentions if from_graph else results.corrector.correct_mentions(document, mentions),
        bundles=results.with_status(bundles, decided),
        digest=results.version(stored) or "",
        from_graph=from_graph,
    )


def graph_is_behind(project: Project) -> bool:
    """Whether a configured Neo4j differs from the store, or cannot be asked. If not, that is recorded."""
    with suppress(KnowbaseError):
        due = sync_graph(project, only_count=True)
        return bool(due and due.written + due.removed)
    return True


def describe_last_sync(project: Project) -> list[str]:
    """Lines for a run's summary. None without Neo4j, or after a failure."""
    with suppress(OSError):
        return (project.state_folder / LAST_SYNC).read_text("utf-8", "replace").splitlines()
    return []


def _document_ids(graph: Graph, tenant: str, keys: Collection[str]) -> list[str]:
    """A key that is not the id itself holds a hash of it, and is looked up among all ids."""
    if all(document_key(key) == key for key in keys):
        return sorted(keys)
    wanted = set(keys)
    return [each for each in document_ids(graph, tenant) if document_key(each) in wanted]
