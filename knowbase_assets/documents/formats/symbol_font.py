"""What the Symbol font shows. Files give its codes, so that its µ passes for an m."""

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


def in_symbol_font(codes: str) -> str:
    return codes.translate(_SHOWN)
