"""One night's work on a backlog. A page that is as it was last night keeps its row."""

import logging
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.backlog.editors import look_up
from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.backlog.verdicts import with_the_wikis_diff
from knowbase_assets.wikis.backlog.whole import causes
from knowbase_assets.wikis.backlog.whole.histories import PageHistory, read_histories
from knowbase_assets.wikis.backlog.whole.page import Entry, PageWork
from knowbase_assets.wikis.backlog.whole.stored import BacklogNotes, backlog_basis, judging_id
from knowbase_assets.wikis.benchmark.labels import history_label
from knowbase_assets.wikis.mediawiki.client import Client, PendingPage
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.mediawiki.texts import Texts
from knowbase_assets.wikis.mediawiki.transport import NotOfferedError, RequestError
from knowbase_assets.wikis.notes import Retrieval
from knowbase_assets.wikis.supersession import hybrid, trace, wordlevel
from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets.wikis.supersession.verdict import Verdict
from knowbase_assets.wikis.tables import BACKLOG_VERDICTS, PENDING_REVISIONS, JudgedPage
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)

PAGES_AT_ONCE = 500  # their texts wait on disk
MOST_COUNTED = 50_000  # edits beyond backlog_size; counting 50 of them takes a request or two


def judge_backlog(wiki: Wiki) -> Partition[JudgedPage]:
    """No rows for a dump or the recent changes, where nothing is pending."""
    notes = wiki.project.store.notes(PENDING_REVISIONS, wiki.name)
    if not notes or (retrieval := Retrieval.model_validate(notes)).source_id != wiki.source_id:
        raise KnowbaseError(f"{wiki.name}: its edits are missing or outdated; materialize pending_revisions")
    made = BacklogNotes(read_at=datetime.now(UTC), basis=backlog_basis(wiki, retrieval))
    if wiki.settings.source != "pending":
        return made.with_rows([])
    store = wiki.project.store
    earlier = store.rows(BACKLOG_VERDICTS, wiki.name)
    try:
        with wiki.connect() as client:
            night = _Night(wiki, client, retrieval.site, earlier)
            rows = night.with_editors(list(night.rows()))
    except KnowbaseError as error:
        made.failure = str(error)
        store.write(BACKLOG_VERDICTS, wiki.name, made.with_rows(earlier))
        raise
    made.judged_anew = night.judged_anew
    return made.with_rows(rows)


def judge_page(wiki: Wiki, title: str) -> list[JudgedPage]:
    """One page as it is now; no row if nothing is pending on it. It needs no run, and stores no row."""
    if wiki.settings.source != "pending":
        raise KnowbaseError(f'{wiki.name}: nothing is pending here, as its source is not "pending"')
    with wiki.connect() as client:
        # The API would take "|" to part two titles.
        state = None if "|" in title else next(client.page_states([title], flagged=True), None)
        if state is None:
            raise KnowbaseError(f"{wiki.name}: no page is called {title!r}")
        if state.stable_revid is None:
            raise KnowbaseError(f"{wiki.name}: {title!r} has no reviewed revision to compare with")
        if state.stable_revid == state.latest_revid:
            return []
        page = PendingPage(state.page, state.stable_revid, state.latest_revid, datetime.now(UTC))
        night = _Night(wiki, client, wiki.described_by(client.site()), [])
        # Its history is listed whole, which takes fewer requests than to ask whether that is needed.
        return night.with_editors(list(night.rows_of([page], rearranged={page.page.pageid})))


