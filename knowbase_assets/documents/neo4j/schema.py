"""Constraints and indexes. Every match of the reader and the writer uses one of them."""

from knowbase_assets.documents.neo4j.connection import Graph, RefusedError
from knowbase_assets.project.errors import KnowbaseError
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
    "knowbase_alias": ("KnowbaseNode", ["knowbase_alias"]),
    "knowbase_class": ("KnowbaseNode", ["knowbase_class"]),
    "knowbase_document": ("KnowbaseDocument", ["tenant_id"]),
    "knowbase_document_id": ("KnowbaseDocument", ["tenant_id", "document_id"]),
}
# These labels may be the user's too, so they get no constraint, and are indexed by the user's property names.
LOOKUPS: dict[str, PropertyName] = {
    "SectionContext": "context_id",
    "ProtoConcept": "document_id",
    "CanonicalConcept": "canonical_id",
}
RANGE_INDEXES = """
SHOW RANGE INDEXES YIELD name, state, entityType, labelsOrTypes, properties, owningConstraint
WHERE entityType = 'NODE'
RETURN name, state, labelsOrTypes[0] AS label, properties, owningConstraint IS NOT NULL AS is_unique
"""


def ensure_schema(graph: Graph) -> None:
    """Creates what is missing, and waits for the indexes that our queries use, but for no others."""
    if graph.has_schema:
        return
    indexes = _indexes(graph)
    for name in sorted(indexes.keys() - {row["name"] for row in graph.read(RANGE_INDEXES)}):
        statement = _creation(name, *indexes[name])
        try:
            graph.write(statement)
        except RefusedError:
            # IF NOT EXISTS still fails when another writer is creating the same thing just then.
            graph.write(statement)
    for row in graph.read(RANGE_INDEXES):
        # Not by name: where the user has an equal index, the server creates none of ours.
        if row["state"] != "ONLINE" and (row["label"], row["properties"]) in indexes.values():
            _await_index(graph, row["name"])
    graph.has_schema = True


def _await_index(graph: Graph, name: str) -> None:
    try:
        graph.write("CALL db.awaitIndex($name)", name=name)
    except RefusedError as error:
        raise KnowbaseError(
            f"Neo4j's index {name} is needed, but has failed or is still being built; "
            "SHOW INDEXES YIELD name, state, failureMessage says which. Drop a failed one, and run again"
        ) from error


def _indexes(graph: Graph) -> dict[str, tuple[str, list[str]]]:
    """The label and properties of each, by name. A constraint has an index of its own name."""
    indexes = {name: (label, [unique]) for name, (label, unique) in UNIQUE.items()} | INDEXES
    for label, sought in LOOKUPS.items():
        properties = [graph.property_name("tenant_id"), graph.property_name(sought)]
        indexes[f"knowbase_{label.lower()}_{content_id(properties)[:6]}"] = (label, properties)
    return indexes


def _creation(name: str, label: str, properties: list[str]) -> str:
    columns = ", ".join(f"n.`{each}`" for each in properties)
    if name in UNIQUE:
        return f"CREATE CONSTRAINT {name} IF NOT EXISTS FOR (n:{label}) REQUIRE {columns} IS UNIQUE"
    return f"CREATE INDEX {name} IF NOT EXISTS FOR (n:{label}) ON ({columns})"
