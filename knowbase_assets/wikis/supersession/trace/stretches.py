"""Compares two stretches of text that stand in the same place."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from knowbase_assets.wikis.supersession.trace.tokens import (
    LEAST_DISTINCT,
    TOKEN,
    letters_after,
    letters_before,
    words_of,
)

MOST_FOR_TOKENS = 8_000  # characters of both stretches together, since that diff is quadratic
PROBE = 32  # characters
CHANCE_RATIO = 4
MOST_LOPSIDED = 12  # against a text so many times as long, all that is left to match is chance
_NO_LETTERS = " \n.,[]{}|='"  # the common ones, to save a search

Span = tuple[int, int]
Gap = tuple[int, int, int, int]  # a span of the old text, and one of the new
Run = tuple[int, int, int]  # a Match as a plain tuple, which is several times quicker to make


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


Cut = Callable[[str, str, int, int, int], Span]  # from both texts and a match, the part of it to keep


def whole_tokens(old: str, new: str, i: int, j: int, size: int) -> Span:
    start, end = 0, size
    if old[i] not in _NO_LETTERS and (letters_after(old[i - 1 : i], 0) or letters_after(new[j - 1 : j], 0)):
        start = letters_after(old, i)
    if old[i + size - 1] not in _NO_LETTERS and (
        letters_after(old, i + size) or letters_after(new, j + size)
    ):
        end -= letters_before(old, i + size)
    return start, end


def whole_lines(old: str, new: str, i: int, j: int, size: int) -> Span:
    """The first words of a line belong to that line, which may have moved."""
    opens = old[i - 1 : i] in "\n" and new[j - 1 : j] in "\n"
    closes = old[i + size : i + size + 1] in "\n" and new[j + size : j + size + 1] in "\n"
    start = 0 if opens else (old.find("\n", i, i + size) + 1 or i + size) - i
    return start, size if closes else old.rfind("\n", i, i + size) + 1 - i


def match_around(old: str, new: str, i: int, j: int, gap: Gap, cut: Cut) -> Run | None:
    """All that the texts share, within the gap, on both sides of a place in each."""
    back = size = 0
    if i > gap[0] and j > gap[2] and old[i - 1] == new[j - 1]:
        back = Postfix.similarity(old[gap[0] : i], new[gap[2] : j])
    if i < gap[1] and j < gap[3] and old[i] == new[j]:
        size = Prefix.similarity(old[i : gap[1]], new[j : gap[3]])
    start, end = cut(old, new, i - back, j - back, back + size) if back or size else (0, 0)
    return (i - back + start, j - back + start, end - start) if start < end else None


def match_in_order(old: str, new: str, gap: Gap, cut: Cut) -> list[Run]:
    """The start and the end that the texts share in the gap, and what halving finds between them."""
    start, end, new_start, new_end = gap
    if head := match_around(old, new, start, new_start, gap, cut):
        start, new_start = head[0] + head[2], head[1] + head[2]
    if tail := match_around(old, new, end, new_end, (start, end, new_start, new_end), cut):
        end, new_end, _ = tail
    runs, gaps = list(filter(None, (head, tail))), [(start, end, new_start, new_end)]
    for gap in gaps:
        start, end, new_start, new_end = gap
        if min(end - start, new_end - new_start) >= 2 * PROBE and (
            middle := _shared_middle(old, new, gap, cut)
        ):
            i, j, size = middle
            gaps += (start, i, new_start, j), (i + size, end, j + size, new_end)
            runs.append(middle)
        elif cut is whole_tokens and start < end and new_start < new_end:
            found = _match_tokens(old[start:end], new[new_start:new_end])
            runs += [(start + i, new_start + j, size) for i, j, size in found]
    return runs


def _shared_middle(old: str, new: str, gap: Gap, cut: Cut) -> Run | None:
    """A piece that repeats will only do where nothing else can cut the gap down for a token diff."""
    start, end, new_start, new_end = gap
    if cut is whole_lines and min(old.find("\n", start, end - 1), new.find("\n", new_start, new_end - 1)) < 0:
        return None
    may_repeat = cut is whole_tokens and end - start + new_end - new_start > MOST_FOR_TOKENS
    for eighths in (4, 2, 6, 3, 5):
        i = start + (end - start - PROBE) * eighths // 8
        if (j := new.find(probe := old[i : i + PROBE], new_start, new_end)) < 0:
            continue
        if may_repeat:
            j = max(j, new.rfind(probe, j, min(new_end, new_start + i - start + PROBE)))
        elif new.find(probe, j + 1, new_end) >= 0:
            continue
        if middle := match_around(old, new, i, j, gap, cut):
            return middle
    return None


def _match_tokens(old: str, new: str) -> Iterator[Run]:
    """The longest common sequence of tokens, without the runs that may match by chance."""
    shorter, longer = sorted((len(old), len(new)))
    if shorter + longer > MOST_FOR_TOKENS or longer > MOST_LOPSIDED * max(shorter, PROBE):
        return
    tokens, new_tokens = TOKEN.findall(old), TOKEN.findall(new)
    if set(tokens).intersection(new_tokens) <= {" "}:
        return
    at, new_at = [0, *accumulate(map(len, tokens))], [0, *accumulate(map(len, new_tokens))]
    runs = [
        (at[block.a], new_at[block.b], at[block.a + block.size] - at[block.a])
        for block in Indel.editops(tokens, new_tokens).as_matching_blocks()
        if block.size != 1 or tokens[block.a] != " "
    ]
    holes = [(old[i + size : b[0]], new[j + size : b[1]]) for (i, j, size), b in pairwise([(0, 0, 0), *runs])]
    for run, (before, after) in zip(runs, pairwise(holes), strict=False):  # the last run is empty
        if run[2] >= LEAST_DISTINCT or not (_is_chance(run[2], before, after) or _is_swapped(before, after)):
            yield run


def _is_chance(size: int, before: tuple[str, str], after: tuple[str, str]) -> bool:
    """Whether a run is short and has long unmatched text on both sides."""
    rewritten = bool(before[0] or after[0]) and bool(before[1] or after[1])
    least = max(CHANCE_RATIO * size, LEAST_DISTINCT)
    return rewritten and max(map(len, before)) > least and max(map(len, after)) > least


def _is_swapped(before: tuple[str, str], after: tuple[str, str]) -> bool:
    """Whether a word moved across the run. Either could be the one that stayed, so neither matches."""
    for side in (0, 1):
        if before[side] and after[1 - side]:
            crossed = set(words_of(before[side])).intersection(words_of(after[1 - side]))
            if crossed and crossed.difference(words_of(before[1 - side])):
                return True
    return False
