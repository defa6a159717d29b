"""Word documents, with tracked changes read as if accepted."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import docx
from docx.document import Document as WordDocument
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from lxml.etree import XMLSyntaxError

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, Block, split_at_line_breaks
from knowbase_assets.project.errors import KnowbaseError

MOST_XML_BYTES = 50_000_000
MOST_UNPACKED_BYTES = 500_000_000
BODY_TEXT_LEVEL = 9

# Word keeps the names of its own styles in English, whatever language it shows them in.
HEADING_STYLE = re.compile(r"heading (\d)|title")
NOT_PROSE_STYLE = re.compile(
    r"toc.*|index \d|table of .*|bibliography|.*\bcode\b.*|.*preformatted.*|subtitle"
)
LIST_STYLE = re.compile(r"list(?: bullet| number)?(?: (\d))?")
CONTINUATION_STYLE = re.compile(r"list (?:continue|paragraph)")
CODE_FONT = re.compile(r"courier|consolas|menlo|mono", re.IGNORECASE)
UNREAD_CONTAINERS = {qn(f"w:{name}") for name in ("del", "moveFrom", "pPr", "sdtPr", "tbl")}
PARAGRAPH, RUN, FORMULA, VALUE = qn("w:p"), qn("w:r"), qn("m:oMath"), qn("w:val")
TABLE, PICTURES = qn("w:tbl"), (qn("w:drawing"), qn("w:pict"))
UNSEEN_MARKS = {qn(f"w:{name}") for name in ("strike", "dstrike", "vanish")}


def read_blocks(path: Path) -> list[Block]:
    document = _open(path)
    lineage = cache(partial(_lineage, {style.style_id: style.element for style in document.styles}))
    blocks = []
    item_depth = 0
    for paragraph in _within(document.element.body, {PARAGRAPH, TABLE}):
        if paragraph.tag == TABLE:
            blocks.append(Block(is_omission=True))
            continue
        styles = lineage(paragraph.style)
        names = [(style.name_val or "").lower() for style in styles]
        runs = list(_within(paragraph, {RUN, FORMULA}))
        text = "".join(
            GAP if run.tag == FORMULA else run.text for run in runs if not _is_unread(run, lineage)
        )
        if any(map(NOT_PROSE_STYLE.fullmatch, names[:1])) or all(map(_is_code, runs)):
            blocks.append(Block(is_omission=bool(runs)))
        elif not text.strip():
            blocks.append(Block(is_omission=next(paragraph.iter(*PICTURES), None) is not None))
        elif level := _heading_level(paragraph, styles, names):
            blocks.append(Block(text, heading_level=level))
        elif "caption" not in names or SENTENCE_END.search(text):
            quoted = any("quot" in name or name == "block text" for name in names)
            list_level = _list_level(paragraph, styles, names)
            if list_level is None:
                goes_on = item_depth and any(map(CONTINUATION_STYLE.match, names))
                depth, item_depth = (item_depth + 1, item_depth) if goes_on else (0, 0)
            else:
                depth = item_depth = list_level
            blocks += split_at_line_breaks(Block(text, quoted=quoted, depth=depth), "\n")
    return blocks


def _open(path: Path) -> WordDocument:
    try:
        with zipfile.ZipFile(path) as archive:
            parts = archive.infolist()
        xml_bytes = sum(part.file_size for part in parts if part.filename.endswith(".xml"))
        if xml_bytes > MOST_XML_BYTES or sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise KnowbaseError(f"{path}: too large when unpacked; split it")
        return docx.Document(str(path))
    except (zipfile.BadZipFile, zlib.error, EOFError, XMLSyntaxError) as error:
        raise KnowbaseError(f"{path}: not a DOCX file, or one that is cut off or damaged") from error
    except (OpcError, KeyError, ValueError, RuntimeError) as error:
        raise KnowbaseError(f"{path}: a ZIP archive, but no Word document that can be read") from error


def _within(element: BaseOxmlElement, tags: set[str]) -> Iterator[BaseOxmlElement]:
    """Through links, insertions and content controls, but not into tables or deleted text."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in UNREAD_CONTAINERS:
            yield from _within(child, tags)


def _lineage(styles: dict[str, BaseOxmlElement], style_id: str | None) -> list[BaseOxmlElement]:
    """A style, then those that it is based on."""
    lineage: list[BaseOxmlElement] = []
    while style_id in styles and styles[style_id] not in lineage:
        lineage.append(styles[style_id])
        style_id = styles[style_id].basedOn_val
    return lineage


def _heading_level(paragraph: BaseOxmlElement, styles: list[BaseOxmlElement], names: list[str]) -> int:
    for name in names:
        if heading := HEADING_STYLE.fullmatch(name):
            return int(heading[1] or 0) + 1
    for element in (paragraph, *styles):
        if (outline := element.find(f"{qn('w:pPr')}/{qn('w:outlineLvl')}")) is not None:
            level = outline.get(VALUE, "")
            return int(level) + 2 if level.isdigit() and int(level) < BODY_TEXT_LEVEL else 0
    return 0


def _list_level(paragraph: BaseOxmlElement, styles: list[BaseOxmlElement], names: list[str]) -> int | None:
    """From 1; None for a paragraph without a bullet or a number."""
    style = LIST_STYLE.fullmatch(names[0]) if names else None
    style_level = int(style[1] or 1) if style else None
    for element in (paragraph, *styles):
        if (numbering := element.find(f"{qn('w:pPr')}/{qn('w:numPr')}")) is not None:
            values = {child.tag: child.get(VALUE, "") for child in numbering}
            level = values.get(qn("w:ilvl"), "")
            if values.get(qn("w:numId")) == "0":
                return None
            return max(int(level) + 1 if level.isdecimal() else 1, style_level or 1)
    return style_level


def _is_unread(run: BaseOxmlElement, lineage: Callable[[str | None], list[BaseOxmlElement]]) -> bool:
    """Struck out, hidden, or the raised number of a note."""
    if run.tag != RUN or run.rPr is None:
        return False
    for holder in (run, *lineage(run.style)):
        for mark in () if holder.rPr is None else holder.rPr:
            if mark.tag in UNSEEN_MARKS:
                return mark.get(VALUE) not in ("0", "false", "off")
            if mark.get(VALUE) == "superscript" and not any(map(str.isalpha, run.text)):
                return True
    return False


def _is_code(run: BaseOxmlElement) -> bool:
    fonts = run.find(f"{qn('w:rPr')}/{qn('w:rFonts')}")
    return fonts is not None and bool(CODE_FONT.search(fonts.get(qn("w:ascii"), "")))
