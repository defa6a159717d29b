"""Where in a text a person decided something, and what the rules find there today."""

from typing import Literal

from pydantic import BaseModel


class Span(BaseModel, frozen=True):
    start: int
    end: int


class Name(BaseModel, frozen=True):
    """A concept as one place has it."""

    concept_id: str
    label: str
    written: str


class Claim(BaseModel, frozen=True):
    """As much of a bundle as tells whether another says the same."""

    claim_id: str
    relation_id: str
    relation_type: str
    names: list[Name]  # the subject, the object and the qualifiers' concepts
    predicate: str = ""  # a hash of its words
    qualifiers: list[str] | None = None  # a hash of each; None if they are not known
    values: list[str] = []  # of its dates
    sentence_hash: str = ""
    link: str = ""  # the antecedent as it is written
    description: str = ""
    status: Literal["promotable", "doubted", "rejected"] = "promotable"
    is_same: bool = True  # whether it says what the person saw
    says_more: bool = False  # whether it would, but for further qualifiers

    @property
    def triple(self) -> str:
        return f"{self.names[0].label} {self.relation_type} {self.names[1].label}"


class Place(BaseModel, frozen=True):
    """A quotation that never changes, and what became of it. Where nothing stands, `now` is what stood last."""

    document_id: str
    source_hash: str  # tells an edit of the document from another reading of the same file
    text: str  # the words with some of what is around them
    start: int  # of that text in the document's, which has a line break between sections
    spans: list[Span]  # of the words in that text
    state: Literal["stands", "empty", "gone"] = "stands"  # empty: the rules find nothing in the words
    checked_on: str = ""  # the content hash of the bundles that the state was read from


class ClaimPlace(Place, frozen=True):
    """Its spans are the subject, the object and the predicate's words."""

    sentence_start: int = (
        0  # in the text. With the sentence's hash it finds the claim again without that text
    )
    seen: Claim
    now: list[Claim]


class NamePlace(Place, frozen=True):
    concept_id: str  # as the correction has it
    now: list[Name]
    is_named_here: bool = True  # False where the rules take the words for a name that stands elsewhere
