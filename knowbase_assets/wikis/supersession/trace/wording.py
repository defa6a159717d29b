"""An addition as prose, and whether another text is clearly unrelated to it.

Two texts are unrelated if one is far longer, or if their letters can be compared and nothing in them is alike.
Signs, numbers, very short words, synonyms and two scripts cannot be compared: nothing in "25" tells of "twenty-five".
"""

import math
import re
from functools import cached_property

from rapidfuzz.distance import LCSseq

from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.spelling import plain_words, script_of, stems_of
from knowbase_assets.wikis.supersession.trace.tokens import UNSPACED_LETTER, words_of

# In words.
MOST_IN_A_PHRASE = 3
MOST_FOR_ONE_SHARED = 6  # in a longer text, one word can be the same by chance
MOST_GROWTH = 3  # how many times as long a text can become when it is spelt out or translated

# In characters.
MOST_TOO_SHORT = 6  # to be compared
LONGEST_PARTICLE = 3
LETTERS_A_WORD = 2  # in scripts without spaces
DIGITS_A_WORD = 5  # for so many, a number that is spelt out takes one more word

_ONE_ITEM = re.compile(r"\{\{[^{}]*+\}\}|\[\[[^\[\]]*+\]\]|https?://\S+")
_NOT_PROSE = re.compile(r"<ref[^<>]*+(?<!/)>[^<]*+</ref>|<[^<>]*+>|&\w++;")
_NUMBER = re.compile(r"\d+")
_ACRONYM = re.compile(r"[\[(]*(?:[A-Z]\.?){2,5}[\])]*")
_MARKUP_AND_STOPS = "[]{}|'=*#:;.,()<> "


class Wording:
    def __init__(self, addition: Hunk) -> None:
        self._addition = addition

    @cached_property
    def words(self) -> list[str]:
        return plain_words(self._addition.text)

    @cached_property
    def length(self) -> int:
        return length_of(self._addition.text)

    @cached_property
    def is_phrase(self) -> bool:
        return self.length <= MOST_IN_A_PHRASE and not self._addition.is_whole_lines

    @cached_property
    def has_a_particle(self) -> bool:
        """Whether it is a phrase with a word as short as "not", or only signs."""
        words = self._addition.words
        if UNSPACED_LETTER.search(self._addition.text):
            return self.is_phrase and len(words) <= LETTERS_A_WORD
        return self.is_phrase and min(map(len, words), default=0) <= LONGEST_PARTICLE

    @cached_property
    def is_too_short(self) -> bool:
        """A short word can turn the sense of its sentence, list or table. A line on its own has none to turn."""
        addition = self._addition
        on_its_own = addition.is_whole_lines and not addition.text.lstrip().startswith(("*", "#", "|"))
        return not on_its_own and len(new_letters(addition)) <= MOST_TOO_SHORT

    def is_clearly_unrelated(self, written: str) -> bool:
        words, length = plain_words(written), length_of(written)
        shorter, longer = sorted((self.length, length))
        if not self.length or not words:
            only_markup_is_left = self.length > 0 and not written.strip(_MARKUP_AND_STOPS)
            return longer > MOST_IN_A_PHRASE or only_markup_is_left
        shared = set(words).intersection(self.words)
        if shared and length <= (MOST_FOR_ONE_SHARED if stems_of(shared) else MOST_IN_A_PHRASE):
            return False
        return longer >= MOST_GROWTH * (shorter + 1) or self._can_be_compared(written, words)

    def _can_be_compared(self, written: str, words: list[str]) -> bool:
        if _NUMBER.search(self._addition.text) and (self.is_phrase or _NUMBER.search(written)):
            return False
        shortened = abbreviates(self.words, words) or _ACRONYM.fullmatch(written)
        in_other_words = shortened or self._may_be_a_synonym(written) or scripts_differ(self.words, words)
        return not (self.is_too_short or in_other_words)

    def _may_be_a_synonym(self, written: str) -> bool:
        """As "reportedly" is of "allegedly". A name has none."""
        word_for_word = self.is_phrase and self.length == length_of(written) == 1
        return word_for_word and self._addition.text.islower() and written.islower()


def new_letters(hunk: Hunk) -> str:
    """Of "unsound" in the place of "sound", only "un"."""
    old, new = ("".join(plain_words(text)) for text in (hunk.counterpart or "", hunk.text))
    return new.replace(old, "", 1)


def scripts_differ(first: list[str], second: list[str]) -> bool:
    """Han counts as several, since its simplified, traditional and variant letters are unlike."""
    script = script_of(first)
    return script != script_of(second) or script == "CJK"


def abbreviates(first: list[str], second: list[str]) -> bool:
    short, long = sorted(("".join(first), "".join(second)), key=len)
    return (
        len(short) <= MOST_TOO_SHORT
        and short[:1] == long[:1]
        and LCSseq.similarity(short, long) == len(short)
    )


def length_of(text: str) -> int:
    """In words of prose. A link or a template is one, since that is what a word is tidied into."""
    prose = _ONE_ITEM.sub(" item ", _NOT_PROSE.sub(" ", text))
    return count_words(prose) + sum(len(number) // DIGITS_A_WORD for number in _NUMBER.findall(prose))


def count_words(text: str) -> int:
    unspaced = len(UNSPACED_LETTER.findall(text))
    return len(words_of(text)) - unspaced + math.ceil(unspaced / LETTERS_A_WORD)
