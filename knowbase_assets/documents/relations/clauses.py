"""A verb with its auxiliaries, subjects and complements."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.documents.languages.lexicon import CueKind, Lexicon
from knowbase_assets.documents.relations.model import Anchor
from knowbase_assets.documents.relations.parsing.tree import VERBAL, Word
from knowbase_assets.documents.relations.surface import Sentence


@dataclass(frozen=True)
class Participant:
    word: Word  # heads the mention
    mention: Anchor
    phrase: Word  # the verb's own dependent, which the word is, is joined with, or is named by
    links: tuple[str, ...] = ()  # the way from the verb to the word


@dataclass(eq=False)
class Clause:
    verb: Word
    words: list[Word]  # of the whole sentence
    sentence: Sentence

    @property
    def lexicon(self) -> Lexicon:
        return self.sentence.lexicon

    @cached_property
    def chain(self) -> list[Word]:
        """The verb and every word that it depends on."""
        return [self.verb, *self.verb.ancestors()]

    @cached_property
    def group(self) -> list[Word]:
        """The verb after its auxiliaries, also those that it shares: "has bought and sold"."""
        verb = self.verb
        while verb.role == "conj" and verb.head and len(verb.group) == 1 and not verb.is_tensed:
            verb = verb.head
        return [*verb.dependents("aux", "cop"), self.verb]

    @cached_property
    def tensed(self) -> Word | None:
        """None for a clause that is not finite."""
        return next((word for word in self.group if word.is_tensed), None)

    @cached_property
    def is_passive(self) -> bool:
        verb, lexicon = self.verb, self.lexicon
        if self.reflexive:
            return False
        if lexicon.passive_ending and verb.text.endswith(lexicon.passive_ending):
            return True
        if not lexicon.passive_auxiliaries:
            return verb.features.get("Voice") == "Pass"
        is_participle = verb.features.get("VerbForm") == "Part" and verb.features.get("Tense") != "Pres"
        has_auxiliary = any(word.lemma in lexicon.passive_auxiliaries for word in self.group[:-1])
        return is_participle and (
            len(self.group) == 1 or (has_auxiliary and verb.lemma not in lexicon.never_passive)
        )

    @cached_property
    def reflexive(self) -> Word | None:
        return next((child for child in self.verb.children if child.text in self.lexicon.reflexives), None)

    @cached_property
    def particles(self) -> list[Word]:
        def is_particle(word: Word) -> bool:
            if word.within:
                return word.label == "compound:prt" and word.pos == "NOUN"
            return word.label == "compound:prt" or (word.text in self.lexicon.particles and not word.children)

        return [child for child in self.verb.children if is_particle(child)]

    @cached_property
    def direct_objects(self) -> list[Word]:
        return [
            word
            for word in self.verb.dependents("obj")
            if word is not self.reflexive and not preposition_of(word)
        ]

    @cached_property
    def complements(self) -> list[Word]:
        own = [
            word for word in self.verb.dependents("obj", "iobj", "obl", "attr") if word is not self.reflexive
        ]
        return [self.verb, *own] if self.verb.dependents("cop") else own

    @cached_property
    def subjects(self) -> list[Participant]:
        verb = self.verb
        while not verb.dependents("nsubj") and verb.head and verb.role in ("conj", "xcomp", "advcl", "ccomp"):
            verb = verb.head
        links = () if verb is self.verb else ("shared_subject",)
        if own := verb.dependents("nsubj"):
            return [found for phrase in own for found in self.participants(phrase, links)]
        if verb.role == "acl" and verb.head and verb.head.mention:
            return [Participant(verb.head, verb.head.mention, verb.head, (*links, "participle"))]
        return []

    def participants(self, phrase: Word, links: tuple[str, ...] = ()) -> Iterator[Participant]:
        verb = phrase.head
        if phrase.text in self.lexicon.relatives and verb and verb.role == "acl" and verb.head:
            if verb.head.mention:
                yield Participant(verb.head, verb.head.mention, phrase, (*links, "relative_clause"))
        else:
            yield from _named_by(phrase, phrase, links)

    @cached_property
    def other_clauses(self) -> list[Word]:
        return [word for word in self.words if word is not self.verb and word.heads_finite_clause]

    def before(self, word: Word) -> str:
        """The text of the word before the phrase that `word` heads."""
        index = word.opening.index
        return self.words[index - 1].text if index else ""

    def after(self, mention: Anchor) -> Word | None:
        return next((word for word in self.words if word.start >= mention.char_end), None)

    def openers(self, head: Word) -> set[str]:
        """The words that may introduce the clause of `head`, wherever the parser hung them."""
        return {head.opening.text, self.before(head), *(word.text for word in head.dependents("mark", "cc"))}

    @property
    def first_word(self) -> Word:
        return next(word for word in self.words if word.pos != "PUNCT" or word.within)

    @property
    def is_perfect_participle(self) -> bool:
        """As in "Having bought Y, X…"."""
        return (
            self.verb.role == "advcl"
            and self.verb.opening.index == 0
            and self.group[0].text in self.lexicon.perfect_participles
            and not self.verb.dependents("mark")
        )

    def speaks_of_us(self, other: Word) -> bool:
        """A later clause about "it" or "that": "…, but that never happened"."""
        pronouns = [word.text for word in other.dependents("nsubj", "obj", "advmod") if not word.children]
        return other.index > self.verb.index and bool(self.lexicon.anaphors.intersection(pronouns))

    @cached_property
    def stands_alone(self) -> bool:
        """Whether the clause holds even if the one above it is negated or modal."""
        verb = self.verb
        if not (verb.heads_finite_clause and verb.dependents("nsubj")):
            return False
        if verb.role == "acl":
            return self.before(verb) == "," and not self.lexicon.verb_final
        return verb.opening.text in self.lexicon.factive_subordinators | self.lexicon.contrasts

    @cached_property
    def scope(self) -> set[Word]:
        """The words that bear on this clause: not those of the clauses beside or below it."""
        scope = set(self.verb.subtree() if self.stands_alone else self.words)
        for head in self.words:
            is_clause = head.heads_finite_clause or (head.pos == "VERB" and head.role in ("advcl", "acl"))
            if is_clause and head not in self.chain and not self._may_hold_our_words(head):
                scope.difference_update(head.subtree())
        return scope | set(
            self.words[max(0, self.group[0].index - 1) : self.verb.index + 2]
            if not self.lexicon.verb_final
            else ()
        )

    def _may_hold_our_words(self, head: Word) -> bool:
        """A relative "which" may stand for the whole claim, unless the clause goes on to an object."""
        is_set_off = head.role != "acl" or (self.before(head) == "," and not head.dependents("obj"))
        return is_set_off and self.speaks_of_us(head)

    def has_cue(self, kind: CueKind, *, ignoring: Container[Word] = ()) -> bool:
        """Within the scope."""
        return any(
            word.start < cue.end and cue.start < word.end
            for cue in self.sentence.cues_of(kind)
            for word in self.scope
            if word not in ignoring
        )


def find_clauses(words: list[Word], sentence: Sentence) -> list[Clause]:
    return [
        Clause(word, words, sentence)
        for word in words
        if word.dependents("cop")
        or (word.pos in VERBAL and word.role not in ("aux", "cop") and not word.within)
    ]


def preposition_of(noun: Word) -> list[Word]:
    return [word for case in noun.dependents("case") for word in (case, *case.dependents("fixed"))]


def _named_by(word: Word, phrase: Word, links: tuple[str, ...]) -> Iterator[Participant]:
    if word.mention:
        yield Participant(word, word.mention, phrase, links)
    for child in word.dependents("conj", "appos", "flat"):
        if child.pos not in VERBAL and (child.role != "flat" or word.pos == "NOUN"):
            yield from _named_by(
                child, phrase, (*links, "coordination" if child.role == "conj" else "apposition")
            )
