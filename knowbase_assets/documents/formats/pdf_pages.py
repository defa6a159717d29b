"""The pages of a PDF, each with the lines that a reader sees on it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from knowbase_assets.documents.formats import MOST_CHARACTERS
from knowbase_assets.documents.formats.blocks import SENTENCE_END, Block, left_out
from knowbase_assets.documents.formats.gaps import WORDS, mark_for
from knowbase_assets.documents.formats.pdf_cells import Lattice, RuledTable
from knowbase_assets.documents.formats.pdf_glyphs import LINE_END_HYPHEN, Glyphs
from knowbase_assets.documents.formats.pdf_lines import Line, has_stops, lines_of, with_initials_joined
from knowbase_assets.documents.formats.pdf_margins import line_numbers
from knowbase_assets.documents.formats.pdf_objects import PageObjects
from knowbase_assets.documents.formats.pdf_paragraphs import CAPTION
from knowbase_assets.documents.formats.pdf_rules import ruled_boxes
from knowbase_assets.documents.formats.pdf_scripts import Scripts
from knowbase_assets.documents.formats.pdf_sight import HIDDEN, REPLACED, SCAN_SHARE, SEEN, STRUCK, look_at
from knowbase_assets.project.errors import KnowbaseError

MOST_PAGES = 2000
MOST_CHARACTERS_A_PAGE = 100_000
LONGEST_STAMP = 100  # characters that a scanner or an archive sets on a scan
STAMP_SIZE = 14  # points at most
LARGEST_LOGO = 0.02  # as a share of the page
WIDEST_LINE_STEP = 2.5  # as a share of the size of the type
UNSEEN = re.compile(f"{STRUCK}(?: *{STRUCK})*|[{HIDDEN}{REPLACED}](?: *[{HIDDEN}{REPLACED}])*")

_pdfium_lock = Lock()  # PDFium must not be entered by two threads


@dataclass
class Page:
    pictured_share: float
    has_outlines: bool
    has_hidden_text: bool = False
    has_line_numbers: bool = False
    lines: list[Line] = field(default_factory=list)
    tables: list[RuledTable] = field(default_factory=list)  # their text is also among the lines
    left_out: list[Block] = field(default_factory=list)

    @property
    def is_pictured(self) -> bool:
        return self.pictured_share > SCAN_SHARE

    def is_scan(self, body: Sequence[Line], *, has_background: bool) -> bool:
        """Whether it may show words that it has no text for. `body` is its lines without running heads.

        A large picture is to be expected where the page `has_background`, as on a cover or on letter paper.
        """
        if not body:
            return self.pictured_share > LARGEST_LOGO or self.has_outlines
        if not self.is_pictured or any(CAPTION.match(line.text) for line in body):
            return False
        inner = [line for line in body if not line.is_in_margin]
        is_text = has_background and (has_stops(inner) or any(line.size > STAMP_SIZE for line in inner))
        return sum(len(line.text) for line in inner) <= LONGEST_STAMP and not is_text


def read_pages(path: Path) -> list[Page]:
    try:
        with _pdfium_lock, pdfium.PdfDocument(path) as pdf:
            _check_size(pdf, path)
            pages: list[Page] = []
            for index in range(len(pdf)):
                pages.append(_read_page(pdf, index, is_numbered=bool(pages) and pages[-1].has_line_numbers))
            return pages
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
            raise KnowbaseError(f"{path}: is encrypted; save a copy without a password") from error
        raise KnowbaseError(f"{path}: not a PDF, or one that is cut off or damaged") from error


def _check_size(pdf: pdfium.PdfDocument, path: Path) -> None:
    """Counting the characters takes a fraction of the time of reading them."""
    if len(pdf) > MOST_PAGES:
        raise KnowbaseError(f"{path}: too large: {len(pdf):,} pages, and the limit is {MOST_PAGES:,}")
    total = 0
    for number in range(1, len(pdf) + 1):
        with closing(pdf[number - 1]) as page:
            count = len(page.get_textpage().get_text_range().replace("\r\n", "\n"))
        total += count
        if count > MOST_CHARACTERS_A_PAGE:
            raise KnowbaseError(
                f"{path}: too large: {count:,} characters on page {number:,}, "
                f"and the limit for a page is {MOST_CHARACTERS_A_PAGE:,}"
            )
        if total > MOST_CHARACTERS:
            raise KnowbaseError(
                f"{path}: too large: {total:,} characters by page {number:,}, "
                f"and the limit is {MOST_CHARACTERS:,}; split it"
            )


def _read_page(pdf: pdfium.PdfDocument, index: int, *, is_numbered: bool) -> Page:
    with closing(pdf[index]) as source:
        objects, text = PageObjects(source), source.get_textpage()
        page = Page(objects.pictured_share, objects.has_outlines)
        if not text.get_text_range().strip() or not all(source.get_size()):
            return page
        glyphs = Glyphs(text)
        states, ground = look_at(source, objects, glyphs)
        page.left_out = list(_mask_unseen(glyphs, states))
        lattices = [Lattice(boxes, glyphs) for boxes in ruled_boxes(ground, objects, glyphs)]
        lattices = sorted((each for each in lattices if each.is_regular), key=lambda each: len(each.inside))
        cells = {at: (each, box) for each in reversed(lattices) for at, box in each.box_of.items()}
        Scripts(glyphs, cells).respell()
        counts = Counter(cells.values())
        glyphs.read_marks({at: counts[cell] == 1 for at, cell in cells.items()})
        stored = list(lines_of(glyphs, page=index + 1, frame=objects.frame, cells=cells))
    hidden = {line: glyphs.text[span] for line, span in stored if not {SEEN, STRUCK} & set(states[span])}
    page.tables = _tables(lattices, stored, hidden)
    numbers = line_numbers([line for line, _ in stored if line not in hidden], are_expected=is_numbered)
    numbers = {
        line for line in numbers if not any(line.stored_at in table.stored_at for table in page.tables)
    }
    page.left_out.append(left_out("line numbers", " ".join(line.text for line in numbers)))
    page.lines = with_initials_joined(_without(hidden, [line for line, _ in stored if line not in numbers]))
    page.has_hidden_text, page.has_line_numbers = bool(hidden), bool(numbers)
    return page


def _tables(
    lattices: Sequence[Lattice], stored: Sequence[tuple[Line, slice]], hidden: dict[Line, str]
) -> list[RuledTable]:
    """The smallest come first. What holds another table is a frame."""
    tables: list[RuledTable] = []
    taken: set[int] = set()
    for lattice in lattices:
        if taken.isdisjoint(lattice.box_of) and (
            table := lattice.table(stored, lambda lines: _without(hidden, lines))
        ):
            tables.append(table)
            taken |= table.stored_at
    return tables


def _mask_unseen(glyphs: Glyphs, states: str) -> Iterator[Block]:
    """Respells what is struck or hidden as marks, one a glyph, so that its lines keep their length."""
    for stretch in UNSEEN.finditer(states):
        text, is_struck = glyphs.text[slice(*stretch.span())], stretch[0][0] == STRUCK
        if not is_struck and len(text) == 1 and not text.isalnum():
            continue  # a pale dot or dash may leave too little ink
        yield left_out("struck text" if is_struck else "hidden text", text)
        is_replaced = 2 * stretch[0].count(REPLACED) > stretch[0].count(HIDDEN)
        mark = "" if is_replaced else mark_for(text)
        for at, state in enumerate(stretch[0], start=stretch.start()):
            if state != " ":
                glyphs.spellings[at] = mark + LINE_END_HYPHEN * (glyphs.text[at] == LINE_END_HYPHEN)


def _without(hidden: dict[Line, str], lines: Sequence[Line]) -> list[Line]:
    """A hidden line is no part of the layout, but leaves a gap in a sentence that goes on in it or from it."""
    kept = []
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if line in hidden:
            continue
        text = line.text
        if before and before in hidden and _adjoins(before, line) and not SENTENCE_END.search(hidden[before]):
            text = f"{WORDS} {text}"
        if after and after in hidden and _adjoins(line, after) and not SENTENCE_END.search(text):
            text = f"{text} {WORDS}"
        kept.append(line if text == line.text else replace(line, text=text))
    return kept


def _adjoins(line: Line, following: Line) -> bool:
    step = line.baseline - following.baseline
    return line.size == following.size and -1 < step < WIDEST_LINE_STEP * line.size
