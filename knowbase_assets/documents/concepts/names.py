"""Names: runs of capitalised words, with the small words and version numbers that belong to them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from knowbase_assets.documents.concept_ids import DOUBTFUL
from knowbase_assets.documents.concepts.edges import may_be_cut_wrongly
from knowbase_assets.documents.concepts.tagging import BOUNDARY, NOUNS, TaggedWord
from knowbase_assets.documents.concepts.usage import FUNCTION_WORDS, Usage, has_name_shape
from knowbase_assets.documents.concepts.values import YEAR
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS
from knowbase_assets.documents.model import Match
from knowbase_assets.documents.tree import VERBAL

NAME_CONFIDENCE = 0.9
VERSION = re.compile(r"v?\d{1,3}(?:[.-]\w+)*|\d{3,5}(?:-\d+)?|\d+[A-Z]\w*")
MODEL_NUMBER = re.compile(r"[a-z]{1,2}/?\d{2,}\w*")
MEASURE = re.compile(r"\d[\d.,]+\w*")  # 314B, 10Mb or 0.93R6, but not 3M
DOTTED = re.compile(r"(?!www)[a-z][\w-]+(?:\.[a-z][\w-]+)+")  # a host or a library
ORIGIN_ENDINGS = ("ish", "ese", "ch", "an", "i", "ss", "ek", "ic")
LONGEST_JOINT = 2
NICKNAME_WORDS = 4


class Names:
    """A name is `words[start:end]`."""

    def __init__(self, words: Sequence[TaggedWord], text: str, usage: Usage) -> None:
        self._words = words
        self._text = text
        self._usage = usage
        self._lexicon = usage.lexicon
        self._is_date = partial(usage.is_date, words)
        self._recurs = partial(usage.recurs, words)

    def __iter__(self) -> Iterator[Match]:
        start = 0
        while start < len(self._words):
            if not self._begins_at(start):
                start += 1
                continue
            end = start + 1
            while step := self._continuation(start, end):
                end += step
            if not self._is_no_concept(start, end):
                yield self._match(start, end)
            start = end

    def _match(self, start: int, end: int) -> Match:
        first, last = self._words[start], self._words[end - 1]
        # Tokenizers take the full stop after a single letter for an initial's.
        stop = int(last.text[-1] == "." and (len(last.text) == 2 or last.text[-2:-1].isdigit()))
        # Before its verb, "Fallon" is a subject that only looks like a Finnish genitive.
        is_subject = last.case == "Gen" and self._words[end].pos in VERBAL and ":" not in last.text
        base = last.text if is_subject else self._usage.uninflected(last)
        label = self._text[first.start : last.start] + base
        confidence = DOUBTFUL if may_be_cut_wrongly(self._words, start, end, self._usage) else NAME_CONFIDENCE
        label = " ".join(label[: len(label) - stop].split())
        return Match(first.start, last.end - stop, label, "name", confidence)

    def _begins_at(self, index: int) -> bool:
        word = self._words[index]
        if word.text.islower():
            return bool(DOTTED.fullmatch(word.text))
        if self._is_dated_event(index):
            return True
        if word is BOUNDARY or self._usage.is_title(word) or self._is_date(index):
            return False
        if self._usage.is_name_word(word):
            return not self._is_origin(index)
        if not word.text[0].isupper() or word.text.endswith("-") or word.is_stop:
            return False
        if self._lexicon.capitalizes_nouns and not word.opens_sentence:
            return word.pos in NOUNS and self._begins_name_among_nouns(index)
        # The first word of "Red Hat" has a capital either way.
        is_known_pair = self._usage.inside_sentences[word.text] and self._recurs(index)
        is_proper = word.pos == "PROPN" or self._lexicon.is_name_head(word.text)
        # A French noun would have an article, so the first word of "Anna Berg" is none.
        is_bare = self._lexicon.head_comes_first and word.opens_sentence and word.pos == "NOUN"
        return bool(is_known_pair or is_proper or is_bare) and bool(self._continuation(index, index + 1))

    def _is_dated_event(self, index: int) -> bool:
        """As in "the 1992 Winter Olympics", but not "the 1992 Norvik Press edition"."""
        if not re.fullmatch(YEAR, self._words[index].text) or self._words[index - 1].text.lower() != "the":
            return False
        run = list(takewhile(lambda word: word.text[0].isupper(), self._words[index + 1 : index + 8]))
        return len(run) > 1 and self._words[index + len(run) + 1].pos not in ("NOUN", "ADJ")

    def _is_origin(self, index: int) -> bool:
        """As in "the Spanish Grupo Velmar", but not "the Spanish Civil War", where ordinary words follow."""
        before, word, following = self._words[index - 1 : index + 2]
        if self._lexicon.adjectives_agree or before.text.lower() not in self._lexicon.definite_articles:
            return False
        endings = ORIGIN_ENDINGS if word.pos == "ADJ" else ORIGIN_ENDINGS[:3]
        is_known = word.text.endswith(endings) and bool(base_form(word.text, self._lexicon.code))
        return is_known and following.text.istitle() and not base_form(following.text, self._lexicon.code)

    def _begins_name_among_nouns(self, index: int) -> bool:
        """The first word of "Storm Linux", which a German tagger takes for a common noun."""
        word, before = self._words[index], self._words[index - 1]
        is_bare_and_rare = before.pos not in ("DET", "ADJ") and self._usage.written[word.text] == 1
        is_likely = self._recurs(index) or is_bare_and_rare or self._lexicon.is_name_head(word.text)
        if not (is_likely and (step := self._continuation(index, index + 1))):
            return False
        following = self._words[index + step]
        is_name = self._usage.is_name_word(following) and following.case != "Gen"
        return is_name or following.text in LEGAL_FORMS

    def _continuation(self, start: int, end: int) -> int:
        """How many more words belong to the name."""
        last, word = self._words[end - 1], self._words[end]
        ends_in_legal_form = last.text in LEGAL_FORMS and end - start > 1
        if word is BOUNDARY or (ends_in_legal_form and word.text not in LEGAL_FORMS):
            return 0
        if word.text in LEGAL_FORMS or self._is_version(end) or self._is_lower_case_part(start, end):
            return 1
        if word.text == "," and self._words[end + 1].text in LEGAL_FORMS:
            return 2
        if self._is_capitalised_part(start, end):
            return 1
        if self._is_owned_head(end):
            return 2
        if self._is_nickname(end):
            return NICKNAME_WORDS
        return self._joint(start, end)

    def _is_owned_head(self, index: int) -> bool:
        """As in "King's College"."""
        if self._words[index].text not in ("'s", "’s") or self._lexicon.capitalizes_nouns:
            return False
        lexicon, head = self._lexicon, self._words[index + 1].text
        is_head = lexicon.is_name_head(head) or head.lower() in lexicon.site_words | lexicon.named_kinds
        return is_head and head.istitle() and not self._words[index + 2].text.istitle()

    def _is_nickname(self, index: int) -> bool:
        """As in 'Anna "Annie" Berg'."""
        words = [word.text for word in self._words[index : index + NICKNAME_WORDS]]
        is_quoted = len(words) == NICKNAME_WORDS and words[0] in '"“' and words[2] in '"”'
        return is_quoted and words[1].istitle() and words[3].istitle()

    def _is_capitalised_part(self, start: int, end: int) -> bool:
        last, word = self._words[end - 1], self._words[end]
        if self._usage.is_title(word) or (self._is_date(end) and self._words[end + 1].text[0].isdigit()):
            return False
        is_inflected = self._usage.uninflected(last) != last.text
        if self._usage.is_name_word(word):
            is_owner = is_inflected and not self._lexicon.is_name_head(word.text)
            return not is_owner and not self._is_subject_before_object(start, end)
        if not self._lexicon.capitalizes_nouns or word.pos not in NOUNS or not word.text[0].isupper():
            return False
        is_owner = is_inflected or last.case == "Gen"
        return last.pos == "ADJ" or (not is_owner and (self._recurs(end - 1) or self._opens_clause(start)))

    def _is_subject_before_object(self, start: int, end: int) -> bool:
        """As in "2010 kaufte Oracle Sun": two names that the document otherwise keeps apart."""
        if not self._lexicon.verb_second or self._words[start - 1].pos not in VERBAL:
            return False
        written = self._usage.written
        are_known = written[self._words[end - 1].text] > 1 and written[self._words[end].text] > 1
        return are_known and not self._recurs(end - 1)

    def _is_lower_case_part(self, start: int, end: int) -> bool:
        """As in "Union européenne", "Europeiska unionen" and "Helsingin yliopisto"."""
        lexicon, last, word = self._lexicon, self._words[end - 1], self._words[end]
        if not word.text.islower():
            return False
        if lexicon.head_comes_first:
            return word.pos == "ADJ" and lexicon.is_name_head(self._words[start].text)
        is_modifier = last.pos == "ADJ" or last.case == "Gen"
        return lexicon.writes_compounds_solid and is_modifier and lexicon.is_name_head(word.text)

    def _joint(self, start: int, end: int) -> int:
        """The length of "of the Union" in "State of the Union", or 0."""
        for length in range(1, LONGEST_JOINT + 1):
            if self._words[end + length - 1] is BOUNDARY:
                break
            if not self._usage.is_name_word(self._words[end + length]) or self._is_date(end + length):
                continue
            joint = " ".join(word.text for word in self._words[end : end + length]).replace("’", "'")
            if joint in self._lexicon.name_particles or self._takes_complement(start, end, joint):
                return length + 1
        return 0

    def _takes_complement(self, start: int, end: int, joint: str) -> bool:
        """Tells "Software in the Public Interest" from "sold Office in the United States"."""
        if joint not in self._lexicon.name_links:
            return False
        last = self._words[end - 1].text
        is_one_word = end - start == 1 and not has_name_shape(last)
        is_owned = joint == "of" and last.lower() in self._lexicon.owned_heads
        if is_owned or self._lexicon.is_name_head(last):
            return True
        if is_one_word and (joint.startswith("of") or self._words[start].opens_sentence):
            return True
        is_common_noun = not self._lexicon.capitalizes_nouns and last.lower() in self._usage.written
        return is_common_noun and all(map(self._recurs, range(end - 1, end + len(joint.split()))))

    def _is_version(self, index: int) -> bool:
        """The number in "Windows 95", but not in "paid Apple 5 million" or "left Debian 5 March"."""
        word = self._words[index]
        if MODEL_NUMBER.fullmatch(word.text):
            return True
        if not VERSION.fullmatch(word.text) or self._words[index - 1].text[-1].isdigit():
            return False
        following = self._words[index + 1]
        is_amount = following.text == "%" or (following.pos == "NUM" and following.text.isalpha())
        if is_amount or self._is_date(index + 1):
            return False
        if re.fullmatch(YEAR, word.text):
            # German, Swedish and Finnish say "in 2010" without the "in".
            return not self._lexicon.writes_compounds_solid
        counts_things = following.pos in ("NOUN", "ADJ") and word.text.isdigit()
        return not counts_things or self._recurs(index - 1)

    def _opens_clause(self, start: int) -> bool:
        """Only one phrase stands before a German main verb."""
        before = self._words[start - 1]
        return self._words[start].opens_sentence or (before.opens_sentence and before.pos == "DET")

    def _is_no_concept(self, start: int, end: int) -> bool:
        first = self._words[start]
        if MEASURE.fullmatch(first.text) and end - start == 1:
            return True
        if self._lexicon.is_date_or_number(self._text[first.start : self._words[end - 1].end]):
            return True
        if self._lexicon.is_vague(first.text) and (end - start == 1 or self._is_version(start + 1)):
            return True
        last, following = self._words[end - 1], self._words[end]
        is_origin = last.pos == "ADJ" and last.text.endswith(ORIGIN_ENDINGS)
        if is_origin and following.pos in ("NOUN", "ADJ") and not self._lexicon.adjectives_agree:
            return True  # "a South African singer"
        if end - start > 1 or has_name_shape(first.text):
            return False
        if first.is_stop and first.pos in FUNCTION_WORDS:
            return True  # it opens a sentence that no full stop announced
        is_described = self._words[start - 1].pos in ("DET", "PRON", "ADJ")
        is_common = self._usage.is_mostly_lower_case(first.text) or self._lexicon.is_name_head(first.text)
        if self._lexicon.capitalizes_nouns and first.text.isalpha():
            is_common = is_common or first.pos == "NOUN"
        is_subject = first.opens_sentence and not base_form(first.text.lower(), self._lexicon.code)
        is_proper = is_subject or first.is_unknown or self._usage.is_proper_noun(first.text)
        return (first.pos == "ADJ" and not is_proper) or (is_common and is_described)
