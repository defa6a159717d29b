"""Wikitext as tokens: words, and every other character alone. Without spaces, each letter is a word."""

import re

_KANA_AND_HAN = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_THAI_TO_KHMER = "\u0e00-\u109f\u1780-\u17ff"  # with Lao, Tibetan and Myanmar
_UNSPACED = _KANA_AND_HAN + _THAI_TO_KHMER
# Accents, and the vowel signs of Hebrew, Arabic and the Indic scripts, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
# In both, the first choice is only for speed.
_LETTERS = rf"(?:[a-zA-Z0-9\xc0-\xd6\xd8-\xf6\xf8-\u02af]++|[^\W{_UNSPACED}]|[{_MARKS}])++"
_SPACED_WORD = rf"[a-zA-Z]++(?=[ -/:-@\[-^\n])|{_LETTERS}"

LEAST_DISTINCT = 16  # characters; a shorter piece of text can be the same by chance
LONGEST_WORD = 64  # a match may end inside a longer one

WORD = re.compile(rf"{_SPACED_WORD}|[{_UNSPACED}]")
TOKEN = re.compile(rf"(?s)[ -/:-@\[-^]|{_SPACED_WORD}|.")

_IN_WORD = re.compile(_LETTERS)
_ONLY_ASCII_WORDS = {code: chr(code).lower() if WORD.match(chr(code)) else " " for code in range(128)}


def letters_after(text: str, position: int) -> int:
    """How many letters of a word that is written between spaces follow the position."""
    found = _IN_WORD.match(text, position, position + LONGEST_WORD)
    return len(found[0]) if found else 0


def letters_before(text: str, position: int) -> int:
    return letters_after(text[max(0, position - LONGEST_WORD) : position][::-1], 0)


def words_of(text: str) -> list[str]:
    return text.translate(_ONLY_ASCII_WORDS).split() if text.isascii() else WORD.findall(text.casefold())
