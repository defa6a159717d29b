"""What turns one revision into another: text deleted, text added and text moved."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise

from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.matching import find_matches, in_new_order
from knowbase_assets.wikis.supersession.trace.stretches import Match, Span


class Diff:
    """Spans given to its methods, and those that they return, are in the old text."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self._matches = find_matches(old, new)
        self._starts = [match.old for match in self._matches]
        self._next_in_old = dict(pairwise(self._matches))
        self._next_in_new = dict(pairwise(in_new_order(self._matches)))
        self._previous_in_old = {b: a for a, b in self._next_in_old.items()}

    @cached_property
    def deletions(self) -> list[Hunk]:
        return [
            Hunk(
                self.old, (a.old_end, b.old), a, b, self.new[a.new_end : b.new] if self._in_step(a) else None
            )
            for a, b in self._next_in_old.items()
            if a.old_end < b.old
        ]

    @cached_property
    def additions(self) -> list[Hunk]:
        return [
            Hunk(
                self.new, (a.new_end, b.new), a, b, self.old[a.old_end : b.old] if self._in_step(a) else None
            )
            for a, b in self._next_in_new.items()
            if a.new_end < b.new
        ]

    @cached_property
    def moved(self) -> dict[Match, tuple[Match, Match]]:
        """Each match outside the longest text that kept its order, with the first and last that it passed."""
        inner = self._matches[1:-1]
        stayed = sorted(_heaviest_rising(inner))
        olds, news = [match.old for match in stayed], [match.new for match in stayed]
        moved = {}
        for match in sorted(set(inner) - set(stayed)):
            first, end = sorted((bisect_left(olds, match.old), bisect_left(news, match.new)))
            moved[match] = stayed[first], stayed[end - 1]
        return moved

    def was_passed(self, match: Match) -> bool:
        """Whether visible text that stood next to the match is now on its other side."""
        before, after = self._previous_in_old[match], self._next_in_old[match]
        return any(
            swapped and not self.old[other.old : other.old_end].isspace()
            for other, swapped in ((before, before.new > match.new), (after, after.new < match.new))
        )

    def is_seam(self, hunk: Hunk) -> bool:
        """A separator that is left over, or lacking, only because text beside it was moved."""
        return hunk.counterpart is None and (not hunk.text.strip("\n") or hunk.text in self._moved_separators)

    def places_of(self, addition: Hunk) -> list[Span]:
        """Where the addition was put. Between texts that were not neighbours, that is two places."""
        left, right = addition.left, addition.right
        if addition.counterpart is not None:
            return [(left.old_end - addition.slack_left, right.old + addition.slack_right)]
        return [
            (left.old_end, self._next_in_old[left].old),
            (self._previous_in_old[right].old_end, right.old),
        ]

    def matches_over(self, start: int, end: int) -> Iterator[Match]:
        for index in range(max(0, bisect_right(self._starts, start) - 1), bisect_left(self._starts, end)):
            if (match := self._matches[index]).old_end > start:
                yield match

    def surviving_size(self, start: int, end: int) -> int:
        return sum(min(end, m.old_end) - max(start, m.old) for m in self.matches_over(start, end))

    def deletions_touching(self, start: int, end: int) -> Iterator[Hunk]:
        return self._deletions_by_place.touching(start, end)

    def additions_touching(self, start: int, end: int) -> Iterator[Hunk]:
        return self._additions_by_place.touching(start, end)

    def _in_step(self, match: Match) -> bool:
        return self._next_in_old[match] == self._next_in_new[match]

    @cached_property
    def _moved_separators(self) -> set[str]:
        deleted, added = (
            {hunk.text for hunk in hunks if hunk.counterpart is None and not hunk.words}
            for hunks in (self.deletions, self.additions)
        )
        return deleted & added

    @cached_property
    def _deletions_by_place(self) -> "_Places":
        return _Places((hunk.reach, hunk) for hunk in self.deletions)

    @cached_property
    def _additions_by_place(self) -> "_Places":
        return _Places((place, hunk) for hunk in self.additions for place in self.places_of(hunk))


class _Places:
    def __init__(self, entries: Iterable[tuple[Span, Hunk]]) -> None:
        self._entries = sorted(entries, key=lambda entry: entry[0])
        self._starts = [start for (start, _), _ in self._entries]
        self._furthest = list(accumulate((end for (_, end), _ in self._entries), max))

    def touching(self, start: int, end: int) -> Iterator[Hunk]:
        for index in range(bisect_left(self._furthest, start), bisect_right(self._starts, end)):
            (_, hunk_end), hunk = self._entries[index]
            if hunk_end >= start:
                yield hunk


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
