"""A project's folder: its settings, its tables and its files. Imports neither chain."""
