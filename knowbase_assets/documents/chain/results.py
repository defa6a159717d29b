"""Reading what the document chain has stored."""

from collections.abc import Iterator, Sequence

from knowbase_assets.documents.chain.notes import SectionNotes
from knowbase_assets.documents.chain.promotion import Withdrawals, with_final_status
from knowbase_assets.documents.chain.sources import GRAPH_ORIGIN
from knowbase_assets.documents.chain.tables import (
    MENTIONS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    SemanticRelation,
)
from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.project.store import Store


def stored_relations(store: Store) -> Iterator[SemanticRelation]:
    """Each relation once for each place that states it. An audit's "no" counts at once, before any run."""
    withdrawals = Withdrawals(store)
    for partition in store.scan(SEMANTIC_RELATIONS):
        statements = {(row.relation_id, row.place, *row.qualifiers): row for row in partition.rows}
        yield from (
            row for row in statements.values() if not withdrawals.covers(row.claim_id, row.relation_id)
        )


def relations_of_concept(
    relations: Sequence[SemanticRelation], name: str, glossary: Glossary | None
) -> list[SemanticRelation]:
    """Those whose subject, object or qualifier is a concept with this label or alias, in any letter case."""
    names = {normalise(each) for each in (name, glossary and glossary.label_of(name)) if each}
    concepts = {
        concept
        for relation in relations
        for concept, known_as in relation.concept_names()
        if names.intersection(map(normalise, known_as))
    }
    return [each for each in relations if any(concept in concepts for concept, _ in each.concept_names())]


def document_of(sections: list[Section], notes: SectionNotes) -> Document:
    return Document(
        document_id=notes.document_id,
        language=notes.language,
        revision_id=notes.revision_id,
        title=notes.title,
        sections=sections,
    )


def snapshot_digest(store: Store, key: str) -> str | None:
    """None while the document's tables come from different runs."""
    relations = SEMANTIC_RELATIONS.notes(store, key)
    if relations and all(
        (notes := table.notes(store, key)) and notes.content_hash == relations.made_from[table.name]
        for table in (SECTIONS, MENTIONS, VALIDATED_BUNDLES)
    ):
        return relations.content_hash
    return None


def read_snapshot(store: Store, key: str) -> DocumentSnapshot | None:
    digest = snapshot_digest(store, key)
    source, decided = SECTIONS.notes(store, key), SEMANTIC_RELATIONS.notes(store, key)
    sections, mentions = store.rows(SECTIONS, key), store.rows(MENTIONS, key)
    bundles = store.rows(VALIDATED_BUNDLES, key)
    if not (digest and source and decided) or digest != snapshot_digest(store, key):
        return None
    return DocumentSnapshot(
        document=document_of(sections, source),
        mentions=mentions,
        bundles=with_final_status(bundles, held=set(decided.held), wrong=set(decided.wrong)),
        digest=digest,
        from_graph=source.origin == GRAPH_ORIGIN,
    )
