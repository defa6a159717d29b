"""A wiki of a project, and the ways to reach it."""

import os
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.language_codes import without_variant
from knowbase_assets.project.wiki_settings import WikiSettings
from knowbase_assets.wikis.mediawiki.client import Client
from knowbase_assets.wikis.mediawiki.dump import Dump
from knowbase_assets.wikis.mediawiki.endpoint import Endpoint
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.supersession.methods import METHODS, method_named


@dataclass(frozen=True)
class Wiki:
    project: Project
    name: str
    settings: WikiSettings
    contact: str | None = None  # overrides KNOWBASE_CONTACT and knowbase.toml

    @classmethod
    def of(cls, project: Project, name: str) -> Self:
        if name not in project.settings.enabled_wikis:
            raise KnowbaseError(f"{project.home / SETTINGS_FILE}: no wiki called {name!r} is enabled")
        settings = project.settings.wikis[name]
        method_named(settings.method, place=f"{project.home / SETTINGS_FILE}: wikis.{name}.method: ")
        return cls(project, name, settings)

    @property
    def is_live(self) -> bool:
        return self.settings.source != "dump"

    @property
    def source_id(self) -> str:
        """A hash of the settings that say where the edits come from."""
        settings = self.settings
        return content_id(settings.url, settings.source, sorted(settings.dumps), settings.merge_consecutive)

    def threshold_of(self, method: str) -> float | None:
        return self.settings.threshold if METHODS[method].uses_threshold else None

    def path(self, given: Path) -> Path:
        return self.project.home / given.expanduser()

    def open_dump(self) -> Dump:
        return Dump([self.path(dump) for dump in self.settings.dumps])

    def connect(self) -> AbstractContextManager[Client]:
        contact = self.contact or os.environ.get("KNOWBASE_CONTACT") or self.project.settings.contact
        client = Client(
            Endpoint.of(self.name, url=self.settings.url, contact=contact),
            cache_folder=self.project.cache_folder / "wikis",
            requests_per_minute=self.settings.requests_per_minute,
        )
        return closing(client)

    def described_by(self, site: Site) -> Site:
        """The site with the language of the settings, if given, less its variant, and with a name."""
        language = without_variant(self.settings.language or site.language or "") or None
        return site.model_copy(update={"language": language, "sitename": site.sitename or self.name})
