"""Reading what the document chain has stored."""

from collections.abc import Iterator

from knowbase_assets.documents.chain.promotion import Withdrawals, with_final_status
from knowbase_assets.documents.chain.sources import GRAPH_ORIGIN
from knowbase_assets.documents.chain.steps import document_of
from knowbase_assets.documents.chain.tables import (
    MENTIONS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    SemanticRelation,
)
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.project.store import Store


def stored_relations(store: Store) -> Iterator[SemanticRelation]:
    """Each relation once for each sentence that states it. An audit's "no" counts at once, before any run."""
    withdrawals = Withdrawals(store)
    for partition in store.scan(SEMANTIC_RELATIONS):
        statements = {(row.relation_id, row.sentence): row for row in partition.rows}
        yield from (
            row for row in statements.values() if not withdrawals.covers(row.claim_id, row.relation_id)
        )


def snapshot_digest(store: Store, key: str) -> str | None:
    """None while the document's tables are of different runs, and so do not make one snapshot."""
    relations = store.notes(SEMANTIC_RELATIONS, key)
    made_from = relations.get("made_from", {})
    tables = (SECTIONS, MENTIONS, VALIDATED_BUNDLES)
    if made_from and all(store.notes(table, key).get("digest") == made_from[table.name] for table in tables):
        return relations["digest"]
    return None


def read_snapshot(store: Store, key: str) -> DocumentSnapshot | None:
    digest = snapshot_digest(store, key)
    sections, decided = store.read(SECTIONS, key), store.notes(SEMANTIC_RELATIONS, key)
    mentions, bundles = store.rows(MENTIONS, key), store.rows(VALIDATED_BUNDLES, key)
    if not (digest and sections) or digest != snapshot_digest(store, key):
        return None
    return DocumentSnapshot(
        document=document_of(sections),
        mentions=mentions,
        bundles=with_final_status(bundles, held=set(decided["held"]), wrong=set(decided["wrong"])),
        digest=digest,
        from_graph=sections.notes["origin"] == GRAPH_ORIGIN,
    )
