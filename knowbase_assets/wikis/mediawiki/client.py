"""What Knowbase asks of a live wiki. It only reads."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urljoin

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.wiki_settings import MOST_REVISION_BYTES
from knowbase_assets.wikis.mediawiki.cache import RevisionCache
from knowbase_assets.wikis.mediawiki.compare import added_pieces
from knowbase_assets.wikis.mediawiki.endpoint import Endpoint
from knowbase_assets.wikis.mediawiki.revisions import (
    ARTICLE_NAMESPACE,
    CATEGORY_NAMESPACE,
    FILE_NAMESPACE,
    Page,
    Revision,
    Site,
)
from knowbase_assets.wikis.mediawiki.session import Session
from knowbase_assets.wikis.mediawiki.slots import joined_slots, lines_added_to_other_slots
from knowbase_assets.wikis.mediawiki.transport import RefusedError, RequestError

BATCH = 50  # the most ids or titles that the API takes at once
HISTORY_BATCH = 100
UNREADABLE_IN_A_ROW = 3  # pages; with their batch, fewer failures than end all asking
LOG_DELAY = timedelta(minutes=1)  # between a revision and the log's entry for the same action, at most
EVERY_QUERY = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
REVISION_FACTS = {"prop": "revisions", "rvprop": "ids|timestamp|user|sha1|size|comment"}

Item = TypeVar("Item")


class NoFlaggedRevsError(KnowbaseError):
    """The wiki does not hold edits for review."""


@dataclass(frozen=True)
class PendingPage:
    page: Page
    stable_revid: int
    latest_revid: int
    since: datetime


@dataclass(frozen=True)
class PageState:
    page: Page
    latest_revid: int
    stable_revid: int | None  # None if it was never reviewed
    is_protected: bool = False  # by FlaggedRevs


@dataclass
class Texts:
    """By revision id. A revision that is hidden, deleted or too large is in neither."""

    found: dict[int, str] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)


class Client:
    def __init__(self, endpoint: Endpoint, *, cache_folder: Path, requests_per_minute: float) -> None:
        self._endpoint = endpoint
        self._session = Session(endpoint, requests_per_minute=requests_per_minute)
        self._cache = RevisionCache(cache_folder / content_id(endpoint.url))

    def close(self) -> None:
        self._session.close()
        self._cache.drop_unused()

    @property
    def is_logged_in(self) -> bool:
        return self._session.is_logged_in

    def site(self) -> Site:
        info = next(self._query(meta="siteinfo", siprop="general|namespaces|namespacealiases"), {})
        if "general" not in info:
            raise RequestError(f"{self._endpoint.url}: does not answer as a MediaWiki API")
        names = [(space["id"], space["name"]) for space in info["namespaces"].values()]
        names += [(space["id"], space["alias"]) for space in info["namespacealiases"]]
        return Site(
            sitename=info["general"]["sitename"],
            index_url=urljoin(self._endpoint.url, "index.php"),
            language=info["general"]["lang"],
            file_namespaces=[name for key, name in names if key == FILE_NAMESPACE],
            category_namespaces=[name for key, name in names if key == CATEGORY_NAMESPACE],
        )

    def has_flagged_revs(self) -> bool:
        # The API only warns of a list that it does not know, and leaves it out of the reply.
        return "oldreviewedpages" in next(self._query(list="oldreviewedpages", orlimit=1), {})

    def reviews_only_protected_pages(self) -> bool:
        try:
            reply = self._session.get(self._endpoint.url, EVERY_QUERY | {"action": "flagconfig"})
        except RefusedError as error:
            if error.code == "badvalue":  # the module is turned off
                return False
            raise
        return reply.get("flagconfig") == []

    def has_reviewed_page(self, namespace: int) -> bool:
        """Among the namespace's first 500 pages."""
        reply = next(self._query(generator="allpages", gapnamespace=namespace, gaplimit=500, prop="flagged"))
        return any("stable_revid" in page.get("flagged", {}) for page in reply.get("pages", []))

    def redirect_words(self) -> list[str]:
        words = next(self._query(meta="siteinfo", siprop="magicwords")).get("magicwords", [])
        return next((word["aliases"] for word in words if word["name"] == "redirect"), ["#REDIRECT"])

    def backlog(self, namespaces: Sequence[int] = (ARTICLE_NAMESPACE,)) -> list[PendingPage]:
        """The pages with edits that await review."""
        pages = {}  # the list continues by time, so rows can repeat
        for reply in self._query(list="oldreviewedpages", orlimit="max", ornamespace=_joined(namespaces)):
            if "oldreviewedpages" not in reply:
                raise NoFlaggedRevsError(
                    f"{self._endpoint.url}: this wiki has no FlaggedRevs, so no edits are pending; use its "
                    'recent changes instead (source = "recent_changes", or --source=recent_changes)'
                )
            for row in reply["oldreviewedpages"]:
                since = datetime.fromisoformat(row["pending_since"])
                pages[row["pageid"]] = PendingPage(_page(row), row["stable_revid"], row["revid"], since)
        return list(pages.values())

    def backlog_outside_articles(self) -> list[PendingPage]:
        """Such as templates and files. Talk pages, whose numbers are odd, are never reviewed."""
        spaces = next(self._query(meta="siteinfo", siprop="namespaces"))["namespaces"].values()
        others = [space["id"] for space in spaces if space["id"] > ARTICLE_NAMESPACE and space["id"] % 2 == 0]
        return [
            each for batch in _batches(others) for each in self.backlog(batch) if each.page.namespace in batch
        ]

    def rearranged_pages(self, since: datetime) -> set[int | str]:
        """The ids and titles of pages whose history has had revisions restored, merged or imported into it."""
        found: set[int | str] = set()
        window = {"lestart": f"{since:%Y-%m-%dT%H:%M:%SZ}", "ledir": "newer", "lelimit": "max"}
        for log in ({"leaction": "delete/restore"}, {"letype": "merge"}, {"letype": "import"}):
            for reply in self._query(list="logevents", leprop="ids|title|details", **window, **log):
                for row in reply.get("logevents", []):
                    merged_into = (row.get("params") or {}).get("dest_title")
                    found.update(filter(None, (row.get("pageid"), row.get("logpage"), merged_into)))
        return found

    def title_before(self, revision: Revision) -> str | None:
        """The page's former title, if the revision records a move."""
        start, end = (f"{revision.timestamp + way * LOG_DELAY:%Y-%m-%dT%H:%M:%SZ}" for way in (-1, 1))
        replies = self._query(
            list="logevents",
            letype="move",
            leprop="ids|title",
            ledir="newer",
            lestart=start,
            leend=end,
            lelimit="max",
        )
        rows = (row for reply in replies for row in reply.get("logevents", []))
        return next((row.get("title") for row in rows if row.get("logpage") == revision.page.pageid), None)

    def users(
        self, names: Sequence[str], *, addresses: Container[str]
    ) -> Iterator[tuple[str, list[str], bool]]:
        """Each name with its groups and whether it is blocked. Blocks of IP addresses are in a list of their own."""
        for batch in _batches(names):
            query = {"list": "users", "ususers": _joined(batch), "usprop": "groups|blockinfo"}
            if visitors := [name for name in batch if name in addresses]:
                query |= {
                    "list": "users|blocks",
                    "bkusers": _joined(visitors),
                    "bkprop": "user",
                    "bklimit": "max",
                }
            reply = next(self._query(**query))
            rows = {row["name"]: row for row in reply.get("users", [])}
            blocked = {row.get("user") for row in reply.get("blocks", [])}
            for name in batch:
                row = rows.get(name, {})
                yield name, row.get("groups", []), "blockid" in row or name in blocked

    def recent_edits(self) -> Iterator[Revision]:
        """Edits of articles by others than bots, newest first."""
        for reply in self._query(
            list="recentchanges",
            rctype="edit",
            rcshow="!bot",
            rcnamespace=ARTICLE_NAMESPACE,
            rcprop="ids|title|timestamp|user",
            rclimit="max",
        ):
            for row in reply.get("recentchanges", []):
                timestamp = datetime.fromisoformat(row["timestamp"])
                yield Revision(_page(row), row["revid"], timestamp, row["old_revid"], row.get("user"))

    def articles(self) -> Iterator[Page]:
        """By title, without redirects."""
        for reply in self._query(list="allpages", apfilterredir="nonredirects", aplimit="max"):
            yield from map(_page, reply.get("allpages", []))

    def history(self, page: Page, *, newest: int | None = None) -> Iterator[Revision]:
        """The page's revisions, newest first and without texts, fetched as they are used."""
        return self._revisions(pageids=page.pageid, rvlimit=HISTORY_BATCH, rvstartid=newest)

    def revisions(self, revids: Iterable[int]) -> Iterator[Revision]:
        """Without texts. Those that the wiki does not have are left out."""
        for batch in _batches(list(revids)):
            yield from self._revisions(revids=_joined(batch))

    def texts(self, revisions: Iterable[Revision]) -> Texts:
        texts, missing = Texts(), []
        for revision in {
            each.revid: each for each in revisions if each.sha1 and not each.is_too_large
        }.values():
            if (text := self._cache.get(revision.revid, proof=revision.sha1)) is None:
                missing.append(revision)
            else:
                texts.found[revision.revid] = text
        for batch in _batches(missing):
            if not self._fetch(batch, texts):
                self._fetch_by_page(
                    [revision for revision in batch if revision.revid in texts.failures], texts
                )
        return texts

    def _fetch_by_page(self, failed: Sequence[Revision], texts: Texts) -> None:
        """One page that the wiki cannot read fails its whole request. Several in a row are the wiki's fault."""
        pages: dict[Page, list[Revision]] = {}
        for revision in failed:
            pages.setdefault(revision.page, []).append(revision)
        failures = 0
        for of_page in pages.values() if len(pages) > 1 else ():
            failures = 0 if self._fetch(of_page, texts) else failures + 1
            if failures == UNREADABLE_IN_A_ROW:
                return

    def _fetch(self, revisions: Sequence[Revision], texts: Texts) -> bool:
        """Adds their texts, or else their failure, and says whether the wiki answered."""
        checksums = {revision.revid: revision.sha1 for revision in revisions}
        for revid in checksums:
            texts.failures.pop(revid, None)
        try:
            for revid, text in self._contents(list(checksums)):
                self._cache.put(revid, proof=checksums[revid], entry=text)
                texts.found[revid] = text
        except RequestError as error:
            texts.failures |= {revid: str(error) for revid in checksums if revid not in texts.found}
            return False
        return True

    def added_text(self, old: tuple[int, str], new: tuple[int, str]) -> list[str]:
        """What the wiki's own diff marks as added between two revisions, each given as id and text."""
        (old_id, old_text), (new_id, new_text) = old, new
        if old_text == new_text:
            return []
        if (pieces := self._cache.get(old_id, new_id, proof=(old, new))) is None:
            url = f"{self._endpoint.rest_url}/v1/revision/{old_id}/compare/{new_id}"
            if "diff" not in (reply := self._session.get(url)):
                raise RequestError(f"{url}: the answer holds no diff")
            # The wiki compares the main slot alone.
            pieces = [*added_pieces(reply), *lines_added_to_other_slots(old_text, new_text)]
            self._cache.put(old_id, new_id, proof=(old, new), entry=pieces)
        return pieces

    def category_titles(self, category: str) -> list[str]:
        """The articles that are directly in a category, which is named with its prefix."""
        replies = self._query(
            list="categorymembers", cmtitle=category, cmnamespace=ARTICLE_NAMESPACE, cmlimit="max"
        )
        return [row["title"] for reply in replies for row in reply["categorymembers"]]

    def page_states(self, titles: Sequence[str], *, flagged: bool) -> Iterator[PageState]:
        """Titles that the wiki does not have are left out. Redirects are not followed: one may be pending."""
        for batch in _batches(titles):
            for row in self._pages(titles=_joined(batch), prop="info|flagged" if flagged else "info"):
                if "lastrevid" in row:
                    review = row.get("flagged", {})
                    is_protected = review.get("protection_level") not in (None, "", "none")
                    yield PageState(_page(row), row["lastrevid"], review.get("stable_revid"), is_protected)

    def _revisions(self, **selection: object) -> Iterator[Revision]:
        for page in self._pages(**REVISION_FACTS, **selection):
            for row in page.get("revisions", []):
                # A privileged token is shown what is hidden, with these marks beside it.
                if is_hidden := row.get("sha1hidden", False):
                    self._cache.forget(row["revid"])
                yield Revision(
                    page=_page(page),
                    revid=row["revid"],
                    timestamp=datetime.fromisoformat(row["timestamp"]),
                    parentid=row.get("parentid"),
                    user=None if row.get("userhidden") else row.get("user"),
                    sha1=None if is_hidden else row.get("sha1"),
                    is_too_large=row.get("size", 0) > MOST_REVISION_BYTES,
                    summary=None if row.get("commenthidden") else row.get("comment"),
                )

    def _contents(self, revids: Sequence[int]) -> Iterator[tuple[int, str]]:
        for page in self._pages(prop="revisions", revids=_joined(revids), rvprop="ids|content", rvslots="*"):
            for row in page.get("revisions", []):
                slots = {
                    role: None if slot.get("texthidden") else slot.get("content")
                    for role, slot in row.get("slots", {}).items()
                }
                if (text := joined_slots(slots)) is not None:
                    yield row["revid"], text

    def _pages(self, **parameters: object) -> Iterator[dict[str, Any]]:
        return (page for reply in self._query(**parameters) for page in reply.get("pages", []))

    def _query(self, **parameters: object) -> Iterator[dict[str, Any]]:
        """The `query` part of each reply, to the end of the continuation."""
        continuation: dict[str, object] = {}
        while True:
            reply = self._session.get(self._endpoint.url, EVERY_QUERY | parameters | continuation)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise RequestError(f"{self._endpoint.url}: the wiki repeats the same part of a list")
            continuation = reply["continue"]


def _page(row: Mapping[str, Any]) -> Page:
    return Page(row["pageid"], row["title"], row["ns"])


def _batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def _joined(values: Iterable[object]) -> str:
    return "|".join(map(str, values))
