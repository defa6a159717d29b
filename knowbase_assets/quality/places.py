"""Where in a text a person decided something, and what the rules find there today.

Each can do without its text, which goes when the document no longer has it. Ids and hashes find it again.
"""

from operator import attrgetter
from typing import Literal, Self

from pydantic import BaseModel


class Span(BaseModel, frozen=True):
    start: int
    end: int


class Name(BaseModel, frozen=True):
    """A concept as one place has it."""

    concept_id: str
    label: str = ""
    written: str = ""

    def without_text(self) -> Self:
        return type(self)(concept_id=self.concept_id)


class Claim(BaseModel, frozen=True):
    """As much of a bundle as tells whether another says the same."""

    claim_id: str
    relation_id: str
    relation_type: str
    names: list[Name]  # the subject and the object as the rules found them, and the qualifiers' concepts
    is_turned: bool = False  # whether its type has them the other way round
    predicate: str = ""  # a hash of its words
    qualifiers: list[str] | None = None  # a hash of each; None if they are not known
    values: list[str] = []  # a hash of each date
    link: list[str] = []  # a hash of each word of the antecedent
    sentence_hash: str = ""  # in a table, of the claim's cells alone
    sentence: str = ""
    description: str = ""
    probability: float | None = None
    is_rejected: bool = False
    doubt: str = ""  # why the rules hold a table's claim, which may stand outside its cells
    is_same: bool = True  # whether it says what the person saw
    says_more: bool = False  # whether it would, but for further qualifiers

    @property
    def ends(self) -> list[Name]:
        """The subject and the object of its type."""
        return self.names[1::-1] if self.is_turned else self.names[:2]

    @property
    def triple(self) -> str:
        return f"{self.ends[0].label} {self.relation_type} {self.ends[1].label}"

    @property
    def has_labels(self) -> bool:
        return all(each.label for each in self.names[:2])

    @property
    def concept_ids(self) -> list[str]:
        return [each.concept_id for each in self.names]

    def equals(self, other: "Claim") -> bool:
        """By ids and hashes alone. With the same words, a type's name does not matter."""
        parts = attrgetter("sentence_hash", "concept_ids", "qualifiers", "values")
        typed = attrgetter("relation_type", "is_turned")
        has_its_type = self.claim_id == other.claim_id or typed(self) == typed(other)
        return has_its_type and parts(self) == parts(other)

    def without_text(self) -> Self:
        names = [each.without_text() for each in self.names]
        return self.model_copy(update={"names": names, "sentence": "", "description": ""})


class Place(BaseModel, frozen=True):
    """A quotation, and what became of it. Where nothing stands, `now` is what stood last."""

    document_id: str
    source_hash: str  # of the file that is quoted. It tells an edit from another reading of the same file
    text: str  # the words with some of what is around them
    start: int  # of that text in the document's, which has a line break between sections
    spans: list[Span]  # of the words in that text
    state: Literal["stands", "empty", "gone"] = "stands"  # empty: the rules find nothing in the words
    checked_on: str = ""  # the content hash of the bundles that the state was read from
    checked_in: str = ""  # a hash of the name and the content of their file


class ClaimPlace(Place, frozen=True):
    """Its spans are the subject, the object and the predicate's words."""

    # In the text. With the sentence's hash it finds the claim again without that text.
    sentence_start: int = 0
    seen: Claim
    now: list[Claim]

    def without_text(self) -> Self:
        now = [each.without_text() for each in self.now]
        return self.model_copy(update={"text": "", "seen": self.seen.without_text(), "now": now})


class NamePlace(Place, frozen=True):
    concept_id: str  # as the correction has it
    now: list[Name]
    sense: str = ""  # the id of the one that stood here last, if the label has gained several since
    is_named_here: bool = True  # False where the rules take the words for a name that stands elsewhere
    changed_by_edit: bool = False  # to another concept, so the old label may have left the document

    def without_text(self) -> Self:
        return self.model_copy(update={"text": "", "now": [each.without_text() for each in self.now]})
