"""Finding a quotation in a text that was edited since, or that is read in another way."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from typing import NamedTuple, Self

from knowbase_assets.documents.places.spans import moved
from knowbase_assets.quality.places import Place, Span

_TOKEN = re.compile(r"\w+|\S")  # a comma can be a predicate
# These bound the work on one quotation, however long the text is.
RAREST_TOKENS = 8
MOST_OCCURRENCES = 1_000
TOKENS_AROUND = 30
LEAST_LIKENESS = 0.5  # of a token to its mended form, as "mg" to "µg"


class _Tokens(NamedTuple):
    texts: list[str]
    starts: list[int]

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(_TOKEN.findall(text), [match.start() for match in _TOKEN.finditer(text)])

    def inside(self, span: Span) -> range:
        return range(max(bisect_right(self.starts, span.start) - 1, 0), bisect_left(self.starts, span.end))

    def span(self, numbers: Sequence[int]) -> Span:
        first, last = min(numbers), max(numbers)
        return Span(start=self.starts[first], end=self.starts[last] + len(self.texts[last]))


class SearchedText:
    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, place: Place, *, is_edited: bool) -> list[Span] | None:
        """Where the place's spans are now.

        A reader may drop or mend some words of a span. After an edit all must be there, and half of the quotation.
        """
        if not place.text:
            return None
        if self.text.startswith(place.text, place.start):
            return moved(place.spans, place.start)
        quoted = _Tokens.of(place.text)
        pairs = dict(self._aligned(quoted.texts, near=place.start, mends=not is_edited))
        if is_edited and 2 * len(pairs) < len(quoted.texts):
            return None
        found = []
        for numbers in map(quoted.inside, place.spans):
            kept = [pairs[number] for number in numbers if number in pairs]
            if not kept or (is_edited and len(kept) < len(numbers)):
                return None
            found.append(self._tokens.span(kept))
        return found

    def _aligned(self, quoted: list[str], *, near: int, mends: bool) -> Iterator[tuple[int, int]]:
        """The number of each quoted token that is still there, with its number in the text."""
        if (likeliest := self._likeliest_start(quoted, bisect_left(self._tokens.starts, near))) is None:
            return
        first = max(likeliest - TOKENS_AROUND, 0)
        window = self._tokens.texts[first : max(likeliest + len(quoted), 0) + TOKENS_AROUND]
        for change, start, end, new_start, new_end in SequenceMatcher(
            None, quoted, window, False
        ).get_opcodes():
            if change == "equal":
                yield from zip(range(start, end), range(first + new_start, first + new_end), strict=True)
            elif change == "replace" and mends:
                for number in range(start, end):
                    for alike in get_close_matches(
                        quoted[number], window[new_start:new_end], 1, LEAST_LIKENESS
                    ):
                        yield number, first + window.index(alike, new_start)

    def _likeliest_start(self, quoted: list[str], near: int) -> int | None:
        """Each occurrence of a rare token votes for one. Of two equals, that nearer to the old place wins."""
        present = [
            (number, self._numbers[each]) for number, each in enumerate(quoted) if each in self._numbers
        ]
        votes: Counter[int] = Counter()
        for number, occurrences in sorted(present, key=lambda each: len(each[1]))[:RAREST_TOKENS]:
            first = max(bisect_left(occurrences, near) - MOST_OCCURRENCES // 2, 0)
            votes.update(each - number for each in occurrences[first : first + MOST_OCCURRENCES])
        return max(votes, key=lambda start: (votes[start], -abs(start - near)), default=None)

    @cached_property
    def _tokens(self) -> _Tokens:
        return _Tokens.of(self.text)

    @cached_property
    def _numbers(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, token in enumerate(self._tokens.texts):
            numbers[token].append(number)
        return numbers
