"""An edit's changes with their fates, and the form in which a person checks them."""

from typing import NamedTuple

from knowbase_assets.supersession.model import UNDONE, Change, ChangeKind
from knowbase_assets.supersession.trace.diff import Diff
from knowbase_assets.supersession.trace.fates import Outcome, Tracer
from knowbase_assets.supersession.trace.whitespace import is_inert

CONTEXT = 60  # characters on each side
LONGEST_TEXT = 600


class Finding(NamedTuple):
    kind: ChangeKind
    start: int
    end: int
    outcome: Outcome

    @property
    def stands(self) -> bool:
        return self.outcome.fate not in UNDONE


def trace_changes(parent: str, pending: str, latest: str) -> list[Finding]:
    edit = Diff(parent, pending)
    tracer = Tracer(edit, latest)
    deletions = [hunk for hunk in edit.deletions if not (edit.is_seam(hunk) or is_inert(hunk, parent))]
    additions = [hunk for hunk in edit.additions if not (edit.is_seam(hunk) or is_inert(hunk, pending))]
    if not (deletions or additions or edit.moved):
        # Then such whitespace is all that the edit did.
        deletions, additions = edit.deletions, edit.additions
    return [
        *(Finding("deletion", h.start, h.end, tracer.follow_deletion(h)) for h in deletions),
        *(Finding("addition", h.start, h.end, tracer.follow_addition(h)) for h in additions),
        *(Finding("reordering", m.new, m.new_end, tracer.follow_move(m, p)) for m, p in edit.moved.items()),
    ]


def describe(findings: list[Finding], parent: str, pending: str, latest: str) -> list[Change]:
    changes = []
    for kind, start, end, (fate, in_latest) in findings:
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
