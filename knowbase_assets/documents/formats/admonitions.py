"""Notes, tips and warnings are the author's own words, even where they are set as block quotes."""

import re

from lxml import etree

from knowbase_assets.documents.formats.html_elements import HEADINGS

LABELS = (
    *("attention", "caution", "danger", "hint", "important", "info", "information", "note", "notes"),
    *("recommendation", "remember", "restriction", "tip", "warning"),
    *("astuce", "avertissement", "conseil", "remarque"),
    *("achtung", "anmerkung", "hinweis", "tipp", "vorsicht", "warnung", "wichtig"),
    *("huom", "huomaa", "huomautus", "varoitus", "vinkki"),
    *("anmärkning", "obs", "observera", "tips", "varning", "viktigt"),
)
_LABEL = rf"[^\w\"“„«]{{0,20}}(?:{'|'.join(LABELS)})"
OPENING_LABEL = re.compile(
    rf"\s*\[!(?!quote|cite)\w+\][+-]?(?: [^\n]{{0,80}}(?<![.:!?])(?=\n))?"
    rf"|{_LABEL}(?:\s?[:!]| [-–—] | *\n(?!(?-i:[a-zà-ÿ])))",
    re.IGNORECASE,
)
BARE_LABEL = re.compile(rf"{_LABEL}\W*", re.IGNORECASE)


def unquote_admonitions(root: etree._Element) -> None:
    """Takes their labels off. No heading inside a block quote is a heading of the document."""
    for quote in list(root.iter("blockquote")):
        if length := _label_length(quote):
            _cut_opening(quote, length)
            quote.tag = "div"
        for heading in list(quote.iterchildren(*HEADINGS)):
            heading.tag = "p"
    for box in root.xpath("//div[@class='admonition quote' or @class='admonition cite']"):
        box.tag = "blockquote"


def _label_length(quote: etree._Element) -> int:
    first = next((text for text in quote.xpath(".//text()") if any(map(str.isalpha, text))), None)
    if first is None or next(first.getparent().iterancestors("blockquote"), quote) is not quote:
        return 0
    text = "".join(quote.itertext())
    if label := OPENING_LABEL.match(text.lstrip()):
        return len(text) - len(text.lstrip()) + label.end()
    is_set_off = first.getparent().tag in ("b", "strong", "p", *HEADINGS) and BARE_LABEL.fullmatch(first)
    rest = text.index(first) + len(first)
    return rest if is_set_off and not text[rest:].lstrip()[:1].islower() else 0


def _cut_opening(quote: etree._Element, length: int) -> None:
    for text in quote.xpath(".//text()"):
        setattr(text.getparent(), "tail" if text.is_tail else "text", text[length:])
        if (length := length - len(text)) <= 0:
            return
