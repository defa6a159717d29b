"""Looks for an addition's own words in all the text that the latest revision has and the parent had not."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import LONGEST_LINE_READ, Hunk
from knowbase_assets.wikis.supersession.trace.tokens import words_of

CONTEXT = 40  # characters in which to find the neighbouring words
LEAST_TELLING_WORD = 4  # characters
MOST_LOOKUPS = 200  # in the parent; past them a phrase counts as new, which keeps the time linear

Phrase = tuple[str, ...]
Item = TypeVar("Item", str, Phrase)


class Remnants:
    def __init__(self, since_parent: Diff) -> None:
        self._since_parent, self._lookups = since_parent, 0
        self._by_word = {word: hunk for hunk in since_parent.additions for word in hunk.words}

    def find(self, addition: Hunk, lost: Sequence[Hunk] = ()) -> Hunk | None:
        """New text that has half of the addition, or a word or three in a row that the parent has not.

        `lost` is text that is missing at its place. It may have moved, too changed for the diff to follow.
        """
        if not self._by_word:
            return None
        words = addition.words
        half = _with_half_of(words, self._by_word)
        if half and (lost or len(half.words) <= 2 * len(words)):
            return half
        for missing in (each for each in lost if len(each.text) <= LONGEST_LINE_READ):
            if moved := _with_half_of(missing.words, self._by_word):
                return moved
        shared = [word for word in dict.fromkeys(words) if word in self._by_word]
        for word in shared:
            if (len(word) >= LEAST_TELLING_WORD or len(words) == 1) and self._is_new((word,)):
                return self._by_word[word]
        if not shared:
            return None
        written = self._by_triple
        found = (written[each] for each in _triples_over(addition) if each in written and self._is_new(each))
        return _with_half_of(_triples(words), written) or next(found, None)

    def _is_new(self, phrase: Phrase) -> bool:
        self._lookups += 1
        if self._lookups > MOST_LOOKUPS:
            return True
        word, text = max(phrase, key=len), f" {' '.join(phrase)} "
        between = self._parent.split(word, MOST_LOOKUPS)
        around = (before[-CONTEXT:] + word + after[:CONTEXT] for before, after in pairwise(between))
        return not any(text in f" {' '.join(words_of(each))} " for each in around)

    @cached_property
    def _parent(self) -> str:
        return self._since_parent.old.casefold()

    @cached_property
    def _by_triple(self) -> dict[Phrase, Hunk]:
        return {triple: hunk for hunk in self._since_parent.additions for triple in _triples_over(hunk)}


def _with_half_of(items: Sequence[Item], written: dict[Item, Hunk]) -> Hunk | None:
    found = [written[item] for item in items if item in written]
    return found[0] if found and 2 * len(found) >= len(items) else None


def _triples(words: list[str]) -> list[Phrase]:
    return list(zip(words, words[1:], words[2:], strict=False))


def _triples_over(hunk: Hunk) -> list[Phrase]:
    """The three-word phrases that hold a word of the hunk."""
    before, after = words_of(hunk.before(CONTEXT)), words_of(hunk.after(CONTEXT))
    return _triples([*before[-2:], *hunk.words, *after[:2]]) if hunk.words else []
