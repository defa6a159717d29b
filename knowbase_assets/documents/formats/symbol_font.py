"""What the Symbol font and fonts of pictures show. Files give their codes, so that a µ passes for an m."""

import re

from knowbase_assets.documents.formats.blocks import GAP, TICKED, UNTICKED
from knowbase_assets.documents.formats.gaps import WORDS

PICTURE_FONT = re.compile(r"wingdings.*|webdings|.*dingbats|monotype sorts|marlett")
_BOXES = {"wingdings": dict.fromkeys("opqr¨", UNTICKED) | dict.fromkeys("xýþ", TICKED)}
# In a table, a box with a cross stands beside boxes with a tick, and says no.
_MARKS = {
    "wingdings.?2": dict.fromkeys("PR", "✓") | dict.fromkeys("OQST", "✗") | {"£": UNTICKED},
    "wingdings(?!.?3)": _BOXES["wingdings"] | dict.fromkeys("üþ", "✓") | dict.fromkeys("ûý", "✗"),
    "webdings": {"a": "✓", "r": "✗"},
    "marlett": {"a": "✓", "b": "✓", "r": "✗"},
    "dingbats": dict.fromkeys("34✔", "✓") | dict.fromkeys("5678✕✖✘", "✗"),
    "opensymbol": {"\uf0fc": "✓", "\uf0fb": "✗"},
}
_FROM_0X20 = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
_FROM_0XA0 = (
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\uf0f0⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
SYMBOLS = frozenset(_FROM_0X20 + _FROM_0XA0)
_SHOWN = {
    base + code: symbol
    for code, symbol in (*enumerate(_FROM_0X20, start=0x20), *enumerate(_FROM_0XA0, start=0xA0))
    for base in (0, 0xF000)  # Windows moves the codes to the private use area
}


def marks_of(font: str) -> dict[str, str]:
    """The ticks and crosses of a font, by their codes."""
    marks = next((each for name, each in _MARKS.items() if re.search(name, font, re.IGNORECASE)), {})
    return marks | {chr(ord(code) | 0xF000): mark for code, mark in marks.items() if code <= "\xff"}


def is_sign_font(font: str) -> bool:
    return font == "symbol" or bool(PICTURE_FONT.fullmatch(font))


def in_font(text: str, font: str, *, is_in_cell: bool) -> str:
    """`font` is in lower case. In prose a cross leaves a gap, so that what it denies is not read as stated."""
    if font == "symbol":
        return in_symbol_font(text)
    if not PICTURE_FONT.fullmatch(font):
        return text
    known, unknown = (marks_of(font), GAP) if is_in_cell else (_BOXES.get(font, {}), WORDS)
    return "".join(sign if sign.isspace() else known.get(chr(ord(sign) % 256), unknown) for sign in text)


def in_symbol_font(codes: str) -> str:
    return codes.translate(_SHOWN)
