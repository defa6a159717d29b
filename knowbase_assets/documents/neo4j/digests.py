"""What the database holds of each document, to be compared with the embedded store."""

from knowbase_assets.documents.neo4j.connection import Cypher, Graph
from knowbase_assets.documents.neo4j.nodes import concept_prefix
from knowbase_assets.documents.neo4j.reader import document_ids
from knowbase_assets.documents.neo4j.schema import ensure_schema

DAMAGED = ""  # equals no digest, so the document is written again
# The digest of results that Pass 3.5 wrote without the embedded store.
STANDALONE = "standalone"

# A document is intact if it has all its nodes and edges. A user who deletes a concept deletes our edges to it.
DOCUMENTS = """
MATCH (document:KnowbaseDocument {tenant_id: $tenant_id}) WHERE coalesce(document.project, '') = $project
WITH document, COUNT {
  MATCH (n:KnowbaseNode) USING INDEX SEEK n:KnowbaseNode(knowbase_key)
  WHERE n.knowbase_key STARTS WITH document.knowbase_key AND CASE
    WHEN n:KnowbaseWithdrawn THEN false
    WHEN n:ProtoConcept THEN EXISTS {
      (n)-[:INSTANCE_OF]->(concept) WHERE $replaced[coalesce(concept.knowbase_key, '')] IS NULL
    }
    WHEN n:EvidenceBundle AND NOT document.from_graph
      AND COUNT { (n)-[:STATED_IN|QUALIFIED_BY {knowbase: true}]->() } <> n.knowbase_edges THEN false
    WHEN n.validation_status = 'PROMOTED' THEN EXISTS {
      (n)-[:PROMOTED_TO]->(relation)
      WHERE EXISTS { ()-[:HAS_RELATION]->(relation) } AND EXISTS { (relation)-[:RELATES_TO]->() }
    }
    ELSE true END
} AS whole
RETURN document.document_id AS document_id, min(document.digest) AS digest,
       collect(whole = document.node_count) = [true] AS intact
"""

# The user has since made a concept with the id of one of ours, so our mentions should move to theirs.
REPLACED_CONCEPTS = Cypher("""
MATCH (theirs:CanonicalConcept {@tenant_id: $tenant_id}) WHERE NOT theirs:KnowbaseNode
MATCH (ours:KnowbaseNode {knowbase_key: $prefix + toStringOrNull(theirs.@canonical_id)})
USING INDEX SEEK ours:KnowbaseNode(knowbase_key)
RETURN ours.knowbase_key AS key
""")

WRITTEN = """
MATCH (document:KnowbaseDocument {tenant_id: $tenant_id, document_id: $document_id})
USING INDEX SEEK document:KnowbaseDocument(tenant_id, document_id)
RETURN coalesce(document.project, '') AS project, document.from_graph AS from_graph
"""


def written_documents(graph: Graph, tenant_id: str, document_id: str) -> dict[str, bool]:
    """By project, whether its copy came from the user's graph."""
    rows = graph.read(WRITTEN, tenant_id=tenant_id, document_id=document_id)
    return {row["project"]: row["from_graph"] for row in rows}


def stored_digests(graph: Graph, tenant_id: str) -> dict[str, str]:
    """The digest that each of the project's documents was written with, or else DAMAGED.

    A run removes what is listed here and is not in the store. So the results of Pass 3.5 are listed
    only once their document has left the user's graph.
    """
    ensure_schema(graph)
    found = graph.read(graph.mapped(REPLACED_CONCEPTS), tenant_id=tenant_id, prefix=concept_prefix(tenant_id))
    replaced = {row["key"]: True for row in found}
    documents = graph.read(DOCUMENTS, tenant_id=tenant_id, project=graph.project, replaced=replaced)
    standalone = {row["document_id"] for row in documents if row["digest"] == STANDALONE}
    kept = standalone and standalone.intersection(document_ids(graph, tenant_id))
    return {
        row["document_id"]: row["digest"] if row["intact"] else DAMAGED
        for row in documents
        if row["document_id"] not in kept
    }
