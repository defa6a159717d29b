"""Finds the text that two revisions share, wherever it has moved, in time about linear in their size.

Lines, sentences and phrases that each revision has only once are matched first. What lies between them is
then compared in place. Text left unmatched only makes `trace` more careful, so each costly step has a limit.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, pairwise
from operator import itemgetter

from rapidfuzz.distance import Postfix, Prefix

from knowbase_assets.wikis.supersession.trace.stretches import (
    MOST_FOR_TOKENS,
    Match,
    Span,
    common_end,
    common_start,
    match_by_halving,
    match_tokens,
    whole_tokens,
)
from knowbase_assets.wikis.supersession.trace.tokens import (
    ASCII_PHRASE,
    LEAST_DISTINCT,
    LEAST_DISTINCT_HAN,
    PHRASE,
)

LEAST_LINE = 4  # characters
MOST_FOR_PHRASES = 200_000  # unmatched characters of both revisions together
MOST_FOR_SEARCH = 1_500  # unmatched characters of one revision

_SENTENCE = re.compile(r"[^.!?。\n]+[.!?。]*|[.!?。\n]+")

Splitter = Callable[[str, int], tuple[list[str], Iterable[int]]]  # text and its offset -> pieces and theirs


def find_matches(old: str, new: str) -> list[Match]:
    """The matches in the old text's order, with an empty one at each end. None overlap."""
    matcher = _Matcher(old, new)
    matcher.match_outer_lines()
    matcher.match_unique(_lines, least=LEAST_LINE)
    if matcher.has_used_up_one():
        return matcher.matches
    matcher.match_unique(_sentences, least=LEAST_DISTINCT)
    if matcher.unmatched_size() > MOST_FOR_TOKENS:
        matcher.match_in_place(match_by_halving)
    if matcher.unmatched_size() <= MOST_FOR_PHRASES:
        matcher.match_unique(_phrases, least=LEAST_DISTINCT_HAN)
    matcher.match_in_place(match_tokens)
    return matcher.matches


def in_new_order(matches: list[Match]) -> list[Match]:
    start, *inner, end = matches
    return [start, *sorted(inner, key=itemgetter(1)), end]


def _lines(text: str, offset: int) -> tuple[list[str], Iterable[int]]:
    lines = text.split("\n")
    return lines, accumulate([len(line) + 1 for line in lines], initial=offset)


def _sentences(text: str, offset: int) -> tuple[list[str], Iterable[int]]:
    sentences = _SENTENCE.findall(text)
    return sentences, accumulate(map(len, sentences), initial=offset)


def _phrases(text: str, offset: int) -> tuple[list[str], Iterable[int]]:
    phrases = list((ASCII_PHRASE if text.isascii() else PHRASE).finditer(text))
    return list(map(itemgetter(1), phrases)), map(offset.__add__, map(re.Match.start, phrases))


def _pieces(text: str, spans: list[Span], split: Splitter) -> tuple[dict[str, int], Counter[str]]:
    """One offset of each piece, in the text's order, and how often each piece occurs."""
    counts: Counter[str] = Counter()
    places: dict[str, int] = {}
    for start, end in spans:
        pieces, starts = split(text[start:end], start)
        counts.update(pieces)
        places.update(zip(pieces, starts, strict=False))
    return places, counts


