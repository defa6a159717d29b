"""How a whole document writes and tags each word, which is more reliable than one sentence's tags."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from knowbase_assets.documents.concept_ids import name_words
from knowbase_assets.documents.concepts.tagging import NOUNS, TaggedWord
from knowbase_assets.documents.concepts.values import YEAR
from knowbase_assets.documents.languages.dictionary import SHORTEST_PART, base_form, is_common_word, listed_as
from knowbase_assets.documents.languages.lexicon import Lexicon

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
        self._title_endings = tuple(title for title in lexicon.titles if len(title) >= SHORTEST_PART)
        self.surnames = {
            word.text
            for before, word in pairwise(words)
            if word.entity and word.entity.is_full_name and word.goes_with(before)
            if before.text.istitle() and before.plain not in lexicon.roles
        }
        self.courtesy_titles: defaultdict[str, set[str]] = defaultdict(set)  # by the word that follows
        for title, word in pairwise(words):
            if title.plain in lexicon.courtesy_titles:
                self.courtesy_titles[word.text].add(name_words(f"{title.text} name")[0])
        self.counted = set(_counted_names(words, lexicon))

    def is_proper_noun(self, text: str) -> bool:
        """By the tagger's vote over all its occurrences."""
        return self._as_proper_noun[text] >= LEAST_VOTE * max(self.written[text], 1)

    def recurs(self, words: Sequence[TaggedWord], index: int) -> bool:
        """Whether this word and the next stand together more than once."""
        return self._pairs[words[index].text, words[index + 1].text] > 1

    def is_mostly_lower_case(self, text: str) -> bool:
        return self.written[text.lower()] > self.inside_sentences[text]

    def is_ordinary(self, word: TaggedWord) -> bool:
        """Whether the dictionary lists the word in lower case."""
        return word.text.istitle() and listed_as(word.text.lower(), self.lexicon.code).islower()

    def is_name_word(self, word: TaggedWord) -> bool:
        text = word.text
        if not any(map(str.isupper, text)) or NO_NAME.search(text):
            return False
        if has_name_shape(text):
            is_shouted = text.isupper() and word.is_stop and word.pos in FUNCTION_WORDS
            return not is_shouted
        if not text[0].isupper() or (len(text) == 1 and word.is_stop) or self._is_adjective_compound(word):
            return False
        if word.entity and word.entity.capitals > 1 and word.pos in (*NOUNS, "ADJ"):
            return True
        if self.lexicon.capitalizes_nouns:
            return self._is_name_among_nouns(word)
        return not word.opens_sentence or self._keeps_its_capital(word)

    def is_title(self, word: TaggedWord) -> bool:
        """Also as the last part of a compound: "Vice-President", "Bundeskanzler"."""
        lexicon, last = self.lexicon, word.plain.rpartition("-")[2]
        is_compound = lexicon.writes_compounds_solid and last.endswith(self._title_endings)
        return word.text[0].isupper() and (last in lexicon.titles or is_compound)

    def is_date(self, words: Sequence[TaggedWord], index: int) -> bool:
        """The first words of "August Systems" and "Mar del Plata" are none."""
        if words[index].plain not in self.lexicon.calendar_words:
            return False
        before, word, following = words[index - 1 : index + 2]
        has_particle = word.text.istitle() and following.text in self.lexicon.name_particles
        if has_particle and self.is_name_word(words[index + 2]) and not self.is_date(words, index + 2):
            return False
        is_day = before.text[0].isdigit() and not re.fullmatch(YEAR, before.text)
        # No sentence opens with a bare month, and in "by Jan Berg" the month would be spelt out.
        is_month = any(month.startswith(word.plain) for month in self.lexicon.months)
        is_short = word.text.lower() in self.lexicon.abbreviations
        is_in_phrase = before.pos in ("ADP", "ADJ") and not is_short
        is_in_phrase = is_in_phrase or before.plain in self.lexicon.since_roles
        is_introduced = is_in_phrase or is_day or (word.opens_sentence and not is_month)
        return is_introduced or not self.is_name_word(following)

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
