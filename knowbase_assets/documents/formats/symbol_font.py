"""What the Symbol font shows. Files give its codes, so that its µ passes for an m. Also ticks in fonts of signs."""

import re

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
# By the name of the font: some of its codes, and what they show.
_MARKS = {
    "Wingdings.?2": ("OPR£", "✗✓☑☐"),
    "Wingdings(?!.?3)": ("ûüýþ¨o", "✗✓☒☑☐☐"),
    "Webdings": ("ra", "✗✓"),
    "Dingbats": ("345678✔✕✖✘", "✓✓✗✗✗✗✓✗✗✗"),
    "OpenSymbol": ("\uf0fb\uf0fc", "✗✓"),
}


def marks_of(font: str) -> dict[str, str]:
    codes, marks = next((each for name, each in _MARKS.items() if re.search(name, font, re.I)), ("", ""))
    pairs = zip(codes, marks, strict=True)
    return {chr(ord(code) | base): mark for code, mark in pairs for base in (0, 0xF000 * (code <= "\xff"))}


def in_symbol_font(codes: str) -> str:
    return codes.translate(_SHOWN)
