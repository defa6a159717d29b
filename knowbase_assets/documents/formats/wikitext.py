"""MediaWiki's markup, as whole pages or as fragments."""

import re
from collections.abc import Iterable
from pathlib import Path

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from knowbase_assets.documents.formats.blocks import GAP, Block, left_out, runs_on
from knowbase_assets.documents.formats.css import Ink, faces_of, style_of, unseen_kind_alone
from knowbase_assets.documents.formats.drafts import FACE_OF_TAG, Draft, Face
from knowbase_assets.documents.formats.gaps import EXHIBIT, REACH, STRUCK, WORDS, mark_for
from knowbase_assets.documents.formats.grids import DEEPEST_TABLE, with_gap_if_lost
from knowbase_assets.documents.formats.symbol_font import in_symbol_font
from knowbase_assets.documents.formats.wiki_tables import (
    attributes_of,
    infobox_block,
    is_infobox,
    layout_cells,
    table_blocks,
)
from knowbase_assets.documents.formats.wiki_templates import wording_of
from knowbase_assets.documents.model import Link
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text
from knowbase_assets.project.redirects import is_redirect, redirect_words, same_thing_as

UNSEEN_NAMESPACES = {
    *("file", "image", "category", "fichier", "catégorie", "datei", "bild", "kategorie"),
    *("tiedosto", "kuva", "luokka", "fil", "kategori"),
}
LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
OTHER_NAMESPACE = re.compile(r"[^:]*:(?! )")
SKIPPED_TAGS = {"includeonly", "ref", "references", "templatedata"}
TEXT_OF_TAG = {"br": " ", "ce": GAP, "chem": GAP, "math": GAP}
EXHIBIT_TAGS = {"gallery", "imagemap", "pre", "score", "source", "syntaxhighlight", "table", "timeline"}
STRUCK_TAGS = {"del", "s", "strike"}
BLOCK_TAGS = {"blockquote", "center", "dd", "div", "dt", "hr", "li", "p", "poem"}
ITEM_TAGS = {"dd", "dt", "li"}

# Most of an article's markup is in its references; cutting them out first makes parsing much quicker.
UNREAD = re.compile(
    r"\n<!--[^\n>]*-->(?=\n)|<!--.*?(?:-->|\Z)"
    r"|<ref\b[^<>]*/>|<ref\b[^<>]*>(?:(?:(?!<ref\b).)*?</ref\s*>|[^\n]*)",
    re.IGNORECASE | re.DOTALL,
)
REFERENCE_TEXT = re.compile(r"(?<=>)[^<>{]++(?=</ref)", re.IGNORECASE)
# The parser reads to the end of the page for each opening that is never closed.
MOST_UNCLOSED = 500
LONG_PAGE = 500_000  # characters, past which fewer are allowed in proportion
# In each, the group is the opening and the rest is the closing.
PAIRS = (
    re.compile(r"(\{\{|\[\[)|\}\}|\]\]"),
    re.compile(r"(<(?!(?:br|hr|li|t[dhr])\b)[a-z][^<>]*+(?<!/)>)|</(?!(?:li|t[dhr])\b)", re.IGNORECASE),
    re.compile(r"^[ :]*+(?:(\{\|)|\|\}(?!\}))", re.MULTILINE),
    re.compile(r"(<[a-z]++\s[^<>]*+(?!>))", re.IGNORECASE),
    re.compile(r"(\[(?:[a-z]++:)?//[^\[\]\n]*+(?!\]))"),
)
NO_HEADING = re.compile(r"^=(?=.{1000})", re.MULTILINE)  # the parser would try each later sign as its end
STYLE = re.compile(r"('{2,5}|__[A-Z]+__)")
FLOATING = re.compile(r"\|\s*(?:thumb|mini|vignette|frame|left|right|links|rechts|gauche|droite|pienois)")
PICTURE = re.compile(r"\.[A-Za-z]{3,4}$")
LINK_TRAIL = re.compile(r":?[a-zà-öø-ÿ]+")
# Rows of a table or a template whose start lies outside the fragment, and preformatted lines.
NOT_PROSE = re.compile(r"\s*(?:[|!]|\{[|{]|\}\})|\ue001")
PREFORMATTED = re.compile(r"^ (?=\s?[\w\['])", re.MULTILINE)
_CODE = "\ue001"  # marks a preformatted line
# What is left in brackets beside a pronunciation.
STRAY_SEPARATOR = re.compile(r"(?<=\()\s*[;,][\s;,]*|[;,]\s?(?=\))")
LEADING_SPACE = re.compile(r"^\s+")
LEAD_NAME_WITHIN = 120


def read_blocks(path: Path) -> list[Block]:
    return blocks_of_wikitext(read_text(path), source=str(path))


