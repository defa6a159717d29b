"""MediaWiki's markup, as whole pages or as fragments."""

import re
from collections.abc import Iterable
from pathlib import Path

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from knowbase_assets.documents.formats.blocks import GAP, Block, left_out, runs_on
from knowbase_assets.documents.formats.gaps import EXHIBIT, is_exponent, mark_for, settle_gaps
from knowbase_assets.documents.formats.wiki_templates import wording_of
from knowbase_assets.documents.model import Link
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text
from knowbase_assets.project.redirects import is_redirect, redirect_words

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
PAIRS = [
    (re.compile(r"\{\{|\[\["), re.compile(r"\}\}|\]\]")),
    (
        re.compile(r"<(?!(?:br|hr|li|t[dhr])\b)[a-z][^<>]*(?<!/)>", re.IGNORECASE),
        re.compile(r"</(?!(?:li|t[dhr])\b)"),
    ),
]
STYLE = re.compile(r"'{2,5}|__[A-Z]+__")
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
_TEMPLATE = "\ue000"  # holds an unknown template's place until its paragraph is whole
_BOLD = "\ue002"  # where bold type starts or ends, until the paragraph is whole
BOLD_MARK = re.compile(_BOLD)
LEAD_NAME = re.compile(
    f"[^{_BOLD}]{{0,120}}{_BOLD}([^{_BOLD}{_TEMPLATE}]*[^{_BOLD}{_TEMPLATE}:]){_BOLD}(?!:)"
)
TEMPLATE_RUN = re.compile(f"{_TEMPLATE}(?: *{_TEMPLATE})*")
# A template that clings to a sentence's end is a note on it. One before a sentence may be its first word.
AFTER_SENTENCE = re.compile(
    rf"""(?:(?<=[.!?])|(?<=[.!?]["”»])){_TEMPLATE}(?=\s+[A-ZÀ-ÖØ-Þ"“„«])"""
    rf"""|(?:^|(?<=[.!?])|(?<=[.!?]["”» ])){_TEMPLATE}(?=\s*$)"""
)


def read_blocks(path: Path) -> list[Block]:
    return blocks_of_wikitext(read_text(path), source=str(path))


def blocks_of_wikitext(text: str, *, source: str, namespaces: Iterable[str] = ()) -> list[Block]:
    """`source` names the text in errors."""
    if is_redirect(text, redirect_words()):
        return []
    page = _Page(UNSEEN_NAMESPACES | {name.casefold() for name in namespaces})
    markup = UNREAD.sub("", PREFORMATTED.sub(_CODE, "\n".join(text.splitlines())))
    unclosed = sum(len(opener.findall(markup)) - len(closer.findall(markup)) for opener, closer in PAIRS)
    if unclosed > MOST_UNCLOSED:
        raise KnowbaseError(f"{source}: over {MOST_UNCLOSED} templates, links or tags are never closed")
    page.write(mwparserfromhell.parse(markup, skip_style_tags=True))
    page.end_line()
    page.end_block()
    return [*page.blocks, left_out("references", " ".join(REFERENCE_TEXT.findall(text)))]


