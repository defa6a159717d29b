"""Every figure in the docs. Each module has `measure(data) -> figures`."""
