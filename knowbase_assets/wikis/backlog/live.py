"""Choosing the edits of a live wiki: its backlog or its recent changes, and the history behind them."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, tee

from knowbase_assets.project.wiki_settings import WikiSettings
from knowbase_assets.wikis.backlog.replay import EditSpan, against_latest, rank, replay
from knowbase_assets.wikis.backlog.sampling import Selection, draw
from knowbase_assets.wikis.mediawiki.client import Client, PendingPage
from knowbase_assets.wikis.mediawiki.revisions import Page, Revision
from knowbase_assets.wikis.mediawiki.texts import Texts
from knowbase_assets.wikis.mediawiki.transport import RequestError
from knowbase_assets.wikis.tables import KeptLabel

logger = logging.getLogger(__name__)

RECENT_CHANGES_READ = 500  # at least; the sample is drawn from them
HISTORY_PER_PAGE = 100
FARTHEST_BACK = 5000  # revisions; an edit behind more is an error
REVERT_RADIUS = 15  # revisions before an edit, in which the text that it brings back is looked for
NO_PARENT = "the revision that the edit was made on is deleted or out of order"


class LiveSampler:
    def __init__(self, client: Client, settings: WikiSettings) -> None:
        self._client = client
        self._settings = settings
        self._histories: dict[tuple[int, int | None], Iterator[Revision]] = {}

    def select(self, labelled: Sequence[tuple[int, int | None]], kept: Sequence[KeptLabel]) -> Selection:
        sample = self._pending() if self._settings.source == "pending" else self._recent()
        given, earlier = self._labelled(labelled), list(self._kept(kept))
        known = {revid for span in sample + given + earlier for revid in span.revids}
        candidates, has_unread_pages = self._replayed(sample)
        drawn = draw(candidates, self._settings.history_size, seed=self._settings.seed)
        # An edit counts once, so it is not replayed at yet another state of its page.
        history = given + [span for span in drawn if known.isdisjoint(span.revids)]
        known.update(span.pending.revid for span in drawn)
        has_more = has_unread_pages or any(
            span.reverted and span.pending.revid not in known for span in candidates
        )
        texts = self._client.texts(each for span in sample + history + earlier for each in span.revisions)
        fetched = partial(_with_texts, texts)
        return Selection(fetched(sample), fetched(history), has_more, fetched(earlier))

    def _pending(self) -> list[EditSpan]:
        """Whole pages are drawn, because a page is reviewed whole."""
        backlog = self._client.backlog()
        logger.info("Pages with pending edits: %d", len(backlog))
        backlog.sort(key=lambda pending: rank(self._settings.seed, "page", pending.page.pageid))
        spans = (span for pending in backlog for span in self._pending_on(pending))
        return list(islice(spans, self._settings.sample_size))

    def _pending_on(self, pending: PendingPage) -> list[EditSpan]:
        revisions = []
        try:
            for revision in self._history(pending.page):
                revisions.append(revision)
                if revision.revid == pending.stable_revid:
                    return every_edit(revision, revisions[-2::-1], merge=self._settings.merge_consecutive)
            cause = f"the reviewed revision {pending.stable_revid} is deleted or too far back"
        except RequestError as error:
            cause = str(error)
        return [EditSpan.unread(pending.latest, cause)]

    def _recent(self) -> list[EditSpan]:
        size = self._settings.sample_size
        edits = list(islice(self._client.recent_edits(), max(size, RECENT_CHANGES_READ)))
        edits.sort(key=lambda edit: rank(self._settings.seed, edit.revid))
        spans: dict[int, EditSpan] = {}
        for edit in edits:
            if len(spans) == size:
                break
            span = self._span_of(edit)
            spans[span.pending.revid] = span
        return list(spans.values())

    def _labelled(self, keys: Sequence[tuple[int, int | None]]) -> list[EditSpan]:
        """Each key is an edit and the latest revision that its label was given for."""
        edits = {edit.revid: edit for edit in self._client.revisions(dict(keys))}
        return [self._span_of(edits[revid], latest) for revid, latest in keys if revid in edits]

    def _kept(self, labels: Sequence[KeptLabel]) -> Iterator[EditSpan]:
        """Those whose three revisions the wiki still shows."""
        wanted = [(label.parent_revid, label.revid, label.latest_revid) for label in labels]
        shown = {each.revid: each for each in self._client.revisions(sorted({*chain(*wanted)})) if each.sha1}
        for label, revids in zip(labels, wanted, strict=True):
            if all(revid in shown for revid in revids):
                parent, pending, latest = (shown[revid] for revid in revids)
                yield EditSpan(
                    parent, pending, latest, tuple(label.revids), reverted=label.history_label == "revert"
                )

    def _span_of(self, edit: Revision, latest: int | None = None) -> EditSpan:
        merge = self._settings.merge_consecutive
        unread = partial(EditSpan.unread, replace(edit, sha1=None))  # so that no text is fetched for it
        revisions: list[Revision] = []
        passed = False
        try:
            for revision in (history := self._history(edit.page, latest)):
                revisions.append(revision)
                if passed and not (merge and revision.user == edit.user):
                    break
                passed = passed or revision.revid == edit.revid
            revisions += islice(history, REVERT_RADIUS)
        except RequestError as error:
            return unread(str(error))
        spans = (span for span in against_latest(revisions[::-1], merge=merge) if edit.revid in span.revids)
        return next(spans, unread("the revision or its parent is deleted or too far back"))

    def _replayed(self, sample: list[EditSpan]) -> tuple[list[EditSpan], bool]:
        """The earlier edits of the sampled pages, then of other articles until there are enough to draw from.

        Also says whether articles were left unread.
        """
        size = self._settings.history_size
        if not size:
            return [], True
        sampled = {revid for span in sample for revid in span.revids}
        read = {span.pending.page.pageid: span.pending.page for span in sample if not span.error}
        spans = [
            span for page in read.values() for span in self._replay(page) if sampled.isdisjoint(span.revids)
        ]
        most_pages = len(read) + size  # on a wiki of pages without a history, each request gives nothing
        for page in (page for page in self._articles() if page.pageid not in read):
            if len(spans) >= size or len(read) >= most_pages:
                return spans, True
            read[page.pageid] = page
            spans += self._replay(page)
        return spans, False

    def _articles(self) -> Iterator[Page]:
        """Reviewed or not. Those that were edited lately come first, as their edits are most like tonight's."""
        try:
            yield from (edit.page for edit in islice(self._client.recent_edits(), RECENT_CHANGES_READ))
            yield from self._client.articles()
        except RequestError as error:
            logger.warning("No further pages are replayed: %s", error)

    def _replay(self, page: Page) -> Iterator[EditSpan]:
        settings = self._settings
        try:
            revisions = list(islice(self._history(page), HISTORY_PER_PAGE))
        except RequestError as error:
            logger.warning("The history of %s is not replayed: %s", page.title, error)
        else:
            yield from replay(revisions[::-1], seed=settings.seed, merge=settings.merge_consecutive)

    def _history(self, page: Page, newest: int | None = None) -> Iterator[Revision]:
        """Each part is asked for once, so that all edits of a page are judged against the same revision."""
        key = (page.pageid, newest)
        whole = self._histories.get(key) or islice(self._client.history(page, newest=newest), FARTHEST_BACK)
        self._histories[key], revisions = tee(whole)
        try:
            yield from revisions
        except RequestError:
            del self._histories[key]
            raise


def every_edit(reviewed: Revision | None, pending: Sequence[Revision], *, merge: bool) -> list[EditSpan]:
    """All of a page's pending revisions, oldest first. One that follows a gap in the history is an error."""
    whole = against_latest([reviewed, *pending] if reviewed else pending, merge=merge)
    spans = {revid: span for span in whole for revid in span.revids}
    found = (
        spans.get(each.revid) or EditSpan.unread(each, NO_PARENT, latest=pending[-1]) for each in pending
    )
    return list({span.key: span for span in found}.values())


def _with_texts(texts: Texts, spans: list[EditSpan]) -> list[EditSpan]:
    def fetched(span: EditSpan) -> EditSpan:
        parent, pending, latest = (replace(each, text=texts.found.get(each.revid)) for each in span.revisions)
        failure = texts.failure_of(span.revisions)
        return replace(span, parent=parent, pending=pending, latest=latest, error=failure)

    return [span if span.error else fetched(span) for span in spans]
