"""A parsed sentence, in the labels of Universal Dependencies whatever the pipeline's own are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from knowbase_assets.documents.model import Anchor

NOMINAL = ("NOUN", "PROPN")
VERBAL = ("VERB", "AUX")


class _Roles(dict[str, str]):
    """A label without its subtype. Rules ask for it so often that each is worked out once."""

    def __missing__(self, label: str) -> str:
        return self.setdefault(label, label.partition(":")[0])


_ROLES = _Roles()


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
        return _ROLES[self.label]

    @property
    def is_tensed(self) -> bool:
        return self.pos in VERBAL and self.features.get("VerbForm") == "Fin" and not self.within

    @property
    def group(self) -> list[Word]:
        """The word with its auxiliaries."""
        return [*self.dependents("aux", "cop"), self]

    @property
    def heads_finite_clause(self) -> bool:
        is_finite = self.is_tensed or any(word.is_tensed for word in self.dependents("aux", "cop"))
        return is_finite and self.role not in ("aux", "cop")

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
    def is_noun(self) -> bool:
        return self.pos in NOMINAL or self.within is not None

    def dependents(self, *roles: str) -> list[Word]:
        return [child for child in self.children if _ROLES[child.label] in roles] if self.children else []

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
