"""What Knowbase asks of a live wiki. It only reads."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.wiki_settings import MOST_REVISION_BYTES
from knowbase_assets.wikis.mediawiki.cache import RevisionCache
from knowbase_assets.wikis.mediawiki.endpoint import Endpoint
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Page, Revision, Site
from knowbase_assets.wikis.mediawiki.session import EVERY_QUERY, Session, batches, joined
from knowbase_assets.wikis.mediawiki.slots import lines_added_to_other_slots
from knowbase_assets.wikis.mediawiki.texts import Texts
from knowbase_assets.wikis.mediawiki.transport import RefusedError, RequestError

HISTORY_BATCH = 100
LOG_DELAY = timedelta(minutes=1)  # between a revision and the log's entry for the same action, at most
API_TIME = "%Y-%m-%dT%H:%M:%SZ"
REVISION_FACTS = {"prop": "revisions", "rvprop": "ids|timestamp|user|sha1|size|comment"}
ADDED_LINE, ADDED_RANGE = 1, 0  # types in the reply of the REST API's compare


class NoFlaggedRevsError(KnowbaseError):
    """The wiki does not hold edits for review."""


@dataclass(frozen=True)
class PendingPage:
    page: Page
    stable_revid: int
    latest_revid: int
    since: datetime

    @property
    def latest(self) -> Revision:
        """It stands for all of the page's pending edits, where those cannot be read."""
        return Revision(self.page, self.latest_revid, self.since, self.stable_revid)


@dataclass(frozen=True)
class PageState:
    page: Page
    latest_revid: int
    stable_revid: int | None  # None if it was never reviewed
    is_protected: bool = False  # by FlaggedRevs


