"""Abbreviations that a document spells out: "Free Software Foundation (FSF)" or the other way round."""

import re
from collections.abc import Iterator

from knowbase_assets.documents.concepts.matches import POSSESSIVE, Match

_SHORT = r"[A-ZÄÖÅÉ][A-Za-z&]{0,6}[A-Z]"
SHORT_IN_BRACKETS = re.compile(rf" \(({_SHORT})s?\)")
LONG_IN_BRACKETS = re.compile(rf"\b({_SHORT}) \(([\w '’-]{{6,100}})\)")
WORD = re.compile(r"\w+")
PHRASE_AT_END = re.compile(r"[\w '’&-]*$")
LONGEST_FORM = 120
LONGEST_SMALL_WORD = 3
ABBREVIATION_CONFIDENCE = 0.9


def find_definitions(text: str) -> Iterator[tuple[str, Match]]:
    """Each abbreviation, with the place where its two forms stand together."""
    for match in SHORT_IN_BRACKETS.finditer(text):
        before = PHRASE_AT_END.search(text, max(match.start() - LONGEST_FORM, 0), match.start())
        if before and (long_form := _spelt_out(match[1], before[0])):
            start, name = match.start() - len(long_form), POSSESSIVE.sub("", long_form)
            yield match[1], _match(start, match.end() if name == long_form else start + len(name), name)
    for match in LONG_IN_BRACKETS.finditer(text):
        if _spelt_out(match[1], match[2]) == match[2]:
            yield match[1], _match(*match.span(), match[2])


def _match(start: int, end: int, long_form: str) -> Match:
    return Match(start, end, long_form, "abbreviation", ABBREVIATION_CONFIDENCE)


def is_abbreviation(short: str, long_form: str) -> bool:
    return short.isupper() and len(short) > 1 and _spelt_out(short.replace(".", ""), long_form) == long_form


def _spelt_out(short: str, phrase: str) -> str | None:
    """The end of the phrase whose words begin with the abbreviation's capitals; small words may be passed."""
    letters = [letter.lower() for letter in short if letter.isupper()]
    words = list(WORD.finditer(phrase))
    for count in range(2, min(len(words), 2 * len(letters)) + 1):
        chosen = words[-count:]
        is_small = [len(word[0]) <= LONGEST_SMALL_WORD and word[0].islower() for word in chosen]
        pattern = "".join(
            _initials(word[0]) + "?" * small for word, small in zip(chosen, is_small, strict=True)
        )
        if not is_small[0] and re.fullmatch(pattern, "".join(letters)):
            return phrase[chosen[0].start() :]
    return None


def _initials(word: str) -> str:
    """A pattern: the word's first letter, and perhaps its other capitals, as in HyperText."""
    inner = "".join(f"{letter.lower()}?" for letter in word[1:] if letter.isupper())
    return f"(?:{re.escape(word[0].lower())}{inner})"
