"""An SQLite index of the stored relations, by concept and by name. It can be made again at any time."""
