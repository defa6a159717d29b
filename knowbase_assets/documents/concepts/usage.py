"""How a whole document writes and tags each word, which is more reliable than one sentence's tags."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from knowbase_assets.documents.concepts.tagging import NOUNS, TaggedWord
from knowbase_assets.documents.concepts.values import YEAR
from knowbase_assets.documents.languages.dictionary import base_form, is_common_word
from knowbase_assets.documents.languages.lexicon import Lexicon, base_forms

# Taggers take names for common nouns far more often than the reverse.
LEAST_VOTE = 0.25
# A longer word that the dictionary lacks is more often a compound than a name.
SHORTEST_COMPOUND = 9
# An address, an elided article, half a compound, "z.B." and what a tokenizer failed to cut.
NO_NAME = re.compile(r"://|[@()\[\]]|['’-]$|^[a-z]\.\w\.$")
FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class Usage:
    def __init__(self, sections: Sequence[Sequence[TaggedWord]], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        words = [word for section in sections for word in section]
        self.written = Counter(word.text for word in words)
        self._pairs = Counter((first.text, second.text) for first, second in pairwise(words))
        self.inside_sentences = Counter(word.text for word in words if not word.opens_sentence)
        self._as_proper_noun = Counter(word.text for word in words if word.pos in ("PROPN", "X"))
        self.counted = set(_counted_names(words, lexicon))

    def is_proper_noun(self, text: str) -> bool:
        """By the tagger's vote over all its occurrences."""
        return self._as_proper_noun[text] >= LEAST_VOTE * max(self.written[text], 1)

    def recurs(self, words: Sequence[TaggedWord], index: int) -> bool:
        """Whether this word and the next stand together more than once."""
        return self._pairs[words[index].text, words[index + 1].text] > 1

    def is_mostly_lower_case(self, text: str) -> bool:
        return self.written[text.lower()] > self.inside_sentences[text]

    def is_name_word(self, word: TaggedWord) -> bool:
        text = word.text
        if not any(map(str.isupper, text)) or NO_NAME.search(text):
            return False
        if has_name_shape(text):
            is_shouted = text.isupper() and word.is_stop and word.pos in FUNCTION_WORDS
            return not is_shouted
        if not text[0].isupper() or (len(text) == 1 and word.is_stop) or self._is_adjective_compound(word):
            return False
        if self.lexicon.capitalizes_nouns:
            return self._is_name_among_nouns(word)
        return not word.opens_sentence or self._keeps_its_capital(word)

    def is_title(self, word: TaggedWord) -> bool:
        return word.text[0].isupper() and word.plain in self.lexicon.titles

    def is_date(self, words: Sequence[TaggedWord], index: int) -> bool:
        """The first words of "August Systems" and "Mar del Plata" are none."""
        if words[index].plain not in self.lexicon.calendar_words:
            return False
        before, word, following = words[index - 1 : index + 2]
        has_particle = word.text.istitle() and following.text in self.lexicon.name_particles
        if has_particle and self.is_name_word(words[index + 2]) and not self.is_date(words, index + 2):
            return False
        is_day = before.text[0].isdigit() and not re.fullmatch(YEAR, before.text)
        is_introduced = before.pos in ("ADP", "ADJ") or is_day or word.opens_sentence
        return is_introduced or not self.is_name_word(following)

    def uninflected(self, word: TaggedWord) -> str:
        """A name's word without its case ending."""
        if not self.lexicon.name_cases:
            return word.text
        if word.case in self.lexicon.name_cases or "-" in word.text:
            forms = base_forms(word.text, self.lexicon)
            if seen := [form for form in forms if form in self.written]:
                return max(seen, key=lambda form: (self.written[form], form))
            if self.lexicon.inflects_names and (base := self._base_of_name(word, forms)):
                return base
            # The German pipeline makes "Peren" of "Perens" and "Firmwar" of "Firmware".
            may_be_bare = self.written[word.text] > 1 or not word.text.endswith("s")
            if self.lexicon.capitalizes_nouns and may_be_bare:
                return word.text
            if lemmas := [form for form in forms if form.lower() == word.lemma.lower()]:
                return lemmas[0]
        return word.text.partition(":")[0]

    def _base_of_name(self, word: TaggedWord, forms: frozenset[str]) -> str:
        """From the dictionary. A name that it lacks is taken for a foreign one, whose stem does not change."""
        code = self.lexicon.code
        first, hyphen, last = word.text.rpartition("-")
        if hyphen:
            whole = first + hyphen + base_form(last, code)
            return whole if whole in forms else ""
        if listed := base_form(word.text, code):
            return next((form for form in forms if form.lower() == listed), "")
        if base_form(word.lemma, code) or word.lemma.endswith("nen"):
            return ""
        return min((form for form in forms if word.text.startswith(form)), key=len, default="")

    def _is_adjective_compound(self, word: TaggedWord) -> bool:
        """As "York-based"; but the Finnish "Debian-projekti" is a noun."""
        _, hyphen, last = word.text.rpartition("-")
        is_noun = self.lexicon.writes_compounds_solid and word.pos in NOUNS
        return bool(hyphen) and last.islower() and not is_noun and word.pos != "PROPN"

    def _is_name_among_nouns(self, word: TaggedWord) -> bool:
        first, hyphen, _ = word.text.partition("-")
        if hyphen and (self.is_proper_noun(first) or has_name_shape(first)):
            return True
        if word.pos == "ADJ" and not self.is_proper_noun(word.text):
            return self.inside_sentences[word.text] > 0 and word.text[-1].isalpha()
        return self.is_proper_noun(word.text) and word.pos not in FUNCTION_WORDS

    def _keeps_its_capital(self, word: TaggedWord) -> bool:
        """Whether the first word of a sentence would have a capital elsewhere too."""
        text, lexicon = word.text, self.lexicon
        if word.pos in FUNCTION_WORDS or (word.is_stop and word.pos != "PROPN"):
            return False
        if self.inside_sentences[text] > self.written[text.lower()] or len(text) == 1:
            return True
        if text.lower() in self.written:
            return False
        if word.pos in ("ADJ", "VERB", "ADV", "INTJ") and text.isalpha() and not lexicon.adjectives_agree:
            return not base_form(text.lower(), lexicon.code)
        is_short_noun = word.pos == "NOUN" and len(text) < SHORTEST_COMPOUND
        is_unlisted = (
            lexicon.misreads_noun_phrases and is_short_noun and not is_common_word(text, lexicon.code)
        )
        return word.pos == "PROPN" or ((word.is_unknown or is_unlisted) and text.isalpha())


def has_name_shape(text: str) -> bool:
    """A capital that spelling does not ask for, or a digit: IBM, iPhone, S3."""
    last = text.rpartition("-")[2]
    return not last.isdigit() and any(letter.isupper() or letter.isdigit() for letter in last[1:])


def _counted_names(words: Sequence[TaggedWord], lexicon: Lexicon) -> Iterator[str]:
    """Those that stand after "a" or "each", as a common noun does."""
    counters = lexicon.indefinite_articles | (lexicon.quantifiers & lexicon.general_determiners)
    for index, word in enumerate(words):
        if word.text.lower() in counters:
            run = list(takewhile(lambda each: each.text[0].isupper(), words[index + 1 : index + 4]))
            precedes_noun = words[index + len(run) + 1].pos in (*NOUNS, "ADJ", "NUM")
            if run and (lexicon.head_comes_first or not precedes_noun):
                yield " ".join(each.text for each in run)
