"""What turns one revision into another: text deleted, text added and text moved."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.matching import find_matches, in_new_order
from knowbase_assets.wikis.supersession.trace.stretches import Match, Span


class Diff:
    """Spans given to its methods, and those that they return, are in the old text."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self._matches = matches = find_matches(old, new)
        self._starts = [match.old for match in matches]
        self._next_in_old = dict(pairwise(matches))
        self._next_in_new = dict(pairwise(in_new_order(matches)))
        self.deletions = [
            Hunk(old, (end, b.old), a, b, new[a.new_end : b.new] if self._next_in_new[a] is b else None)
            for a, b in self._next_in_old.items()
            if (end := a.old + a.size) < b.old
        ]
        self.additions = [
            Hunk(new, (end, b.new), a, b, old[a.old_end : b.old] if self._next_in_old[a] is b else None)
            for a, b in self._next_in_new.items()
            if (end := a.new + a.size) < b.new
        ]
        # Each match outside the longest text that kept its order.
        inner = matches[1:-1] if self._next_in_old != self._next_in_new else []
        self.moved = dict.fromkeys(sorted(set(inner).difference(_heaviest_rising(inner))) if inner else ())

    def is_in_order(self, start: int, end: int) -> bool:
        """Whether nothing was moved into this span, out of it or within it."""
        return all(
            self._next_in_new[a] is b or not (start <= a.old_end <= end or start <= b.old <= end)
            for a, b in pairwise(self._around(start, end))
        )

    def is_seam(self, hunk: Hunk) -> bool:
        """A separator that is left over, or lacking, only because text beside it was moved."""
        return hunk.counterpart is None and (not hunk.text.strip("\n") or hunk.text in self._moved_separators)

    def places_of(self, addition: Hunk) -> list[Span]:
        """Where the addition was put. Between texts that were not neighbours, that is two places."""
        left, right = addition.left, addition.right
        if addition.counterpart is not None:
            start, end = addition.reach
            return [(left.old_end + start - addition.start, right.old + end - addition.end)]
        previous = self._matches[max(0, bisect_left(self._starts, right.old) - 1)]
        return [(left.old_end, self._next_in_old[left].old), (previous.old_end, right.old)]

    def matches_over(self, start: int, end: int) -> Iterator[Match]:
        return (match for match in self._around(start, end) if match.old < end and start < match.old_end)

    def surviving_text(self, start: int, end: int) -> str:
        return "".join(
            self.old[max(start, m.old) : min(end, m.old_end)] for m in self.matches_over(start, end)
        )

    def surviving_size(self, start: int, end: int) -> int:
        return sum(min(end, m.old_end) - max(start, m.old) for m in self.matches_over(start, end))

    def deletions_touching(self, start: int, end: int) -> list[Hunk]:
        after = self._beside[0]
        near = (after[match] for match in self._around(start, end) if match in after)
        return [hunk for hunk in near if hunk.reach[0] <= end and start <= hunk.reach[1]]

    def additions_touching(self, start: int, end: int) -> list[Hunk]:
        sides = self._beside[1:]
        near = dict.fromkeys(side[m] for m in self._around(start, end) for side in sides if m in side)
        return [h for h in near if any(first <= end and start <= last for first, last in self.places_of(h))]

    def _around(self, start: int, end: int) -> list[Match]:
        """The matches over the span, and the next on each side."""
        return self._matches[
            max(0, bisect_left(self._starts, start) - 2) : bisect_right(self._starts, end) + 1
        ]

    @cached_property
    def _beside(self) -> list[dict[Match, Hunk]]:
        """By match: the deletion after it, the addition after it and the addition before it."""
        after = ({hunk.left: hunk for hunk in hunks} for hunks in (self.deletions, self.additions))
        return [*after, {hunk.right: hunk for hunk in self.additions}]

    @cached_property
    def _moved_separators(self) -> set[str]:
        deleted, added = (
            {hunk.text for hunk in hunks if hunk.counterpart is None and not hunk.words}
            for hunks in (self.deletions, self.additions)
        )
        return deleted & added


def _heaviest_rising(matches: list[Match]) -> Iterator[Match]:
    """Of matches in the old order, those with the most text that are also in the new order."""
    ends, weights = [-1], [0]  # the best chain that ends at each new offset; both lists rise
    chain: dict[int, tuple[Match, int]] = {}
    for match in matches:
        index = bisect_left(ends, match.new)
        weight = weights[index - 1] + match.size
        chain[match.new] = match, ends[index - 1]
        outdone = slice(index, bisect_right(weights, weight, lo=index))
        ends[outdone], weights[outdone] = [match.new], [weight]
    end = ends[-1]
    while end >= 0:
        match, end = chain[end]
        yield match