class _Page:
    def __init__(self, unseen_namespaces: set[str]) -> None:
        self.blocks: list[Block] = []
        self._unseen_namespaces = unseen_namespaces
        self._block = Block()
        self._line_start = 0
        self._in_item = False
        self._depth = 0
        self._term_depth = 0  # of the term that the lines below define
        self._is_in_lead = True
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
                    self._block.text += node.normalize()
                case nodes.ExternalLink() if node.title or not node.brackets:
                    self.write(node.title or node.url)

    def end_block(self) -> None:
        block, self._block = self._block, Block()
        self._line_start, self._in_item = 0, False
        block.quoted = self._quote_depth > 0
        if self._is_in_lead and not block.quoted and not self._depth and any(map(str.isalpha, block.text)):
            self._is_in_lead = False
            if name := LEAD_NAME.match(block.text):
                self.blocks.append(Block(name[1], is_title=True))
        block.depth = self._depth
        if not self._depth and block.text.strip():
            self._term_depth = 0
        block.substitute(BOLD_MARK, "")
        settle_gaps(block)
        block.substitute(LEADING_SPACE, "")
        block.substitute(TEMPLATE_RUN, _TEMPLATE)
        block.substitute(AFTER_SENTENCE, "")
        block.substitute(TEMPLATE_RUN, GAP)
        block.substitute(STRAY_SEPARATOR, "")
        self.blocks.append(block)
        if block.is_omission:
            self.blocks.append(Block(depth=block.depth and block.depth + 1, is_omission=True))

    def _write_text(self, text: str) -> None:
        bold = _BOLD if self._is_in_lead else ""
        first, *lines = STYLE.sub(lambda style: bold if "'''" in style[0] else "", text).split("\n")
        links = self._block.links
        if links and links[-1].char_end == len(self._block.text) and (trail := LINK_TRAIL.match(first)):
            links[-1].char_end += trail.end()
        self._block.text += first
        for line in lines:
            self.end_line()
            self._block.text += line

    def _note_exhibit(self, *, is_inline: bool) -> None:
        self._block.is_omission |= self._block.text.rstrip()[-1:] in ("", ":")
        if is_inline and self._block.text[self._line_start :].strip():
            self._block.text += EXHIBIT

    def end_line(self) -> None:
        """A single line end is a space, unless it ends a list item or a line without prose."""
        block, start = self._block, self._line_start
        line = block.text[start:]
        is_in_sentence = _TEMPLATE in line and runs_on(block.text[:start], "X")
        if NOT_PROSE.match(line) or not (is_in_sentence or line.strip(f" \t{_TEMPLATE}")):
            kind = "code" if line.startswith(_CODE) else "tables"
            self.blocks.append(left_out(kind, line.replace(_TEMPLATE, "")))
            block.is_omission |= bool(line.strip())
            block.text = block.text[:start]
            block.links = [link for link in block.links if link.char_end <= start]
            self.end_block()
        elif self._in_item:
            self.end_block()
        else:
            block.text += " "
            self._line_start = len(block.text)
        self._depth = 0

    def _write_link(self, link: nodes.Wikilink) -> None:
        title = " ".join(link.title.strip_code().replace("_", " ").split())
        prefix, colon, _ = title.partition(":")
        is_other_language = not link.text and LANGUAGE_PREFIX.fullmatch(prefix)
        if colon and (prefix.strip().casefold() in self._unseen_namespaces or is_other_language):
            if PICTURE.search(title):
                self._note_exhibit(is_inline=not FLOATING.search(str(link)))
                caption = link.text.strip_code().rpartition("|")[2] if link.text else ""
                self.blocks.append(left_out("captions", caption))
            return
        block, start = self._block, len(self._block.text)
        if link.text:
            self.write(link.text)
        else:
            block.text += title.removeprefix(":")
        if block is self._block and title and not OTHER_NAMESPACE.match(title):
            target = title[0].upper() + title[1:]
            block.links.append(Link(char_start=start, char_end=len(block.text), target=target))

    def _write_template(self, template: nodes.Template) -> None:
        wording = wording_of(template)
        is_box = "\n" in template and not self._block.text.strip()
        if wording is None or (is_box and not wording):
            arguments = " ".join(each.value.strip_code() for each in template.params)
            self.blocks.append(left_out("templates", arguments))
        if is_box and not wording:
            self._note_exhibit(is_inline=False)
        elif wording is None:
            self._block.text += _TEMPLATE
        elif wording:
            self.write(mwparserfromhell.parse(wording, skip_style_tags=True))

    def _write_tag(self, tag: nodes.Tag) -> None:
        name = str(tag.tag).lower()
        if name in TEXT_OF_TAG:
            self._block.text += TEXT_OF_TAG[name]
        elif name in BLOCK_TAGS:
            self._write_block_tag(tag, name)
        elif name == "q":
            self._block.text += "“"
            self.write(tag.contents)
            self._block.text += "”"
        elif name in EXHIBIT_TAGS:
            self._note_exhibit(is_inline=True)
            kind = {"table": "tables", "gallery": "captions"}.get(name, "code")
            self.blocks.append(left_out(kind, tag.contents.strip_code()))
        elif name in STRUCK_TAGS:
            self.blocks.append(left_out("struck text", tag.contents.strip_code()))
            self._block.text += mark_for(tag.contents.strip_code())
        elif name == "sup" and not (raised := tag.contents.strip_code()).isalpha():
            self._block.text += GAP if is_exponent(self._block.text, raised) else ""
        elif name not in SKIPPED_TAGS:
            self.write(tag.contents)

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
