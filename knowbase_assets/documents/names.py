"""Names, told by their capitals and parts of speech, and by how the rest of the document writes them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from knowbase_assets.documents.concepts import DOUBTFUL
from knowbase_assets.documents.lexicon import Lexicon, base_forms
from knowbase_assets.documents.naming import Naming
from knowbase_assets.documents.tagging import Word

NAME_CONFIDENCE = 0.9
NOUNS = ("NOUN", "PROPN", "X")
FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
VERSION = re.compile(r"v?\d{1,3}(?:[.-]\w+)*|\d+[A-Za-z]\w*")
YEAR = re.compile(r"(?:1\d|20)\d\d")
ADDRESS = re.compile(r"://|@|^www\.")
LEGAL_FORMS = {"Inc", "Inc.", "Ltd", "Ltd.", "LLC", "Corp.", "Jr.", "S.A."}
LONGEST_LINK = 3


class NameFinder:
    def __init__(self, sections: Sequence[Sequence[Word]], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        words = [word for section in sections for word in section]
        self._written = {word.text for word in words}
        inside = [word for word in words if not word.opens_sentence]
        self._inside_sentences = Counter(word.text for word in inside)
        self._as_proper_noun = Counter(word.text for word in inside if word.pos == "PROPN")

    def find(self, words: Sequence[Word], text: str) -> Iterator[Naming]:
        index = 0
        while index < len(words):
            if not self._begins_name(words, index):
                index += 1
                continue
            end, is_sure = self._end_of_name(words, index)
            run = words[index:end]
            if self._is_name(run):
                label = " ".join((text[run[0].start : run[-1].start] + self._base(run[-1])).split())
                is_sure = is_sure and not self._may_begin_earlier(words, index)
                yield Naming(
                    run[0].start, run[-1].end, label, "name", NAME_CONFIDENCE if is_sure else DOUBTFUL
                )
            index = end

    def _begins_name(self, words: Sequence[Word], index: int) -> bool:
        word = words[index]
        if self._is_title(word) or self._is_date(words, index):
            return False
        if self._is_name_word(word):
            return True
        # The first word of "New Relic" is capitalised either way.
        following = words[index + 1 : index + 2]
        return (
            word.opens_sentence
            and word.text[0].isupper()
            and word.pos == "PROPN"
            and any(map(self._is_name_word, following))
        )

    def _is_name_word(self, word: Word) -> bool:
        text = word.text
        if text.islower() or not any(map(str.isupper, text)) or ADDRESS.search(text):
            return False
        if _has_name_shape(text):
            return not (word.is_stop and word.pos in FUNCTION_WORDS)
        if not text[0].isupper() or text == "I" or text.split("-")[-1].islower():
            return False
        if self._lexicon.capitalises_nouns:
            return self._is_proper_noun(word)
        if not word.opens_sentence:
            return True
        if word.pos in FUNCTION_WORDS or (word.is_stop and word.pos != "PROPN"):
            return False
        if self._inside_sentences[text] > self._inside_sentences[text.lower()]:
            return True
        return word.pos == "PROPN" and text.lower() not in self._written

    def _is_proper_noun(self, word: Word) -> bool:
        """Where all nouns have capitals: by the tagger's vote over the whole document."""
        first, hyphen, _ = word.text.partition("-")
        if hyphen and self._as_proper_noun[first]:
            return True
        votes, seen = self._as_proper_noun[word.text], self._inside_sentences[word.text]
        return 2 * votes >= seen if seen else word.pos == "PROPN"

    def _is_title(self, word: Word) -> bool:
        return word.text.casefold().rstrip(".") in self._lexicon.titles and word.text != "MS"

    def _is_date(self, words: Sequence[Word], index: int) -> bool:
        """The May of "Theresa May" is none, but that of "Debian May 1995" is."""
        if words[index].text.casefold().rstrip(".") not in self._lexicon.calendar_words:
            return False
        return (
            index + 1 == len(words)
            or not self._is_name_word(words[index + 1])
            or (index > 0 and (words[index - 1].pos == "ADP" or words[index - 1].text[0].isdigit()))
        )

    def _end_of_name(self, words: Sequence[Word], index: int) -> tuple[int, bool]:
        end, is_sure = index + 1, True
        while end < len(words):
            if self._continues_name(words, end):
                end += 1
            elif joint := self._joint(words, end):
                end += joint + 1
            else:
                break
        return end, is_sure

    def _continues_name(self, words: Sequence[Word], index: int) -> bool:
        before, word = words[index - 1], words[index]
        if self._is_title(word) and not self._may_end_with_title(words, index):
            return False
        if self._lexicon.is_date_or_number(word.text) and not word.text[0].isalpha():
            return _is_version(words, index, self._lexicon)
        if VERSION.fullmatch(word.text):
            return True
        if self._is_date(words, index) and words[index + 1].text[0].isdigit():
            return False
        return self._is_name_word(word) and not self._ends_in_case(before)

    def _may_end_with_title(self, words: Sequence[Word], index: int) -> bool:
        return not self._is_name_word(words[index + 1])

    def _ends_in_case(self, word: Word) -> bool:
        """ "Googles Android" names two things; the Finnish "Euroopan Unioni" is the price."""
        return self._base(word) != word.text

    def _joint(self, words: Sequence[Word], index: int) -> int:
        """How many small words join what stands before `index` to a further part of the name."""
        for length in range(1, LONGEST_LINK + 1):
            if index + length >= len(words):
                break
            joint = " ".join(word.text for word in words[index : index + length]).replace("’", "'")
            following = words[index + length]
            if joint == "," and following.text in LEGAL_FORMS:
                return length
            is_joint = joint in self._lexicon.name_particles or (
                joint in self._lexicon.name_links and self._takes_complement(words[index - 1])
            )
            if is_joint and self._is_name_word(following) and not self._is_date(words, index + length):
                return length
        return 0

    def _takes_complement(self, word: Word) -> bool:
        return word.text.isalpha()

    def _may_begin_earlier(self, words: Sequence[Word], index: int) -> bool:
        return False

    def _is_name(self, run: Sequence[Word]) -> bool:
        text = " ".join(word.text for word in run)
        if (
            self._lexicon.is_date_or_number(text)
            or run[0].text.casefold() in self._lexicon.vague_words
            and len(run) == 1
        ):
            return False
        return len(run) > 1 or run[0].pos != "ADJ" or _has_name_shape(text)

    def _base(self, word: Word) -> str:
        """The word without its case ending."""
        if not self._lexicon.name_cases:
            return word.text
        forms = base_forms(word.text, self._lexicon)
        if word.case in self._lexicon.name_cases:
            if known := forms & self._written:
                return max(sorted(known), key=len)
            if word.lemma in forms:
                return word.lemma
        return word.text.partition(":")[0]


def _has_name_shape(text: str) -> bool:
    """A capital that no rule of spelling asks for, or a digit: IBM, iPhone, S3."""
    return any(
        any(character.isupper() or character.isdigit() for character in part[1:]) and not part.isdigit()
        for part in text.split("-")[-1:]
    )


def _is_version(words: Sequence[Word], index: int, lexicon: Lexicon) -> bool:
    """The number in "Windows 95", but not in "paid Apple 5 million" or "Debian 5 March"."""
    following = words[index + 1]
    counts_something = following.pos == "NUM" or following.text.casefold() in lexicon.calendar_words
    if YEAR.fullmatch(words[index].text):
        return not lexicon.writes_compounds_solid and words[index - 1].text[-1].isalpha()
    return bool(VERSION.fullmatch(words[index].text)) and not counts_something and following.text != "%"
