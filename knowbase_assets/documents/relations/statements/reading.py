"""One parse of a sentence, with the clauses and appositions in it."""

from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.documents.relations.parsing.surface import Sentence
from knowbase_assets.documents.relations.statements.clauses import Clause
from knowbase_assets.documents.relations.statements.participants import appositions
from knowbase_assets.documents.tree import VERBAL, Word


@dataclass(eq=False)
class Reading:
    words: list[Word]
    sentence: Sentence

    @cached_property
    def clauses(self) -> list[Clause]:
        return [
            Clause(word, self.words, self.sentence)
            for word in self.words
            if word.dependents("cop")
            or (word.pos in VERBAL and word.role not in ("aux", "cop") and not word.within)
        ]

    @cached_property
    def appositions(self) -> list[tuple[Word, Word]]:
        return list(appositions(self.words, self.sentence))

    @property
    def has_main_verb(self) -> bool:
        return any(word.head is None and word.heads_finite_clause for word in self.words)

    def aside(self, noun: Word, start: int, end: int) -> Clause:
        return Clause(noun, self.words, self.sentence, aside=range(start, end))
