"""What one parse of a sentence shows of any word: what stands around it, and what sort of phrase it heads."""

from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import SUPPLIED_METHODS
from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.tree import Word


@dataclass(eq=False)
class ParsedSentence:
    words: list[Word]
    sentence: Sentence

    @property
    def lexicon(self) -> Lexicon:
        return self.sentence.lexicon

    @property
    def first_word(self) -> Word:
        return next(word for word in self.words if word.pos != "PUNCT" or word.within)

    @cached_property
    def has_pairing_word(self) -> bool:
        return any(word.text in self.lexicon.pairing_words for word in self.words)

    def before(self, word: Word) -> str:
        """The text of the word before the phrase that `word` heads."""
        index = word.opening.index
        return self.words[index - 1].text if index else ""

    def between(self, first: Word, last: Word) -> list[Word]:
        return self.words[first.index + 1 : last.index]

    def after(self, mention: Anchor) -> Word | None:
        return next((word for word in self.words if word.start >= mention.char_end), None)

    def openers(self, head: Word) -> set[str]:
        """The words that may introduce the clause of `head`, wherever the parser hung them."""
        return {head.opening.text, self.before(head), *(word.text for word in head.dependents("mark", "cc"))}

    def is_open_ended(self, word: Word) -> bool:
        return word.mention is not None and self.sentence.is_open_ended(word.mention)

    def is_found(self, word: Word) -> bool:
        """Not one that the user gave, which stands for its whole phrase."""
        return word.method not in SUPPLIED_METHODS

    def is_name(self, word: Word) -> bool:
        if word.mention is None or word.article in self.lexicon.indefinite_articles:
            return False
        lexicon, written = self.lexicon, self.sentence.text_of(word.mention)
        # Neither the capital nor an article nearby tells "Firma" from "Siemens" in "die Firma Siemens".
        needs_tag = lexicon.capitalizes_nouns and word.mention.method == "given" and " " not in written
        if needs_tag and (word.pos == "PROPN" or base_form(written, lexicon.code)):
            return word.pos == "PROPN"
        return self.sentence.is_name(word.mention)

    def name_for(self, word: Word) -> Word | None:
        """The word if it is a name; else the name in "the band X", "a band, X" or "the town of X"."""
        if self.is_name(word):
            return word
        lexicon = self.lexicon
        for child in word.children if word.is_noun and word.lemma not in lexicon.namesake_nouns else ():
            if child.index > word.index and self.is_name(child):
                is_found = word.mention is None or self.is_open_ended(word)
                is_inside = [each.text for each in word.preposition] == lexicon.place_roles[:1]
                is_part = is_inside and word.text in lexicon.place_parts and child.category == "place"
                is_kind = is_found and (is_part or self._is_named_kind(word))
                is_owner = any(mark.text in lexicon.owner_prepositions for mark in child.dependents("case"))
                is_named = is_kind and is_owner and word.article in lexicon.definite_articles
                is_named = is_named and not (lexicon.head_comes_first and child.dependents("det"))
                if is_named or child.role in ("appos", "flat"):
                    return child
        return None

    def _is_named_kind(self, noun: Word) -> bool:
        """As in "the border town of X", but not "the largest town of X" or "the capital city of X"."""
        lexicon = self.lexicon
        written = self.sentence.text_of(noun.mention).lower() if noun.mention else noun.text
        *before, kind = written.split() if not lexicon.head_comes_first else [noun.text]
        adjectives = noun.dependents("amod")
        is_ranked = any(
            each.features.get("Degree") == "Sup" or each.dependents("advmod") for each in adjectives
        )
        modifiers = {*before, *(each.text for each in adjectives)}
        return kind in lexicon.named_kinds and not (is_ranked or modifiers & lexicon.picking_words)

    def date_of(self, word: Word) -> Anchor | None:
        if word.within and word.within.method != "given":
            return word.within if word.within.method == "date" else None
        return next((date for date in self.sentence.dates if word.start in date.span), None)

    def is_time(self, word: Word) -> bool:
        """A date, or a phrase such as "on Monday" and "last year"."""
        is_time_word = word.text in self.lexicon.calendar_words or word.lemma in self.lexicon.time_nouns
        is_common = word.is_noun and word.method not in ("name", "link")
        return bool(self.date_of(word)) or (is_common and is_time_word)

    def is_in_place(self, word: Word) -> bool:
        """As in "in Oslo"."""
        return word.category == "place" and self.role_of(word) in self.lexicon.place_roles

    def role_of(self, word: Word, preposition: list[Word] | None = None) -> str:
        """Its own preposition or the given one, or a case that does its work. In lower case; empty for neither."""
        lexicon, preposition = self.lexicon, word.preposition if preposition is None else preposition
        words = " ".join(lexicon.contractions.get(each.text, each.text) for each in preposition)
        return words or lexicon.case_names.get(word.case, "")

    def are_alike(self, first: Word, later: Word) -> bool:
        """Whether both can stand under one preposition. Else the later one may be joined with an earlier noun."""
        if first is later or later.preposition:
            return True
        sorts = [self._sort_of(word) for word in (first, later)]
        if "name" in sorts:
            return not {"time", "noun"}.intersection(sorts)
        return sorts[0] == sorts[1] and not (sorts[0] == "noun" and later.dependents("nmod", "nummod"))

    def _sort_of(self, word: Word) -> str:
        name = self.name_for(word)
        return "time" if self.is_time(word) else (name.category or "name") if name else "noun"
