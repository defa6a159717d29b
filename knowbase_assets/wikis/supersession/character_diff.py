"""The matching blocks of `difflib.SequenceMatcher(None, a, b)`, found by substring search.

difflib leaves out of its index every character that makes up over 1% of a `b` of 200 characters or more. Its
longest match is therefore the first longest run of the other characters that both texts have, widened for as
long as the texts agree. `str.find` gives that run without visiting every pair of equal characters.
"""

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

LEAST_SIZE_FOR_POPULAR = 200
NOT_INDEXED, INDEXED = "0", "1"


class Block(NamedTuple):
    a: int
    b: int
    size: int


class CharacterMatcher:
    """Matches any number of texts against one `b`."""

    def __init__(self, b: str) -> None:
        self._b = b
        most = len(b) // 100 + 1 if len(b) >= LEAST_SIZE_FOR_POPULAR else len(b)
        self._indexed = {character for character, count in Counter(b).items() if count <= most}

    def blocks(self, a: str) -> list[Block]:
        """In order, with adjacent blocks joined, and without difflib's empty last block."""
        mask = a.translate({ord(c): INDEXED if c in self._indexed else NOT_INDEXED for c in set(a)})
        found = []
        ranges = [(0, len(a), 0, len(self._b))]
        while ranges:
            a_start, a_end, b_start, b_end = ranges.pop()
            i, j, size = self._longest_run(a, mask, a_start, a_end, b_start, b_end)
            back = Postfix.similarity(a[a_start:i], self._b[b_start:j])
            size += Prefix.similarity(a[i + size : a_end], self._b[j + size : b_end])
            if back + size:
                found.append(Block(i - back, j - back, back + size))
                if a_start < i - back and b_start < j - back:
                    ranges.append((a_start, i - back, b_start, j - back))
                if i + size < a_end and j + size < b_end:
                    ranges.append((i + size, a_end, j + size, b_end))
        return _joined(sorted(found))

    def _longest_run(self, a: str, mask: str, a_start: int, a_end: int, b_start: int, b_end: int) -> Block:
        best = Block(a_start, b_start, 0)
        i = a_start
        while (i := mask.find(INDEXED * (best.size + 1), i, a_end)) >= 0:
            run_end = mask.find(NOT_INDEXED, i, a_end)
            run_end = a_end if run_end < 0 else run_end
            while (end := i + best.size + 1) <= run_end:
                j = self._b.find(a[i:end], b_start, b_end)
                if j < 0:
                    i += 1
                else:
                    size = Prefix.similarity(a[i:run_end], self._b[j : min(b_end, j + run_end - i)])
                    best = Block(i, j, size)
            i = run_end
        return best


def _joined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        if joined and (last := joined[-1]).a + last.size == block.a and last.b + last.size == block.b:
            joined[-1] = last._replace(size=last.size + block.size)
        else:
            joined.append(block)
    return joined
