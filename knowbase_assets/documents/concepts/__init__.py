"""Sections to mentions."""
