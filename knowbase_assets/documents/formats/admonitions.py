"""Notes, tips and warnings are the author's own words, even where they are set as block quotes."""

import re
from collections.abc import Iterator
from itertools import islice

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
MOST_PIECES, LONGEST_PIECE = 20, 1000  # of the text in which a label is looked for
CONTROL = re.compile("[\x00-\x08\x0b-\x1f]")  # which lxml reads but will not write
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
    opening, first = [], None
    for holder, place in islice(_text_places(quote), MOST_PIECES):
        if holder.tag == "blockquote" and holder is not quote and first is None:
            return 0
        opening.append(piece := (getattr(holder, place) or "")[:LONGEST_PIECE])
        if first is None and any(map(str.isalpha, piece)):
            first, tag = piece, holder.tag
    if first is None:
        return 0
    text = "".join(opening)
    if label := OPENING_LABEL.match(text.lstrip()):
        return len(text) - len(text.lstrip()) + label.end()
    is_set_off = tag in ("b", "strong", "p", *HEADINGS) and BARE_LABEL.fullmatch(first)
    rest = text.index(first) + len(first)
    return rest if is_set_off and not text[rest:].lstrip()[:1].islower() else 0


def _text_places(quote: etree._Element) -> Iterator[tuple[etree._Element, str]]:
    for event, element in etree.iterwalk(quote, events=("start", "end")):
        if event == "start" or element is not quote:
            yield element, "text" if event == "start" else "tail"


def _cut_opening(quote: etree._Element, length: int) -> None:
    for holder, place in _text_places(quote):
        text = getattr(holder, place) or ""
        setattr(holder, place, CONTROL.sub(" ", text[length:]))
        if (length := length - len(text)) <= 0:
            return
