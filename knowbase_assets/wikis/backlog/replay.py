"""Turning a page's revisions into edits, each with the revision that it is judged against."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from knowbase_assets.project.identifiers import content_id
from knowbase_assets.wikis.mediawiki.revisions import Revision

LONGEST_DISTANCE = 5  # later edits; few pages gather more before someone reviews them


@dataclass(frozen=True)
class EditSpan:
    """An edit, from the revision before it to the one that it is judged against."""

    parent: Revision
    pending: Revision
    latest: Revision
    revids: tuple[int, ...]  # several, where an editor's consecutive edits are one change
    distance: int = 0
    reverted: bool = False  # a revision after `pending` has the text of `parent`
    error: str | None = None
    reverts: bool = False  # `pending` brings back an earlier text

    @classmethod
    def unread(cls, edit: Revision, cause: str, *, latest: Revision | None = None) -> "EditSpan":
        """Of its parent only the id is known, so no text is fetched for that."""
        parent = replace(edit, revid=edit.parentid or 0, sha1=None)
        return cls(parent, edit, latest or edit, (edit.revid,), error=cause)

    @property
    def revisions(self) -> tuple[Revision, Revision, Revision]:
        return self.parent, self.pending, self.latest

    @property
    def key(self) -> tuple[int, int]:
        return self.pending.revid, self.latest.revid

    def followed_by(self, revision: Revision) -> "EditSpan":
        reverts = revision.sha1 is not None and revision.sha1 == self.parent.sha1
        return replace(self, latest=revision, distance=self.distance + 1, reverted=self.reverted or reverts)


def rank(seed: int, *subject: object) -> int:
    """A random number that depends on nothing else, so that the order of reading does not matter."""
    return int(content_id(seed, *subject), 16)


def against_latest(revisions: Sequence[Revision], *, merge: bool) -> list[EditSpan]:
    """Each edit after the first of one page's revisions, oldest first, against the last of them."""
    last_seen = {revision.sha1: index for index, revision in enumerate(revisions) if revision.sha1}
    position = {revision.revid: index for index, revision in enumerate(revisions)}
    return [
        replace(
            edit,
            latest=revisions[-1],
            reverted=last_seen.get(edit.parent.sha1 or "", 0) > position[edit.pending.revid],
        )
        for edit in _marking_reverts(_edits(revisions, Counter(), merge=merge))
    ]


def replay(
    revisions: Iterable[Revision],
    *,
    seed: int,
    merge: bool,
    judged_at: Mapping[int, int | None] = {},
    left_out: Counter[str] | None = None,
) -> Iterator[EditSpan]:
    """Each edit against the page a few edits later, or at the revision that `judged_at` names for it.

    Every other revision is counted in `left_out`, by cause.
    """
    left_out = Counter() if left_out is None else left_out
    waiting: list[EditSpan] = []
    previous = None
    for edit in _marking_reverts(_edits(revisions, left_out, merge=merge)):
        if edit.parent is not previous:
            yield from _followed(waiting, left_out)
            waiting = []
        previous = edit.pending
        followed, waiting = [span.followed_by(edit.pending) for span in waiting], []
        for span in followed:
            if _is_due(span, seed, judged_at.get(span.pending.revid)):
                yield span
            else:
                waiting.append(span)
        if edit.pending.sha1 is None or edit.pending.sha1 != edit.parent.sha1:
            waiting.append(edit)
        else:
            left_out["no_change"] += len(edit.revids)
    yield from _followed(waiting, left_out)


def _followed(spans: Iterable[EditSpan], left_out: Counter[str]) -> Iterator[EditSpan]:
    for span in spans:
        if span.distance:
            yield span
        else:
            left_out["no_later_revision"] += len(span.revids)


def _is_due(span: EditSpan, seed: int, judged_at: int | None) -> bool:
    if judged_at and judged_at != span.pending.revid:
        return span.latest.revid == judged_at
    return span.distance > rank(seed, "distance", span.pending.revid) % LONGEST_DISTANCE


def _edits(revisions: Iterable[Revision], left_out: Counter[str], *, merge: bool) -> Iterator[EditSpan]:
    edit = previous = None
    for revision in revisions:
        follows = previous is not None and _follows(revision, previous)
        if not follows:
            left_out["parent_not_before_it" if revision.parentid else "first_of_its_page"] += 1
        if edit and follows and merge and revision.user and revision.user == edit.pending.user:
            edit = EditSpan(edit.parent, revision, revision, (*edit.revids, revision.revid))
        else:
            if edit:
                yield edit
            edit = EditSpan(previous, revision, revision, (revision.revid,)) if previous and follows else None
        previous = revision
    if edit:
        yield edit


def _marking_reverts(edits: Iterable[EditSpan]) -> Iterator[EditSpan]:
    """To undo a revert is to redo an edit, so that is none."""
    previous, last_revert = None, -1
    for index, edit in enumerate(edits):
        if edit.parent is not previous:
            last_seen = {edit.parent.sha1: index - 1}
        previous = edit.pending
        since = last_seen.get(previous.sha1, index) if previous.sha1 else index
        if last_revert <= since < index - 1:
            edit, last_revert = replace(edit, reverts=True), index
        last_seen[previous.sha1] = index
        yield edit


def _follows(revision: Revision, previous: Revision) -> bool:
    """False at a gap in the history, where a diff would show more than the one edit."""
    if revision.page.pageid != previous.page.pageid:
        return False
    if revision.parentid is None:
        return revision.timestamp >= previous.timestamp
    return revision.parentid == previous.revid
