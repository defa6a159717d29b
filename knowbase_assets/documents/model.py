"""A document as the chain sees it. All offsets count characters in a section's text."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

# The methods of mentions that are common nouns found in the text, whose phrase may go on beyond them.
COMMON_METHODS = ("term", "noun")
OTHER_LANGUAGE = "in a language without a pipeline"  # a kind of text that is left out
# In a table's text.
BETWEEN_TITLES, BETWEEN_CELLS, BETWEEN_VALUES = " › ", " | ", " • "

CellRole = Literal["plain", "bold", "header", "footer"]


class Slim(BaseModel):
    """For rows of which a sheet gives a million. Pydantic's note of the fields that were given is half their size."""

    def model_post_init(self, _context: object) -> None:
        self.model_fields_set.clear()


def size_of(text: str) -> int:
    """In characters other than spaces, so that layout does not count."""
    return sum(map(len, text.split()))


class Link(BaseModel):
    """Text that links to a wiki page."""

    char_start: int
    char_end: int
    target: str

    def moved(self, step: int) -> "Link":
        return Link(char_start=self.char_start + step, char_end=self.char_end + step, target=self.target)


class Match(NamedTuple):
    """A stretch of a section's text that names a concept, before it becomes a mention."""

    start: int
    end: int
    label: str
    method: str
    confidence: float = 1.0
    category: str = ""
    keeps_ending: bool = False


class Mention(BaseModel):
    """One place where a concept is named. Only a given mention can lack offsets."""

    context_id: str
    char_start: int | None
    char_end: int | None
    label: str
    concept_id: str
    confidence: float = 1.0
    method: str  # how it was found: given, glossary, link, name, abbreviation, term or noun
    category: str = ""  # "person" or "place", where the pipeline recognizes one
    keeps_ending: bool = False  # the label is in an oblique case, since its base form is unknown


class Extent(Slim):
    model_config = ConfigDict(frozen=True)

    char_start: int
    char_end: int

    @property
    def span(self) -> range:
        return range(self.char_start, self.char_end)


class Anchor(Extent):
    """What can take part in a statement: a mention with checked offsets, a date, an amount or a pronoun."""

    label: str
    concept_id: str
    confidence: float
    method: str
    category: str = ""
    keeps_ending: bool = False


class ListItem(BaseModel):
    """A line of a section that the document sets as an item of a list."""

    char_start: int
    depth: int = 1


class Cell(Extent):
    """A filled place in a table. A merged cell has one for each place that it covers."""

    row: int
    column: int
    role: CellRole = "plain"  # as the document marks it
    continues_left: bool = False
    continues_above: bool = False


class Table(BaseModel):
    """Its section's first line names the title, the headings and the caption. Each further line is a row."""

    cells: list[Cell]  # in text order
    has_caption: bool = False
    is_infobox: bool = False
    decimal_sign: str = ""  # where the format fixes it, whatever the language
    lead_in: str = ""  # the end of the paragraph before it
    notes: list[str] = []  # the paragraphs after it that begin with a mark such as "*"


class Section(BaseModel):
    """The prose under one heading, or one table. A line break ends a paragraph; no sentence crosses one."""

    context_id: str
    path: list[str] = []
    text: str
    first_page: int | None = None
    page_breaks: list[int] = []  # where each later page begins
    links: list[Link] = []
    items: list[ListItem] | None = None  # None where the format does not mark lists
    given_mentions: list[Mention] | None = None  # when present, the only ones
    language: str = ""  # where it is not the document's
    table: Table | None = None
    cell_start: int | None = None  # where it repeats the sentences of a cell of the table before it

    @property
    def is_in_table(self) -> bool:
        return self.cell_start is not None

    @property
    def size(self) -> int:
        """In characters other than spaces. A cell counts once, whether it is merged or holds sentences."""
        if not self.table:
            return 0 if self.is_in_table else size_of(self.text)
        own = (cell for cell in self.table.cells if not (cell.continues_left or cell.continues_above))
        return sum(size_of(self.text[cell.char_start : cell.char_end]) for cell in own)

    def page_at(self, offset: int) -> int | None:
        return None if self.first_page is None else self.first_page + bisect_right(self.page_breaks, offset)


class Document(BaseModel):
    document_id: str
    language: str
    sections: list[Section]
    revision_id: int | None = None  # of a wiki page
    title: str = ""  # as the file or the wiki gives it
    left_out: dict[str, int] = {}  # characters that are in no section, by kind
    skipped_pages: list[int] = []  # of a PDF, which are pictures
    redirects: dict[str, str] = {}  # of a wiki: the title that each one leads to
    read_on: str = Field(default_factory=lambda: date.today().isoformat())  # later dates are plans

    @property
    def subject_title(self) -> str:
        """The title, or else the first heading."""
        return self.title or next((section.path[0] for section in self.sections[:1] if section.path), "")

    @property
    def other_languages(self) -> list[str]:
        return sorted({section.language for section in self.sections} - {"", self.language})

    def parts(self, *, with_cells: bool) -> list["Document"]:
        """Its prose, as a document for each of its languages."""
        prose = [each for each in self.sections if not each.table and (with_cells or not each.is_in_table)]
        return [
            self.model_copy(
                update={
                    "language": language,
                    "title": self.subject_title,
                    "sections": [each for each in prose if (each.language or self.language) == language],
                }
            )
            for language in (self.language, *self.other_languages)
        ]


class ListedDocument(NamedTuple):
    """A document that has been listed but not read."""

    document_id: str
    origin: str  # a path from the project folder, "neo4j", or "wiki:NAME"
    source_hash: str  # of the content and of the settings that bear on reading it
    read: Callable[[], Document]
    size: int = 0  # roughly, in bytes
