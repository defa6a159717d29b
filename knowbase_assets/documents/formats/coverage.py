"""How much of a document's text was read as prose."""

from collections import Counter
from collections.abc import Collection

from pydantic import BaseModel

from knowbase_assets.documents.formats.blocks import size_of
from knowbase_assets.documents.model import Document

LITTLE = 1 / 3


class Coverage(BaseModel):
    """In characters other than spaces. Headings and markup count on neither side."""

    prose: int
    left_out: dict[str, int] = {}  # by kind

    @classmethod
    def of(cls, document: Document) -> "Coverage":
        prose = sum(size_of(section.text) for section in document.sections)
        return cls(prose=prose, left_out=document.left_out)

    @classmethod
    def total(cls, parts: Collection["Coverage"]) -> "Coverage":
        left_out = sum((Counter(part.left_out) for part in parts), Counter[str]())
        return cls(prose=sum(part.prose for part in parts), left_out=left_out)

    @property
    def share(self) -> float:
        return self.prose / (self.prose + sum(self.left_out.values()) or 1)

    @property
    def is_little(self) -> bool:
        return self.share < LITTLE

    def describe(self) -> str:
        if not self.left_out:
            return "all of its text was read as prose" if self.prose else "it is empty"
        kinds = ", ".join(f"{kind} {size:,}" for kind, size in Counter(self.left_out).most_common())
        return f"{int(100 * self.share)}% of the text was read as prose; characters left out: {kinds}"
