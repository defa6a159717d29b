"""Which elements of a page are not prose, and what takes their place in a sentence."""

import re
from collections.abc import Iterable

from lxml import etree

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, TICKED, UNTICKED
from knowbase_assets.documents.formats.gaps import EXHIBIT, HIDDEN, STRUCK, WORDS, mark_for

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCK_TAGS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "p", "pre"),
    *("section", "summary", "table", "ul"),
}
LEFT_OUT = "data-knowbase-left-out"  # an attribute that gives the kind
FACES = "data-knowbase-faces"  # an attribute that gives those of its style
SURROUNDINGS = "navigation and surroundings"
TAGS_OF_KIND = {
    "markup": "head noscript rp rt script style template title",
    SURROUNDINGS: "aside dialog footer nav",
    STRUCK: "del",
    "form fields": "button input label select textarea",
    "pictures": "audio canvas embed iframe img object svg video",
    "formulas": "math",
    "code": "pre",
}
SURROUNDING_ROLES = {
    *("alertdialog", "banner", "complementary", "contentinfo", "dialog", "doc-toc", "menu", "navigation"),
    "search",
}
REFERENCE_ROLES = {"doc-bibliography", "doc-endnotes", "doc-noteref"}
# Classes and ids that site generators and MediaWiki give to what is not the text.
NAMES_OF_KIND = {
    SURROUNDINGS: "ambox breadcrumb breadcrumbs catlinks cookie-banner coordinates dablink footer hatnote "
    "headerlink menu mw-editsection mw-jump-link mw-navigation nav navbar navbox navfooter navheader "
    "navigation noprint printfooter shortdescription sidebar sistersitebox sitesub sr-only table-of-contents toc "
    "screen-reader-text visually-hidden",
    "references": "bibliography footnote footnote-definition footnote-ref footnote-reference footnotes mw-ref refbegin "
    "references reflist",
    "formulas": "katex mathjax mwe-math-element",
}
KIND_OF_TAG = {tag: kind for kind, tags in TAGS_OF_KIND.items() for tag in tags.split()}
KIND_OF_NAME = {name: kind for kind, names in NAMES_OF_KIND.items() for name in names.split()}
CAPTION_NAMES = {"admonition-title", "caption", "gallerytext", "thumbcaption"}
NOTE_ADDRESS = re.compile(r"#.*(?:fn|ftn|note|cite|ref)", re.IGNORECASE)
UNTICKED_ITEMS = "unticked items"
OPEN_BOX = etree.XPath("(. | p | label)/input[@type='checkbox'][not(@checked)]")
ICONS = {
    "✓": re.compile(r"yes|supported|(?:green )?(?:check|tick)(?: ?mark)?|[✓✔✅]\W?", re.IGNORECASE),
    "✗": re.compile(r"no|not supported|(?:red )?(?:x|cross)(?: ?mark)?|[✗✘❌]", re.IGNORECASE),
}
LONGEST_NAME = 3  # words, of a picture that may stand for a name


def text_of(element: etree._Element) -> str:
    """Without scripts and styles, once `mark_kinds` has emptied them."""
    return etree.tostring(element, method="text", encoding=str, with_tail=False)


def own_text_of(element: etree._Element) -> str:
    """Without that of its children. XPath would sort the pieces, in time that grows as their square."""
    return "".join(filter(None, (element.text, *(child.tail for child in element))))


def holders_of(elements: Iterable[etree._Element]) -> set[etree._Element]:
    """The ancestors of all, each visited once."""
    holders: set[etree._Element] = set()
    for element in elements:
        while (element := element.getparent()) is not None and element not in holders:
            holders.add(element)
    return holders


def kind_left_out(element: etree._Element) -> str | None:
    """None for an element that is read."""
    return element.get(LEFT_OUT)


def mark_kinds(root: etree._Element) -> None:
    """Gives the attribute LEFT_OUT to each element that is no prose by its tag, its names or its role."""
    for code in root.iter("script", "style"):
        code.text = None
    with_heading, with_link = holders_of(root.iter("h1", "h2", "h3")), holders_of(root.iter("a"))
    caption = None  # those inside another are judged with it
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "end" or element.tag in ("html", "body"):
            caption = None if element is caption else caption
            continue
        kind = _kind_of(element, with_heading, with_link)
        # Inside a sentence, an element's own kind tells best what takes its place.
        if kind_left_out(element) and (element.tag in BLOCK_TAGS or kind == "captions"):
            continue
        if kind == "captions":
            kind = None if caption is not None or _is_sentence(element) else kind
            caption = element if caption is None else caption
        if kind:
            element.set(LEFT_OUT, kind)


