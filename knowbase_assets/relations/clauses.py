"""Who does what to whom in each clause, in the active voice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.relations.languages import CueKind, Lexicon
from knowbase_assets.relations.model import Anchor
from knowbase_assets.relations.readings import Sentence
from knowbase_assets.relations.tree import VERBAL, Word


@dataclass(frozen=True)
class Participant:
    word: Word  # heads the mention
    mention: Anchor
    phrase: Word  # the verb's own dependent, which the word is, is joined with, or is named by
    links: tuple[str, ...] = ()  # the way from the phrase to the word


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
        """The verb with its auxiliaries, also those that it shares: "has bought and sold"."""
        verb = self.verb
        while verb.role == "conj" and verb.head and len(verb.group) == 1 and not verb.is_tensed:
            verb = verb.head
        return [*verb.dependents("aux", "cop"), self.verb]

    @cached_property
    def is_finite(self) -> bool:
        return any(word.is_tensed for word in self.group)

    @cached_property
    def is_passive(self) -> bool:
        verb = self.verb
        if verb.features.get("Voice") == "Pass" and not self.lexicon.passive_auxiliaries & {
            word.lemma for word in self.group
        }:
            return len(self.group) == 1 or verb.text.endswith("s")
        is_participle = verb.features.get("VerbForm") == "Part" and verb.features.get("Tense") != "Pres"
        if not is_participle or self.reflexive:
            return False
        return not self.is_finite or any(
            word.lemma in self.lexicon.passive_auxiliaries for word in self.group
        )

    @cached_property
    def reflexive(self) -> Word | None:
        return next((child for child in self.verb.children if child.text in self.lexicon.reflexives), None)

    @cached_property
    def particles(self) -> list[Word]:
        return [
            child
            for child in self.verb.children
            if not child.within
            and (
                child.label == "compound:prt" or (child.text in self.lexicon.particles and not child.children)
            )
        ]

    @cached_property
    def direct_objects(self) -> list[Word]:
        return [
            word
            for word in self.verb.dependents("obj")
            if word is not self.reflexive and not preposition_of(word)
        ]

    @cached_property
    def complements(self) -> list[Word]:
        if self.verb.dependents("cop"):
            return [self.verb, *self.verb.dependents("obl")]
        return [
            word for word in self.verb.dependents("obj", "iobj", "obl", "attr") if word is not self.reflexive
        ]

    @cached_property
    def subjects(self) -> list[Participant]:
        verb, links = self.verb, ()
        while not verb.dependents("nsubj") and verb.head and verb.role in ("conj", "xcomp", "advcl", "ccomp"):
            verb, links = verb.head, ("shared_subject",)
        if own := verb.dependents("nsubj"):
            return [found for phrase in own for found in self.participants(phrase, links)]
        if verb.role == "acl" and verb.head:
            return list(_named_by(verb.head, verb.head, (*links, "participle")))
        return []

    def participants(self, phrase: Word, links: tuple[str, ...] = ()) -> Iterator[Participant]:
        clause = phrase.head
        if phrase.text in self.lexicon.relatives and clause and clause.role == "acl" and clause.head:
            if clause.head.mention:
                yield Participant(clause.head, clause.head.mention, phrase, (*links, "relative_clause"))
        else:
            yield from _named_by(phrase, phrase, links)

    @cached_property
    def other_clauses(self) -> list[Word]:
        return [word for word in self.words if word.heads_finite_clause and word is not self.verb]

    @cached_property
    def scope(self) -> list[Word]:
        """The words that bear on this clause: all but those of finite clauses beside or below it."""
        aside = {
            word
            for head in self.other_clauses
            if head not in self.chain and not self._may_bear_on_us(head)
            for word in head.subtree()
        }
        near = range(self.group[0].index - 1, self.verb.index + 2)
        return [word for word in self.words if word not in aside or word.index in near]

    def _may_bear_on_us(self, head: Word) -> bool:
        """As in "…, but that never happened"."""
        speaks_of_us = any(word.text in self.lexicon.anaphors for word in head.dependents("nsubj", "obj"))
        return speaks_of_us and head.index > self.verb.index

    @cached_property
    def cues(self) -> set[CueKind]:
        """The kinds of cue within the scope."""
        return {
            cue.kind
            for cue in self.sentence.cues
            if any(word.start < cue.end and cue.start < word.end for word in self.scope)
        }

    def sentence_has(self, kind: CueKind) -> bool:
        return any(cue.kind == kind for cue in self.sentence.cues)


@dataclass(eq=False)
class Statement:
    """A clause's grammatical subject with one of its complements."""

    clause: Clause
    subject: Participant
    complement: Participant

    @cached_property
    def preposition(self) -> list[Word]:
        return preposition_of(self.complement.word) or preposition_of(self.complement.phrase)

    @cached_property
    def kind(self) -> str:
        clause, phrase = self.clause, self.complement.phrase
        if phrase in clause.direct_objects:
            return "direct_object"
        if not clause.is_passive:
            return "preposition" if self.preposition or self.case_name else "bare_complement"
        if any(word.text in clause.lexicon.agent_markers for word in self.preposition):
            return "agent"
        return "passive_preposition" if self.preposition else "bare_complement"

    @property
    def case_name(self) -> str | None:
        return self.clause.lexicon.case_names.get(self.complement.word.features.get("Case", ""))

    @property
    def ends(self) -> tuple[Anchor, Anchor]:
        """The relation's subject and object."""
        ends = self.subject.mention, self.complement.mention
        return (ends[1], ends[0]) if self.kind == "agent" else ends

    @property
    def predicate(self) -> list[Word]:
        clause = self.clause
        verb = next(iter(clause.verb.dependents("cop")), clause.verb)
        words = {verb, *clause.particles, *self.preposition, *filter(None, [clause.reflexive])}
        return sorted(words, key=lambda word: word.index)


def find_statements(words: list[Word], sentence: Sentence) -> list[Statement]:
    clauses = [
        Clause(word, words, sentence)
        for word in words
        if word.dependents("cop")
        or (word.pos in VERBAL and word.role not in ("aux", "cop") and not word.within)
    ]
    return [
        Statement(clause, subject, complement)
        for clause in clauses
        for phrase in clause.complements
        for complement in clause.participants(phrase)
        for subject in clause.subjects
        if subject.mention.concept_id != complement.mention.concept_id
    ]


def preposition_of(noun: Word) -> list[Word]:
    return [word for case in noun.dependents("case") for word in (case, *case.dependents("fixed"))]


def _named_by(word: Word, phrase: Word, links: tuple[str, ...]) -> Iterator[Participant]:
    if word.mention:
        yield Participant(word, word.mention, phrase, links)
    for child in word.dependents("conj", "appos"):
        if child.pos not in VERBAL:
            yield from _named_by(
                child, phrase, (*links, "coordination" if child.role == "conj" else "apposition")
            )
