"""Constraints and indexes. Every match of the reader and the writer rests on one of them."""

from knowbase_assets.documents.neo4j.connection import Graph, RefusedError
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.neo4j_settings import PropertyName

UNIQUE = {
    "evidence_bundle_id": ("EvidenceBundle", "bundle_id"),
    "semantic_relation_id": ("SemanticRelation", "relation_id"),
    "knowbase_key": ("KnowbaseNode", "knowbase_key"),
}
INDEXES = {
    "bundle_status": ("EvidenceBundle", ["tenant_id", "validation_status"]),
    "bundle_document": ("EvidenceBundle", ["tenant_id", "document_id"]),
    "knowbase_rank": ("KnowbaseNode", ["knowbase_rank"]),
    "knowbase_document": ("KnowbaseDocument", ["tenant_id"]),
}
# These labels may be the user's too, so they get no constraint, and their names follow the mapping.
LOOKUPS: dict[str, PropertyName] = {
    "SectionContext": "context_id",
    "ProtoConcept": "document_id",
    "CanonicalConcept": "canonical_id",
}


def ensure_schema(graph: Graph) -> None:
    if graph.has_schema:
        return
    online = {row["name"] for row in graph.read("SHOW INDEXES YIELD name, state WHERE state = 'ONLINE'")}
    if missing := [statement for name, statement in _statements(graph).items() if name not in online]:
        for statement in missing:
            try:
                graph.write(statement)
            except RefusedError:
                # IF NOT EXISTS still fails when another writer is creating the same thing just then.
                graph.write(statement)
        graph.read("CALL db.awaitIndexes()")
    graph.has_schema = True


def _statements(graph: Graph) -> dict[str, str]:
    indexes = dict(INDEXES)
    for label, sought in LOOKUPS.items():
        properties = [graph.property_name("tenant_id"), graph.property_name(sought)]
        indexes[f"knowbase_{label.lower()}_{content_id(properties)[:6]}"] = (label, properties)
    statements = {
        name: f"CREATE CONSTRAINT {name} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{key} IS UNIQUE"
        for name, (label, key) in UNIQUE.items()
    }
    for name, (label, properties) in indexes.items():
        columns = ", ".join(f"n.`{key}`" for key in properties)
        statements[name] = f"CREATE INDEX {name} IF NOT EXISTS FOR (n:{label}) ON ({columns})"
    return statements
