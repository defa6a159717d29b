"""Describes traced changes for a person: their text, their line and what stands there now."""

from collections.abc import Callable
from functools import cache

from knowbase_assets.wikis.supersession.trace.changes import CONTEXT, TracedChange
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.extent import extent_in_latest
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.verdict import Change

LONGEST_TEXT = 600


def describe(traced: list[TracedChange], parent: str, pending: str, latest: str) -> list[Change]:
    since_pending = cache(lambda: Diff(pending, latest))
    changes = []
    for each in traced:
        kind, (start, end), fate, _ = each
        text = parent if kind == "deletion" else pending
        change = Change(
            kind=kind,
            fate=fate,
            text=_shortened(text[start:end]),
            line=_line_of(text, (start, end)),
            char_start=start,
            char_end=end,
            before=text[max(0, start - CONTEXT) : start],
            after=text[end : end + CONTEXT],
        )
        if now := span_in_latest(each, since_pending):
            change.latest_text = _shortened(latest[slice(*now)])
            change.latest_line = _line_of(latest, now)
        changes.append(change)
    return changes


def span_in_latest(change: TracedChange, since_pending: Callable[[], Diff]) -> Span | None:
    """What a change that was refined or moved has become."""
    if not change.in_latest or change.fate == "kept":
        return None
    if change.kind != "addition":
        return change.in_latest
    return extent_in_latest(change.span, change.in_latest, since_pending())


def _line_of(text: str, span: Span) -> int:
    """The line of the first visible character, if there is one."""
    start, end = span
    visible = text[start:end].lstrip()
    return text.count("\n", 0, end - len(visible) if visible else start) + 1


def _shortened(text: str) -> str:
    half = LONGEST_TEXT // 2
    return text if len(text) <= LONGEST_TEXT else f"{text[:half]} […] {text[-half:]}"
