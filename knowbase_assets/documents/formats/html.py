"""The prose and tables of a web page, without what surrounds it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import webencodings
from bs4.dammit import EncodingDetector
from lxml import etree

from knowbase_assets.documents.formats import check_length
from knowbase_assets.documents.formats.admonitions import unquote_admonitions
from knowbase_assets.documents.formats.blocks import Block, is_sentence, left_out, split_at_line_breaks
from knowbase_assets.documents.formats.drafts import FACE_OF_TAG, Draft, Face
from knowbase_assets.documents.formats.grids import DEEPEST_TABLE, with_gap_if_lost
from knowbase_assets.documents.formats.html_article import mark_surroundings
from knowbase_assets.documents.formats.html_elements import (
    BLOCK_TAGS,
    FACES,
    HEADINGS,
    SURROUNDINGS,
    UNTICKED_ITEMS,
    holders_of,
    kind_left_out,
    mark_kinds,
    stand_in,
    stand_in_a_value,
    text_of,
)
from knowbase_assets.documents.formats.html_layout import open_layout_tables
from knowbase_assets.documents.formats.html_styles import apply_styles
from knowbase_assets.documents.formats.html_tables import is_table, table_blocks
from knowbase_assets.documents.formats.html_tree import parse_html
from knowbase_assets.documents.formats.kramdown import hide_marked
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
MOST_ELEMENTS = 1_000_000
UNCOUNTED_TAGS = {"script", "style", "td", "th"}  # whose own text is mostly no prose
DECLARED_WITHIN = 20_000  # bytes
LINE_BREAK = "\u2028"
OPENING_SIGNS = {"br": LINE_BREAK, "q": "“"}


def read_blocks(path: Path) -> Iterator[Block]:
    content = read_bytes(path)
    markup = decode(content, path, declared=_declared_codec(content))
    lowered = markup.lower()
    if not re.search(r"<[a-z][a-z0-9]*[\s/>]", lowered):
        raise KnowbaseError(f"{path}: holds no HTML; if it is plain text, name it .txt")
    # End tags are optional, but who closes the head also closes the rest.
    is_left_open = "</head>" in lowered and "</body>" not in lowered and "</html>" not in lowered
    if is_left_open or lowered.rfind("<") > lowered.rfind(">"):
        raise KnowbaseError(f"{path}: the page is cut off before its end; save it again")
    if markup.count("<") - markup.count("</") > MOST_ELEMENTS:
        raise KnowbaseError(f"{path}: too large: over {MOST_ELEMENTS:,} elements; split it")
    return blocks_of_html(markup, source=str(path), is_whole_page=True)


def _declared_codec(content: bytes) -> str:
    """As browsers take the name: "ISO-8859-1" is Windows-1252, and a tag that can be read is not in UTF-16."""
    name = EncodingDetector.find_declared_encoding(
        content[:DECLARED_WITHIN], True, search_entire_document=True
    )
    encoding = webencodings.lookup(name or "")
    return encoding.codec_info.name if encoding and not encoding.name.startswith("utf-") else "utf-8"


def blocks_of_html(markup: str, *, source: str, is_whole_page: bool = False) -> Iterator[Block]:
    if (root := parse_html(markup, source=source)) is None:
        return
    check_length(_length(root), source=source)
    hide_marked(root)
    yield Block(root.findtext("head/title", ""), is_title=True)
    apply_styles(root, source=source)
    open_layout_tables(root)
    unquote_admonitions(root)
    mark_kinds(root)
    if is_whole_page:
        mark_surroundings(root)
    yield from _Page(root, is_wiki=any(mark in markup for mark in MEDIAWIKI_MARKS), source=source).blocks()


def _length(root: etree._Element) -> int:
    """Of the text, shown or not. To find what is shown takes ten times as long."""
    counted = (each for each in root.iter() if each.tag not in UNCOUNTED_TAGS)
    return sum(len((each.text or "").strip()) + len((each.tail or "").strip()) for each in counted)


def _bare_links(root: etree._Element) -> set[etree._Element]:
    """The items that are only links, as those of menus and of tables of contents are."""
    items = {each for each in holders_of(root.iter("a")) if each.tag in ("li", "dt")}
    worded = set()
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk if items else ():
        if (element.tail or "").strip():
            worded.add(element.getparent())
        if element.tag == "a":
            walk.skip_subtree()
        elif (element.text or "").strip():
            worded.add(element)
    return items - worded - holders_of(worded)


@dataclass
class _Item:
    depth: int
    has_text: bool = False


class _Page:
    """Or one cell of a page's table, which lies in `tables` of them."""

    def __init__(self, root: etree._Element, *, is_wiki: bool, source: str, tables: int = 0) -> None:
        self._root, self._is_wiki, self._source, self._tables = root, is_wiki, source, tables
        self._is_value = bool(tables) and not is_sentence(text_of(root).strip())
        self._bare_links = set() if tables else _bare_links(root)
        self._blocks: list[Block] = []
        self._draft = Draft()
        self._is_before_exhibit = False
        self._faces: list[frozenset[Face]] = [frozenset()]
        self._link_start = 0
        self._quote_depth = 0
        self._items: list[_Item] = []
        self._lists_introduced: list[bool] = []
        self._lists_with_terms: set[etree._Element] = set()

    def blocks(self) -> Iterator[Block]:
        walk = etree.iterwalk(self._root, events=("start", "end"))
        skipped, given = None, 0
        for event, element in walk:
            if element.tag in BLOCK_TAGS and len(self._draft):
                self._end_block(heading_level=HEADINGS.get(element.tag, 0) if event == "end" else 0)
                yield from self._blocks[given:]
                given = len(self._blocks)
            if event == "end":
                if element is not skipped:
                    self._close(element)
                self._write(None if element is self._root else element.tail)
                continue
            is_menu_item = element in self._bare_links and not any(self._lists_introduced[-1:])
            kind = SURROUNDINGS if is_menu_item else kind_left_out(element)
            if is_table(element) and (self._tables >= DEEPEST_TABLE or self._quote_depth):
                kind = kind or "tables"
            if not kind and is_table(element):
                skipped = element
                walk.skip_subtree()
                self._blocks += table_blocks(element, self._cell, source=self._source)
                continue
            if element.tag in EXHIBIT_TAGS or kind == UNTICKED_ITEMS:
                self._note_exhibit()
            if kind:
                skipped = element
                walk.skip_subtree()
                self._draft.write((stand_in_a_value if self._is_value else stand_in)(element, kind))
                if kind != "markup":
                    yield left_out(kind, text_of(element))
            else:
                self._open(element)
        self._end_block(heading_level=0)
        yield from self._blocks[given:]

    def _cell(self, cell: etree._Element) -> list[Block]:
        if not len(cell) and not kind_left_out(cell):
            return [Block(cell.text or "")]
        page = _Page(cell, is_wiki=self._is_wiki, source=self._source, tables=self._tables + 1)
        return with_gap_if_lost(list(page.blocks()))

    def _write(self, text: str | None) -> None:
        if text:
            self._draft.write(text, self._faces[-1])

    def _note_exhibit(self) -> None:
        if self._draft.last_sign == ":":
            self._is_before_exhibit = True
        elif not self._draft.last_sign:
            self._blocks.append(Block(depth=self._depth(), is_omission=True))

    def _depth(self) -> int:
        return self._items[-1].depth + self._items[-1].has_text if self._items else 0

    def _open(self, element: etree._Element) -> None:
        match tag := element.tag:
            case _ if tag in LIST_TAGS:
                self._lists_introduced.append(bool(self._blocks) and self._blocks[-1].is_lead_in)
            case _ if tag in ITEM_TAGS:
                if tag == "dt":
                    self._lists_with_terms.add(element.getparent())
                is_definition = tag == "dd" and element.getparent() in self._lists_with_terms
                outer = self._items[-1].depth if self._items else 0
                # A list may stand directly in another, without an item around it.
                self._items.append(_Item(max(outer + 1, len(self._lists_introduced)) + is_definition))
            case "blockquote":
                self._quote_depth += 1
            case "a":
                self._link_start = len(self._draft)
        faces = self._faces[-1]
        if tag in FACE_OF_TAG:
            faces |= {FACE_OF_TAG[tag]}
        if tag not in BLOCK_TAGS and (styled := element.get(FACES)):
            faces |= set(map(Face, styled.split()))
        self._faces.append(faces)
        self._write(OPENING_SIGNS.get(tag, "") + (element.text or ""))

    def _close(self, element: etree._Element) -> None:
        self._faces.pop()
        match element.tag:
            case tag if tag in LIST_TAGS:
                self._lists_introduced.pop()
            case tag if tag in ITEM_TAGS:
                self._items.pop()
            case "blockquote":
                self._quote_depth -= 1
            case "q":
                self._write("”")
            case "a" if target := self._wiki_page(element.get("href", "")):
                self._draft.links.append(
                    Link(char_start=self._link_start, char_end=len(self._draft), target=target)
                )

    def _wiki_page(self, address: str) -> str | None:
        page = WIKIPEDIA_PAGE.fullmatch(address) or (self._is_wiki and OWN_WIKI_PAGE.fullmatch(address))
        title = unquote(page[1]).replace("_", " ") if page else None
        return None if not title or OTHER_NAMESPACE.match(title) else title

    def _end_block(self, *, heading_level: int) -> None:
        taken, block = self._draft.finish(heading_level=heading_level)
        is_before_exhibit, self._is_before_exhibit = self._is_before_exhibit, False
        self._draft, self._link_start = Draft(), 0
        for part in (*taken, block):
            if part.left_out:
                self._blocks.append(part)
            elif part.text.strip():
                part.quoted, part.depth = self._quote_depth > 0, self._depth()
                self._blocks += (
                    [part] if heading_level else split_at_line_breaks(part, LINE_BREAK, always=self._is_value)
                )
                if self._items:
                    self._items[-1].has_text = True
        if is_before_exhibit or (taken and not block.text.strip()):
            self._blocks.append(Block(depth=self._depth(), is_omission=True))
