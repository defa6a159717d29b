"""What the glyphs of a PDF's page stand for, and where they are."""

import ctypes
import math
import re
import unicodedata
from collections import Counter, defaultdict
from ctypes import CFUNCTYPE, c_int, c_void_p
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from knowbase_assets.documents.formats.symbol_font import SYMBOLS, in_symbol_font, marks_of

# PDFium puts this in place of a hyphen and the line end after it.
LINE_END_HYPHEN = "\ufffe"
UNKNOWN = "\ufffd"
NO_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\U000f0000-\U0010ffff]")
SYMBOL_BULLET = re.compile("^[\x7f\uf000-\uf0ff](?=\\s)|^\uf0b7", re.MULTILINE)
ACCENTS = "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛"
COMBINING_FORMS = "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
NARROWEST_SPACE = 0.2  # as a share of the size of the type
SYMBOL_FONT = re.compile(
    r"(?:^|\+)(?:(?:MT-?|Open)?Symbol(?:MT|Neu|PS\w*|Std|Prop\w*)?|StandardSym\w*)(?![a-z])", re.I
)
PI_FONT = re.compile(r"Math(?:ematical)?-?Pi", re.I)  # its m is a µ too, and its digits are signs

Floats = NDArray[np.float64]

# Called for every glyph, and so declared with plain addresses, which cost a third of typed pointers.
_object_at = ctypes.cast(pdfium_c.FPDFText_GetTextObject, CFUNCTYPE(c_void_p, c_void_p, c_int))
_write_box = ctypes.cast(pdfium_c.FPDFText_GetCharBox, CFUNCTYPE(c_int, c_void_p, c_int, *[c_void_p] * 4))


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


def _symbol(character: str, font: str) -> str:
    """A character that the font has is meant as it is. Any other is the font's code."""
    if PI_FONT.search(font):
        return UNKNOWN if character.isascii() and character.isalnum() else character
    # LibreOffice sets both Symbol and Wingdings in OpenSymbol. Of their shared codes, only that of µ is plain.
    if "OpenSymbol" in font and character > "\xff" and character != "\uf06d":
        return character
    return character if character in SYMBOLS else in_symbol_font(character)


