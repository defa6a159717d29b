"""Starting Dagster for `knowbase run` and `knowbase ui`."""
