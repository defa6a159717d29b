"""One `[wikis.NAME]` table of knowbase.toml."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

EditSource = Literal["pending", "recent_changes", "dump"]

DEFAULT_THRESHOLD = 0.2
MOST_REVISION_BYTES = 10_000_000  # MediaWiki allows 2 MB
TOO_LARGE = f"over the limit of {MOST_REVISION_BYTES // 10**6} MB"


def api_url(url: str) -> str:
    """The address of api.php, from that of any of the wiki's scripts or of their folder."""
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give the address of the wiki's api.php, such as https://example.org/w/api.php")
    if parts.username:
        raise ValueError("the address must not hold a user name or password; use a bot password or a token")
    folder = re.sub(r"/(api|index|rest)\.php.*", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{folder}/api.php"


def _share(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ValueError(f"must be from 0 to 1, not {threshold:g}")
    return threshold


def _time_zone(name: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() not in zones:
        raise ValueError(f"no time zone is called {name!r}; give a name such as 'Europe/Helsinki'")
    return zones[name.lower()]


class PageSelection(BaseModel):
    """`[wikis.NAME.documents]`: the pages that are read as documents."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    titles: list[Annotated[str, Field(pattern=r"^[^|]+$")]] = []
    category: str | None = None
    from_source: bool = False  # every article of the backlog, the recent changes or the dump
    max_pages: int = Field(default=1000, ge=1)
    reviewed_namespaces: list[int] | None = None  # the wiki's $wgFlaggedRevsNamespaces, which no API tells

    @model_validator(mode="after")
    def _selects_something(self) -> Self:
        if not (self.titles or self.category or self.from_source):
            raise ValueError("give titles, a category or from_source = true")
        return self


class WikiSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    enabled: bool = True
    url: Annotated[str, AfterValidator(api_url)] | None = None  # without it the name is a Wikipedia's code
    source: EditSource = "pending"  # "dump" where dumps are given
    dumps: list[Path] = []  # relative to the project folder
    language: str | None = None  # the wiki's own, unless given
    method: Annotated[str, AfterValidator(str.lower)] = "trace"  # checked by Wiki, which knows the methods
    threshold: Annotated[float, AfterValidator(_share)] = DEFAULT_THRESHOLD
    sample_size: int = Field(default=50, ge=1)
    backlog_size: int = Field(default=20_000, ge=1)  # the most pending edits that `method` judges
    history_size: int = Field(default=200, ge=0)  # about a fifth are reverted, and the gate needs 30
    seed: int = 0
    merge_consecutive: bool = False
    labels: Path | None = None
    schedule: str = "0 3 * * *"  # checked by Dagster, which runs it
    timezone: Annotated[str, AfterValidator(_time_zone)] = "UTC"
    requests_per_minute: float = Field(default=180, gt=0)  # Wikimedia allows 200 to a client with a contact
    documents: PageSelection | None = None

    @model_validator(mode="after")
    def _source_fits_dumps(self) -> Self:
        if self.dumps and "source" not in self.model_fields_set:
            self.source = "dump"
        if self.source == "dump" and not self.dumps:
            raise ValueError("the source is 'dump', but no dumps are given")
        if self.source != "dump" and self.dumps:
            raise ValueError(f"dumps are given, but the source is {self.source!r}")
        if self.source == "dump" and self.documents and self.documents.category:
            raise ValueError("a dump does not list a category's pages; give titles or from_source = true")
        return self
