"""Keeping a Neo4j database equal to the embedded store, and reading a user's own graph."""
