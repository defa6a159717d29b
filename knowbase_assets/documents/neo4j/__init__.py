"""Keeping a Neo4j database equal to the embedded store, and reading a user's own graph."""

from knowbase_assets.documents.neo4j.connection import Graph, connect
from knowbase_assets.documents.neo4j.digests import stored_digests
from knowbase_assets.documents.neo4j.reader import GraphDocument, read_graph_document, read_graph_documents
from knowbase_assets.documents.neo4j.writer import remove_documents, write_documents

__all__ = [
    "Graph",
    "GraphDocument",
    "connect",
    "read_graph_document",
    "read_graph_documents",
    "remove_documents",
    "stored_digests",
    "write_documents",
]
