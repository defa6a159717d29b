"""The prose of a web page, without what surrounds it."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import webencodings
from bs4.dammit import EncodingDetector
from lxml import etree

from knowbase_assets.documents.formats.admonitions import unquote_admonitions
from knowbase_assets.documents.formats.blocks import Block, left_out, split_at_line_breaks
from knowbase_assets.documents.formats.gaps import settle_gaps
from knowbase_assets.documents.formats.html_article import mark_surroundings
from knowbase_assets.documents.formats.html_elements import (
    BLOCK_TAGS,
    HEADINGS,
    SURROUNDINGS,
    is_open_task,
    kind_left_out,
    stand_in,
    text_of,
)
from knowbase_assets.documents.model import Link
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import decode, read_bytes

LIST_TAGS = {"dl", "ol", "ul"}
ITEM_TAGS = {"dd", "dt", "li"}
EXHIBIT_TAGS = {"audio", "iframe", "img", "object", "pre", "svg", "table", "video"}
WIKIPEDIA_PAGE = re.compile(r"(?:https?:)?//[\w.-]+\.wikipedia\.org/wiki/([^?]+)")
OWN_WIKI_PAGE = re.compile(r"(?:/wiki|\.)/([^?]+)")
OTHER_NAMESPACE = re.compile(r"[^:]+:(?![ _])")
MEDIAWIKI_MARKS = ("mw-parser-output", "mw-content-text", "mw:WikiLink")
DECLARED_WITHIN = 20_000  # bytes
LINE_BREAK = "\u2028"
OPENING_SIGNS = {"br": LINE_BREAK, "q": "“"}


def read_blocks(path: Path) -> list[Block]:
    content = read_bytes(path)
    markup = decode(content, path, declared=_declared_codec(content))
    lowered = markup.lower()
    if not re.search(r"<[a-z][a-z0-9]*[\s/>]", lowered):
        raise KnowbaseError(f"{path}: holds no HTML; if it is plain text, name it .txt")
    # End tags are optional, but who closes the head also closes the rest.
    is_left_open = "</head>" in lowered and "</body>" not in lowered and "</html>" not in lowered
    if is_left_open or lowered.rfind("<") > lowered.rfind(">"):
        raise KnowbaseError(f"{path}: the page is cut off before its end; save it again")
    return blocks_of_html(markup, source=str(path), is_whole_page=True)


def _declared_codec(content: bytes) -> str:
    """As browsers take the name: "ISO-8859-1" is Windows-1252, and a tag that can be read is not in UTF-16."""
    name = EncodingDetector.find_declared_encoding(
        content[:DECLARED_WITHIN], True, search_entire_document=True
    )
    encoding = webencodings.lookup(name or "")
    return encoding.codec_info.name if encoding and not encoding.name.startswith("utf-") else "utf-8"


def blocks_of_html(markup: str, *, source: str, is_whole_page: bool = False) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise KnowbaseError(f"{source}: elements are nested more than 2,048 deep")
    if root is None:
        return []
    unquote_admonitions(root)
    if is_whole_page:
        mark_surroundings(root)
    is_wiki = any(mark in markup for mark in MEDIAWIKI_MARKS)
    blocks = _Page(is_wiki=is_wiki).blocks_under(root)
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
        skipped, unread = None, []
        for event, element in walk:
            if element.tag in BLOCK_TAGS:
                self._end_block(heading_level=HEADINGS.get(element.tag, 0) if event == "end" else 0)
            if event == "end":
                if element is not skipped:
                    self._close(element)
                self._block.text += element.tail or ""
                continue
            if element.tag in EXHIBIT_TAGS or is_open_task(element):
                self._note_exhibit()
            if kind := SURROUNDINGS if self._is_menu_item(element) else kind_left_out(element):
                skipped = element
                walk.skip_subtree()
                self._block.text += stand_in(element, kind, before=self._block.text)
                if kind != "markup":
                    unread.append(left_out(kind, text_of(element)))
            else:
                self._open(element)
        self._end_block(heading_level=0)
        return self._blocks + unread

    def _note_exhibit(self) -> None:
        if self._block.text.rstrip().endswith(":"):
            self._block.is_omission = True
        elif not self._block.text.strip():
            self._blocks.append(Block(depth=self._depth(), is_omission=True))

    def _is_menu_item(self, item: etree._Element) -> bool:
        """It is only a link, as the items of menus and of tables of contents are, and has no lead-in."""
        if item.tag not in ("li", "dt") or any(self._lists_introduced[-1:]) or item.find(".//a") is None:
            return False
        return not item.xpath(".//text()[normalize-space()][not(ancestor::a)]")

    def _depth(self) -> int:
        return self._items[-1].depth + self._items[-1].has_text if self._items else 0

    def _open(self, element: etree._Element) -> None:
        match element.tag:
            case tag if tag in LIST_TAGS:
                self._lists_introduced.append(bool(self._blocks) and self._blocks[-1].is_lead_in)
            case tag if tag in ITEM_TAGS:
                terms = element.itersiblings("dt", preceding=True)
                is_definition = tag == "dd" and next(terms, None) is not None
                outer = self._items[-1].depth if self._items else 0
                # A list may stand directly in another, without an item around it.
                self._items.append(_Item(max(outer + 1, len(self._lists_introduced)) + is_definition))
            case "blockquote":
                self._quote_depth += 1
            case "a":
                self._link_start = len(self._block.text)
        self._block.text += OPENING_SIGNS.get(element.tag, "") + (element.text or "")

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
        settle_gaps(block)
        if not block.text.strip():
            return
        block.depth = self._depth()
        self._blocks += [block] if heading_level else split_at_line_breaks(block, LINE_BREAK)
        if self._items:
            self._items[-1].has_text = True
        if block.is_omission:
            self._blocks.append(Block(depth=self._depth(), is_omission=True))
