"""The pending revisions of many pages, in few requests.

The API lists the history of only one page at a time, but gives 50 revisions of any pages by their ids. So
all pages are followed back together, from parent to parent.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from knowbase_assets.wikis.mediawiki.client import Client, PendingPage
from knowbase_assets.wikis.mediawiki.revisions import Revision
from knowbase_assets.wikis.mediawiki.transport import RequestError


@dataclass
class PageHistory:
    listed: PendingPage
    reviewed: Revision | None = None  # None if it is deleted
    pending: list[Revision] = field(default_factory=list)  # oldest first
    failure: str | None = None

    @property
    def earlier_revid(self) -> int | None:
        return self.pending[0].parentid if self.pending else self.listed.latest_revid


def read_histories(
    client: Client, pages: Sequence[PendingPage], *, rearranged: set[int | str]
) -> list[PageHistory]:
    """`rearranged` names pages that may have revisions which are no other's parent."""
    histories = [PageHistory(page) for page in pages]
    plain = [h for h in histories if rearranged.isdisjoint((h.listed.page.pageid, h.listed.page.title))]
    with suppress(RequestError):  # each page that is left is asked for alone, and keeps its own failure
        _follow_parents(client, plain)
    return [
        each if each.reviewed and each.earlier_revid == each.reviewed.revid else _listed(client, each.listed)
        for each in histories
    ]


def _follow_parents(client: Client, histories: list[PageHistory]) -> None:
    """Stops at a gap, and when so few pages are left that a request for each is likely to be cheaper."""
    ends = [revid for each in histories for revid in (each.listed.stable_revid, each.listed.latest_revid)]
    known = {revision.revid: revision for revision in client.revisions(ends)}
    for history in histories:
        history.reviewed = _of_page(history, known.get(history.listed.stable_revid))
    unfinished = _step_back([each for each in histories if each.reviewed], known)
    while unfinished and len(unfinished) > len(unfinished[0].pending):
        parents = client.revisions(each.earlier_revid for each in unfinished if each.earlier_revid)
        unfinished = _step_back(unfinished, {revision.revid: revision for revision in parents})


def _step_back(histories: list[PageHistory], known: dict[int, Revision]) -> list[PageHistory]:
    unfinished = []
    for history in histories:
        revision = _of_page(history, known.get(history.earlier_revid or 0))
        if revision and revision.revid > history.listed.stable_revid:
            history.pending.insert(0, revision)
            if revision.parentid != history.listed.stable_revid:
                unfinished.append(history)
    return unfinished


def _of_page(history: PageHistory, revision: Revision | None) -> Revision | None:
    return revision if revision and revision.page.pageid == history.listed.page.pageid else None


def _listed(client: Client, page: PendingPage) -> PageHistory:
    newer: list[Revision] = []
    try:
        for revision in client.history(page.page, newest=page.latest_revid):
            if revision.revid == page.stable_revid:
                return PageHistory(page, revision, newer[::-1])
            newer.append(revision)
    except RequestError as error:
        return PageHistory(page, failure=str(error))
    return PageHistory(page, None, [each for each in reversed(newer) if each.revid > page.stable_revid])
