"""The audit pages: one random relation or verdict at a time."""
