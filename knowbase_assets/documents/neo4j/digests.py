"""What the database holds of each document, to be compared with the embedded store."""

from dataclasses import dataclass

from knowbase_assets.documents.neo4j.connection import Cypher, Graph, Row
from knowbase_assets.documents.neo4j.nodes import concept_prefix, document_prefix, stored_forms
from knowbase_assets.documents.neo4j.schema import ensure_schema

DAMAGED = ""  # equals no digest, so the document is written again
# The digest of results that Pass 3.5 wrote without the embedded store.
STANDALONE = "standalone"

# A document is intact if it has all its nodes and edges. A user who deletes a concept deletes our edges to it.
DOCUMENTS = """
MATCH (document:KnowbaseDocument {tenant_id: $tenant_id})
WITH document, COUNT {
  MATCH (n:KnowbaseNode) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
  WHERE n.knowbase_key STARTS WITH document.knowbase_key AND CASE
    WHEN n:KnowbaseWithdrawn THEN false
    WHEN n:ProtoConcept THEN EXISTS { (n)-[:INSTANCE_OF]->() }
    WHEN n:EvidenceBundle AND NOT document.from_graph
      AND COUNT { (n)-[:STATED_IN|QUALIFIED_BY {knowbase: true}]->() } <> coalesce(n.knowbase_edges, 1) THEN false
    WHEN n.validation_status = 'PROMOTED' THEN EXISTS {
      (n)-[:PROMOTED_TO]->(relation)
      WHERE EXISTS { ()-[:HAS_RELATION]->(relation) } AND EXISTS { (relation)-[:RELATES_TO]->() }
    }
    ELSE true END
} AS whole
RETURN document.document_id AS document_id, document.digest AS digest, whole = document.node_count AS intact
"""

# The user has since made a concept with the id of one of ours, so our mentions should move to theirs.
WITH_REPLACED_CONCEPTS = Cypher("""
MATCH (theirs:CanonicalConcept {@tenant_id: $tenant_id}) WHERE NOT theirs:KnowbaseNode
MATCH (ours:KnowbaseNode {knowbase_key: $prefix + toStringOrNull(theirs.@canonical_id)})
USING INDEX SEEK ours:KnowbaseNode(knowbase_key)
MATCH (ours)<-[:INSTANCE_OF {knowbase: true}]-(mention)
RETURN DISTINCT mention.document_id AS document_id
""")


HELD_BY_USER = Cypher("""
UNWIND $documents AS document
MATCH (mention:ProtoConcept) USING INDEX SEEK mention:ProtoConcept(@tenant_id, @document_id)
WHERE mention.@tenant_id = $tenant_id AND mention.@document_id IN document.forms AND NOT mention:KnowbaseNode
RETURN DISTINCT document.id AS document_id
""")

WRITTEN = """
MATCH (document:KnowbaseNode:KnowbaseDocument {knowbase_key: $key})
RETURN document.from_graph AS from_graph, coalesce(document.knowbase_admitted, COLLECT {
  MATCH (:EvidenceBundle {tenant_id: $tenant_id, document_id: $document_id})
        -[:PROMOTED_TO]->(relation:KnowbaseNode)
  RETURN relation.relation_id
}) AS relation_ids
"""


@dataclass(frozen=True)
class WrittenDocument:
    from_graph: bool
    relation_ids: list[str]  # those that the gate let through, before any correction


def written_document(graph: Graph, tenant_id: str, document_id: str) -> WrittenDocument | None:
    key = document_prefix(tenant_id, document_id)
    rows = graph.read(WRITTEN, key=key, tenant_id=tenant_id, document_id=document_id)
    return WrittenDocument(**rows[0]) if rows else None


def stored_digests(graph: Graph, tenant_id: str) -> dict[str, str]:
    """The digest that each document was written with; an empty one where it must be written again.

    A run removes what is listed here and is not in the store. So the results of Pass 3.5 are listed
    only once their document has left the user's graph.
    """
    ensure_schema(graph)
    documents = graph.read(DOCUMENTS, tenant_id=tenant_id)
    replaced = graph.read(
        graph.mapped(WITH_REPLACED_CONCEPTS), tenant_id=tenant_id, prefix=concept_prefix(tenant_id)
    )
    standalone = _kept_standalone(graph, tenant_id, documents)
    return {
        row["document_id"]: row["digest"] if row["intact"] else DAMAGED
        for row in documents
        if row["document_id"] not in standalone
    } | {row["document_id"]: DAMAGED for row in replaced}


def _kept_standalone(graph: Graph, tenant_id: str, documents: list[Row]) -> set[str]:
    ids = [row["document_id"] for row in documents if row["digest"] == STANDALONE]
    sought = [{"id": document_id, "forms": stored_forms(document_id)} for document_id in ids]
    held = graph.read(graph.mapped(HELD_BY_USER), tenant_id=tenant_id, documents=sought)
    return {row["document_id"] for row in held}
