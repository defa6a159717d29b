"""A user's project folder: its settings and where each thing lives."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Self

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.neo4j_settings import Neo4jAccess
from knowbase_assets.project.settings import Settings, read_settings

if TYPE_CHECKING:
    from knowbase_assets.project.store import Store

SETTINGS_FILE = "knowbase.toml"
GLOSSARY_FILE = "concepts.csv"


def home_folder() -> Path:
    return Path(os.environ.get("KNOWBASE_HOME") or Path.cwd()).expanduser().resolve()


@dataclass(frozen=True)
class Project:
    home: Path
    settings: Settings
    neo4j_access: Neo4jAccess | None = None  # None: as the environment says

    @classmethod
    def open(cls, home: Path | None = None) -> Self:
        home = home.resolve() if home else home_folder()
        if not (home / SETTINGS_FILE).exists():
            raise KnowbaseError(
                f"{home}: no {SETTINGS_FILE} here; run `knowbase init DIR`, or set KNOWBASE_HOME to a project"
            )
        return cls(home, read_settings(home / SETTINGS_FILE))

    @classmethod
    def open_or_defaults(cls) -> Self:
        """For the commands that also work outside a project folder."""
        home = home_folder()
        return cls.open(home) if (home / SETTINGS_FILE).exists() else cls(home, Settings())

    @property
    def documents_folder(self) -> Path:
        return self.home / "documents"

    @property
    def concepts_file(self) -> Path:
        return self.home / GLOSSARY_FILE

    def glossary_file(self) -> Path | None:
        """A concepts.csv that merely lies in the current folder belongs to no project."""
        is_project = (self.home / SETTINGS_FILE).exists()
        return self.concepts_file if is_project and self.concepts_file.exists() else None

    @property
    def reports_folder(self) -> Path:
        return self.home / "reports"

    @property
    def state_folder(self) -> Path:
        return self.home / ".knowbase"

    @property
    def cache_folder(self) -> Path:
        return self.state_folder / "cache"

    @cached_property
    def store(self) -> Store:
        # Arrow takes long to import, and several commands store nothing.
        from knowbase_assets.project.store import FORMAT_VERSION, Store

        store = Store(self.state_folder / "tables")
        if store.format_version() < FORMAT_VERSION:
            # By name, since a migration knows the tables of both chains and so stands above them.
            import_module("knowbase_assets.migrations").upgrade(store, self.settings.gate)
        return store
