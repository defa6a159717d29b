"""Finds an edit's changes and what became of each."""

from functools import cached_property
from typing import NamedTuple

from knowbase_assets.wikis.supersession.trace.added import AddedText, Outcome
from knowbase_assets.wikis.supersession.trace.deleted import DeletedText
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.evident import Evident
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Match, Span
from knowbase_assets.wikis.supersession.verdict import UNDONE, ChangeKind, Fate

CONTEXT = 60  # characters that a description gives on each side of a change


class TracedChange(NamedTuple):
    kind: ChangeKind
    span: Span
    fate: Fate
    in_latest: Span | None = None

    @property
    def stands(self) -> bool:
        return self.fate not in UNDONE


def trace_changes(parent: str, pending: str, latest: str) -> list[TracedChange]:
    edit = Diff(parent, pending)
    deletions, additions = _that_matter(edit, edit.deletions), _that_matter(edit, edit.additions)
    if not (deletions or additions or edit.moved):
        # Layout is all that the edit changed, so it is traced after all.
        deletions, additions = edit.deletions, edit.additions
    if latest in (pending, parent):
        taken: Fate = "kept" if latest == pending else "restored"
        put: Fate = "kept" if latest == pending else "removed"
        return [
            *(TracedChange("deletion", hunk.span, taken) for hunk in deletions),
            *(TracedChange("addition", hunk.span, put) for hunk in additions),
            *(TracedChange("reordering", (move.new, move.new_end), taken) for move in edit.moved),
        ]
    fates = _Fates(edit, latest)
    return [
        *(TracedChange("deletion", hunk.span, fates.of_deletion(hunk)) for hunk in deletions),
        *(TracedChange("addition", hunk.span, *fates.of_addition(hunk)) for hunk in additions),
        *(TracedChange("reordering", (move.new, move.new_end), fates.of_move(move)) for move in edit.moved),
    ]


class _Fates:
    """Compares the parent with the latest text only once a change needs it."""

    def __init__(self, edit: Diff, latest: str) -> None:
        self._edit, self._latest, self._evident = edit, latest, Evident(edit, latest)

    def of_deletion(self, deletion: Hunk) -> Fate:
        return "kept" if self._evident.is_still_missing(deletion) else self._deleted.follow(deletion)

    def of_addition(self, addition: Hunk) -> Outcome:
        return self._evident.outcome_of(addition) or self._added.follow(addition)

    def of_move(self, move: Match) -> Fate:
        if self._evident.is_still_moved(move):
            return "kept"
        edit = self._edit
        taken = Hunk(edit.old, (move.old, move.old_end), move, move, None)
        put = Hunk(edit.new, (move.new, move.new_end), move, move, None)
        is_back = self._deleted.follow(taken) == "restored" and not self._added.remnants.find(put)
        return "restored" if is_back else "kept"

    @cached_property
    def _since_parent(self) -> Diff:
        return Diff(self._edit.old, self._latest)

    @cached_property
    def _deleted(self) -> DeletedText:
        return DeletedText(self._since_parent)

    @cached_property
    def _added(self) -> AddedText:
        return AddedText(self._edit, self._since_parent)


def _that_matter(edit: Diff, hunks: list[Hunk]) -> list[Hunk]:
    return [hunk for hunk in hunks if not (edit.is_seam(hunk) or (hunk.counterpart == "" and hunk.is_layout))]
