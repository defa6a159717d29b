"""The texts of many revisions, kept in the client's cache on disk and read from it one at a time."""

from collections.abc import Iterable

from knowbase_assets.wikis.mediawiki.client import BATCH, Client
from knowbase_assets.wikis.mediawiki.revisions import Revision

TEXTS_IN_MEMORY = 4  # an edit's three, and the one before


class FetchedTexts:
    def __init__(self, client: Client, revisions: Iterable[Revision]) -> None:
        self._client = client
        self._recent: dict[int, str | None] = {}
        self._found: set[int] = set()
        self.failures: dict[int, str] = {}
        wanted = list({revision.revid: revision for revision in revisions if revision.sha1}.values())
        for start in range(0, len(wanted), BATCH):
            self._fetch(wanted[start : start + BATCH])

    def __contains__(self, revision: Revision) -> bool:
        return revision.sha1 is not None and revision.revid in self._found

    def of(self, revision: Revision) -> str | None:
        """None for a text that is hidden, that failed or that was not asked for."""
        if revision not in self:
            return None
        revid = revision.revid
        text = self._recent.pop(revid, None) or self._client.texts([revision]).found.get(revid)
        self._recent[revid] = text
        if len(self._recent) > TEXTS_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        return text

    def _fetch(self, batch: list[Revision]) -> None:
        texts = self._client.texts(batch)
        self._found.update(texts.found)
        self.failures |= texts.failures
