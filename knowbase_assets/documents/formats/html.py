"""The prose of a web page, without what surrounds it."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from knowbase_assets.documents.formats.admonitions import unquote_admonitions
from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, Block, split_at_line_breaks
from knowbase_assets.documents.model import Link
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCK_TAGS = {
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "p", "pre"),
    *("section", "summary", "table", "ul"),
}
LIST_TAGS = {"dl", "ol", "ul"}
ITEM_TAGS = {"dd", "dt", "li"}
EXHIBIT_TAGS = {"audio", "iframe", "img", "object", "pre", "svg", "table", "video"}
SKIPPED_TAGS = {
    *("aside", "audio", "button", "del", "dialog", "footer", "head", "iframe", "label", "nav", "noscript"),
    *("object", "pre", "rt", "s", "script", "select", "strike", "style", "svg", "table", "template"),
    *("textarea", "title", "video"),
}
SKIPPED_ROLES = {
    *("banner", "complementary", "contentinfo", "dialog", "doc-bibliography", "doc-endnotes", "doc-noteref"),
    *("doc-toc", "menu", "navigation", "search"),
}
# Classes and ids that site generators and MediaWiki give to what is not the text.
SKIPPED_NAMES = {
    *(
        "bibliography",
        "breadcrumb",
        "breadcrumbs",
        "catlinks",
        "cookie-banner",
        "coordinates",
        "dablink",
        "footer",
    ),
    *("footnote", "footnote-ref", "footnote-reference", "footnotes", "hatnote", "headerlink", "infobox"),
    *("menu", "mw-editsection", "mw-jump-link", "mw-navigation", "mw-ref", "nav", "navbar", "navbox"),
    *("navfooter", "navheader", "navigation", "noprint", "printfooter", "refbegin", "references", "reflist"),
    *("shortdescription", "sidebar", "sitesub", "sr-only", "table-of-contents", "toc"),
}
CAPTION_NAMES = {"admonition-title", "caption", "gallerytext", "thumbcaption"}
UNSEEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden|line-through", re.IGNORECASE)
WIKIPEDIA_PAGE = re.compile(r"(?:https?:)?//[\w.-]+\.wikipedia\.org/wiki/([^?]+)")
OWN_WIKI_PAGE = re.compile(r"(?:/wiki|\.)/([^?]+)")
OTHER_NAMESPACE = re.compile(r"[^:]+:(?![ _])")
MEDIAWIKI_MARKS = ("mw-parser-output", "mw-content-text", "mw:WikiLink")
LINE_BREAK = "\u2028"


def read_blocks(path: Path) -> list[Block]:
    markup = read_text(path)
    lowered = markup.lower()
    if not re.search(r"<[a-z][a-z0-9]*[\s/>]", lowered):
        raise KnowbaseError(f"{path}: holds no HTML; if it is plain text, name it .txt")
    # End tags are optional, but who closes the head also closes the rest.
    is_left_open = "</head>" in lowered and "</body>" not in lowered and "</html>" not in lowered
    if is_left_open or lowered.rfind("<") > lowered.rfind(">"):
        raise KnowbaseError(f"{path}: the page is cut off before its end; save it again")
    return blocks_of_html(markup, source=str(path))


def blocks_of_html(markup: str, *, source: str) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise KnowbaseError(f"{source}: elements are nested more than 2,048 deep")
    if root is None:
        return []
    unquote_admonitions(root)
    mains = root.xpath("//main | //*[@role='main']")
    is_wiki = any(mark in markup for mark in MEDIAWIKI_MARKS)
    blocks = _Page(is_wiki=is_wiki).blocks_under(mains[0] if len(mains) == 1 else root)
    return [Block(root.findtext("head/title", ""), is_title=True), *blocks]


@dataclass
class _Item:
    depth: int
    has_text: bool = False


class _Page:
    def __init__(self, *, is_wiki: bool) -> None:
        self._is_wiki = is_wiki
        self._blocks: list[Block] = []
        self._block = Block()
        self._link_start = 0
        self._quote_depth = 0
        self._items: list[_Item] = []
        self._lists_introduced: list[bool] = []

    def blocks_under(self, root: etree._Element) -> list[Block]:
        walk = etree.iterwalk(root, events=("start", "end"))
        skipped = None
        for event, element in walk:
            if element.tag in BLOCK_TAGS:
                self._end_block(heading_level=HEADINGS.get(element.tag, 0) if event == "end" else 0)
            if event == "end":
                if element is not skipped:
                    self._close(element)
                self._block.text += element.tail or ""
                continue
            if element.tag in EXHIBIT_TAGS or _is_open_task(element):
                self._note_exhibit()
            if (stand_in := "" if self._is_menu_item(element) else _stand_in(element)) is not None:
                skipped = element
                walk.skip_subtree()
                self._block.text += stand_in
            else:
                self._open(element)
        self._end_block(heading_level=0)
        return self._blocks

    def _note_exhibit(self) -> None:
        if self._block.text.rstrip().endswith(":"):
            self._block.is_omission = True
        elif not self._block.text.strip():
            self._blocks.append(Block(depth=self._depth(), is_omission=True))

    def _is_menu_item(self, element: etree._Element) -> bool:
        return (
            element.tag in ("li", "dt") and not any(self._lists_introduced[-1:]) and _is_only_a_link(element)
        )

    def _depth(self) -> int:
        return self._items[-1].depth + self._items[-1].has_text if self._items else 0

    def _open(self, element: etree._Element) -> None:
        match element.tag:
            case tag if tag in LIST_TAGS:
                self._lists_introduced.append(bool(self._blocks) and self._blocks[-1].is_lead_in)
            case tag if tag in ITEM_TAGS:
                is_definition = (
                    tag == "dd" and next(element.itersiblings("dt", preceding=True), None) is not None
                )
                outer = self._items[-1].depth if self._items else 0
                # A list may stand directly in another, without an item around it.
                self._items.append(_Item(max(outer + 1, len(self._lists_introduced)) + is_definition))
            case "blockquote":
                self._quote_depth += 1
            case "q":
                self._block.text += "“"
            case "a":
                self._link_start = len(self._block.text)
            case "br":
                self._block.text += LINE_BREAK
        self._block.text += element.text or ""

    def _close(self, element: etree._Element) -> None:
        match element.tag:
            case tag if tag in LIST_TAGS:
                self._lists_introduced.pop()
            case tag if tag in ITEM_TAGS:
                self._items.pop()
            case "blockquote":
                self._quote_depth -= 1
            case "q":
                self._block.text += "”"
            case "a" if target := self._wiki_page(element.get("href", "")):
                end = len(self._block.text)
                self._block.links.append(Link(char_start=self._link_start, char_end=end, target=target))

    def _wiki_page(self, address: str) -> str | None:
        page = WIKIPEDIA_PAGE.fullmatch(address) or (self._is_wiki and OWN_WIKI_PAGE.fullmatch(address))
        title = unquote(page[1]).replace("_", " ") if page else None
        return None if not title or OTHER_NAMESPACE.match(title) else title

    def _end_block(self, *, heading_level: int) -> None:
        block, self._block, self._link_start = self._block, Block(), 0
        block.heading_level, block.quoted = heading_level, self._quote_depth > 0
        if not block.text.strip():
            return
        block.depth = self._depth()
        self._blocks += [block] if heading_level else split_at_line_breaks(block, LINE_BREAK)
        if self._items:
            self._items[-1].has_text = True
        if block.is_omission:
            self._blocks.append(Block(depth=self._depth(), is_omission=True))


def _stand_in(element: etree._Element) -> str | None:
    """What takes the place of an element that is not prose; None for one that is."""
    if element.tag in ("html", "body"):
        return None
    names = set(f"{element.get('class', '')} {element.get('id', '')}".lower().split())
    if element.tag == "math" or "mwe-math-element" in names:
        return GAP
    is_skipped = (
        element.tag in SKIPPED_TAGS
        or element.get("role") in SKIPPED_ROLES
        or element.get("hidden") is not None
        or not names.isdisjoint(SKIPPED_NAMES)
        or UNSEEN_STYLE.search(element.get("style", ""))
        or (element.tag == "header" and not element.xpath(".//h1 | .//h2 | .//h3"))
        or _is_open_task(element)
        or (element.tag == "sup" and _is_note_mark(element))
        or ((element.tag == "figcaption" or names & CAPTION_NAMES) and not _is_sentence(element))
    )
    return "" if is_skipped else None


def _is_open_task(item: etree._Element) -> bool:
    return item.tag == "li" and bool(item.xpath("(. | p | label)/input[@type='checkbox'][not(@checked)]"))


def _is_note_mark(superscript: etree._Element) -> bool:
    text = "".join(superscript.itertext()).strip()
    is_linked = superscript.find(".//a") is not None or superscript.getparent().tag == "a"
    return is_linked or not any(map(str.isalpha, text)) or text.startswith("[")


def _is_only_a_link(item: etree._Element) -> bool:
    """As the items of menus and of tables of contents are."""
    return item.find(".//a") is not None and not item.xpath(".//text()[normalize-space()][not(ancestor::a)]")


def _is_sentence(caption: etree._Element) -> bool:
    text = "".join(caption.itertext())
    return bool(SENTENCE_END.search(text)) or (
        caption.get("class") == "admonition-title" and text.endswith(":")
    )
