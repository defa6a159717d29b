"""Sites, pages and revisions, the same whether they come from a dump or from the API."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import BaseModel

from knowbase_assets.project.wiki_settings import TOO_LARGE

ARTICLE_NAMESPACE = 0
FILE_NAMESPACE = 6
CATEGORY_NAMESPACE = 14


class Site(BaseModel):
    sitename: str = ""
    index_url: str | None = None  # any address of the wiki that takes `?diff=`
    language: str | None = None
    file_namespaces: list[str] = []  # local names and aliases
    category_namespaces: list[str] = []

    @classmethod
    def of(cls, namespaces: Collection[tuple[str, int]], **fields: Any) -> Self:
        """`namespaces` are all names and aliases, each with its number."""
        files = [name for name, key in namespaces if key == FILE_NAMESPACE]
        categories = [name for name, key in namespaces if key == CATEGORY_NAMESPACE]
        return cls(**fields, file_namespaces=files, category_namespaces=categories)

    @property
    def host(self) -> str:
        return urlsplit(self.index_url or "").hostname or ""

    @property
    def name(self) -> str:
        return self.host.removesuffix(".org") if self.host.endswith(".wikipedia.org") else self.sitename

    def diff_url(self, *, old: int, new: int) -> str | None:
        return self.index_url and f"{self.index_url}?diff={new}&oldid={old}"


@dataclass(frozen=True)
class Page:
    pageid: int
    title: str
    namespace: int = ARTICLE_NAMESPACE
    is_marked_redirect: bool = field(default=False, compare=False)  # by a dump, for the day it was made


@dataclass(frozen=True)
class Revision:
    """None stands for what the wiki hides. From the API, `text` is also None until it is fetched."""

    page: Page
    revid: int
    timestamp: datetime
    parentid: int | None = None  # the older export schemas lack it
    user: str | None = None
    sha1: str | None = None
    text: str | None = None  # of all its slots
    summary: str | None = None
    is_too_large: bool = False  # its text is then never read

    @property
    def why_unread(self) -> str:
        state = TOO_LARGE if self.is_too_large else "hidden or deleted"
        return f"the text of revision {self.revid} is {state}"
