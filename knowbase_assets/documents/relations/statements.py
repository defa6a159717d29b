"""Who does what to whom in each clause, in the active voice."""

from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.documents.relations.clauses import Clause, Participant, find_clauses, preposition_of
from knowbase_assets.documents.relations.dictionary import infinitive_of
from knowbase_assets.documents.relations.model import Anchor
from knowbase_assets.documents.relations.parsing.tree import Word
from knowbase_assets.documents.relations.surface import Sentence


@dataclass(eq=False)
class Statement:
    """A clause's grammatical subject with one of its complements."""

    clause: Clause
    subject: Participant
    complement: Participant

    @property
    def participants(self) -> tuple[Participant, Participant]:
        return self.subject, self.complement

    @cached_property
    def preposition(self) -> list[Word]:
        return preposition_of(self.complement.word) or preposition_of(self.complement.phrase)

    @property
    def case_name(self) -> str | None:
        return self.clause.lexicon.case_names.get(self.complement.word.features.get("Case", ""))

    @cached_property
    def kind(self) -> str:
        clause, phrase = self.clause, self.complement.phrase
        if phrase in clause.direct_objects and not self.preposition:
            return "direct_object"
        if not clause.is_passive:
            if phrase.role == "iobj" and clause.lexicon.verb_final and not clause.direct_objects:
                return "dative_object"
            return "preposition" if self.preposition or self.case_name else "bare_complement"
        if not self.preposition:
            return "agent" if phrase.label == "obl:agent" else "bare_complement"
        return "agent" if self.preposition[0].text in clause.lexicon.agent_markers else "passive_preposition"

    @property
    def is_fronted(self) -> bool:
        """Whether the complement comes before the subject."""
        is_relative = "relative_clause" in self.complement.links
        return (
            not is_relative
            and self.complement.word.index < self.subject.phrase.index
            and not self.clause.is_perfect_participle
        )

    @property
    def antecedents(self) -> list[Word]:
        return [end.word for end in self.participants if {"relative_clause", "participle"} & {*end.links}]

    @cached_property
    def infinitive(self) -> str | None:
        return infinitive_of(self.verb.text, self.verb.lemma, self.clause.lexicon.code)

    @property
    def ends(self) -> tuple[Anchor, Anchor]:
        """The relation's subject and object."""
        ends = self.subject.mention, self.complement.mention
        return (ends[1], ends[0]) if self.kind == "agent" else ends

    @property
    def verb(self) -> Word:
        """In a copular clause the copula, though the tree has it as a dependent."""
        return next(iter(self.clause.verb.dependents("cop")), self.clause.verb)

    @property
    def predicate(self) -> list[Word]:
        clause = self.clause
        words = {self.verb, *clause.particles, *self.preposition, *filter(None, [clause.reflexive])}
        return sorted(words, key=lambda word: word.index)


def find_statements(words: list[Word], sentence: Sentence) -> list[Statement]:
    return [
        Statement(clause, subject, complement)
        for clause in find_clauses(words, sentence)
        for phrase in clause.complements
        for complement in clause.participants(phrase)
        for subject in clause.subjects
        if subject.mention.concept_id != complement.mention.concept_id
    ]
