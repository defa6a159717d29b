"""Text as a search sees it: without case and accents, which people seldom type as a document has them."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from knowbase_assets.documents.concept_ids import normalise

WORD = re.compile(r"[^\W_]+[+#]*")  # C, C++ and C# are three words
_ANY_GAP = r"(?:\s+|[-‐‑–])"
_BETWEEN_WORDS = re.compile(r"(?<=\w)[-‐‑–](?=\w)|\s+")


class _Letters(dict[int, str]):
    """Each character is folded by itself, so that a place in folded text can be traced back."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = "".join(each for each in parts if not unicodedata.combining(each)).translate(_ALIKE)
        return self[code]


_ALIKE = {ord(each): plain for each, plain in zip("’‘ʼ´“”„øłđı", "''''\"\"\"oldi", strict=True)}
_LETTERS = _Letters(_ALIKE)


def fold(name: str) -> str:
    """Hyphens and spacing do not count either."""
    return normalise(name).translate(_LETTERS)


def places_of_phrase(text: str, phrase: str) -> Iterator[range]:
    """Also inside a word."""
    words = _BETWEEN_WORDS.split(phrase.translate(_LETTERS).strip())
    return _places(text, _ANY_GAP.join(map(re.escape, words))) if any(words) else iter(())


def places_of_words(text: str, query: str, *, as_beginnings: bool) -> Iterator[range]:
    words = "|".join(map(re.escape, WORD.findall(fold(query))))
    ending = r"[^\W_]*" if as_beginnings else r"(?![^\W_]|[+#])"
    return _places(text, rf"(?<![^\W_])(?:{words}){ending}") if words else iter(())


def _places(text: str, pattern: str) -> Iterator[range]:
    """In the text as written. An accent that is a character of its own goes with its letter."""
    ends: list[int] = []
    for match in re.finditer(pattern, text.translate(_LETTERS)):
        ends = ends or list(accumulate(len(_LETTERS[ord(each)]) for each in text))
        last = ends[bisect_left(ends, match.end())]
        yield range(bisect_right(ends, match.start()), bisect_right(ends, last))
