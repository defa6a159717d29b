"""A parsed sentence, in the labels of Universal Dependencies whatever the pipeline's own are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from knowbase_assets.documents.model import Anchor

NOMINAL = ("NOUN", "PROPN")
VERBAL = ("VERB", "AUX")


@cache
def _without_subtype(label: str) -> str:
    return label.partition(":")[0]


class Token(NamedTuple):
    """A word on its way to the parser."""

    shown: str  # what the parser sees
    start: int
    end: int
    within: Anchor | None = None
    lemma: str = ""  # of a masked verb


@dataclass(eq=False, slots=True)
class Word:
    index: int
    start: int  # in the section's text; a mask spans its whole mention
    end: int
    text: str  # as written, in lower case
    lemma: str
    pos: str
    features: dict[str, str]
    label: str  # such as "nsubj:pass"
    head: Word | None = None
    children: list[Word] = field(default_factory=list)
    within: Anchor | None = None  # the mention that the word is part of
    mention: Anchor | None = None  # the mention that the word heads
    _opening: Word | None = None  # remembered until the phrase changes

    @property
    def role(self) -> str:
        return _without_subtype(self.label)

    @property
    def method(self) -> str:
        """How the mention that it heads was found. Empty if it heads none, as is its `category`."""
        return self.mention.method if self.mention else ""

    @property
    def category(self) -> str:
        return self.mention.category if self.mention else ""

    @property
    def extent(self) -> range:
        """That of the mention that it is part of, or else its own."""
        return self.within.span if self.within else range(self.start, self.end)

    @property
    def case(self) -> str:
        return self.features.get("Case", "")

    @property
    def tense(self) -> str:
        return self.features.get("Tense", "")

    @property
    def is_singular(self) -> bool:
        return self.features.get("Number") == "Sing"

    @property
    def is_plural(self) -> bool:
        return self.features.get("Number") == "Plur"

    @property
    def is_infinitive(self) -> bool:
        return self.features.get("VerbForm") == "Inf"

    @property
    def is_participle(self) -> bool:
        return self.features.get("VerbForm") == "Part"

    @property
    def is_tensed(self) -> bool:
        return self.pos in VERBAL and self.features.get("VerbForm") == "Fin" and not self.within

    @property
    def group(self) -> list[Word]:
        """The word with its auxiliaries."""
        return [*self.dependents("aux", "cop"), self]

    @property
    def tensed(self) -> Word | None:
        """The finite verb of its group."""
        return next((word for word in self.group if word.is_tensed), None)

    @property
    def has_passive_auxiliary(self) -> bool:
        return any(word.label == "aux:pass" for word in self.group)

    @property
    def heads_finite_clause(self) -> bool:
        return self.tensed is not None and self.role not in ("aux", "cop")

    @property
    def opening(self) -> Word:
        """The first word of the phrase that this one heads, punctuation aside."""
        if self._opening is None:
            first = (self, *(child.opening for child in self.children))
            self._opening = min(first, key=lambda word: (word.pos == "PUNCT", word.index))
        return self._opening

    @property
    def closing(self) -> Word:
        """Its last word, likewise."""
        return max(self.subtree(), key=lambda word: (word.pos != "PUNCT", word.index))

    @property
    def article(self) -> str:
        """The determiner's text, or a pronoun's own."""
        return next((word.text for word in self.dependents("det")), self.text)

    @property
    def preposition(self) -> list[Word]:
        return [word for case in self.dependents("case") for word in (case, *case.dependents("fixed"))]

    @property
    def is_noun(self) -> bool:
        return self.pos in NOMINAL or self.within is not None

    @property
    def is_compound(self) -> bool:
        """Whether it heads a mention whose label has several words."""
        return self.mention is not None and " " in self.mention.label

    def dependents(self, *roles: str) -> list[Word]:
        return [child for child in self.children if _without_subtype(child.label) in roles]

    def conjuncts(self) -> Iterator[Word]:
        """The nouns and numbers that are joined with it."""
        for child in self.dependents("conj"):
            if child.is_noun or child.pos == "NUM":
                yield child
                yield from child.conjuncts()

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        while word:
            yield word
            word = word.head

    def subtree(self) -> Iterator[Word]:
        waiting = [self]
        while waiting:
            word = waiting.pop()
            yield word
            waiting += word.children

    def attach(self, head: Word | None, label: str) -> None:
        for word in (*self.ancestors(), *((head, *head.ancestors()) if head else ())):
            word._opening = None
        if self.head:
            self.head.children.remove(self)
        self.head, self.label = head, label
        if head:
            head.children.append(self)
            head.children.sort(key=lambda child: child.index)

    def replace_head(self, label: str) -> None:
        """Takes the place of its head, which becomes its dependent and hands over the others."""
        if former := self.head:
            self.attach(former.head, former.label)
            for sibling in list(former.children):
                sibling.attach(self, sibling.label)
            former.attach(self, label)