class Client:
    def __init__(self, endpoint: Endpoint, *, cache_folder: Path, requests_per_minute: float) -> None:
        self._url = endpoint.url
        self.session = Session(endpoint, requests_per_minute=requests_per_minute)
        self._cache = RevisionCache(cache_folder / content_id(endpoint.url))

    def close(self) -> None:
        self.session.close()
        self._cache.drop_unused()

    def site(self) -> Site:
        info = next(self.session.query(meta="siteinfo", siprop="general|namespaces|namespacealiases"), {})
        if "general" not in info:
            raise RequestError(f"{self._url}: does not answer as a MediaWiki API")
        names = [(space["name"], space["id"]) for space in info["namespaces"].values()]
        names += [(space["alias"], space["id"]) for space in info["namespacealiases"]]
        general, index_url = info["general"], urljoin(self._url, "index.php")
        return Site.of(names, sitename=general["sitename"], language=general["lang"], index_url=index_url)

    def has_flagged_revs(self) -> bool:
        # The API only warns of a list that it does not know, and leaves it out of the reply.
        return "oldreviewedpages" in next(self.session.query(list="oldreviewedpages", orlimit=1), {})

    def reviews_only_protected_pages(self) -> bool:
        try:
            reply = self.session.get(self._url, EVERY_QUERY | {"action": "flagconfig"})
        except RefusedError as error:
            if error.code == "badvalue":  # the module is turned off
                return False
            raise
        return reply.get("flagconfig") == []

    def has_reviewed_page(self, namespace: int) -> bool:
        """Among the namespace's first 500 pages."""
        reply = next(
            self.session.query(generator="allpages", gapnamespace=namespace, gaplimit=500, prop="flagged")
        )
        return any("stable_revid" in page.get("flagged", {}) for page in reply.get("pages", []))

    def redirect_words(self) -> list[str]:
        words = next(self.session.query(meta="siteinfo", siprop="magicwords")).get("magicwords", [])
        return next((word["aliases"] for word in words if word["name"] == "redirect"), ["#REDIRECT"])

    def backlog(self, namespaces: Sequence[int] = (ARTICLE_NAMESPACE,)) -> list[PendingPage]:
        """The pages with edits that await review."""
        pages = {}  # the list continues by time, so rows can repeat
        for reply in self.session.query(
            list="oldreviewedpages", orlimit="max", ornamespace=joined(namespaces)
        ):
            if "oldreviewedpages" not in reply:
                raise NoFlaggedRevsError(
                    f"{self._url}: this wiki has no FlaggedRevs, so no edits are pending; use its "
                    'recent changes instead (source = "recent_changes", or --source=recent_changes)'
                )
            for row in reply["oldreviewedpages"]:
                since = datetime.fromisoformat(row["pending_since"])
                pages[row["pageid"]] = PendingPage(_page(row), row["stable_revid"], row["revid"], since)
        return list(pages.values())

    def backlog_outside_articles(self) -> list[PendingPage]:
        """Such as templates and files. Talk pages, whose numbers are odd, are never reviewed."""
        spaces = next(self.session.query(meta="siteinfo", siprop="namespaces"))["namespaces"].values()
        others = [space["id"] for space in spaces if space["id"] > ARTICLE_NAMESPACE and space["id"] % 2 == 0]
        return [
            each for part in batches(others) for each in self.backlog(part) if each.page.namespace in part
        ]

    def rearranged_pages(self, since: datetime) -> set[int | str]:
        """The ids and titles of pages whose history has had revisions restored, merged or imported into it."""
        found: set[int | str] = set()
        for log in ({"leaction": "delete/restore"}, {"letype": "merge"}, {"letype": "import"}):
            for row in self._log(since, leprop="ids|title|details", **log):
                merged_into = (row.get("params") or {}).get("dest_title")
                found.update(filter(None, (row.get("pageid"), row.get("logpage"), merged_into)))
        return found

    def title_before(self, revision: Revision) -> str | None:
        """The page's former title, if the revision records a move."""
        start, end = revision.timestamp - LOG_DELAY, revision.timestamp + LOG_DELAY
        rows = self._log(start, leend=f"{end:{API_TIME}}", letype="move", leprop="ids|title")
        return next((row.get("title") for row in rows if row.get("logpage") == revision.page.pageid), None)

    def _log(self, since: datetime, **selection: object) -> Iterator[dict[str, Any]]:
        window = {"lestart": f"{since:{API_TIME}}", "ledir": "newer", "lelimit": "max"}
        return self.session.rows(list="logevents", **window, **selection)

    def users(
        self, names: Sequence[str], *, addresses: Container[str]
    ) -> Iterator[tuple[str, list[str], bool]]:
        """Each name with its groups and whether it is blocked. Blocks of IP addresses are in a list of their own."""
        for batch in batches(names):
            query = {"list": "users", "ususers": joined(batch), "usprop": "groups|blockinfo"}
            if visitors := [name for name in batch if name in addresses]:
                query |= {
                    "list": "users|blocks",
                    "bkusers": joined(visitors),
                    "bkprop": "user",
                    "bklimit": "max",
                }
            reply = next(self.session.query(**query))
            rows = {row["name"]: row for row in reply.get("users", [])}
            blocked = {row.get("user") for row in reply.get("blocks", [])}
            for name in batch:
                row = rows.get(name, {})
                yield name, row.get("groups", []), "blockid" in row or name in blocked

    def recent_edits(self) -> Iterator[Revision]:
        """Edits of articles by others than bots, newest first."""
        edits = {"rctype": "edit", "rcshow": "!bot", "rcnamespace": ARTICLE_NAMESPACE, "rclimit": "max"}
        for row in self.session.rows(list="recentchanges", rcprop="ids|title|timestamp|user", **edits):
            timestamp = datetime.fromisoformat(row["timestamp"])
            yield Revision(_page(row), row["revid"], timestamp, row["old_revid"], row.get("user"))

    def articles(self) -> Iterator[Page]:
        """By title, without redirects."""
        return map(_page, self.session.rows(list="allpages", apfilterredir="nonredirects", aplimit="max"))

    def history(self, page: Page, *, newest: int | None = None) -> Iterator[Revision]:
        """The page's revisions, newest first and without texts, fetched as they are used."""
        return self._revisions(pageids=page.pageid, rvlimit=HISTORY_BATCH, rvstartid=newest)

    def revisions(self, revids: Iterable[int]) -> Iterator[Revision]:
        """Without texts. Those that the wiki does not have are left out."""
        for batch in batches(list(revids)):
            yield from self._revisions(revids=joined(batch))

    def texts(self, revisions: Iterable[Revision]) -> Texts:
        return Texts(self.session, self._cache, revisions)

    def added_text(self, old: tuple[int, str], new: tuple[int, str]) -> list[str]:
        """What the wiki's own diff marks as added between two revisions, each given as id and text."""
        (old_id, old_text), (new_id, new_text) = old, new
        if old_text == new_text:
            return []
        if (pieces := self._cache.get(old_id, new_id, proof=(old, new))) is None:
            url = f"{self.session.endpoint.rest_url}/v1/revision/{old_id}/compare/{new_id}"
            if "diff" not in (reply := self.session.get(url)):
                raise RequestError(f"{url}: the answer holds no diff")
            # The wiki compares the main slot alone.
            pieces = [*_added_pieces(reply), *lines_added_to_other_slots(old_text, new_text)]
            self._cache.put(old_id, new_id, proof=(old, new), entry=pieces)
        return pieces

    def category_titles(self, category: str) -> list[str]:
        """The articles that are directly in a category, which is named with its prefix."""
        replies = self.session.query(
            list="categorymembers", cmtitle=category, cmnamespace=ARTICLE_NAMESPACE, cmlimit="max"
        )
        return [row["title"] for reply in replies for row in reply["categorymembers"]]

    def page_states(self, titles: Sequence[str], *, flagged: bool) -> Iterator[PageState]:
        """Titles that the wiki does not have are left out. Redirects are not followed: one may be pending."""
        for batch in batches(titles):
            for row in self.session.rows(titles=joined(batch), prop="info|flagged" if flagged else "info"):
                if "lastrevid" in row:
                    review = row.get("flagged", {})
                    is_protected = review.get("protection_level") not in (None, "", "none")
                    yield PageState(_page(row), row["lastrevid"], review.get("stable_revid"), is_protected)

    def _revisions(self, **selection: object) -> Iterator[Revision]:
        for page in self.session.rows(**REVISION_FACTS, **selection):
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


def _page(row: Mapping[str, Any]) -> Page:
    return Page(row["pageid"], row["title"], row["ns"])


def _added_pieces(reply: Mapping[str, Any]) -> Iterator[str]:
    """New lines, and the new parts of changed or moved lines. A line that only moved adds nothing."""
    for line in reply["diff"]:
        if line["type"] == ADDED_LINE:
            yield line["text"]
        encoded = line["text"].encode()  # the ranges count bytes
        for span in line.get("highlightRanges", []):
            if span["type"] == ADDED_RANGE:
                yield encoded[span["start"] : span["start"] + span["length"]].decode(errors="ignore")
