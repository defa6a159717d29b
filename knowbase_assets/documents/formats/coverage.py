"""How much of a document's text was read."""

from collections import Counter
from collections.abc import Collection

from pydantic import BaseModel

from knowbase_assets.documents.model import OTHER_LANGUAGE, Document

LITTLE = 1 / 3
MOST_PAGES_NAMED = 10


class Coverage(BaseModel):
    """In characters other than spaces. Headings and markup count on neither side."""

    prose: int
    left_out: dict[str, int] = {}  # by kind
    skipped_pages: list[int] = []  # pictures, whose characters cannot be counted

    @classmethod
    def of(cls, document: Document) -> "Coverage":
        prose = sum(section.size for section in document.sections)
        return cls(prose=prose, left_out=document.left_out, skipped_pages=document.skipped_pages)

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

    @property
    def needs_warning(self) -> bool:
        return self.is_little or bool(self.skipped_pages) or OTHER_LANGUAGE in self.left_out

    def describe(self) -> str:
        if not (pages := self.skipped_pages):
            return self._describe_text()
        named = ", ".join(map(str, pages[:MOST_PAGES_NAMED]))
        more = f" and {len(pages) - MOST_PAGES_NAMED:,} more" if pages[MOST_PAGES_NAMED:] else ""
        skipped = (
            f"pages {named}{more}, which are pictures" if pages[1:] else f"page {named}, which is a picture"
        )
        return f"skipped {skipped} (a scan needs text recognition, OCR); of the rest, {self._describe_text()}"

    def _describe_text(self) -> str:
        if not self.left_out:
            return "all of its text was read" if self.prose else "it is empty"
        kinds = ", ".join(f"{kind} {size:,}" for kind, size in Counter(self.left_out).most_common())
        return f"{int(100 * self.share)}% of the text was read; characters left out: {kinds}"
