"""The trace method: an edit is gone when what it deleted is back, and nothing new stands where it added."""

from collections import Counter
from operator import attrgetter

from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets.wikis.supersession.trace.changes import TracedChange, trace_changes
from knowbase_assets.wikis.supersession.trace.descriptions import describe
from knowbase_assets.wikis.supersession.verdict import UNDONE, Verdict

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
    standing = [change for change in traced if change.fate not in UNDONE]
    shown = sorted(traced, key=lambda change: not change.stands) if edit.lists_changes else []
    created = not parent.strip()
    return Verdict(
        method=NAME,
        superseded=not standing and not created,
        retention=_size(standing) / _size(traced),
        reason="the edit began the page, which is still there" if created else _reason(traced, standing),
        changes=describe(shown[:MOST_CHANGES_SHOWN], parent, pending, latest) if shown else [],
    )


def _size(traced: list[TracedChange]) -> int:
    return sum([end - start for _, (start, end), _, _ in traced])


def _reason(traced: list[TracedChange], standing: list[TracedChange]) -> str:
    counts = Counter(map(attrgetter("kind", "fate"), standing or traced))
    listed = ", ".join(f"{n} {kind}{'s' * (n > 1)} {fate}" for (kind, fate), n in counts.items())
    return f"still on the page: {listed}" if standing else f"nothing is left: {listed}"