def blocks_of_wikitext(text: str, *, source: str, namespaces: Iterable[str] = ()) -> list[Block]:
    """`source` names the text in errors."""
    if is_redirect(text, redirect_words()):
        return [Block(redirect=same_thing_as(text))]
    page = _Page(UNSEEN_NAMESPACES | {name.casefold() for name in namespaces}, source)
    markup = UNREAD.sub("", PREFORMATTED.sub(_CODE, "\n".join(text.splitlines())))
    markup = NO_HEADING.sub("&#61;", markup)
    most = MOST_UNCLOSED * LONG_PAGE // max(LONG_PAGE, len(markup))
    if sum(_unclosed(pair, markup) for pair in PAIRS) > most:
        raise KnowbaseError(f"{source}: over {most} templates, links, tables or tags are never closed")
    page.write(mwparserfromhell.parse(markup, skip_style_tags=True))
    page.end_line()
    page.end_block()
    return [*page.blocks, left_out("references", " ".join(REFERENCE_TEXT.findall(text)))]


def _unclosed(pair: re.Pattern[str], markup: str) -> int:
    count = 0
    for opening in pair.findall(markup):
        count = count + 1 if opening else max(0, count - 1)
    return count


def _lead_name(draft: Draft) -> str:
    """The bold name near the start of a page's first paragraph."""
    start, end = next(iter(draft.spans[Face.BOLD]), (0, 0))
    name = draft.between(start, end)
    is_label = ":" in draft.between(end - 1, end + 1)
    return "" if start > LEAD_NAME_WITHIN or is_label or WORDS in name else name


