"""Text without what editors and bots change when they tidy it: case, accents, width, escapes and separators."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from urllib.parse import unquote

from rapidfuzz import fuzz

from knowbase_assets.wikis.supersession.trace.tokens import WORD

STEM = 5  # letters that the forms of a word share
LEAST_CONTENT_WORD = 4  # letters
LEAST_SHARE_OF_STEMS = 0.34
MOST_COMPARED_BY_LETTERS = 60  # characters
LEAST_LIKENESS = 85  # percent

_THOUSANDS = re.compile(r"(?<=\d)[,.'’ ](?=\d{3}(?!\d))")


def plain_words(text: str) -> list[str]:
    text = html.unescape(unquote(text))
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
        text = text.translate({ord(character): _plain(character) for character in set(text)})
    return WORD.findall(_THOUSANDS.sub("", text.casefold().replace("_", " ")))


@cache
def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Mn", "Cf"):  # accents, and what has no width
        return ""
    return str(unicodedata.decimal(character, character))


def script_of(words: list[str]) -> str:
    """Of most of the letters, such as "LATIN" or "DIGIT"; "" if there are none."""
    scripts: Counter[str] = Counter()
    for character, count in Counter("".join(words)).items():
        scripts[unicodedata.name(character, "").partition(" ")[0]] += count
    return max(scripts, key=scripts.__getitem__, default="")


def shows_in(added: list[str], written: list[str]) -> bool:
    """Whether plain words can be recognised in others, however they are now spaced or inflected."""
    letters, others = "".join(added), "".join(written)
    if len(letters) < LEAST_CONTENT_WORD:
        return bool(added) and set(added) <= set(written)
    short = len(letters) <= min(MOST_COMPARED_BY_LETTERS, len(others))
    if short and fuzz.partial_ratio(letters, others, score_cutoff=LEAST_LIKENESS):
        return True
    stems = stems_of(added)
    return len(stems & stems_of(written)) > LEAST_SHARE_OF_STEMS * len(stems)


def stems_of(words: Iterable[str]) -> set[str]:
    """Short words are left out, as any two texts share some. A number counts, and a letter that is a word."""
    return {
        word[:STEM] if word.isalpha() else word
        for word in words
        if len(word) >= LEAST_CONTENT_WORD or word.isdigit() or unicodedata.category(word[0]) == "Lo"
    }
