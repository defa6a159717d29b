"""What a PDF's page draws: text objects, pictures and paths, also those inside its forms, and strike-outs."""

import ctypes
from collections.abc import Iterable, Iterator

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from knowbase_assets.documents.formats.pdf_glyphs import Box

DEEPEST_FORM = 100
SHORTEST_RULE = 6  # points
FEWEST_SEGMENTS_OF_WORDS = 100  # in paths that may be the outlines of letters


class PageObjects:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.frame = Box(*page.get_bbox())  # what the crop box leaves of the page
        self.texts: dict[int, pdfium_c.FPDF_PAGEOBJECT] = {}  # by address, in the order of drawing
        self.pictures: list[tuple[Box, int]] = []  # each with the number of texts drawn before it
        self.strike_outs = list(_strike_outs(page))
        self.may_have_rules = False  # underlines and lines across the page are not enough
        self._segments = 0
        for each in page.get_objects(max_depth=DEEPEST_FORM):
            match each.type:
                case pdfium_c.FPDF_PAGEOBJ_TEXT:
                    self.texts[ctypes.addressof(each.raw.contents)] = each.raw
                case pdfium_c.FPDF_PAGEOBJ_PATH:
                    self._segments += pdfium_c.FPDFPath_CountSegments(each)
                    if not self.may_have_rules:
                        box = _box_on_page(each)
                        self.may_have_rules = box.top - box.bottom >= SHORTEST_RULE
                case pdfium_c.FPDF_PAGEOBJ_IMAGE:
                    self.pictures.append((_box_on_page(each), len(self.texts)))

    @property
    def has_outlines(self) -> bool:
        return self._segments >= FEWEST_SEGMENTS_OF_WORDS

    @property
    def pictured_share(self) -> float:
        """Of the page. A scanner may store a page as many strips."""
        return sum(self.share_of(box) for box, _ in self.pictures)

    def share_of(self, box: Box) -> float:
        width = min(box.right, self.frame.right) - max(box.left, self.frame.left)
        height = min(box.top, self.frame.top) - max(box.bottom, self.frame.bottom)
        whole = (self.frame.right - self.frame.left) * (self.frame.top - self.frame.bottom)
        return width * height / whole if min(width, height) > 0 else 0

    def is_unpainted(self, text: int) -> bool:
        """As text recognition sets its words."""
        mode: int = pdfium_c.FPDFTextObj_GetTextRenderMode(self.texts[text])
        return mode == pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE or not self.colour(text)[3]

    def colour(self, text: int) -> list[int]:
        """Red, green, blue and opacity, out of 255."""
        parts = [ctypes.c_uint(black) for black in (0, 0, 0, 255)]
        pdfium_c.FPDFPageObj_GetFillColor(self.texts.get(text), *parts)
        return [part.value for part in parts]

    def switch(self, texts: Iterable[int], *, on: bool) -> None:
        """Whether rendering draws them. The file is not changed."""
        for text in texts:
            pdfium_c.FPDFPageObj_SetIsActive(self.texts[text], on)


def _box_on_page(page_object: pdfium.PdfObject) -> Box:
    bounds = page_object.get_bounds()
    while page_object := page_object.container:
        bounds = page_object.get_matrix().on_rect(*bounds)
    return Box(*bounds)


def _strike_outs(page: pdfium.PdfPage) -> Iterator[Box]:
    """What annotations mark as struck. Viewers differ in where, and whether, they draw the line."""
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium_c.FPDFPage_GetAnnot(page, index)
        is_hidden = pdfium_c.FPDFAnnot_GetFlags(annotation) & pdfium_c.FPDF_ANNOT_FLAG_HIDDEN
        if pdfium_c.FPDFAnnot_GetSubtype(annotation) == pdfium_c.FPDF_ANNOT_STRIKEOUT and not is_hidden:
            count = pdfium_c.FPDFAnnot_CountAttachmentPoints(annotation)
            quad, rect = pdfium_c.FS_QUADPOINTSF(), pdfium_c.FS_RECTF()
            for at in range(count):
                pdfium_c.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
                yield _around([quad.x1, quad.x2, quad.x3, quad.x4], [quad.y1, quad.y2, quad.y3, quad.y4])
            if not count and pdfium_c.FPDFAnnot_GetRect(annotation, rect):
                yield _around([rect.left, rect.right], [rect.bottom, rect.top])
        pdfium_c.FPDFPage_CloseAnnot(annotation)


def _around(xs: list[float], ys: list[float]) -> Box:
    return Box(min(xs), min(ys), max(xs), max(ys))