class _Page:
    """Or one cell of a page's table, which lies in `tables` of them."""

    def __init__(self, unseen_namespaces: set[str], source: str, *, tables: int = 0) -> None:
        self._source, self._tables = source, tables
        self.blocks: list[Block] = []
        self._unseen_namespaces = unseen_namespaces
        self._draft = Draft()
        self._faces: list[Face] = []  # of the tags that are open
        self._is_bold = self._is_omission = False
        self._line_start = 0
        self._in_item = False
        self._depth = 0
        self._term_depth = 0  # of the term that the lines below define
        self._is_in_lead = not tables
        self._quote_depth = 0

    def write(self, code: Wikicode) -> None:
        for node in code.nodes:
            match node:
                case nodes.Text():
                    self._write_text(node.value)
                case nodes.Wikilink():
                    self._write_link(node)
                case nodes.Template():
                    self._write_template(node)
                case nodes.Tag():
                    self._write_tag(node)
                case nodes.Heading():
                    self.end_block()
                    self._is_in_lead = False
                    title = STYLE.sub("", node.title.strip_code())
                    self.blocks.append(Block(title, heading_level=node.level))
                case nodes.HTMLEntity():
                    self._put(node.normalize())
                case nodes.ExternalLink() if node.title or not node.brackets:
                    self.write(node.title or node.url)

    def end_block(self) -> None:
        draft, self._draft = self._draft, Draft()
        is_omission, self._is_omission = self._is_omission, False
        self._line_start, self._in_item, self._is_bold = 0, False, False
        is_lead = self._is_in_lead and not self._quote_depth and not self._depth
        if is_lead and any(map(str.isalpha, draft.between(0))):
            self._is_in_lead = False
            if name := _lead_name(draft):
                self.blocks.append(Block(name, is_title=True))
        taken, block = draft.finish()
        for each in (*taken, block):
            each.quoted, each.depth = self._quote_depth > 0, self._depth
        self.blocks += taken
        if block.text:
            self._add(block)
        if is_omission or (taken and not block.text):
            self.blocks.append(Block(depth=self._depth and self._depth + 1, is_omission=True))

    def _add(self, block: Block) -> None:
        if not self._depth and block.text.strip():
            self._term_depth = 0
        block.substitute(LEADING_SPACE, "")
        block.substitute(STRAY_SEPARATOR, "")
        self.blocks.append(block)

    def _cell(self, code: Wikicode) -> list[Block]:
        page = _Page(self._unseen_namespaces, self._source, tables=self._tables + 1)
        page.write(code)
        page.end_block()
        return with_gap_if_lost(page.blocks)

    def _add_table(self, *blocks: Block) -> None:
        self.end_block()
        self.blocks += blocks

    def _put(self, text: str) -> None:
        self._draft.write(text, {*self._faces, Face.BOLD} if self._is_bold else set(self._faces))

    def _write_text(self, text: str) -> None:
        first, *lines = text.split("\n")
        links = self._draft.links
        follows_link = links and links[-1].char_end == len(self._draft)
        if follows_link and (trail := LINK_TRAIL.match(STYLE.sub("", first))):
            links[-1].char_end += trail.end()
        self._write_styled(first)
        for line in lines:
            self.end_line()
            self._write_styled(line)

    def _write_styled(self, line: str) -> None:
        for index, piece in enumerate(STYLE.split(line)):
            if index % 2:
                self._is_bold ^= "'''" in piece
            elif piece:
                self._put(piece)

    def _note_exhibit(self, *, is_inline: bool) -> None:
        self._is_omission |= self._draft.last_sign in ("", ":")
        if is_inline and self._draft.between(max(self._line_start, len(self._draft) - REACH)).strip():
            self._draft.write(EXHIBIT)

    def end_line(self) -> None:
        """A single line end is a space, unless it ends a list item or a line without prose."""
        draft, start = self._draft, self._line_start
        line, self._is_bold = draft.between(start), False
        is_in_sentence = WORDS in line and runs_on(draft.between(start - REACH, start), "X")
        if NOT_PROSE.match(line) or not (is_in_sentence or line.strip(f" \t{WORDS}")):
            if line.strip():
                kind = "code" if line.startswith(_CODE) else "tables"
                self.blocks.append(left_out(kind, line.replace(WORDS, "")))
                self._is_omission = True
            draft.cut(start)
            self.end_block()
        elif self._in_item:
            self.end_block()
        else:
            draft.write(" ")
            self._line_start = len(draft)
        self._depth = 0

    def _write_link(self, link: nodes.Wikilink) -> None:
        title = " ".join(link.title.strip_code().replace("_", " ").split())
        prefix, colon, _ = title.partition(":")
        is_other_language = not link.text and LANGUAGE_PREFIX.fullmatch(prefix)
        if colon and (prefix.strip().casefold() in self._unseen_namespaces or is_other_language):
            if PICTURE.search(title):
                self._note_exhibit(is_inline=not self._tables and not FLOATING.search(str(link)))
                caption = link.text.strip_code().rpartition("|")[2] if link.text else ""
                self.blocks.append(left_out("captions", caption))
            return
        draft, start = self._draft, len(self._draft)
        if link.text:
            self.write(link.text)
        else:
            self._put(title.removeprefix(":"))
        if draft is self._draft and title and not OTHER_NAMESPACE.match(title):
            target = title[0].upper() + title[1:]
            draft.links.append(Link(char_start=start, char_end=len(draft), target=target))

    def _write_template(self, template: nodes.Template) -> None:
        if is_infobox(template) and not self._tables:
            self._add_table(infobox_block(template, self._cell))
            return
        wording = wording_of(template, in_cell=bool(self._tables))
        is_box = not self._draft.last_sign and "\n" in template
        if wording is None or (is_box and not wording):
            arguments = " ".join(each.value.strip_code() for each in template.params)
            self.blocks.append(left_out("templates", arguments))
        if is_box and not wording:
            self._note_exhibit(is_inline=False)
        elif wording is None:
            self._put(WORDS)
        elif wording:
            self.write(mwparserfromhell.parse(wording, skip_style_tags=True))

    def _write_tag(self, tag: nodes.Tag) -> None:
        name = str(tag.tag).lower()
        style = style_of(attributes_of(tag))
        if kind := STRUCK if name in STRUCK_TAGS else unseen_kind_alone(style):
            self.blocks.append(left_out(kind, text := tag.contents.strip_code()))
            self._draft.write("" if self._tables and not self._draft.last_sign else mark_for(text))
        elif name == "br" and self._tables:
            self.end_block()
        elif name in TEXT_OF_TAG:
            self._draft.write(TEXT_OF_TAG[name])
        elif name in BLOCK_TAGS:
            self._write_block_tag(tag, name)
        elif name == "q":
            self._put("“")
            self.write(tag.contents)
            self._put("”")
        elif name in EXHIBIT_TAGS:
            self._write_exhibit(tag, name)
        elif Ink().under(style).is_symbol_font:
            self._put(in_symbol_font(tag.contents.strip_code()))
        elif name not in SKIPPED_TAGS:
            outer = self._faces
            self._faces = [*outer, *faces_of(style), *filter(None, [FACE_OF_TAG.get(name)])]
            self.write(tag.contents)
            self._faces = outer

    def _write_exhibit(self, tag: nodes.Tag, name: str) -> None:
        if name == "table" and (cells := layout_cells(tag)):
            for cell in cells:
                self.end_block()
                self.write(cell.contents)
                self.end_line()
            self.end_block()
        elif name == "table" and self._tables < DEEPEST_TABLE and not self._quote_depth:
            self._add_table(*table_blocks(tag, self._cell, source=self._source))
        else:
            self._note_exhibit(is_inline=True)
            kind = {"table": "tables", "gallery": "captions"}.get(name, "code")
            self.blocks.append(left_out(kind, tag.contents.strip_code()))

    def _write_block_tag(self, tag: nodes.Tag, name: str) -> None:
        self.end_block()
        if tag.wiki_markup:
            self._in_item = name in ITEM_TAGS
            self._depth += self._in_item
            if name == "dd" and self._depth == self._term_depth:
                self._depth += 1
            elif self._depth <= self._term_depth or name == "dt":
                self._term_depth = self._depth if name == "dt" else 0
            return
        is_quotation = name in ("blockquote", "poem")
        self._quote_depth += is_quotation
        outer_depth = self._depth
        self._depth += name in ITEM_TAGS
        self.write(tag.contents)
        self.end_block()
        self._depth = outer_depth
        self._quote_depth -= is_quotation
