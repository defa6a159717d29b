"""Which glyphs of a PDF's page a reader sees. PDFium draws the page with its text and without.

A glyph that makes no difference is hidden, whatever hides it: a layer that is off, the crop box, a clip, its colour,
or something on top of it. A line that crosses a glyph on the page without text strikes it, however it is drawn.
"""

from collections import defaultdict

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from knowbase_assets.documents.formats.pdf_glyphs import Floats, Glyphs
from knowbase_assets.documents.formats.pdf_objects import PageObjects

SEEN, HIDDEN, STRUCK, REPLACED = "vhsr"  # what is replaced is hidden, with other text in its place
FEWEST_PIXELS, MOST_PIXELS = 2_000_000, 16_000_000  # of a page: from two to the point on A4
PIXELS_A_GLYPH = 400
MOST_DRAWINGS = 4  # of texts that overlap each other
SMALLEST_TYPE = 2  # points
SCAN_SHARE = 0.5  # of the page
# Differences in grey, out of 255.
FAINTEST_TEXT = 12
EVEN_GROUND = 24
FAINTEST_LINE = 0.22  # as a share of how much the text that it crosses differs from the ground
# Where a glyph is looked at, as shares of its box. A line is looked for at heights that are shares of its size.
HALVES = np.array([[-0.5], [0.5]])
LINE_PLACES = np.array([0.25, 0.5, 0.75])
LINE_HEIGHTS = np.linspace(0.07, 0.59, 14)

Flags = NDArray[np.bool_]
Pixels = NDArray[np.intp]


def look_at(page: pdfium.PdfPage, objects: PageObjects, glyphs: Glyphs) -> tuple[str, NDArray[np.uint8]]:
    """A letter for each glyph, such as `SEEN`, and a space for white space. With the page drawn without text."""
    states = np.full(len(glyphs.text), " ")
    states[glyphs.inked] = SEEN
    level = glyphs.inked[glyphs.is_level[glyphs.inked]]
    sight = _Sight(page, objects, glyphs, level)
    states[level] = sight.states()
    return "".join(states.tolist()), sight.ground


