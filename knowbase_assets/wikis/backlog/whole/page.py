"""One page of the backlog: its edits to judge, and the row that is made of their verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from knowbase_assets.project.identifiers import content_id
from knowbase_assets.wikis.backlog.edits import facts_of
from knowbase_assets.wikis.backlog.live import every_edit
from knowbase_assets.wikis.backlog.replay import EditSpan
from knowbase_assets.wikis.backlog.whole import causes
from knowbase_assets.wikis.backlog.whole.histories import PageHistory
from knowbase_assets.wikis.backlog.whole.pieces import net_changes
from knowbase_assets.wikis.backlog.whole.texts import FetchedTexts
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Revision, Site
from knowbase_assets.wikis.supersession.trace.descriptions import describe
from knowbase_assets.wikis.supersession.verdict import Change, ChangeKind
from knowbase_assets.wikis.tables import BacklogEdit, JudgedPage, Piece

MOST_PIECES = 100  # of a page


@dataclass
class Entry:
    span: EditSpan
    edit: BacklogEdit
    standing: Sequence[Change] = ()  # as trace followed them

    @property
    def revisions(self) -> tuple[Revision, Revision, Revision]:
        return self.span.parent, self.span.pending, self.span.latest

    def leave_out(self, cause: str, detail: str | None = None) -> None:
        self.edit.left_out, self.edit.error = cause, detail or cause
        self.edit.reason = f"not judged: {self.edit.error}"


@dataclass
class PageWork:
    history: PageHistory
    entries: list[Entry]
    site: Site

    @classmethod
    def of(cls, history: PageHistory, site: Site, *, merge: bool, room: int) -> Self:
        """At most `room` edits are to be judged, the oldest first."""
        spans = every_edit(history.reviewed, history.pending, merge=merge)
        if not spans:
            return cls.unread(history, site, causes.HISTORY_FAILED)
        entries = [Entry(span, _edit_of(span, site)) for span in spans]
        for entry in entries:
            room -= len(entry.span.revids)
            if history.listed.page.namespace != ARTICLE_NAMESPACE:
                entry.leave_out(causes.NO_ARTICLE)
            elif room < 0:
                entry.leave_out(causes.OVER_SIZE)
            elif entry.span.error:
                entry.leave_out(entry.span.error)
        return cls(history, entries, site)

    @classmethod
    def unread(cls, history: PageHistory, site: Site, cause: str) -> Self:
        """The latest revision stands for all of the page's edits."""
        listed = history.listed
        reviewed = Revision(listed.page, listed.stable_revid, listed.since)
        latest = Revision(listed.page, listed.latest_revid, listed.since)
        span = EditSpan(reviewed, latest, latest, (latest.revid,))
        entry = Entry(span, _edit_of(span, site))
        entry.leave_out(cause, history.failure)
        return cls(history, [entry], site)

    @property
    def size(self) -> int:
        return sum(len(entry.span.revids) for entry in self.entries)

    @property
    def to_judge(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.edit.left_out]

    def needed_texts(self) -> Iterator[Revision]:
        for entry in self.entries:
            if entry.edit.left_out not in (causes.OVER_SIZE, causes.NO_ARTICLE):
                yield from filter(None, (self.history.reviewed, *entry.revisions))

    def inputs_hash(self, judging: str) -> str:
        """Take it before the page is judged. It changes when a text or an editor's name is hidden, too."""
        states = [entry.edit.left_out for entry in self.entries]
        history, listed = self.history, self.history.listed
        ends = listed.stable_revid, listed.latest_revid
        return content_id(judging, self.site, listed.page, ends, history.reviewed, history.pending, states)

    def row(self, texts: FetchedTexts, inputs_hash: str) -> JudgedPage:
        listed, edits = self.history.listed, [entry.edit for entry in self.entries]
        self._mark_undoing()
        pieces, more = self._pieces(texts)
        return JudgedPage(
            pageid=listed.page.pageid,
            page_title=listed.page.title,
            reviewed_revid=listed.stable_revid,
            latest_revid=listed.latest_revid,
            pending_since=edits[0].timestamp,
            review_url=self.site.diff_url(old=listed.stable_revid, new=listed.latest_revid),
            pieces=pieces,
            more_pieces=more,
            edits=edits,
            cancels_out=self._cancels_out(),
            inputs_hash=None if any(edit.left_out in causes.PASSING for edit in edits) else inputs_hash,
        )

    def _cancels_out(self) -> bool:
        """An edit that changed no text, such as a move of the page, did something that may still hold."""
        reviewed, pending = self.history.reviewed, self.history.pending
        if reviewed is None or any(entry.edit.left_out for entry in self.entries):
            return False
        checksums = [revision.sha1 for revision in (reviewed, *pending)]
        each_changed = all(checksums) and all(old != new for old, new in pairwise(checksums))
        return each_changed and checksums[0] == checksums[-1]

    def _mark_undoing(self) -> None:
        """Marks the edits that bring back an earlier text. To undo one of those is to redo an edit."""
        reviewed, cancels_out = self.history.reviewed, self._cancels_out()
        last_seen = {reviewed.sha1: -1} if reviewed else {}
        last_undoing = -1
        for index, entry in enumerate(self.entries):
            checksum = entry.span.pending.sha1
            undone = range(last_seen.get(checksum, index) + 1, index) if checksum else range(0)
            if cancels_out or (undone and last_undoing not in undone):
                entry.edit.only_undoes, last_undoing = True, index
            last_seen[checksum] = index

    def _pieces(self, texts: FetchedTexts) -> tuple[list[Piece], int]:
        reviewed = texts.of(self.history.reviewed) if self.history.reviewed else None
        latest = texts.of(self.entries[-1].span.latest)
        if reviewed is None or latest is None or reviewed == latest:
            return [], 0
        between = (texts.of(entry.span.pending) for entry in self.entries[:-1])
        found = net_changes(reviewed, between, latest, edits=len(self.entries))
        for _, index in found:
            self.entries[index].edit.only_undoes = False
        shown = found[:MOST_PIECES]
        pieces = [
            piece_of(change, self.entries[index].edit)
            for traced, index in shown
            for change in describe([traced], reviewed, latest, latest)
        ]
        unseen = list(self._unseen_changes({(index, traced.kind) for traced, index in found}))
        kept = (pieces + unseen)[:MOST_PIECES]
        return kept, len(found) + len(unseen) - len(kept)

    def _unseen_changes(self, seen: set[tuple[int, ChangeKind]]) -> Iterator[Piece]:
        """What stands of an edit though the two texts do not show it as that edit's.

        It took words out of another's pending text, or a later editor reworded it.
        """
        authors = {index for index, _ in seen}
        for index, entry in enumerate(self.entries):
            if not (entry.edit.only_undoes or entry.edit.superseded):
                for change in entry.standing:
                    if index not in authors or (
                        change.fate == "refined" and (index, change.kind) not in seen
                    ):
                        yield piece_of(change, entry.edit)


def piece_of(change: Change, edit: BacklogEdit) -> Piece:
    if edit.left_out:
        return Piece(**dict(change), revid=None, user=None, diff_url=None)
    return Piece(**dict(change), revid=edit.revid, user=edit.user, diff_url=edit.diff_url)


def _edit_of(span: EditSpan, site: Site) -> BacklogEdit:
    return BacklogEdit(**dict(facts_of(span, site)), reason="")