class _Matcher:
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.matches = [Match(0, 0, 0), Match(len(old), len(new), 0)]
        self._settled: set[Match] = set()  # those that cannot grow

    def unmatched_size(self) -> int:
        return len(self.old) + len(self.new) - 2 * sum(match.size for match in self.matches)

    def has_used_up_one(self) -> bool:
        return sum(match.size for match in self.matches) == min(len(self.old), len(self.new))

    def match_outer_lines(self) -> None:
        """Whole lines only: the first words of a line belong to that line, which may have moved."""
        old, new = self.old, self.new
        head = old.rfind("\n", 0, Prefix.similarity(old, new)) + 1
        tail_start = old.find("\n", len(old) - Postfix.similarity(old[head:], new[head:]))
        tail = len(old) - tail_start if tail_start >= 0 else 0
        self._add([Match(0, 0, head), Match(len(old) - tail, len(new) - tail, tail)])

    def match_unique(self, split: Splitter, *, least: int) -> None:
        old_spans = [
            (end, b.old) for a, b in pairwise(self.matches) if b.old - (end := a.old + a.size) >= least
        ]
        new_spans = [
            (end, b.new)
            for a, b in pairwise(in_new_order(self.matches))
            if b.new - (end := a.new + a.size) >= least
        ]
        if old_spans and new_spans and self._may_share(old_spans, new_spans, split, least):
            in_old, old_counts = _pieces(self.old, old_spans, split)
            in_new, new_counts = _pieces(self.new, new_spans, split)
            pieces = [
                (place, in_new[piece], len(piece))
                for piece, place in in_old.items()
                if piece in in_new and old_counts[piece] == new_counts[piece] == 1 and len(piece) >= least
            ]
            self._add(self._without_overlaps(self._bridged(pieces)))
        self._extend()

    def match_in_place(self, compare: Callable[[str, str], Iterable[Match]]) -> None:
        """Compares what lies between two matches that follow each other in both revisions."""
        following = dict(pairwise(in_new_order(self.matches)))
        found = [
            match.shifted(a.old_end, a.new_end)
            for a, b in pairwise(self.matches)
            if following.get(a) is b and a.old_end < b.old and a.new_end < b.new
            for match in compare(self.old[a.old_end : b.old], self.new[a.new_end : b.new])
        ]
        self._add(found)
        self._extend()

    def _extend(self) -> None:
        """Grows every match over the unmatched text that agrees, first forwards and then backwards."""
        if self._settled.issuperset(self.matches):
            return
        old, new, settled = self.old, self.new, self._settled
        limit = {a: b.new for a, b in pairwise(in_new_order(self.matches))}
        self._add(
            Match(end, a.new + a.size, size)
            for a, b in pairwise(self.matches)
            if a not in settled and (end := a.old + a.size) < b.old
            if (size := common_start(old[end : b.old], new[a.new + a.size : limit[a]]))
        )
        limit = {b: a.new + a.size for a, b in pairwise(in_new_order(self.matches))}
        sizes = [
            (b, common_end(old[end : b.old], new[limit[b] : b.new]))
            for a, b in pairwise(self.matches)
            if b not in settled and (end := a.old + a.size) < b.old
        ]
        self._add(Match(b.old - size, b.new - size, size) for b, size in sizes if size)
        self._settled = set(self.matches)

    def _may_share(self, old_spans: list[Span], new_spans: list[Span], split: Splitter, least: int) -> bool:
        """Where one revision has little left, searching for its pieces is quicker than splitting the other."""
        old = "\n".join(self.old[start:end] for start, end in old_spans)
        new = "\n".join(self.new[start:end] for start, end in new_spans)
        short, long = sorted((old, new), key=len)
        if len(short) > MOST_FOR_SEARCH:
            return True
        return any(piece in long for piece in split(short, 0)[0] if len(piece) >= least)

    def _bridged(self, pieces: list[tuple[int, int, int]]) -> list[Match]:
        """Joins the pieces into runs, also across equal unmatched text such as blank lines."""
        old_starts = [match.old for match in self.matches]
        new_starts = sorted(match.new for match in self.matches)
        runs: list[list[int]] = []
        shift = end = limit = -1  # of the last run, in the old text; another match begins at the limit
        for old, new, size in pieces:
            if new - old == shift and old < limit and self.old[end:old] == self.new[end + shift : new]:
                runs[-1][2] = old + size - runs[-1][0]
            else:
                runs.append([old, new, size])
                shift = new - old
                limit = min(
                    old_starts[bisect_right(old_starts, old)],
                    new_starts[bisect_right(new_starts, new)] - shift,
                )
            end = old + size
        return [Match(*run) for run in runs]

    def _without_overlaps(self, runs: list[Match]) -> Iterator[Match]:
        """Phrases overlap, and so can their runs. The longer run keeps the text."""
        in_old, in_new = bytearray(len(self.old) + 1), bytearray(len(self.new) + 1)
        for run in sorted(runs, key=lambda run: -run.size):
            start = max(in_old.find(0, run.old) - run.old, in_new.find(0, run.new) - run.new)
            old, new, size = run.old + start, run.new + start, run.size - start
            for taken, at in ((in_old, old), (in_new, new)):
                if (first := taken.find(1, at, at + size)) >= 0:
                    size = first - at
            if size >= min(run.size, LEAST_DISTINCT) and (
                match := whole_tokens(self.old, self.new, Match(old, new, size))
            ):
                in_old[match.old : match.old_end] = in_new[match.new : match.new_end] = b"\1" * match.size
                yield match

    def _add(self, found: Iterable[Match]) -> None:
        start, *inner, end = self.matches
        if added := [match for match in found if match.size]:
            self.matches = [start, *_runs(sorted(inner + added)), end]


def _runs(matches: list[Match]) -> list[Match]:
    """Sorted matches, with those that touch or overlap in both revisions joined."""
    runs = matches[:1]
    for match in matches[1:]:
        old, new, size = runs[-1]
        if match.old - old == match.new - new <= size:
            runs[-1] = Match(old, new, match.old_end - old)
        else:
            runs.append(match)
    return runs
