"""A reading of a sentence, and what it states: a trigger, participants, and the clause that asserts it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from knowbase_assets.documents.languages.dictionary import infinitive_of
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import Kind, Qualifier
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.parsed_sentence import ParsedSentence
from knowbase_assets.documents.relations.statements.participants import Participant
from knowbase_assets.documents.tree import VERBAL, Word

Place = tuple[int, int, int]  # where the subject, the trigger and the object start
Rule = Callable[["Statement"], bool]


@dataclass(eq=False)
class Statement:
    form: str  # the construction, such as direct_object, agent, copula or apposition
    clause: Clause
    subject: Participant  # by grammar; in a passive it is the relation's object
    complement: Participant
    ends: tuple[Anchor, Anchor]  # the relation's subject and object, with the labels of their whole phrases
    trigger: list[Word]  # the word that states the relation, then those that go with it
    relation_type: str
    kind: Kind = "verb"  # its name in KINDS
    preposition: list[Word] = field(default_factory=list)
    qualifiers: list[Qualifier] = field(default_factory=list)
    noun: Word | None = None  # that says what the subject is
    offers_choice: bool = False
    leftover: list[Word] = field(default_factory=list)  # words of the clause that it has no place for

    @property
    def participants(self) -> tuple[Participant, Participant]:
        return self.subject, self.complement

    @property
    def is_verbal(self) -> bool:
        """Whether a verb names the relation, as it does for most list items too."""
        return self.noun is None and not self.clause.aside

    @property
    def place(self) -> Place:
        return self.ends[0].char_start, self.trigger[0].start, self.ends[1].char_start

    @property
    def joins_two_things(self) -> bool:
        first, second = self.ends
        return first.concept_id != second.concept_id and "list" not in (first.method, second.method)

    @cached_property
    def infinitive(self) -> str | None:
        verb = self.clause.main_verb
        return infinitive_of(verb.text, verb.lemma, self.clause.lexicon.code)


class Reading(ParsedSentence):
    """One parse of a sentence, with the clauses and appositions in it."""

    @cached_property
    def clauses(self) -> list[Clause]:
        return [
            Clause(self.words, self.sentence, word)
            for word in self.words
            if word.dependents("cop")
            or (word.pos in VERBAL and word.role not in ("aux", "cop") and not word.within)
        ]

    @property
    def has_main_verb(self) -> bool:
        return any(word.head is None and word.heads_finite_clause for word in self.words)

    def aside(self, noun: Word, start: int, end: int) -> Clause:
        return Clause(self.words, self.sentence, noun, aside=range(start, end))
