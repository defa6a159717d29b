"""A document as the chain sees it. All offsets count characters in a section's text."""

from bisect import bisect_right

from pydantic import BaseModel


class Link(BaseModel):
    """Text that links to a wiki page."""

    char_start: int
    char_end: int
    target: str


class Mention(BaseModel):
    """One place where a concept is named. Only a given mention can lack offsets."""

    context_id: str
    char_start: int | None
    char_end: int | None
    label: str
    concept_id: str
    confidence: float = 1.0
    method: str  # how it was found: given, glossary, link, name, term or abbreviation


class Section(BaseModel):
    """The prose under one heading. A line break ends a paragraph; no sentence crosses one."""

    context_id: str
    path: list[str] = []
    text: str
    first_page: int | None = None
    page_breaks: list[int] = []  # where each later page begins
    links: list[Link] = []
    given_mentions: list[Mention] | None = None  # when present, the only ones

    def page_at(self, offset: int) -> int | None:
        return None if self.first_page is None else self.first_page + bisect_right(self.page_breaks, offset)


class Document(BaseModel):
    document_id: str
    language: str
    sections: list[Section]
    revision_id: int | None = None  # of a wiki page