class Glyphs:
    """Addressed by their offset in `text`. Positions are those on the page turned so that its text is level."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page
        self._handle = page.raw
        count = page.count_chars()
        text = page.get_text_range()
        if len(text) != count:
            text = "".join(map(self._character, range(count)))
        self.inked = np.flatnonzero([not character.isspace() for character in text])
        # The address of the text object that draws each glyph. An object has one font, size and baseline.
        self.objects = np.array([_object_at(self._handle, at) or 0 for at in range(count)], dtype=np.uint64)
        self._read_places(count)
        self._codes = text
        text = self._with_symbols_read(self._with_unmapped_marked(text))
        self.text = NO_CHARACTER.sub(UNKNOWN, SYMBOL_BULLET.sub("•", text))
        # What to write for each glyph: an accent that was moved to its letter leaves "".
        self.spellings = list(self.text)
        for accent in re.finditer(f"[{re.escape(ACCENTS)}]", self.text):
            self._attach_accent(accent.start())

    def box(self, at: int) -> Box:
        return Box(*self.boxes[at].tolist())

    def baseline(self, at: int) -> float:
        return float(self.baselines[at])

    def size(self, at: int) -> float:
        return float(self.sizes[at])

    def font(self, at: int) -> str:
        return self._fonts[self._style_of[at]]

    def on_page(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Positions as the file gives them."""
        return x * self._cos - y * self._sin, y * self._cos + x * self._sin

    def read_marks(self, in_cells: dict[int, bool]) -> None:
        """Ticks and crosses, which in prose are bullets. `in_cells` has whether each glyph is alone in its cell."""
        marks = {font: marks_of(font) for font in set(self._fonts)}
        for at, is_alone in in_cells.items():
            font, code = self.font(at), self._codes[at]
            if not marks[font] or self.spellings[at] != self.text[at]:
                continue
            is_code = NO_CHARACTER.match(code) or (code <= "\xff" and "OpenSymbol" not in font)
            self.spellings[at] = marks[font].get(code, UNKNOWN if is_alone and is_code else self.text[at])

    def close_up(self, host: int, script: list[int]) -> None:
        """Makes the host reach over its script. PDFium takes the steps to it and back for spaces or line ends."""
        self.boxes[host, 2] = max(self.boxes[host, 2], self.boxes[script[-1], 2])
        after = self._next_shown(host, 1)
        if after is None or abs(self.baseline(after) - self.baseline(host)) > self.size(host) / 10:
            return
        step = self._loose_edges(after)[0] - self._loose_edges(script[-1])[1]
        is_spaced = step > NARROWEST_SPACE * self.size(host) and self.text[after] not in ".,"
        self.spellings[host + 1 : after] = [""] * (after - host - 1)
        if is_spaced and after > host + 1:
            self.spellings[after - 1] = " "

    def _next_shown(self, at: int, step: int) -> int | None:
        onwards = range(at + step, len(self.text) if step > 0 else -1, step)
        return next((other for other in onwards if self.spellings[other].strip()), None)

    def _loose_edges(self, at: int) -> list[float]:
        """Where the glyph's advance starts and ends."""
        box = np.array(self._page.get_charbox(at, loose=True))
        return sorted(self.turned(box[::2], box[1::2])[0].tolist())

    def _read_places(self, count: int) -> None:
        _, firsts, styles = np.unique(self.objects[self.inked], return_index=True, return_inverse=True)
        self._style_of = np.zeros(count, dtype=int)
        self._style_of[self.inked] = styles
        starts = self.inked[firsts].tolist()
        self._fonts = list(map(self._font_name, starts))
        degrees, self.sizes, x, y = np.array(list(map(self._style, starts)))[self._style_of].T
        usual = Counter(degrees[self.inked].tolist()).most_common(1)[0][0]
        self._cos, self._sin = math.cos(math.radians(usual)), math.sin(math.radians(usual))
        # A watermark or a label up the side is not level.
        self.is_level = abs((degrees - usual + 180) % 360 - 180) < 10
        self.baselines = self.turned(x, y)[1]
        edges = np.zeros((count, 4))
        for at, left in enumerate(range(edges.ctypes.data, edges.ctypes.data + edges.nbytes, 32)):
            _write_box(self._handle, at, left, left + 16, left + 8, left + 24)
        xs, ys = self.turned(edges[:, ::2], edges[:, 1::2])
        self.boxes = np.column_stack([xs.min(axis=1), ys.min(axis=1), xs.max(axis=1), ys.max(axis=1)])

    def _style(self, at: int) -> tuple[int, float, float, float]:
        """Direction, size and origin. Some writers set all type at size 1 and scale it."""
        matrix, x, y = pdfium_c.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        pdfium_c.FPDFText_GetMatrix(self._handle, at, matrix)
        pdfium_c.FPDFText_GetCharOrigin(self._handle, at, x, y)
        size = abs(pdfium_c.FPDFText_GetFontSize(self._handle, at)) * math.hypot(matrix.c, matrix.d)
        return round(math.degrees(math.atan2(matrix.b, matrix.a))), size, x.value, y.value

    def _font_name(self, at: int) -> str:
        name = ctypes.create_string_buffer(128)
        pdfium_c.FPDFText_GetFontInfo(self._handle, at, name, len(name), None)
        return name.value.decode("latin-1")

    def turned(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def _with_symbols_read(self, text: str) -> str:
        fonts = {font for font in set(self._fonts) if SYMBOL_FONT.search(font) or PI_FONT.search(font)}
        if not fonts:
            return text
        return "".join(
            _symbol(character, font) if (font := self.font(at)) in fonts else character
            for at, character in enumerate(text)
        )

    def _character(self, at: int) -> str:
        if pdfium_c.FPDFText_IsHyphen(self._handle, at):
            return LINE_END_HYPHEN
        return chr(min(pdfium_c.FPDFText_GetUnicode(self._handle, at), 0x10FFFF))

    def _with_unmapped_marked(self, text: str) -> str:
        """For a glyph without a character, PDFium gives its number in the font, which may look like a letter."""
        is_unmapped = pdfium_c.FPDFText_HasUnicodeMapError
        unmapped = {at for at in range(len(text)) if is_unmapped(self._handle, at) == 1}
        # TeX's bitmap fonts map nothing, but number their letters as ASCII does.
        if not unmapped or 2 * len(unmapped) > len(text):
            return text
        return "".join(UNKNOWN if at in unmapped else character for at, character in enumerate(text))

    @cached_property
    def _letters_by_x(self) -> dict[int, list[tuple[int, Box]]]:
        letters = defaultdict(list)
        for at, character in enumerate(self.text):
            if character.isalpha() and character not in ACCENTS:
                box = self.box(at)
                for x in range(int(box.left) - 1, int(min(box.right, box.left + 100)) + 2):
                    letters[x].append((at, box))
        return letters

    def _attach_accent(self, at: int) -> None:
        """An accent belongs to the letter that it stands over or under, wherever the file stores it."""
        accent, size = self.box(at), self.size(at)
        x, y = (accent.left + accent.right) / 2, (accent.bottom + accent.top) / 2
        distances = {
            letter: abs((box.left + box.right) / 2 - x)
            for letter, box in self._letters_by_x.get(int(x), ())
            if box.left - size / 20 <= x <= box.right + size / 20
            and -size / 3 < self.baseline(at) - self.baseline(letter) < size / 2
            and y < box.top + size / 2
        }
        if not distances:
            return
        letter = min(distances, key=distances.__getitem__)
        base = self.spellings[letter].replace("ı", "i")
        self.spellings[letter] = unicodedata.normalize(
            "NFC", base + COMBINING_FORMS[ACCENTS.index(self.text[at])]
        )
        self.spellings[at] = ""
        self._close_up_accent(at, size)

    def _close_up_accent(self, at: int, size: float) -> None:
        """PDFium takes the step to an accent and back for a space or a line end."""
        before, after = self._next_shown(at, -1), self._next_shown(at, 1)
        if before is None or after is None:
            return
        if abs(self._loose_edges(after)[0] - self._loose_edges(before)[1]) < NARROWEST_SPACE * size:
            self.spellings[before + 1 : after] = [""] * (after - before - 1)
