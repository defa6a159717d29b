"""What the glyphs of a PDF's page stand for, and where they are."""

import ctypes
import math
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

# PDFium puts this in place of a hyphen and the line end after it.
LINE_END_HYPHEN = "\ufffe"
UNKNOWN = "\ufffd"
NO_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\U000f0000-\U0010ffff]")
SYMBOL_BULLET = re.compile("^[\x7f\uf000-\uf0ff](?=\\s)|^\uf0b7", re.MULTILINE)
ACCENTS = "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛"
COMBINING_FORMS = "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
NARROWEST_SPACE = 0.2  # as a share of the size of the type


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Glyphs:
    """Addressed by their offset in `text`. Positions are those on the page turned so that its text is level."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page
        self._handle = page.raw
        self._edges = [ctypes.c_double() for _ in range(4)]
        count = page.count_chars()
        text = page.get_text_range()
        if len(text) != count:
            text = "".join(map(self._character, range(count)))
        directions = Counter(self._direction(at) for at in range(0, count, 7) if not text[at].isspace())
        self._degrees = max(directions, key=directions.__getitem__, default=0)
        self._cos, self._sin = math.cos(math.radians(self._degrees)), math.sin(math.radians(self._degrees))
        self.text = NO_CHARACTER.sub(UNKNOWN, SYMBOL_BULLET.sub("•", self._with_unmapped_marked(text)))
        # What to write for each glyph: an accent that was moved to its letter leaves "".
        self.spellings = list(self.text)
        for accent in re.finditer(f"[{re.escape(ACCENTS)}]", self.text):
            self._attach_accent(accent.start())

    def box(self, at: int) -> Box:
        left, right, bottom, top = self._edges
        pdfium_c.FPDFText_GetCharBox(self._handle, at, left, right, bottom, top)
        if not self._degrees:
            return Box(left.value, bottom.value, right.value, top.value)
        xs, ys = zip(
            self._turned(left.value, bottom.value), self._turned(right.value, top.value), strict=True
        )
        return Box(min(xs), min(ys), max(xs), max(ys))

    def baseline(self, at: int) -> float:
        x, y = self._edges[:2]
        pdfium_c.FPDFText_GetCharOrigin(self._handle, at, x, y)
        return self._turned(x.value, y.value)[1]

    def size(self, at: int) -> float:
        """Some writers set all type at size 1 and scale it."""
        matrix = self._matrix(at)
        return float(abs(pdfium_c.FPDFText_GetFontSize(self._handle, at)) * math.hypot(matrix.c, matrix.d))

    def font(self, at: int) -> str:
        name = ctypes.create_string_buffer(128)
        pdfium_c.FPDFText_GetFontInfo(self._handle, at, name, len(name), None)
        return name.value.decode("latin-1")

    def is_level(self, at: int) -> bool:
        """A watermark or a label up the side is not."""
        return abs((self._direction(at) - self._degrees + 180) % 360 - 180) < 10

    def _direction(self, at: int) -> int:
        matrix = self._matrix(at)
        return round(math.degrees(math.atan2(matrix.b, matrix.a)))

    def _matrix(self, at: int) -> pdfium_c.FS_MATRIX:
        matrix = pdfium_c.FS_MATRIX()
        pdfium_c.FPDFText_GetMatrix(self._handle, at, matrix)
        return matrix

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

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
        self._close_up(at, size)

    def _close_up(self, at: int, size: float) -> None:
        """PDFium takes the step to an accent and back for a space or a line end."""
        before, after = at, at
        while before >= 0 and not self.spellings[before].strip():
            before -= 1
        while after < len(self.text) and not self.spellings[after].strip():
            after += 1
        if before < 0 or after == len(self.text):
            return
        step = self._page.get_charbox(after, loose=True)[0] - self._page.get_charbox(before, loose=True)[2]
        if abs(step) < NARROWEST_SPACE * size:
            self.spellings[before + 1 : after] = [""] * (after - before - 1)
