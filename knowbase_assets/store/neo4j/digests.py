"""What the database holds of each document, to be compared with the embedded store."""

from knowbase_assets.store.neo4j.connection import Cypher, Graph
from knowbase_assets.store.neo4j.nodes import concept_prefix
from knowbase_assets.store.neo4j.schema import ensure_schema

DAMAGED = ""

# Users delete things, and rebuild their concepts, which takes our edges with them.
DOCUMENTS = """
MATCH (document:KnowbaseDocument {tenant_id: $tenant_id})
CALL {
  WITH document
  MATCH (n:KnowbaseNode) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
  WHERE n.knowbase_key STARTS WITH document.knowbase_key AND CASE
    WHEN n:KnowbaseWithdrawn THEN false
    WHEN n:ProtoConcept THEN EXISTS { (n)-[:INSTANCE_OF]->() }
    WHEN n.validation_status = 'PROMOTED' THEN EXISTS {
      (n)-[:PROMOTED_TO]->(relation)
      WHERE EXISTS { ()-[:HAS_RELATION]->(relation) } AND EXISTS { (relation)-[:RELATES_TO]->() }
    }
    ELSE true END
  RETURN count(n) AS whole
}
RETURN document.document_id AS document_id, document.digest AS digest, whole = document.node_count AS intact
"""

# The user has since made a concept with the id of one of ours, so our mentions should move to theirs.
MENTIONING_TWINS = Cypher("""
MATCH (theirs:CanonicalConcept {@tenant_id: $tenant_id}) WHERE NOT theirs:KnowbaseNode
MATCH (ours:KnowbaseNode {knowbase_key: $prefix + toStringOrNull(theirs.@canonical_id)})
USING INDEX SEEK ours:KnowbaseNode(knowbase_key)
MATCH (ours)<-[:INSTANCE_OF {knowbase: true}]-(mention)
RETURN DISTINCT mention.document_id AS document_id
""")


def stored_digests(graph: Graph, tenant_id: str) -> dict[str, str]:
    """The digest that each document was written with; an empty one where it must be written again."""
    ensure_schema(graph)
    documents = graph.read(DOCUMENTS, tenant_id=tenant_id)
    twins = graph.read(graph.mapped(MENTIONING_TWINS), tenant_id=tenant_id, prefix=concept_prefix(tenant_id))
    return {row["document_id"]: row["digest"] if row["intact"] else DAMAGED for row in documents} | {
        row["document_id"]: DAMAGED for row in twins
    }