class _Sight:
    def __init__(self, page: pdfium.PdfPage, objects: PageObjects, glyphs: Glyphs, chosen: Pixels) -> None:
        self._page, self._objects, self._glyphs, self._frame = page, objects, glyphs, objects.frame
        self._texts, self._sizes = glyphs.objects[chosen], glyphs.sizes[chosen]
        self._baselines = glyphs.baselines[chosen]
        self._left, self._bottom, self._right, self._top = glyphs.boxes[chosen].T
        page.set_rotation(0)
        width, height = page.get_size()
        pixels = min(max(PIXELS_A_GLYPH * len(chosen), FEWEST_PIXELS), MOST_PIXELS)
        self._scale = min((pixels / (width * height)) ** 0.5, 30_000 / max(width, height))
        self._middle = (self._left + self._right) / 2, (self._bottom + self._top) / 2

    def states(self) -> NDArray[np.str_]:
        self._objects.switch(self._objects.texts, on=False)
        self.ground = self._drawn()
        # PDFium reads a text that is printed twice in one place only once. Its twin may be the one that shows.
        twins = self._objects.texts.keys() - set(self._glyphs.objects[self._glyphs.inked].tolist())
        self._objects.switch(twins, on=True)
        has_ink, has_any_ink = self._ink()
        is_on_page = self._is_inside(self._frame)
        heights = np.maximum(self._sizes, self._top - self._bottom)
        is_seen = has_ink & is_on_page & (heights >= min(SMALLEST_TYPE, np.median(heights) / 4))
        is_recognized = self._recognized(is_seen) & is_on_page
        # The words of a scan are in its picture, and their strokes would pass for lines.
        is_struck = (is_seen & self._crossed()) | ((is_seen | is_recognized) & self._struck_out())
        return np.select(
            [is_struck, is_seen | is_recognized, has_any_ink & is_on_page & ~has_ink],
            [STRUCK, SEEN, REPLACED],
            HIDDEN,
        )

    def _drawn(self) -> NDArray[np.uint8]:
        if all(map(self._objects.is_unpainted, self._objects.texts)):  # no need to decode the scan under them
            return np.zeros([int(side * self._scale) + 1 for side in self._page.get_size()[::-1]], np.uint8)
        bitmap = self._page.render(scale=self._scale, grayscale=True)
        return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)

    def _place(self, x: Floats, y: Floats) -> tuple[Pixels, Pixels]:
        """Rows and columns, for positions such as the file gives. What is off the page gets its edge."""
        height, width = self.ground.shape
        columns = ((x - self._frame.left) * (width / (self._frame.right - self._frame.left))).astype(np.intp)
        rows = ((self._frame.top - y) * (height / (self._frame.top - self._frame.bottom))).astype(np.intp)
        return rows.clip(0, height - 1), columns.clip(0, width - 1)

    def _is_inside(self, box: tuple[float, float, float, float]) -> Flags:
        x, y = self._glyphs.on_page(*self._middle)
        return (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])

    def _ink(self) -> tuple[Flags, Flags]:
        """Whether each glyph's own text leaves ink in its place, and whether any text does."""
        pixel = 1 / self._scale
        # Short of a wide glyph's edges, where its neighbour may reach; beyond a thin one's, which may be moved.
        widths = np.maximum(self._right - self._left - 2 * pixel, 2 * pixel)
        heights = self._top - self._bottom + pixel
        x, y = self._middle
        xs, ys = self._glyphs.on_page(x + widths * HALVES, y + heights * HALVES)
        corners = self._place(xs - pixel / 2, ys)  # PDFium rounds a glyph's place to the left
        places = np.sort(corners, axis=1).reshape(4, -1).T  # top, bottom, left, right
        places[:, 1::2] += 1  # as the ends of slices
        own, any_ink = np.zeros((2, len(x)), dtype=bool)
        for texts in self._apart(places):
            self._objects.switch(texts, on=True)
            drawn = self._drawn()
            self._objects.switch(texts, on=False)
            ink = np.maximum(drawn, self.ground) - np.minimum(drawn, self.ground) >= FAINTEST_TEXT
            has_ink = np.zeros_like(own)
            has_ink[~own] = [
                np.count_nonzero(ink[top:bottom, left:right])
                for top, bottom, left, right in places[~own].tolist()
            ]
            own |= has_ink & np.isin(self._texts, np.array(texts, dtype=np.uint64))
            any_ink |= has_ink
        return own, any_ink

    def _apart(self, places: Pixels) -> list[list[int]]:
        """The texts, in groups within which none overlaps another, so that none passes for seen by another's ink."""
        order = np.argsort(self._texts, kind="stable")
        texts, starts = np.unique(self._texts[order], return_index=True)
        edges = [
            extreme.reduceat(edge, starts).tolist()
            for extreme, edge in zip([np.minimum, np.maximum] * 2, places[order].T, strict=True)
        ]
        boxes = dict(zip(texts.tolist(), zip(*edges, strict=True), strict=True))
        taken = np.zeros((MOST_DRAWINGS, *self.ground.shape), dtype=bool)
        groups = defaultdict(list)
        for text in filter(boxes.__contains__, self._objects.texts):
            top, bottom, left, right = boxes[text]
            place = taken[:, top:bottom, left:right]
            group = next((at for at in range(MOST_DRAWINGS - 1) if not place[at].any()), MOST_DRAWINGS - 1)
            place[group] = True
            groups[group].append(text)
        return list(groups.values())

    def _crossed(self) -> Flags:
        """A line runs through the glyph, with even ground above and below. Underlines and rules pass outside."""
        x = self._left[:, None] + (self._right - self._left)[:, None] * LINE_PLACES
        y = self._baselines[:, None] + self._sizes[:, None] * LINE_HEIGHTS
        greys = self.ground[self._place(*self._glyphs.on_page(x[:, None, :], y[:, :, None]))].astype(int)
        below, above = greys[:, :1], greys[:, -1:]
        lines = abs(greys - above).max(axis=1).min(axis=1)
        faintest = np.full(len(lines), FAINTEST_TEXT, dtype=float)
        for at in np.flatnonzero(lines >= FAINTEST_TEXT):
            ink = sum(self._objects.colour(int(self._texts[at]))[:3]) / 3
            faintest[at] = FAINTEST_LINE * abs(ink - above[at, 0, 0])
        is_even = np.ptp(np.hstack([below, above]).reshape(len(x), -1), axis=1) < EVEN_GROUND
        return np.asarray((lines >= faintest) & is_even)

    def _struck_out(self) -> Flags:
        marked = np.zeros(self.ground.shape, dtype=bool)
        for box in self._objects.strike_outs:
            rows, columns = self._place(np.array(box[::2]), np.array(box[1::2]))
            marked[rows[1] : rows[0] + 1, columns[0] : columns[1] + 1] = True
        return marked[self._place(*self._glyphs.on_page(self._middle[0], self._baselines + self._sizes / 3))]

    def _recognized(self, is_seen: Flags) -> Flags:
        """Text recognition lays unpainted words on a scan, or painted ones under it. There they outnumber the seen."""
        none = np.zeros_like(is_seen)
        if is_seen.all() or not (pictures := self._objects.pictures):
            return none
        left, bottom, right, top = np.array([box for box, _ in pictures]).T
        is_pictured = self._is_inside((left.min(), bottom.min(), right.max(), top.max()))
        under = max((count for box, count in pictures if self._objects.share_of(box) > SCAN_SHARE), default=0)
        unseen = set(self._texts[is_pictured & ~is_seen].tolist())
        texts = [
            text
            for at, text in enumerate(self._objects.texts)
            if text in unseen and (at < under or self._objects.is_unpainted(text))
        ]
        is_laid = np.isin(self._texts, np.array(texts, dtype=np.uint64))
        return is_laid if is_laid.sum() > (is_seen & is_pictured).sum() else none
