"""Compares two stretches of text that stand in the same place."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from knowbase_assets.wikis.supersession.trace.tokens import LEAST_DISTINCT, VISIBLE_TOKEN, splits_word

LONGEST_WORD = 64  # a match may end inside a longer one
MOST_FOR_TOKENS = 8_000  # characters of both stretches together, since that diff is quadratic
PROBE = 48  # characters
CHANCE_RATIO = 4

_NO_PART_OF_A_WORD = " \n.,[]{}|='"  # the common ones, to save a search
_TOKEN_AFTER_SPACE = re.compile(rf"\s*+(?:{VISIBLE_TOKEN.pattern})")

Span = tuple[int, int]


class Match(NamedTuple):
    old: int
    new: int
    size: int

    @property
    def old_end(self) -> int:
        return self.old + self.size

    @property
    def new_end(self) -> int:
        return self.new + self.size

    def shifted(self, old: int, new: int) -> "Match":
        return Match(self.old + old, self.new + new, self.size)


def common_start(old: str, new: str) -> int:
    """The length of the shared start, cut back to a whole token."""
    size = Prefix.similarity(old, new)
    if not size or old[size - 1] in _NO_PART_OF_A_WORD:
        return size
    for shorter in range(size, max(-1, size - LONGEST_WORD), -1):
        if not (splits_word(old, shorter) or splits_word(new, shorter)):
            return shorter
    return size


def common_end(old: str, new: str) -> int:
    size = Postfix.similarity(old, new)
    if not size or old[-size] in _NO_PART_OF_A_WORD:
        return size
    for shorter in range(size, max(-1, size - LONGEST_WORD), -1):
        if not (splits_word(old, len(old) - shorter) or splits_word(new, len(new) - shorter)):
            return shorter
    return size


def match_by_halving(old: str, new: str) -> Iterator[Match]:
    """Cuts stretches that are too long for a token diff at a piece that both have, even if it repeats."""
    if len(old) + len(new) <= MOST_FOR_TOKENS or not (middle := _shared_piece(old, new)):
        return
    yield middle
    yield from match_by_halving(old[: middle.old], new[: middle.new])
    for match in match_by_halving(old[middle.old_end :], new[middle.new_end :]):
        yield match.shifted(middle.old_end, middle.new_end)


def _shared_piece(old: str, new: str) -> Match | None:
    if min(len(old), len(new)) < PROBE:
        return None
    for eighths in (4, 3, 5, 2, 6):
        at = (len(old) - PROBE) * eighths // 8
        probe = old[at : at + PROBE]
        places = [place for place in (new.find(probe, at), new.rfind(probe, 0, at + PROBE)) if place >= 0]
        if places:
            place = min(places, key=lambda place: abs(place - at))
            back = Postfix.similarity(old[:at], new[:place])
            size = back + Prefix.similarity(old[at:], new[place:])
            if match := whole_tokens(old, new, Match(at - back, place - back, size)):
                return match
    return None


def whole_tokens(old: str, new: str, match: Match) -> Match | None:
    """The match without the parts of words at its ends."""

    def first_whole(offsets: range) -> int:
        cuts = (
            n for n in offsets if not (splits_word(old, match.old + n) or splits_word(new, match.new + n))
        )
        return next(cuts, offsets[0])

    start = first_whole(range(match.size + 1)[:LONGEST_WORD])
    end = first_whole(range(match.size, -1, -1)[:LONGEST_WORD])
    return Match(match.old + start, match.new + start, end - start) if start < end else None


def match_tokens(old: str, new: str) -> Iterator[Match]:
    """The longest common sequence of visible tokens, without the runs that may match by chance."""
    if len(old) + len(new) > MOST_FOR_TOKENS:
        return
    runs = [Match(0, 0, 0), *_common_runs(old, new), Match(len(old), len(new), 0)]
    holes = [(old[a.old_end : b.old], new[a.new_end : b.new]) for a, b in pairwise(runs)]
    for run, (before, after) in zip(runs[1:-1], pairwise(holes), strict=True):
        if run.size >= LEAST_DISTINCT or not (_is_chance(run, before, after) or _is_swapped(before, after)):
            yield run


def _tokens(text: str) -> tuple[list[str], list[int]]:
    """The visible tokens, and where each ends."""
    spaced = _TOKEN_AFTER_SPACE.findall(text.rstrip())
    return list(map(str.lstrip, spaced)), list(accumulate(map(len, spaced)))


def _common_runs(old: str, new: str) -> list[Match]:
    (tokens, old_ends), (new_tokens, new_ends) = _tokens(old), _tokens(new)
    runs: list[Match] = []
    for first, new_first, count in Indel.opcodes(tokens, new_tokens).as_matching_blocks():
        if count > 1:
            start, end = old_ends[first] - len(tokens[first]), old_ends[first + count - 1]
            if new.startswith(old[start:end], new_start := new_ends[new_first] - len(tokens[first])):
                runs.append(Match(start, new_start, end - start))
                continue
        # Where the spaces differ, a block is several runs.
        for n in range(count):
            size, end = len(tokens[first + n]), old_ends[first + n]
            start, new_start = end - size, new_ends[new_first + n] - size
            if n and old[runs[-1].old_end : start] == new[runs[-1].new_end : new_start]:
                runs[-1] = runs[-1]._replace(size=end - runs[-1].old)
            else:
                runs.append(Match(start, new_start, size))
    return runs


def _is_chance(run: Match, before: tuple[str, str], after: tuple[str, str]) -> bool:
    """Whether the run is short and has long unmatched text on both sides."""
    rewritten = bool(before[0] or after[0]) and bool(before[1] or after[1])
    least = max(CHANCE_RATIO * run.size, LEAST_DISTINCT)
    return rewritten and all(max(map(len, hole)) > least for hole in (before, after))


def _is_swapped(before: tuple[str, str], after: tuple[str, str]) -> bool:
    """Whether a word moved across the run. Either could be the one that stayed, so neither matches."""
    if not ((before[0].strip() and after[1].strip()) or (before[1].strip() and after[0].strip())):
        return False
    old_before, new_before, old_after, new_after = (set(VISIBLE_TOKEN.findall(t)) for t in (*before, *after))
    return bool((old_before - new_before) & new_after or (new_before - old_before) & old_after)
