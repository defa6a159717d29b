"""Thin commands. Heavy imports stand inside the command that needs them, so that --help is quick."""
