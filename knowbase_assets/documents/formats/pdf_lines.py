"""The lines on a PDF's pages, with where and how each is set."""

import ctypes
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from knowbase_assets.project.errors import KnowbaseError

MOST_PAGES = 2000
# PDFium puts this in place of a hyphen and the line end after it.
LINE_END_HYPHEN = "\ufffe"
LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
NOTE_NUMBER = re.compile(r"(?<=[^\W\d]|[.,;)”])\d{1,3}\b")
BOLD_FONT = re.compile(r"bold|black|demi|medi|cmbx", re.IGNORECASE)
CODE_FONT = re.compile(r"courier|consolas|menlo|mon[ol](?!type)|cmtt", re.IGNORECASE)
# Both as shares of the size of the type.
NOTE_SIZE = 0.85
COLUMN_GAP = 1.8

_pdfium_lock = Lock()  # PDFium must not be entered by two threads


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float  # up from the foot of the page
    size: float
    is_bold: bool
    is_monospaced: bool
    has_columns: bool


def read_pages(path: Path) -> list[list[Line]]:
    try:
        with _pdfium_lock, pdfium.PdfDocument(path) as pdf:
            if len(pdf) > MOST_PAGES:
                raise KnowbaseError(f"{path}: too large: {len(pdf):,} pages, and the limit is {MOST_PAGES:,}")
            return [_lines_of_page(pdf, index) for index in range(len(pdf))]
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
            raise KnowbaseError(f"{path}: is encrypted; save a copy without a password") from error
        raise KnowbaseError(f"{path}: not a PDF, or one that is cut off or damaged") from error


def _lines_of_page(pdf: pdfium.PdfDocument, index: int) -> list[Line]:
    page = pdf[index]
    try:
        return list(_TextPage(page.get_textpage(), number=index + 1).lines())
    finally:
        page.close()


class _TextPage:
    """Characters are addressed by their offset in the page's text."""

    def __init__(self, page: pdfium.PdfTextPage, *, number: int) -> None:
        self._page = page
        self._number = number
        self._text = page.get_text_range()
        if len(self._text) != page.count_chars():
            self._text = "".join(map(self._character, range(page.count_chars())))

    def lines(self) -> Iterator[Line]:
        for match in LINE.finditer(self._text):
            start, end = match.span()
            middle = next(at for at in range((start + end) // 2, end) if not self._text[at].isspace())
            samples = (start, middle, end - 1)
            size = median(map(self._size, samples))
            fonts = [self._font(at) for at in samples]
            yield Line(
                text=self._words(start, end, size),
                page=self._number,
                left=self._page.get_charbox(start)[0],
                right=self._page.get_charbox(end - 1)[2],
                baseline=self._baseline(middle),
                size=round(size, 1),
                is_bold=all(map(BOLD_FONT.search, fonts)),
                is_monospaced=all(map(CODE_FONT.search, fonts)),
                has_columns=self._has_columns(start, end, size),
            )

    def _words(self, start: int, end: int, size: float) -> str:
        """Without the small raised numbers of notes."""
        text = NOTE_NUMBER.sub(
            lambda number: "" if self._size(start + number.start()) < NOTE_SIZE * size else number[0],
            self._text[start:end],
        )
        # PDFium counts an emoji as two characters.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _character(self, at: int) -> str:
        if pdfium_c.FPDFText_IsHyphen(self._page, at):
            return LINE_END_HYPHEN
        return chr(min(pdfium_c.FPDFText_GetUnicode(self._page, at), 0x10FFFF))

    def _size(self, at: int) -> float:
        """Some writers set all type at size 1 and scale it."""
        matrix = pdfium_c.FS_MATRIX()
        pdfium_c.FPDFText_GetMatrix(self._page, at, matrix)
        return pdfium_c.FPDFText_GetFontSize(self._page, at) * (matrix.c**2 + matrix.d**2) ** 0.5

    def _font(self, at: int) -> str:
        name = ctypes.create_string_buffer(128)
        pdfium_c.FPDFText_GetFontInfo(self._page, at, name, len(name), None)
        return name.value.decode("latin-1")

    def _baseline(self, at: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium_c.FPDFText_GetCharOrigin(self._page, at, x, y)
        return y.value

    def _has_columns(self, start: int, end: int, size: float) -> bool:
        """A wide gap between stretches of text, other than after a bullet or a number."""
        boxes = [self._page.get_rect(index) for index in range(self._page.count_rects(start, end - start))]
        return any(
            after[0] - before[2] > COLUMN_GAP * size and before[2] - boxes[0][0] > 2 * size
            for before, after in pairwise(boxes)
        )