class _Night:
    def __init__(self, wiki: Wiki, client: Client, site: Site, earlier: list[JudgedPage]) -> None:
        self._settings, self._client, self._site = wiki.settings, client, site
        self._judging = judging_id(wiki)
        self._earlier = {row.inputs_hash: row for row in earlier}
        self._room = wiki.settings.backlog_size
        self._asks_for_diffs = wiki.settings.method in (wordlevel.NAME, hybrid.NAME)
        self.judged_anew = 0

    def rows(self) -> Iterator[JudgedPage]:
        """Articles first, and of those the ones that have waited longest."""
        pages = [
            page
            for listed in (self._client.backlog(), self._client.backlog_outside_articles())
            for page in sorted(listed, key=lambda each: (each.since, each.page.pageid))
        ]
        pages = list({page.page.pageid: page for page in pages}.values())  # one may have been moved meanwhile
        rearranged = self._client.rearranged_pages(min(page.since for page in pages)) if pages else set()
        for start in range(0, len(pages), PAGES_AT_ONCE):
            end = min(start + PAGES_AT_ONCE, len(pages))
            yield from self.rows_of(pages[start:end], rearranged=rearranged)
            logger.info("Backlog: %d of %d pages, %d edits judged anew", end, len(pages), self.judged_anew)

    def with_editors(self, rows: list[JudgedPage]) -> list[JudgedPage]:
        """Asked anew for every row, since an editor may have been blocked while the page stayed as it was."""
        known = look_up(self._client, (editor.user for row in rows for editor in row.editors))
        for row in rows:
            row.editors = [known[each.user] for each in row.editors]
        return rows

    def _work_on(self, pages: Sequence[PendingPage], rearranged: set[int | str]) -> Iterator[PageWork]:
        if self._room <= -MOST_COUNTED:
            yield from (PageWork.unread(PageHistory(page), self._site, causes.NOT_COUNTED) for page in pages)
            return
        for history in read_histories(self._client, pages, rearranged=rearranged):
            work = PageWork.of(history, self._site, merge=self._settings.merge_consecutive, room=self._room)
            self._room -= sum(len(entry.span.revids) for entry in work.entries)
            yield work

    def rows_of(self, pages: Sequence[PendingPage], *, rearranged: set[int | str]) -> Iterator[JudgedPage]:
        by_hash = {work.inputs_hash(self._judging): work for work in self._work_on(pages, rearranged)}
        new = [work for inputs, work in by_hash.items() if inputs not in self._earlier]
        texts = self._client.texts(revision for work in new for revision in work.needed_texts())
        entries = [entry for work in new for entry in work.entries if not entry.edit.left_out]
        for entry in entries:
            _leave_out_if_unread(entry, texts)
        if entries := [entry for entry in entries if not entry.edit.left_out]:
            edits = (self._as_measured(entry, self._edit(entry, texts)) for entry in entries)
            verdicts = judge_edits(edits, self._settings.method, threshold=self._settings.threshold)
            for entry, verdict in zip(entries, verdicts, strict=True):
                self._record(entry, verdict, texts)
        for work in new:
            self._find_former_title(work)
        for inputs, work in by_hash.items():
            yield self._earlier.get(inputs) or work.row(texts, inputs)

    def _find_former_title(self, work: PageWork) -> None:
        """No method sees a move, and an editor's run of edits may hold one."""
        moves = list(work.moves())
        try:
            title = next(filter(None, (self._client.title_before(revision) for _, revision in moves)), None)
        except RequestError as error:
            for entry, _ in moves:
                entry.leave_out(causes.REQUEST_FAILED, str(error))
            return
        if title and title != work.history.listed.page.title:
            work.former_title = title
            for edit in (entry.edit for entry, _ in moves if entry.edit.superseded):
                edit.superseded, edit.reason = False, "its text is gone, but the page is still moved"

    def _edit(self, entry: Entry, texts: Texts) -> Edit:
        parent, pending, latest = map(texts.of, entry.span.revisions)
        site = self._site
        return Edit(parent, pending, latest, tuple(site.file_namespaces), tuple(site.category_namespaces))

    def _as_measured(self, entry: Entry, edit: Edit) -> Edit:
        """The gate measured the method with that diff. It costs two requests, so only approvals get it."""
        threshold = self._settings.threshold
        if self._asks_for_diffs and next(judge_edits([edit], wordlevel.NAME, threshold=threshold)).superseded:
            try:
                return with_the_wikis_diff(self._client, entry.edit, edit)
            except NotOfferedError:
                self._asks_for_diffs = False
            except RequestError as error:
                entry.leave_out(causes.REQUEST_FAILED, str(error))
        return edit

    def _record(self, entry: Entry, verdict: Verdict, texts: Texts) -> None:
        if verdict.error:
            entry.leave_out(causes.NOT_JUDGED, verdict.error)
        if entry.edit.left_out:
            return
        self.judged_anew += len(entry.span.revids)
        entry.edit.superseded, entry.edit.reason = verdict.superseded, verdict.reason
        if verdict.superseded:  # the label only serves to hold an approval back
            edit = self._edit(entry, texts)
            entry.edit.history_label = history_label(*edit.texts, reverted=entry.span.reverted)
        if verdict.method != trace.NAME:  # no other method says what became of a change
            (verdict,) = judge_edits([self._edit(entry, texts)], trace.NAME)
        entry.changes = verdict.changes


def _leave_out_if_unread(entry: Entry, texts: Texts) -> None:
    unread = [revision for revision in entry.span.revisions if revision not in texts]
    if failure := texts.failure_of(unread):
        entry.leave_out(causes.REQUEST_FAILED, failure)
    elif unread:
        entry.leave_out(causes.TOO_LARGE if unread[0].is_too_large else causes.HIDDEN, unread[0].why_unread)
