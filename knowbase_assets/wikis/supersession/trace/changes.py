"""Finds an edit's changes and what became of each."""

from typing import NamedTuple

from knowbase_assets.wikis.supersession.trace.added import AddedText
from knowbase_assets.wikis.supersession.trace.deleted import DeletedText
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.reordered import ReorderedText
from knowbase_assets.wikis.supersession.trace.stretches import Span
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
    if latest == pending:
        return [
            *(TracedChange("deletion", hunk.span, "kept") for hunk in deletions),
            *(TracedChange("addition", hunk.span, "kept") for hunk in additions),
            *(TracedChange("reordering", (move.new, move.new_end), "kept") for move in edit.moved),
        ]
    since_parent = Diff(parent, latest)
    deleted, added = DeletedText(edit, since_parent), AddedText(edit, since_parent)
    reordered = ReorderedText(since_parent)
    return [
        *(TracedChange("deletion", hunk.span, deleted.follow(hunk)) for hunk in deletions),
        *(TracedChange("addition", hunk.span, *added.follow(hunk)) for hunk in additions),
        *(
            TracedChange("reordering", (m.new, m.new_end), reordered.follow(m, p))
            for m, p in edit.moved.items()
        ),
    ]


def _that_matter(edit: Diff, hunks: list[Hunk]) -> list[Hunk]:
    return [hunk for hunk in hunks if not (edit.is_seam(hunk) or (hunk.counterpart == "" and hunk.is_layout))]
