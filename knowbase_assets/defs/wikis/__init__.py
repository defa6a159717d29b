"""The wiki chain in Dagster, one partition a wiki."""
