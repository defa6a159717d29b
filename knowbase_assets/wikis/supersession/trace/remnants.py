"""Looks for pieces of an addition in all the text that the latest revision has and the parent had not."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.resemblance import resembles
from knowbase_assets.wikis.supersession.trace.spelling import plain_words
from knowbase_assets.wikis.supersession.trace.tokens import WORD, words_of

CONTEXT = 40  # characters in which to find the neighbouring words
LEAST_TELLING_WORD = 4  # characters
MOST_WORDS_WITHOUT_PHRASES = 3  # a longer addition is found by its own phrases
MOST_WORDS_OF_A_SHORT_LINE = 8
MOST_WORDS_NORMALISED = 12  # a longer addition keeps some word as it was
MOST_CANDIDATES = 20  # with more, the first counts as a remnant unchecked

Triple = tuple[str, str, str]


class Remnants:
    def __init__(self, since_parent: Diff) -> None:
        self._since_parent = since_parent
        self._by_text: dict[str, Hunk] = {}
        self._by_character: dict[str, Hunk] = {}
        self._by_word: dict[str, list[Hunk]] = defaultdict(list)
        for hunk in since_parent.additions:
            self._by_text[hunk.text.strip().casefold()] = hunk
            self._by_character.update(dict.fromkeys(hunk.characters, hunk))
            for word in hunk.word_counts:
                self._by_word[word].append(hunk)

    def find(self, addition: Hunk) -> Hunk | None:
        rules = (
            self._same_text,
            self._new_word,
            self._new_word_normalised,
            self._new_phrase,
            self._copied_phrase,
            self._same_words,
            self._word_with_its_neighbours,
            self._gone_with_its_place,
        )
        return next((hunk for rule in rules for hunk in rule(addition)), None)

    def _same_text(self, addition: Hunk) -> Iterator[Hunk]:
        if addition.words and (hunk := self._by_text.get(addition.text.strip().casefold())):
            yield hunk

    def _new_word(self, addition: Hunk) -> Iterator[Hunk]:
        for word in addition.words:
            telling = len(word) >= LEAST_TELLING_WORD or len(addition.words) == 1
            if telling and word in self._by_word and word not in self._words_in_parent:
                yield self._by_word[word][0]

    def _new_word_normalised(self, addition: Hunk) -> Iterator[Hunk]:
        """The same, with other accents, width or separators of thousands."""
        if len(addition.words) <= MOST_WORDS_NORMALISED:
            for word in plain_words(addition.text):
                hunk = self._by_plain_word.get(word) if len(word) >= LEAST_TELLING_WORD else None
                changed = word not in addition.word_counts or word not in self._by_word
                if hunk and changed and word not in self._plain_words_in_parent:
                    yield hunk

    def _new_phrase(self, addition: Hunk) -> Iterator[Hunk]:
        for triple in _triples_over(addition):
            hunk = self._by_triple.get(triple)
            in_both = hunk and any(
                word in addition.word_counts and word in hunk.word_counts for word in triple
            )
            if hunk and in_both and triple not in self._triples_in_parent:
                yield hunk

    def _copied_phrase(self, addition: Hunk) -> Iterator[Hunk]:
        """New text that holds most of the addition's three-word phrases, even if the parent has them too."""
        triples = list(_triples(addition.words))
        found = [triple for triple in triples if triple in self._by_triple]
        if 2 * len(found) > len(triples):
            yield self._by_triple[found[0]]

    def _same_words(self, addition: Hunk) -> Iterator[Hunk]:
        """New text that holds all of the addition's words, in any order, and few others."""
        if len(addition.words) > MOST_WORDS_WITHOUT_PHRASES:
            for hunk in self._by_word.get(max(addition.words, key=len), [])[:MOST_CANDIDATES]:
                if len(hunk.words) <= 2 * len(addition.words) and addition.word_counts <= hunk.word_counts:
                    yield hunk

    def _word_with_its_neighbours(self, addition: Hunk) -> Iterator[Hunk]:
        """A short line that has moved, and holds one of its words beside those that it was put between."""
        neighbours = dict(self._neighbours(addition))
        own = addition.word_counts.keys() - neighbours.keys()
        for lost in (word for word, survives in neighbours.items() if not survives):
            for hunk in self._by_word.get(lost, [])[:MOST_CANDIDATES]:
                if len(hunk.words) <= MOST_WORDS_OF_A_SHORT_LINE and own.intersection(hunk.words):
                    yield hunk

    def _gone_with_its_place(self, addition: Hunk) -> Iterator[Hunk]:
        """For a short addition whose neighbouring words are unmatched: any new text that is like it."""
        if len(addition.words) > MOST_WORDS_WITHOUT_PHRASES or not addition.text.strip("\n"):
            return
        neighbours = list(self._neighbours(addition))
        lost = [word for word, survives in neighbours if not survives]
        for word in lost:
            candidates = self._by_word.get(word, [])
            yield from (h for h in candidates if len(candidates) > MOST_CANDIDATES or resembles(addition, h))
        if lost and len(lost) == len(neighbours):
            found = [word for word in addition.words if word in self._by_word]
            if found:
                yield self._by_word[max(found, key=len)][0]
            if not addition.words and self._by_character.keys() >= addition.characters:
                yield self._by_character[(addition.text.strip() or addition.text)[0]]

    def _neighbours(self, addition: Hunk) -> Iterator[tuple[str, bool]]:
        """The parent's nearest word on each side, on the same line, and whether it is still there."""
        parent, left, right = self._since_parent.old, addition.left.old_end, addition.right.old
        start = max(0, left - CONTEXT)
        before = list(WORD.finditer(parent, max(start, parent.rfind("\n", start, left)), left))
        line_end = parent.find("\n", right, right + CONTEXT)
        after = list(WORD.finditer(parent, right, line_end if line_end >= 0 else right + CONTEXT))
        for word in before[-1:] + after[:1]:
            yield word[0].casefold(), any(self._since_parent.matches_over(*word.span()))

    @cached_property
    def _by_triple(self) -> dict[Triple, Hunk]:
        return {triple: hunk for hunk in self._since_parent.additions for triple in _triples_over(hunk)}

    @cached_property
    def _by_plain_word(self) -> dict[str, Hunk]:
        return {word: hunk for hunk in self._since_parent.additions for word in plain_words(hunk.text)}

    @cached_property
    def _plain_words_in_parent(self) -> set[str]:
        return set(plain_words(self._since_parent.old))

    @cached_property
    def _parent_words(self) -> list[str]:
        return words_of(self._since_parent.old)

    @cached_property
    def _words_in_parent(self) -> set[str]:
        return self._by_word.keys() & self._parent_words

    @cached_property
    def _triples_in_parent(self) -> set[Triple]:
        return self._by_triple.keys() & _triples(self._parent_words)


def _triples(words: list[str]) -> Iterator[Triple]:
    return zip(words, words[1:], words[2:], strict=False)


def _triples_over(hunk: Hunk) -> Iterator[Triple]:
    """The three-word phrases that hold a word of the hunk."""
    if hunk.words:
        before, after = words_of(hunk.before(CONTEXT)), words_of(hunk.after(CONTEXT))
        yield from _triples([*before[-2:], *hunk.words, *after[:2]])
