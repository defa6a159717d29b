"""Neo4j as a source of documents, and as a copy of the embedded store."""

from collections.abc import Collection, Iterator
from datetime import datetime

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from knowbase_assets.documents import neo4j
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.neo4j.reader import document_ids
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.store.document import ChangedMeanwhileError, StoredDocument
from knowbase_assets.documents.store.sources import GRAPH_ORIGIN, ListedDocument, Unavailable, document_key
from knowbase_assets.documents.store.tables import MENTIONS, SECTIONS, SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project

LAST_SYNC = "neo4j.json"


class Synced(BaseModel):
    place: str
    tenant: str
    written: int  # these three count documents
    removed: int
    unchanged: int
    finished: datetime


def graph_sources(
    project: Project, *, only: Collection[str] | None = None
) -> Iterator[ListedDocument | Unavailable]:
    """The documents of the user's graph: all, or `only` those with these partition keys."""
    settings = project.settings
    if not settings.neo4j.read_documents:
        return
    try:
        with neo4j.connect(settings.neo4j, project.neo4j_access) as graph:
            if graph:
                for found in neo4j.read_graph_documents(
                    graph,
                    settings.tenant,
                    language=settings.documents.language,
                    only=None if only is None else _document_ids(graph, settings.tenant, only),
                ):
                    yield ListedDocument(
                        found.document_id, GRAPH_ORIGIN, found.digest, found.read, found.size
                    )
            elif _has_graph_documents(project):
                raise KnowbaseError(
                    "NEO4J_URI is not set, but some documents came from Neo4j; "
                    "set it, or withdraw them with read_documents = false under [neo4j]"
                )
    except KnowbaseError as error:
        yield Unavailable(GRAPH_ORIGIN, str(error))


def sync_graph(project: Project) -> Synced | None:
    """Makes Neo4j equal to the store, whatever it missed before. None when no Neo4j is configured."""
    store, tenant = project.store, project.settings.tenant
    record = project.state_folder / LAST_SYNC
    record.unlink(missing_ok=True)  # so that a failure leaves no report of success
    # Without the lock, a slower run could write an older state over a newer one.
    with (
        neo4j.connect(project.settings.neo4j, project.neo4j_access) as graph,
        FileLock(project.state_folder / "neo4j.lock"),
    ):
        if graph is None:
            return None
        in_graph = neo4j.stored_digests(graph, tenant)
        results = Results(store)
        stored = {
            each[SECTIONS].document_id: each
            for each in StoredDocument.all(store).values()
            if SECTIONS in each
        }
        digests = {name: results.version(each) for name, each in stored.items() if each.is_finished}
        changed = [stored[name] for name, digest in digests.items() if digest != in_graph.get(name)]
        gone = sorted(in_graph.keys() - stored.keys())
        snapshots = (read_snapshot(each, results) for each in changed)
        try:
            neo4j.write_documents(graph, tenant, filter(None, snapshots))
        finally:
            neo4j.remove_documents(graph, tenant, gone)
        synced = Synced(
            place=graph.place(),
            tenant=tenant,
            written=len(changed),
            removed=len(gone),
            unchanged=len(digests) - len(changed),
            finished=datetime.now().astimezone(),
        )
        write_text(record, synced.model_dump_json())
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
        admitted=decided.admitted if results.corrector.corrections else None,
    )


def graph_is_behind(project: Project) -> bool:
    """Whether a configured Neo4j differs from the store, or cannot be asked. If not, that is recorded."""
    try:
        with neo4j.connect(project.settings.neo4j, project.neo4j_access) as graph:
            if graph is None:
                return False
            stored = SEMANTIC_RELATIONS.all_notes(project.store).values()
            in_graph = neo4j.stored_digests(graph, project.settings.tenant)
            if in_graph != {notes.document_id: notes.content_hash for notes in stored}:
                return True
            synced = Synced(
                place=graph.place(),
                tenant=project.settings.tenant,
                written=0,
                removed=0,
                unchanged=len(in_graph),
                finished=datetime.now().astimezone(),
            )
            write_text(project.state_folder / LAST_SYNC, synced.model_dump_json())
            return False
    except KnowbaseError:
        return True


def describe_last_sync(project: Project) -> list[str]:
    """Lines for a run's summary. None without Neo4j, or after a failure."""
    try:
        synced = Synced.model_validate_json((project.state_folder / LAST_SYNC).read_bytes())
    except (OSError, ValidationError):
        return []
    return [
        f"Neo4j ({synced.place}, tenant {synced.tenant})",
        f"  Documents: {synced.written} written, {synced.removed} removed, {synced.unchanged} unchanged "
        f"({synced.finished:%Y-%m-%d %H:%M}).",
    ]


def _document_ids(graph: neo4j.Graph, tenant: str, keys: Collection[str]) -> list[str]:
    """A key that is not the id itself holds a hash of it, and is looked up among all ids."""
    if all(document_key(key) == key for key in keys):
        return sorted(keys)
    wanted = set(keys)
    return [each for each in document_ids(graph, tenant) if document_key(each) in wanted]


def _has_graph_documents(project: Project) -> bool:
    return any(notes.origin == GRAPH_ORIGIN for notes in SECTIONS.all_notes(project.store).values())
