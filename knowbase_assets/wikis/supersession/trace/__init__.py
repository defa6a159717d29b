"""The trace method: an edit is gone when what it deleted is back, and nothing new stands where it added."""

from collections import Counter

from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets.wikis.supersession.trace.changes import TracedChange, trace_changes
from knowbase_assets.wikis.supersession.trace.descriptions import describe
from knowbase_assets.wikis.supersession.verdict import Verdict

NAME = "trace"
MOST_CHANGES_SHOWN = 100


def judge(edit: Edit, threshold: float) -> Verdict:
    """The threshold plays no part: one change that stands means review."""
    parent, pending, latest = edit.texts
    if parent == pending:
        return Verdict(method=NAME, reason="the edit changed no text, so what it did cannot be traced")
    if not latest.strip():
        return Verdict(method=NAME, reason="the latest revision is blank")
    traced = trace_changes(parent, pending, latest)
    standing = [change for change in traced if change.stands]
    shown = sorted(traced, key=lambda change: not change.stands)[:MOST_CHANGES_SHOWN]
    created = not parent.strip()
    return Verdict(
        method=NAME,
        superseded=not standing and not created,
        retention=_size(standing) / _size(traced),
        reason="the edit began the page, which is still there" if created else _reason(traced, standing),
        changes=describe(shown, parent, pending, latest) if edit.lists_changes else [],
    )


def _size(traced: list[TracedChange]) -> int:
    return sum(end - start for _, (start, end), _, _ in traced)


def _reason(traced: list[TracedChange], standing: list[TracedChange]) -> str:
    counts = Counter((change.kind, change.fate) for change in standing or traced)
    listed = ", ".join(f"{n} {kind}{'s' * (n > 1)} {fate}" for (kind, fate), n in counts.items())
    return f"still on the page: {listed}" if standing else f"nothing is left: {listed}"
