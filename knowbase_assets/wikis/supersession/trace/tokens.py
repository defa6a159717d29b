"""Wikitext as tokens: words, and every other character alone. Without spaces, each letter is a word."""

import re
from itertools import chain

_KANA_AND_HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_THAI_TO_KHMER = "\u0e00-\u109f\u1780-\u17ff"  # with Lao, Tibetan and Myanmar
_UNSPACED = _KANA_AND_HAN + _THAI_TO_KHMER
# Accents, and the vowel signs of Hebrew, Arabic and the Indic scripts, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_LETTER = rf"[^\W{_UNSPACED}]"
_LETTERS = rf"[a-zA-Z]++|{_LETTER}"  # the same as _LETTER, but quicker on Latin text
_SPACED_WORD = rf"(?:{_LETTERS}|[{_MARKS}])++"

LEAST_DISTINCT = 16  # characters; a shorter piece of text can be the same by chance
LEAST_DISTINCT_HAN = 6
LEAST_READ_BY_LINES = 2_000

WORD = re.compile(rf"{_SPACED_WORD}|[{_UNSPACED}]")
UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
VISIBLE_TOKEN = re.compile(rf"{_SPACED_WORD}|\S")
# At the start of each word, just enough text to tell it from other places. Moving past the word is quicker.
PHRASE = re.compile(
    rf"(?=([{_KANA_AND_HAN}].{{{LEAST_DISTINCT_HAN - 1}}}|(?<!{_LETTER})\w.{{{LEAST_DISTINCT - 1}}}))"
    rf"(?:(?:{_LETTERS})++|.)\W*+",
    re.DOTALL,
)
# The same, but quicker.
ASCII_PHRASE = re.compile(rf"\b(?=(\w.{{{LEAST_DISTINCT - 1}}}))\w++\W*+", re.DOTALL | re.ASCII)

_INSIDE_WORD = re.compile(rf"(?:{_LETTER}|[{_MARKS}]){{2}}")
_ONLY_ASCII_WORDS = {code: chr(code).lower() if WORD.match(chr(code)) else " " for code in range(128)}


def splits_word(text: str, position: int) -> bool:
    return position > 0 and _INSIDE_WORD.match(text, position - 1) is not None


def words_of(text: str) -> list[str]:
    if text.isascii():
        return text.translate(_ONLY_ASCII_WORDS).split()
    if len(text) > LEAST_READ_BY_LINES and len(lines := text.split("\n")) > 1:
        return list(chain.from_iterable(map(words_of, lines)))  # many lines of most pages are ASCII
    return WORD.findall(text.casefold())