def _kind_of(
    element: etree._Element, with_heading: set[etree._Element], with_link: set[etree._Element]
) -> str | None:
    tag = element.tag
    if kind := KIND_OF_TAG.get(tag):
        return kind
    # The id of a heading is made of its words.
    own_id = "" if tag in HEADINGS else element.get("id", "")
    names, role = f"{element.get('class', '')} {own_id}".lower().split(), element.get("role")
    if kind := next(filter(None, map(KIND_OF_NAME.get, names)), None):
        return kind
    if role in SURROUNDING_ROLES or (tag == "header" and element not in with_heading):
        return SURROUNDINGS
    is_mark = (tag == "sup" and element in with_link) or (tag == "a" and _is_note_mark(element))
    if role in REFERENCE_ROLES or is_mark:
        return "references"
    if tag == "li" and OPEN_BOX(element):
        return UNTICKED_ITEMS
    return "captions" if tag == "figcaption" or not CAPTION_NAMES.isdisjoint(names) else None


def stand_in(element: etree._Element, kind: str) -> str:
    """For an element that is left out."""
    if element.tag in BLOCK_TAGS:
        return ""
    if kind in (HIDDEN, STRUCK):
        is_wordless = kind == HIDDEN and not any(map(str.isalnum, text_of(element)))
        return "" if is_wordless or _is_replaced(element) else mark_for(text_of(element))
    if kind == "pictures":
        return _picture_mark(element)
    if kind == "form fields":
        return _field_mark(element)
    # MathJax keeps a formula's source in a script.
    return GAP if kind == "formulas" or element.get("type", "").startswith("math/") else ""


def stand_in_a_value(element: etree._Element, kind: str) -> str:
    """In a cell without sentences, a sort key, a struck name or a flag leaves no gap. An icon may be a tick."""
    if kind == "pictures":
        shown = (element.get("alt") or element.get("aria-label") or "").strip()
        return next((sign for sign, names in ICONS.items() if names.fullmatch(shown)), "")
    return "" if kind in (HIDDEN, STRUCK) else stand_in(element, kind)


def _picture_mark(picture: etree._Element) -> str:
    if picture.get("aria-hidden") == "true":
        return ""
    layout = f"{picture.get('class', '')} {picture.get('style', '')}"
    floats = picture.get("align") in ("left", "right") or re.search("float|align(?:left|right)", layout)
    return WORDS if 0 < len(picture.get("alt", "").split()) <= LONGEST_NAME and not floats else EXHIBIT


def _field_mark(field: etree._Element) -> str:
    box = next(iter(field.xpath("(. | input)[@type='checkbox' or @type='radio']")), None)
    if box is not None:
        return (UNTICKED if box.get("checked") is None else TICKED) + (WORDS if box is not field else "")
    return "" if field.get("type") == "hidden" else WORDS


def _is_replaced(element: etree._Element) -> bool:
    """A deletion beside its insertion is a tracked change, and the sentence is whole."""
    following = element.getnext()
    is_next = following is not None and following.tag == "ins" and not (element.tail or "").strip()
    return element.tag == "del" and is_next


def _is_note_mark(link: etree._Element) -> bool:
    """It is all raised, or it is a number that clings to a word and leads to a note."""
    if not link.text:
        return len(link) == 1 and link[0].tag == "sup" and not link[0].tail
    if not (link.text.isdigit() and NOTE_ADDRESS.match(link.get("href", ""))):
        return False
    before = link.getparent().text if link.getprevious() is None else link.getprevious().tail
    return not (before or "")[-1:].isspace()


def _is_sentence(caption: etree._Element) -> bool:
    text = text_of(caption).strip()
    is_label = caption.get("class") == "admonition-title" and text.endswith(":")
    return is_label or bool(SENTENCE_END.search(text))
