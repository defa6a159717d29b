"""Names: runs of capitalised words, with the small words and version numbers that belong to them."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from knowbase_assets.documents.concept_ids import DOUBTFUL
from knowbase_assets.documents.concepts.edges import may_be_cut_wrongly
from knowbase_assets.documents.concepts.spelling import base_of_name
from knowbase_assets.documents.concepts.tagging import BOUNDARY, NOUNS, TaggedWord
from knowbase_assets.documents.concepts.usage import FUNCTION_WORDS, Usage, has_name_shape
from knowbase_assets.documents.concepts.values import YEAR
from knowbase_assets.documents.languages.dictionary import base_form, is_common_word
from knowbase_assets.documents.languages.lexicon import GENERATIONS, LEGAL_FORMS
from knowbase_assets.documents.model import Match
from knowbase_assets.documents.tree import VERBAL

NAME_CONFIDENCE = 0.9
VERSION = re.compile(r"v?\d{1,3}(?:[.-]\w+)*|\d{3,5}(?:-\d+)?|\d+[A-Z]\w*")
NUMBERING = re.compile(rf"{YEAR}|(?P<ordinal>\d+(?:st|nd|rd|th))")
MODEL_NUMBER = re.compile(r"[a-z]{1,2}/?\d{2,}\w*")
MEASURE = re.compile(r"\d[\d.,]+\w*")  # 314B, 10Mb or 0.93R6, but not 3M
DOTTED = re.compile(r"(?!www)[a-z][\w-]+(?:\.[a-z][\w-]+)+")  # a host or a library
ORIGIN_ENDINGS = ("ish", "ese", "ch", "an", "i", "ss", "ek", "ic")
LONGEST_JOINT = 2
LONGEST_REACH = 5  # words, from a name's end to that of the recognizer's entity
LONGEST_NAME = 20
# A nickname, or the country of a subsidiary: 'Anna "Annie" Berg', "Norvik (UK) Ltd".
INSERT = re.compile(
    r""" ?["“”] ?[A-Z]\w+ ?["”] (?=[A-Z])| \([A-Z]\w+\) (?=Ltd|Limited|Inc|GmbH|A[BG]\b|Oy|Pty)"""
)
BEFORE_SURNAME = re.compile(r"[A-Z]\.|(?i:v[ao]n|de[lnr]?|d[aiu]|l[ae]|af|ter|zu)")
NICKNAME = re.compile(r"\([A-Z][a-z]+\) [A-Z]")
NOMINAL = (*NOUNS, "ADJ", "NUM")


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
            while end - start < LONGEST_NAME and (step := self._continuation(start, end)):
                end += step
            if not self._is_no_concept(start, end):
                yield self._match(start, end)
            start = end

    def _match(self, start: int, end: int) -> Match:
        first, last, lexicon = self._words[start], self._words[end - 1], self._lexicon
        # Tokenizers take the full stop after a single letter for an initial's.
        stop = int(last.text[-1] == "." and (len(last.text) == 2 or last.text[-2:-1].isdigit()))
        # Before its verb, "Fallon" is a subject that only looks like a Finnish genitive.
        is_subject = last.case == "Gen" and self._words[end].pos in VERBAL and ":" not in last.text
        base = last.text if is_subject else base_of_name(last, self._usage)
        label = self._text[first.start : last.start] + base
        confidence = DOUBTFUL if may_be_cut_wrongly(self._words, start, end, self._usage) else NAME_CONFIDENCE
        return Match(
            start=first.start,
            end=last.end - stop,
            label=" ".join(label[: len(label) - stop].split()),
            method="name",
            confidence=confidence,
            category=next((word.entity.category for word in (last, first) if word.entity), ""),
            keeps_ending=base == last.text and last.case in lexicon.name_cases and not is_subject,
        )

    def _begins_at(self, index: int) -> bool:
        word, following = self._words[index], self._words[min(index + 1, len(self._words) - 1)]
        if word is BOUNDARY or word.text in GENERATIONS:
            return False
        if self._is_numbering(index) or self._after_courtesy_title(index):
            return True
        if self._is_role(index) or self._is_date(index):
            return False
        if word.text.islower():
            # "le mont Aimé"
            is_kind = self._lexicon.head_comes_first and word.pos == "NOUN" and word.goes_with(following)
            is_kind = is_kind and following.text.istitle() and word.category == "place"
            return is_kind or bool(DOTTED.fullmatch(word.text))
        if self._usage.is_name_word(word):
            return not self._is_origin(index)
        if (
            word.text.istitle()
            and word.category == "person"
            and word.goes_with(following)
            and word.pos == "ADP"
        ):
            return self._usage.is_name_word(following)  # the Swedish "Per"
        if not word.text[0].isupper() or word.pos not in (*NOMINAL, "VERB") or word.text.endswith("-"):
            return False
        return self._opens_name(index) and bool(self._continuation(index, index + 1))

    def _opens_name(self, index: int) -> bool:
        """Of a word that has a capital either way: the first of a sentence, or a German noun."""
        before, word, following = self._words[index - 1 : index + 2]
        lexicon, usage = self._lexicon, self._usage
        if following.text in LEGAL_FORMS:
            return True
        if word.plain in lexicon.empty_adjectives or not usage.is_name_word(following):
            return False
        if not word.opens_sentence:
            is_bare_and_rare = before.pos not in ("DET", "ADJ") and usage.written[word.text] == 1
            is_likely = self._recurs(index) or is_bare_and_rare or lexicon.is_name_head(word.text)
            return is_likely and word.pos in NOUNS and following.case != "Gen"
        is_known_pair = usage.inside_sentences[word.text] and self._recurs(index)
        is_proper = word.pos == "PROPN" or lexicon.is_name_head(word.text)
        # A French noun would have an article, so the first word of "Anna Berg" is none.
        is_bare = lexicon.head_comes_first and word.pos == "NOUN"
        # "Foods" has no other reason for its capital, and is no name without "Whole".
        is_needed = word.pos != "VERB" and not lexicon.capitalizes_nouns and usage.is_ordinary(following)
        is_needed = is_needed and (self._recurs(index) or usage.written[following.text] == 1)
        return bool(is_known_pair or is_proper or is_bare or is_needed)

    def _after_courtesy_title(self, index: int) -> int:
        """The length of the surname, before which it stays: Mr and Mrs van Dorn are two. 0 before a full name."""
        word, usage = self._words[index], self._usage
        if word.plain not in self._lexicon.courtesy_titles or word.text == "MS":
            return 0
        later = self._words[index + 1 : index + LONGEST_REACH]
        skipped = takewhile(lambda each: usage.is_title(each) or BEFORE_SURNAME.fullmatch(each.text), later)
        last = index + len(list(skipped)) + 1
        if not self._words[last].text[0].isupper():
            return 0
        is_shared = len(usage.courtesy_titles[later[0].text]) > 1
        return last - index if is_shared or not usage.is_name_word(self._words[last + 1]) else 0

    def _is_role(self, index: int) -> bool:
        """A title; or before a person's full name, a word for what they are: "Chief Executive Anna Berg"."""
        word, lexicon = self._words[index], self._lexicon
        if self._usage.is_title(word):
            return True
        first, second = [*self._words[index + 1 : index + 3], BOUNDARY, BOUNDARY][:2]
        if word.plain in lexicon.roles and first.text in self._usage.surnames:
            return True
        if not (first.category == "person" and first.goes_with(second)):
            return False
        is_noun = word.pos in NOUNS and not word.entity and is_common_word(word.text.lower(), lexicon.code)
        is_person = lexicon.writes_compounds_solid or word.text.endswith(lexicon.person_endings)
        return word.plain in lexicon.roles or (is_noun and is_person)

    def _is_numbering(self, index: int) -> bool:
        """As in "the 1992 Winter Olympics" and "the 24th Division", but not "the 1992 Norvik Press edition"."""
        number = NUMBERING.fullmatch(self._words[index].text)
        if not number or self._words[index - 1].text.lower() != "the":
            return False
        run = list(takewhile(lambda word: word.text[0].isupper(), self._words[index + 1 : index + 8]))
        if any(word.plain in self._lexicon.time_nouns for word in run[:1]):
            return False
        return len(run) > (0 if number["ordinal"] else 1) and self._words[index + len(run) + 1].pos not in (
            "NOUN",
            "ADJ",
        )

    def _is_origin(self, index: int) -> bool:
        """As in "the Spanish Grupo Velmar", but not "the Spanish Civil War", where ordinary words follow."""
        before, word, following = self._words[index - 1 : index + 2]
        if self._lexicon.adjectives_agree or before.text.lower() not in self._lexicon.definite_articles:
            return False
        endings = ORIGIN_ENDINGS if word.pos == "ADJ" else ORIGIN_ENDINGS[:3]
        is_known = word.text.endswith(endings) and bool(base_form(word.text, self._lexicon.code))
        return is_known and following.text.istitle() and not base_form(following.text, self._lexicon.code)

    def _continuation(self, start: int, end: int) -> int:
        """How many more words belong to the name."""
        last, word = self._words[end - 1], self._words[end]
        if word is BOUNDARY:
            return 0
        if end - start == 1 and (length := self._after_courtesy_title(start)):
            return length
        if self._is_suffix(end):
            return 1
        if word.text in (",", "&") and self._is_suffix(end + 1) and not self._precedes_name(end + 1):
            return 2
        if end - start > 1 and self._is_suffix(end - 1):
            return 0
        if length := self._generation(end):
            return length
        if self._is_version(end) or self._is_lower_case_part(start, end):
            return 1
        if word.text[0].isupper():
            return int(self._is_capitalised_part(start, end))
        if INSERT.match(self._text, last.end) or (end - start < 3 and self._is_nickname(end)):
            return 4 if self._words[end + 3].text[0].isupper() else 0
        return 2 if self._is_owned_head(end) else self._joint(start, end) or self._rest_of_entity(start, end)

    def _is_suffix(self, index: int) -> bool:
        """A legal form or a generation, also in an oblique case ("Oy:n"); or the end of "Washington, D.C."."""
        bare = self._words[index].text.partition(":")[0]
        return bare in LEGAL_FORMS or bare in GENERATIONS or bare == "D.C."

    def _generation(self, index: int) -> int:
        """The length of ", Junior" or "the Elder", or 0. Not of ", Senior Editor" or "fils de Paul"."""
        mark = self._words[index].text
        first = index + (mark in (",", "("))
        for end, following in enumerate(self._words[first + 1 : first + 5], first + 1):
            written = self._text[self._words[first].start : self._words[end - 1].end]
            if written in self._lexicon.generations and following.pos in (*VERBAL, "PUNCT", "SPACE"):
                return end - index + (mark == "(") if mark != "(" or following.text == ")" else 0
        return 0

    def _is_nickname(self, index: int) -> bool:
        """As in "Anna M. (Annie) Berg"."""
        before, bracket = self._words[index - 1 : index + 1]
        is_given = before.category == "person" or re.fullmatch(r"[A-Z]\.", before.text)
        is_shaped = bracket.text == "(" and NICKNAME.match(self._text, bracket.start)
        return bool(is_given and is_shaped) and self._usage.is_name_word(self._words[index + 3])

    def _precedes_name(self, index: int) -> bool:
        """As the legal form in "ABB, AB Volvo" does."""
        word, following = self._words[index : index + 2]
        return word.text[-1] != "." and self._usage.is_name_word(following) and not self._is_suffix(index + 1)

    def _is_owned_head(self, index: int) -> bool:
        """As in "King's College"."""
        if self._words[index].text not in ("'s", "’s") or self._lexicon.capitalizes_nouns:
            return False
        lexicon, head = self._lexicon, self._words[index + 1].text
        is_head = lexicon.is_name_head(head) or head.lower() in lexicon.site_words | lexicon.named_kinds
        return is_head and head.istitle() and not self._words[index + 2].text.istitle()

    def _is_capitalised_part(self, start: int, end: int) -> bool:
        last, word, lexicon = self._words[end - 1], self._words[end], self._lexicon
        if word.text.rstrip(".") in ("I", "V", "X") or word.text == "M.":
            is_pronoun = word.pos == "PRON" and self._words[end + 1].pos in (*VERBAL, "ADV")
            return last.goes_with(word) or not is_pronoun
        if self._is_role(end) or (self._is_date(end) and self._words[end + 1].text[0].isdigit()):
            return False
        is_oblique = lexicon.inflects_names and last.case in lexicon.name_cases
        is_inflected = is_oblique or base_of_name(last, self._usage) != last.text
        if last.goes_with(word) and (lexicon.inflects_names or not is_inflected):
            return self._usage.is_name_word(word)
        if self._are_two_names(start, end):
            return False
        is_owner = is_inflected or (last.case == "Gen" and last.text.endswith(("s", "n")))
        if self._usage.is_name_word(word):
            return not is_owner or lexicon.is_name_head(word.text)
        if not lexicon.capitalizes_nouns or word.pos not in NOUNS:
            return False
        return last.pos == "ADJ" or (not is_owner and (self._recurs(end - 1) or self._opens_clause(start)))

    def _are_two_names(self, start: int, end: int) -> bool:
        """As in "the mayor of Paris Anna Berg", and in "2010 kaufte Oracle Sun", where the object follows."""
        last, word = self._words[end - 1], self._words[end]
        follows_verb = self._lexicon.verb_second and self._words[start - 1].pos in VERBAL
        if last.entity and word.entity:
            kinds = {last.entity.category, word.entity.category}
            # A surname may look like a place, so only a case ending shows that a person's name has ended.
            has_person = word.entity.is_full_name or (
                last.entity.is_full_name and self._lexicon.inflects_names
            )
            if follows_verb or (has_person and len(kinds) > 1):
                return not self._recurs(end - 1)
        are_known = self._usage.written[last.text] > 1 and self._usage.written[word.text] > 1
        return follows_verb and are_known and not self._recurs(end - 1)

    def _rest_of_entity(self, start: int, end: int) -> int:
        """Up to the next noun of the recognizer's entity, as in "Jean de Lattre" and "Office national des forêts"."""
        last = self._words[end - 1]
        rest = takewhile(last.goes_with, self._words[end : end + LONGEST_REACH])
        for length, word in enumerate(rest, 1):
            if self._usage.is_name_word(word):
                return 0 if self._is_role(end + length - 1) or length == 1 else length
            if word.text[0].isdigit():
                is_last = not word.goes_with(self._words[end + length])
                return int(length == 1 and is_last and not self._lexicon.writes_compounds_solid)
            if word.pos in ("NOUN", "ADJ") and self._lexicon.head_comes_first and word.text.islower():
                return length if self._usage.is_ordinary(self._words[start]) else 0
            is_particle = word.category == "person" and not word.is_stop
            is_joint = word.pos in ("ADP", "DET", "X", "PROPN") or is_particle
            if not (is_joint and word.text.islower()) or word.text in self._lexicon.comparisons:
                break
        return 0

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
        if end - start == 1 and (MEASURE.fullmatch(first.text) or self._is_suffix(start)):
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
