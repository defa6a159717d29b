"""One page of the backlog: its edits to judge, and the row that is made of their verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Self

from knowbase_assets.project.identifiers import content_id
from knowbase_assets.wikis.backlog.editors import editor_named
from knowbase_assets.wikis.backlog.edits import facts_of
from knowbase_assets.wikis.backlog.live import every_edit
from knowbase_assets.wikis.backlog.pieces import (
    MOST_PIECES,
    in_page_order,
    kinds_of,
    piece_of,
    standing_pieces,
)
from knowbase_assets.wikis.backlog.replay import EditSpan
from knowbase_assets.wikis.backlog.risk import signs_in_text
from knowbase_assets.wikis.backlog.whole import causes
from knowbase_assets.wikis.backlog.whole.authors import net_changes
from knowbase_assets.wikis.backlog.whole.histories import PageHistory
from knowbase_assets.wikis.mediawiki.revisions import ARTICLE_NAMESPACE, Revision, Site
from knowbase_assets.wikis.mediawiki.texts import Texts
from knowbase_assets.wikis.supersession.kinds import give_kinds
from knowbase_assets.wikis.supersession.trace.changes import TracedChange
from knowbase_assets.wikis.supersession.trace.descriptions import describe
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.verdict import Change
from knowbase_assets.wikis.tables import BacklogEdit, JudgedPage, Piece


@dataclass
class Entry:
    span: EditSpan
    edit: BacklogEdit
    changes: Sequence[Change] = ()  # as trace followed them

    @classmethod
    def of(cls, span: EditSpan, site: Site) -> Self:
        return cls(span, BacklogEdit(**dict(facts_of(span, site)), reason=""))

    @property
    def adds(self) -> bool:
        return any(change.kind == "addition" for change in self.changes)

    def leave_out(self, cause: str, detail: str | None = None) -> None:
        self.edit.left_out, self.edit.error = cause, detail or cause
        self.edit.superseded, self.edit.reason = False, f"not judged: {self.edit.error}"


@dataclass
class PageWork:
    history: PageHistory
    entries: list[Entry]
    site: Site
    former_title: str | None = None

    @classmethod
    def of(cls, history: PageHistory, site: Site, *, merge: bool, room: int) -> Self:
        """At most `room` edits are to be judged, the oldest first."""
        spans = every_edit(history.reviewed, history.pending, merge=merge)
        if not spans:
            return cls.unread(history, site, causes.HISTORY_FAILED)
        entries = [Entry.of(span, site) for span in spans]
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
        entry = Entry.of(EditSpan.unread(history.listed.latest, cause), site)
        entry.leave_out(cause, history.failure)
        return cls(history, [entry], site)

    def needed_texts(self) -> Iterator[Revision]:
        for entry in self.entries:
            if entry.edit.left_out not in (causes.OVER_SIZE, causes.NO_ARTICLE):
                yield from filter(None, (self.history.reviewed, *entry.span.revisions))

    def inputs_hash(self, judging: str) -> str:
        """Take it before the page is judged. It changes when a text or an editor's name is hidden, too."""
        states = [entry.edit.left_out for entry in self.entries]
        history, listed = self.history, self.history.listed
        ends = listed.stable_revid, listed.latest_revid
        return content_id(judging, self.site, listed.page, ends, history.reviewed, history.pending, states)

    def row(self, texts: Texts, inputs_hash: str) -> JudgedPage:
        listed, edits = self.history.listed, [entry.edit for entry in self.entries]
        cancels_out = self._cancels_out()
        for edit in edits:
            edit.only_undoes = cancels_out or edit.reverts
        row = JudgedPage(
            pageid=listed.page.pageid,
            page_title=listed.page.title,
            reviewed_revid=listed.stable_revid,
            latest_revid=listed.latest_revid,
            pending_since=edits[0].timestamp,
            review_url=self.site.diff_url(old=listed.stable_revid, new=listed.latest_revid),
            former_title=self.former_title,
            edits=edits,
            cancels_out=cancels_out,
            inputs_hash=None if any(edit.left_out in causes.PASSING for edit in edits) else inputs_hash,
        )
        reviewed = texts.of(self.history.reviewed) if self.history.reviewed else None
        latest = texts.of(self.entries[-1].span.latest)
        if reviewed is not None and latest is not None and reviewed != latest:
            self._describe(row, Diff(reviewed, latest), texts)
        authors = {piece.revid for piece in row.pieces}
        left = (e for e in edits if e.left_out or e.revid in authors or not (e.superseded or e.only_undoes))
        row.editors = [editor_named(user) for user in dict.fromkeys(edit.user for edit in left)]
        return row

    def moves(self) -> Iterator[tuple[Entry, Revision]]:
        """The revisions that changed no text, and so may have moved the page."""
        entries = {revid: entry for entry in self.entries for revid in entry.span.revids}
        for old, new in pairwise(filter(None, (self.history.reviewed, *self.history.pending))):
            if new.sha1 and old.sha1 == new.sha1 and entries[new.revid].edit.left_out != causes.OVER_SIZE:
                yield entries[new.revid], new

    def _cancels_out(self) -> bool:
        """An edit that changed no text, such as a move of the page, did something that may still hold."""
        reviewed, pending = self.history.reviewed, self.history.pending
        if reviewed is None or any(entry.edit.left_out for entry in self.entries):
            return False
        checksums = [revision.sha1 for revision in (reviewed, *pending)]
        each_changed = all(checksums) and all(old != new for old, new in pairwise(checksums))
        return each_changed and checksums[0] == checksums[-1]

    def _describe(self, row: JudgedPage, net: Diff, texts: Texts) -> None:
        """Fills in what is left to review."""
        between = (texts.of(entry.span.pending) for entry in self.entries[:-1])
        found = net_changes(net, between, edits=len(self.entries))
        authors = {change: self.entries[index] for change, index in found.items()}
        for entry in authors.values():
            entry.edit.only_undoes = False
        # An edit that only deleted shares no piece with the one that later wrote at that place.
        placed = in_page_order(
            found, net, may_join=lambda old, new: found[old] == found[new] or authors[old].adds
        )
        shown = [describe(each.parts, net.old, net.new, net.new) for each in placed[:MOST_PIECES]]
        give_kinds(list(chain(*shown)), net.old, net.new, self.site.category_namespaces)
        edits = [authors[each.parts[-1]].edit for each in placed[:MOST_PIECES]]
        pieces = list(map(piece_of, shown, (None if edit.left_out else edit for edit in edits)))
        row.kinds, row.signs = kinds_of(pieces), signs_in_text(pieces, net.old, net.new, self.site.language)
        unseen = list(self._unseen_pieces(found, net, texts))
        row.pieces = (pieces + unseen)[:MOST_PIECES]
        row.more_pieces = len(placed) + len(unseen) - len(row.pieces)

    def _unseen_pieces(self, found: dict[TracedChange, int], net: Diff, texts: Texts) -> Iterator[Piece]:
        """What stands of an edit that has no piece, unless the same words are shown already.

        It took words out of another's pending text, or a later editor reworded it.
        """
        shown, authors = {_words_of(change, net) for change in found}, set(found.values())
        for index, entry in enumerate(self.entries):
            if entry.changes and not (index in authors or entry.edit.only_undoes or entry.edit.superseded):
                own = Diff(texts.of(entry.span.parent) or "", texts.of(entry.span.pending) or "")
                unseen = [each for each in entry.changes if each.stands and _words_of(each, own) not in shown]
                shown.update(_words_of(change, own) for change in unseen)
                yield from standing_pieces(unseen, own, entry.edit)


def _words_of(change: Change | TracedChange, diff: Diff) -> tuple[str, str]:
    text = diff.old if change.kind == "deletion" else diff.new
    return change.kind, text[slice(*change.span)].strip()
