"""The document chain in Dagster."""
