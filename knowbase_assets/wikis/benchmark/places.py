"""Where a change's place is in the latest text, so that a person need not take a method's word for it."""

from collections.abc import Callable
from functools import cache

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.verdict import ChangeKind


def places_in(latest: str, *, parent: str, pending: str) -> Callable[[ChangeKind, Span], Span]:
    """A change's place is all that now lies between the nearest texts that are left on its two sides."""
    since = cache(lambda text: Diff(text, latest))

    def place(kind: ChangeKind, span: Span) -> Span:
        diff, (start, end) = since(parent if kind == "deletion" else pending), span
        lefts = [each.new + min(start - each.old, each.size) for each in diff.matches_over(0, start)]
        rights = (each.new + max(end - each.old, 0) for each in diff.matches_over(end, len(diff.old)))
        left = lefts[-1] if lefts else 0
        return left, next((right for right in rights if right >= left), len(latest))

    return place
