"""The texts of many revisions. They wait in the cache on disk, and are read from it one at a time."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from knowbase_assets.wikis.mediawiki.cache import RevisionCache
from knowbase_assets.wikis.mediawiki.revisions import Page, Revision
from knowbase_assets.wikis.mediawiki.session import Session, batches, joined
from knowbase_assets.wikis.mediawiki.slots import joined_slots
from knowbase_assets.wikis.mediawiki.transport import RequestError

TEXTS_IN_MEMORY = 4  # an edit's three, and the one before
UNREADABLE_IN_A_ROW = 3  # pages; with their batch, fewer failures than end all asking


class Texts:
    """A revision that is hidden, deleted or too large has neither a text nor a failure."""

    def __init__(self, session: Session, cache: RevisionCache, revisions: Iterable[Revision]) -> None:
        self._session, self._cache = session, cache
        self._wanted = {each.revid: each for each in revisions if each.sha1 and not each.is_too_large}
        self._on_disk = {revid for revid in self._wanted if self._cached(revid) is not None}
        self._text = lru_cache(TEXTS_IN_MEMORY)(self._read)
        self.failures: dict[int, str] = {}
        for batch in batches([revid for revid in self._wanted if revid not in self._on_disk]):
            if not self._fetch(batch):
                self._fetch_by_page([revid for revid in batch if revid in self.failures])

    def __contains__(self, revision: Revision) -> bool:
        return revision.sha1 is not None and revision.revid in self._on_disk

    def of(self, revision: Revision) -> str | None:
        """None for a text that is hidden, that failed or that was not asked for."""
        return self._text(revision.revid) if revision in self else None

    @cached_property
    def found(self) -> dict[int, str]:
        """All at once, by revision id."""
        return {revid: text for revid in self._on_disk if (text := self._read(revid)) is not None}

    def failure_of(self, revisions: Iterable[Revision]) -> str | None:
        return next((self.failures[each.revid] for each in revisions if each.revid in self.failures), None)

    def _cached(self, revid: int) -> str | None:
        return self._cache.get(revid, proof=self._wanted[revid].sha1)

    def _read(self, revid: int) -> str | None:
        if (text := self._cached(revid)) is None and self._fetch([revid]):  # the cache was cleared meanwhile
            return self._cached(revid)
        return text

    def _fetch_by_page(self, failed: Sequence[int]) -> None:
        """One page that the wiki cannot read fails its whole request. Several in a row are the wiki's fault."""
        pages: dict[Page, list[int]] = {}
        for revid in failed:
            pages.setdefault(self._wanted[revid].page, []).append(revid)
        failures = 0
        for of_page in pages.values() if len(pages) > 1 else ():
            failures = 0 if self._fetch(of_page) else failures + 1
            if failures == UNREADABLE_IN_A_ROW:
                return

    def _fetch(self, revids: Sequence[int]) -> bool:
        """Stores their texts, or else notes their failure, and says whether the wiki answered."""
        for revid in revids:
            self.failures.pop(revid, None)
        pages = self._session.rows(prop="revisions", revids=joined(revids), rvprop="ids|content", rvslots="*")
        arrived = set()
        try:
            for row in (row for page in pages for row in page.get("revisions", [])):
                slots = {
                    role: None if slot.get("texthidden") else slot.get("content")
                    for role, slot in row.get("slots", {}).items()
                }
                if (text := joined_slots(slots)) is not None:
                    self._cache.put(row["revid"], proof=self._wanted[row["revid"]].sha1, entry=text)
                    arrived.add(row["revid"])
        except RequestError as error:
            self.failures |= {revid: str(error) for revid in revids if revid not in arrived}
        self._on_disk |= arrived
        return self.failures.keys().isdisjoint(revids)
