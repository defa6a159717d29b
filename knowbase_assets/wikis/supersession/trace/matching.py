"""Finds the text that two revisions share, wherever it has moved, in time about linear in their size.

Whole lines are matched first, in order and then anywhere. What lies between them is compared in place, and
what is still left is searched for moved phrases.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import TypeVar

from knowbase_assets.wikis.supersession.trace.stretches import (
    Cut,
    Match,
    Run,
    match_around,
    match_in_order,
    whole_lines,
    whole_tokens,
)
from knowbase_assets.wikis.supersession.trace.tokens import LEAST_DISTINCT

MOST_SEARCHED = 500_000_000  # characters, over all searches for one kind of piece
MOST_TRIED_FIRST = 2_000  # characters of new text, which is quicker to rule out than a longer old one
LEAST_LINE = 4  # characters

_LINE = re.compile(rf"(?m)^.{{{LEAST_LINE},}}")
_PHRASE = re.compile(r"(?s)[\u3040-\u9fff].{11}|\b\w.{23}")  # just enough to tell it from other places

AnyRun = TypeVar("AnyRun", bound=Run)


def find_matches(old: str, new: str) -> list[Match]:
    """The matches in the old text's order, with an empty one at each end. None overlap."""
    start, end = Match(0, 0, 0), Match(len(old), len(new), 0)
    runs = [start, *sorted(match_in_order(old, new, (0, len(old), 0, len(new)), whole_lines)), end]
    for pieces, cut in ((_LINE, whole_lines), (_PHRASE, whole_tokens)):
        if sum(map(itemgetter(2), runs)) == min(len(old), len(new)):
            break
        if (moved := list(_match_anywhere(old, new, runs, pieces, cut))) or cut is whole_lines:
            runs[1:-1] = sorted(runs[1:-1] + moved)
            found = _match_in_place(old, new, runs, beside=set(runs if cut is whole_lines else moved))
            runs[1:-1] = sorted([*runs[1:-1], *found])
    return [start, *_joined(runs[1:-1]), end]


def in_new_order(runs: list[AnyRun]) -> list[AnyRun]:
    return [runs[0], *sorted(runs[1:-1], key=itemgetter(1)), runs[-1]]


def _match_in_place(old: str, new: str, runs: list[Run], *, beside: set[Run]) -> Iterator[Run]:
    """Compares what lies between two runs that follow each other in both revisions."""
    following = dict(pairwise(in_new_order(runs)))
    for a, b in pairwise(runs):
        gap = a[0] + a[2], b[0], a[1] + a[2], b[1]
        if gap[0] < gap[1] and gap[2] < gap[3] and following[a] is b and (a in beside or b in beside):
            yield from match_in_order(old, new, gap, whole_tokens)


def _match_anywhere(old: str, new: str, runs: list[Run], pieces: re.Pattern[str], cut: Cut) -> Iterator[Run]:
    """Grows a run from each piece that the unmatched text of both revisions has just once."""
    least = LEAST_LINE if cut is whole_lines else LEAST_DISTINCT
    old_gaps = [(i + size, b[0]) for (i, _, size), b in pairwise(runs) if i + size + least <= b[0]]
    gaps = [(j + size, b[1]) for (_, j, size), b in pairwise(in_new_order(runs)) if j + size + least <= b[1]]
    if not (old_gaps and gaps):
        return
    old_left, new_left = "\n".join([old[i:j] for i, j in old_gaps]), "\n".join([new[i:j] for i, j in gaps])
    is_short = len(new_left) < min(len(old_left), MOST_TRIED_FIRST)
    if is_short and not any(piece in old_left for piece in pieces.findall(new_left)):
        return
    searches, free = MOST_SEARCHED // (len(old_left) + len(new_left)), [(-1, -1), *gaps]
    offsets = [0, *accumulate([end - start + 1 for start, end in gaps])]
    for start, end in old_gaps:
        for piece in pieces.finditer(old, start, end):
            if piece.start() < start or (searches := searches - 1) < 0 or (j := new_left.find(piece[0])) < 0:
                continue
            if new_left.find(piece[0], j + 1) >= 0 or old_left.count(piece[0]) > 1:
                continue
            index = bisect_right(offsets, j) - 1
            j += gaps[index][0] - offsets[index]  # now in the whole text
            index = bisect_right(free, (j, len(new))) - 1
            new_start, new_end = free[index]
            gap = start, end, new_start, new_end
            if j + len(piece[0]) <= new_end and (run := match_around(old, new, piece.start(), j, gap, cut)):
                free[index : index + 1] = (new_start, run[1]), (run[1] + run[2], new_end)
                start = run[0] + run[2]
                yield run


def _joined(runs: list[Run]) -> Iterator[Match]:
    """Sorted runs, with those that touch in both revisions as one."""
    old = new = size = 0
    for i, j, more in [*runs, (-1, -1, 0)]:
        if not i - old == j - new == size:
            if size:
                yield Match(old, new, size)
            old, new, size = i, j, 0
        size += more
