"""Parquet tables, Neo4j and exports."""
