"""Which elements of a page are not prose, and what takes their place in a sentence."""

import re

from lxml import etree

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, TICKED, UNTICKED
from knowbase_assets.documents.formats.gaps import EXHIBIT, WORDS, is_exponent, mark_for

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCK_TAGS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "p", "pre"),
    *("section", "summary", "table", "ul"),
}
LEFT_OUT = "data-knowbase-left-out"  # an attribute that gives the kind
SURROUNDINGS = "navigation and surroundings"
TAGS_OF_KIND = {
    "markup": "head noscript rp rt script style template title",
    SURROUNDINGS: "aside dialog footer nav",
    "struck text": "del s strike",
    "form fields": "button input label select textarea",
    "pictures": "audio canvas embed iframe img object svg video",
    "formulas": "math",
    "code": "pre",
    "tables": "table",
}
SURROUNDING_ROLES = {
    *("alertdialog", "banner", "complementary", "contentinfo", "dialog", "doc-toc", "menu", "navigation"),
    "search",
}
REFERENCE_ROLES = {"doc-bibliography", "doc-endnotes", "doc-noteref"}
# Classes and ids that site generators and MediaWiki give to what is not the text.
NAMES_OF_KIND = {
    SURROUNDINGS: "breadcrumb breadcrumbs catlinks cookie-banner coordinates dablink footer hatnote "
    "headerlink menu mw-editsection mw-jump-link mw-navigation nav navbar navbox navfooter navheader "
    "navigation noprint printfooter shortdescription sidebar sitesub sr-only table-of-contents toc",
    "references": "bibliography footnote footnote-ref footnote-reference footnotes mw-ref refbegin "
    "references reflist",
    "tables": "infobox",
    "formulas": "katex mathjax mwe-math-element",
}
KIND_OF_TAG = {tag: kind for kind, tags in TAGS_OF_KIND.items() for tag in tags.split()}
KIND_OF_NAME = {name: kind for kind, names in NAMES_OF_KIND.items() for name in names.split()}
CAPTION_NAMES = {"admonition-title", "caption", "gallerytext", "thumbcaption"}
HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
LONGEST_NAME = 3  # words, of a picture that may stand for a name


def text_of(element: etree._Element) -> str:
    """Without scripts and styles."""
    if not len(element):
        return element.text or ""
    return "".join(element.xpath(".//text()[not(parent::script or parent::style)]"))


def kind_left_out(element: etree._Element) -> str | None:
    """None for an element that is read."""
    if element.tag in ("html", "body"):
        return None
    if kind := element.get(LEFT_OUT) or KIND_OF_TAG.get(element.tag):
        return kind
    # The id of a heading is made of its words.
    own_id = "" if element.tag in HEADINGS else element.get("id", "")
    names = f"{element.get('class', '')} {own_id}".lower().split()
    role, style = element.get("role"), element.get("style", "")
    if kind := next(filter(None, map(KIND_OF_NAME.get, names)), None):
        return kind
    if element.get("hidden") is not None or HIDDEN_STYLE.search(style):
        return "hidden text"
    if "line-through" in style.lower():
        return "struck text"
    if role in SURROUNDING_ROLES or (element.tag == "header" and not element.xpath(".//h1 | .//h2 | .//h3")):
        return SURROUNDINGS
    if role in REFERENCE_ROLES or (element.tag == "sup" and _is_note_mark(element)):
        return "references"
    if is_open_task(element):
        return "unticked items"
    is_caption = element.tag == "figcaption" or not CAPTION_NAMES.isdisjoint(names)
    return "captions" if is_caption and not _is_sentence(element) else None


def stand_in(element: etree._Element, kind: str, *, before: str) -> str:
    """For an element that is left out after the text `before`."""
    if element.tag in BLOCK_TAGS:
        return ""
    text = text_of(element)
    match kind:
        case "formulas":
            return GAP
        case "pictures":
            return _picture_mark(element)
        case "form fields":
            return _field_mark(element)
        case "struck text" | "hidden text":
            return "" if _is_replaced(element) else mark_for(text)
        case "references" if element.tag == "sup" and not element.xpath(".//a | parent::a"):
            return GAP if is_exponent(before, text) else ""
    # MathJax keeps a formula's source in a script.
    return GAP if element.get("type", "").startswith("math/") else ""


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


def is_open_task(item: etree._Element) -> bool:
    return item.tag == "li" and bool(item.xpath("(. | p | label)/input[@type='checkbox'][not(@checked)]"))


def _is_note_mark(superscript: etree._Element) -> bool:
    text = "".join(superscript.itertext()).strip()
    is_linked = superscript.find(".//a") is not None or superscript.getparent().tag == "a"
    return is_linked or not any(map(str.isalpha, text)) or text.startswith("[")


def _is_sentence(caption: etree._Element) -> bool:
    text = "".join(caption.itertext())
    is_label = caption.get("class") == "admonition-title" and text.endswith(":")
    return is_label or bool(SENTENCE_END.search(text))
