"""Finds an edit's changes and what became of each, and describes them for a person."""

from typing import NamedTuple

from knowbase_assets.wikis.supersession.trace.added import AddedText
from knowbase_assets.wikis.supersession.trace.deleted import DeletedText
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.reordered import ReorderedText
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.verdict import UNDONE, Change, ChangeKind, Fate

CONTEXT = 60  # characters on each side
LONGEST_TEXT = 600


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


def describe(traced: list[TracedChange], parent: str, pending: str, latest: str) -> list[Change]:
    changes = []
    for kind, (start, end), fate, in_latest in traced:
        text = parent if kind == "deletion" else pending
        change = Change(
            kind=kind,
            fate=fate,
            text=_shortened(text[start:end]),
            line=text.count("\n", 0, start) + 1,
            char_start=start,
            char_end=end,
            before=text[max(0, start - CONTEXT) : start],
            after=text[end : end + CONTEXT],
        )
        if in_latest and fate != "kept":
            change.latest_text = _shortened(latest[slice(*in_latest)])
            change.latest_line = latest.count("\n", 0, in_latest[0]) + 1
        changes.append(change)
    return changes


def _shortened(text: str) -> str:
    half = LONGEST_TEXT // 2
    return text if len(text) <= LONGEST_TEXT else f"{text[:half]} […] {text[-half:]}"
