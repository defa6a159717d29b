"""What turns one revision into another: text deleted, text added and text moved."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import Postfix, Prefix

from knowbase_assets.supersession.trace.matching import Span, find_matches
from knowbase_assets.supersession.trace.stretches import Match
from knowbase_assets.supersession.trace.tokens import WORD


@dataclass(frozen=True, eq=False)
class Hunk:
    """Text that only one of the revisions has, and the matches on either side of it there."""

    text: str
    start: int
    left: Match
    right: Match
    # Of "very very", either word can be called the new one: the hunk could as well lie this far to each side.
    slack_left: int
    slack_right: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def reach(self) -> Span:
        return self.start - self.slack_left, self.end + self.slack_right

    @cached_property
    def words(self) -> list[str]:
        return WORD.findall(self.text.casefold())

    @cached_property
    def symbols(self) -> Counter[str]:
        return Counter("".join(WORD.sub("", self.text).split()))


class Diff:
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.matches = find_matches(old, new)
        start, *inner, end = self.matches
        self._in_new_order = [start, *sorted(inner, key=lambda match: match.new), end]
        self._old_starts = [match.old for match in self.matches]
        self._next_in_old = dict(pairwise(self.matches))
        self._next_in_new = dict(pairwise(self._in_new_order))
        self._previous_in_old = {b: a for a, b in pairwise(self.matches)}

    @cached_property
    def deletions(self) -> list[Hunk]:
        return [
            _hunk(self.old, (a.old_end, b.old), a, b, replaces=a.new_end != b.new)
            for a, b in pairwise(self.matches)
            if a.old_end < b.old
        ]

    @cached_property
    def additions(self) -> list[Hunk]:
        return [
            _hunk(self.new, (a.new_end, b.new), a, b, replaces=a.old_end != b.old)
            for a, b in pairwise(self._in_new_order)
            if a.new_end < b.new
        ]

    @cached_property
    def moved(self) -> dict[Match, tuple[Match, Match]]:
        """Each match outside the longest text that kept its order, with the first and last that it passed."""
        inner = self.matches[1:-1]
        stayed = sorted(_heaviest_rising(inner))
        olds, news = [match.old for match in stayed], [match.new for match in stayed]
        moved = {}
        for match in sorted(set(inner) - set(stayed)):
            first, end = sorted((bisect_left(olds, match.old), bisect_left(news, match.new)))
            moved[match] = stayed[first], stayed[end - 1]
        return moved

    def is_seam(self, hunk: Hunk) -> bool:
        """A separator that is left over, or lacking, only because text was taken out or put in beside it."""
        return self._beside_a_move(hunk) and (not hunk.text.strip("\n") or hunk.text in self._separators)

    def _beside_a_move(self, hunk: Hunk) -> bool:
        return self._next_in_old[hunk.left] != self._next_in_new[hunk.left]

    @cached_property
    def _separators(self) -> set[str]:
        deleted, added = (
            {hunk.text for hunk in hunks if self._beside_a_move(hunk) and not hunk.words}
            for hunks in (self.deletions, self.additions)
        )
        return deleted & added

    def places_of(self, addition: Hunk) -> list[Span]:
        """Where in the old text it was put. Between texts that were not neighbours, that is two places."""
        left, right = addition.left, addition.right
        if self._next_in_old[left] == right:
            return [(left.old_end - addition.slack_left, right.old + addition.slack_right)]
        return [
            (left.old_end, self._next_in_old[left].old),
            (self._previous_in_old[right].old_end, right.old),
        ]

    def surviving(self, start: int, end: int) -> Iterator[Match]:
        """The matches that hold some of this span of the old text."""
        for index in range(bisect_right(self._old_starts, start) - 1, bisect_left(self._old_starts, end)):
            if (match := self.matches[index]).old_end > start:
                yield match


def _hunk(text: str, span: Span, left: Match, right: Match, *, replaces: bool) -> Hunk:
    start, end = span
    if replaces:
        return Hunk(text[start:end], start, left, right, 0, 0)
    before, after = text[start - left.size : start], text[end : end + right.size]
    slack_left = Postfix.similarity(before, text[end - left.size : end])
    slack_right = Prefix.similarity(after, text[start : start + right.size])
    return Hunk(text[start:end], start, left, right, slack_left, slack_right)


def _heaviest_rising(matches: list[Match]) -> Iterator[Match]:
    """Of matches in the old order, the largest set that is also in the new order."""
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
