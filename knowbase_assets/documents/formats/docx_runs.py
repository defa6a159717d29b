"""The text of one Word paragraph, with marks where something in it is not read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from lxml.etree import QName

from knowbase_assets.documents.formats.blocks import GAP, SENTENCE_END, TICKED, UNTICKED, Block, left_out
from knowbase_assets.documents.formats.cells import spaces_of
from knowbase_assets.documents.formats.docx_package import CONTROL, TEXT_BOX, VALUE, text_in, within
from knowbase_assets.documents.formats.drafts import FACE_OF_SCRIPT, Draft, Face
from knowbase_assets.documents.formats.gaps import EXHIBIT, HIDDEN, REACH, STRUCK, WORDS, mark_for
from knowbase_assets.documents.formats.symbol_font import in_font
from knowbase_assets.documents.formats.typewriter import CODE_FONT

RUN, FORMULA, SIMPLE_FIELD = qn("w:r"), qn("m:oMath"), qn("w:fldSimple")
PICTURES = {qn(f"w:{name}") for name in ("drawing", "pict", "object")}
TEXT, SYMBOL, FONTS, RUN_PROPERTIES, RUN_STYLE = map(qn, ("w:t", "w:sym", "w:rFonts", "w:rPr", "w:rStyle"))
PROPERTIES, BOLD, POSITION, SCRIPT = map(qn, ("w:pPr", "w:b", "w:position", "w:vertAlign"))
COLOR, SHADING, HIGHLIGHT, VANISH = map(qn, ("w:color", "w:shd", "w:highlight", "w:vanish"))
WHITE = "FFFFFF"
NO_FILL = ("", "AUTO", "NONE", "WHITE", WHITE)
FIELD_CODES = {qn("w:fldChar"), qn("w:instrText")}
WIDE_SYMBOL = "{http://schemas.microsoft.com/office/word/2015/wordml/symex}symEx"
SIGN_OF_TAG = {
    qn("w:tab"): "\t",
    qn("w:ptab"): "\t",
    qn("w:cr"): "\n",
    qn("w:br"): "\n",
    qn("w:noBreakHyphen"): "-",
}
RUN_PARTS = {TEXT, SYMBOL, WIDE_SYMBOL, *SIGN_OF_TAG, *PICTURES, *FIELD_CODES}
LEAST_RISE = 4  # half points
LONGEST_SCRIPT = 4
CODE_STYLE = re.compile(
    r".*\b(?:code|verbatim)\b.*|.*preformatted.*|html (?:sample|keyboard|typewriter)|source text"
)
KIND_OF_MARK = {qn("w:strike"): STRUCK, qn("w:dstrike"): STRUCK, VANISH: HIDDEN}
OFF = ("0", "false", "off")
UNFILLED = "unfilled fields"
CHARACTER_CODE = re.compile(r"[\da-fA-F]{1,5}")
MERGE_NAME = re.compile(r"«[^«»]*»")
ASKING_FIELD = re.compile(r"\s*(?:FORMTEXT|FORMDROPDOWN|MERGEFIELD|MACROBUTTON|FILLIN|DOCPROPERTY|REF)\b")


def is_unfilled(control: BaseOxmlElement) -> bool:
    """Whether a content control still shows its prompt."""
    prompt = control.find(f"{qn('w:sdtPr')}/{qn('w:showingPlcHdr')}")
    return prompt is not None and prompt.get(VALUE) not in OFF


class Styles:
    """A document's styles, by their ids."""

    def __init__(self, styles: dict[str, BaseOxmlElement]) -> None:
        self._styles = styles
        self.lineage, self.names, self.marks = cache(self._lineage), cache(self._names), cache(self._marks)
        self.is_on_white = lru_cache(maxsize=1)(self._is_on_white)

    def settings(self, paragraph: BaseOxmlElement) -> dict[str, BaseOxmlElement]:
        """A paragraph's properties by their tags, its own before those of its styles."""
        holders = (paragraph, *self.lineage(paragraph.style))[::-1]
        return {
            each.tag: each for holder in holders for own in holder.iterchildren(PROPERTIES) for each in own
        }

    def _is_on_white(self, paragraph: BaseOxmlElement) -> bool:
        """A cell or a text box may get its colour in many ways, so it is not taken for white."""
        if next(paragraph.iterancestors(qn("w:tc"), TEXT_BOX), None) is not None:
            return False
        shading = self.settings(paragraph).get(SHADING)
        fill = "" if shading is None else shading.get(qn("w:fill"), "")
        background = paragraph.getroottree().getroot()[0].get(COLOR, "")  # its element comes first
        return fill.upper() in NO_FILL and background.upper() in NO_FILL

    def _lineage(self, style_id: str | None) -> list[BaseOxmlElement]:
        """A style, then those that it is based on."""
        lineage: list[BaseOxmlElement] = []
        while style_id in self._styles and self._styles[style_id] not in lineage:
            lineage.append(self._styles[style_id])
            style_id = self._styles[style_id].basedOn_val
        return lineage

    def _names(self, style_id: str | None) -> list[str]:
        return [(style.name_val or "").lower() for style in self.lineage(style_id)]

    def _marks(self, style_id: str | None) -> dict[str, str]:
        return {
            tag: value for style in self.lineage(style_id)[::-1] for tag, value in _marks_of(style).items()
        }


def _marks_of(holder: BaseOxmlElement) -> dict[str, str]:
    """What a run or a style sets of the look of text."""
    marks = {}
    for mark in next(holder.iterchildren(RUN_PROPERTIES), ()):
        if mark.tag != FONTS:
            marks[mark.tag] = mark.get(qn("w:fill") if mark.tag == SHADING else VALUE, "1")
        elif font := mark.get(qn("w:asciiTheme")) or mark.get(qn("w:ascii")) or mark.get(qn("w:hAnsi")):
            marks[FONTS] = font.lower()
    return marks


@dataclass
class _Field:
    start: int  # of its result in the text
    instruction: str = ""


class ParagraphText:
    def __init__(self, parts: Sequence[BaseOxmlElement], styles: Styles, *, is_in_cell: bool = False) -> None:
        """`parts` are one paragraph, or several whose ends were deleted."""
        self.draft = Draft()
        self.unread: list[Block] = []
        self.has_picture, self.is_in_code_font = False, True
        self.is_bold = True
        self._styles, self._is_in_cell = styles, is_in_cell
        self._fields: list[_Field] = []
        self._unseen: list[str] = []  # Word splits a struck sentence into several runs
        for part in parts:
            if SENTENCE_END.search(self.draft.between(len(self.draft) - 3)):
                self._write(" ")
            self._paragraph_marks = styles.marks(part.style)
            self._paragraph = part
            self._read(part)
        self._write("")

    def _write(self, text: str, faces: Sequence[Face] = ()) -> None:
        if self._unseen:
            self.draft.write((spaces_of if self._is_in_cell else mark_for)("".join(self._unseen)))
            self._unseen = []
        self.is_bold &= Face.BOLD in faces or Face.RAISED in faces or not text.strip()
        self.draft.write(text, faces)

    def _drop(self, kind: str, text: str) -> None:
        self.unread.append(left_out(kind, text))
        self._write(GAP)

    def _read(self, parent: BaseOxmlElement) -> None:
        for element in within(parent, {RUN, FORMULA, CONTROL, SIMPLE_FIELD}):
            if element.tag == RUN:
                self._read_run(element)
            elif element.tag == FORMULA:
                self._drop("formulas", text_in(element))
            elif element.tag == SIMPLE_FIELD:
                self._write("")
                field = _Field(len(self.draft), element.get(qn("w:instr"), ""))
                self._read(element)
                self._end_field(field)
            elif (box := element.find(f"{qn('w:sdtPr')}/{qn('w14:checkbox')}")) is not None:
                self._write(_tick_of(box))
            elif is_unfilled(element):
                self._drop(UNFILLED, text_in(element))
            else:
                self._read(element)

    def _read_run(self, run: BaseOxmlElement) -> None:
        own = _marks_of(run)
        style = own.get(RUN_STYLE)
        marks, names = self._paragraph_marks | self._styles.marks(style) | own, self._styles.names(style)
        text = ""
        for part in within(run, RUN_PARTS):
            if part.tag in FIELD_CODES:
                self._read_field_code(part)
            else:
                self.has_picture |= part.tag in PICTURES
                text += _shown(part, marks.get(FONTS, ""), is_in_cell=self._is_in_cell)
        if text.strip() and not CODE_FONT.search(own.get(FONTS, "")):
            self.is_in_code_font = False
        if _is_plain_white(marks) and text.strip() and self._styles.is_on_white(self._paragraph):
            marks[VANISH] = "1"
        if kind := next((kind for tag, kind in KIND_OF_MARK.items() if marks.get(tag, "0") not in OFF), None):
            self.unread.append(left_out(kind, text))
            self._unseen.append(text)
        elif "placeholder text" in names:
            self._drop(UNFILLED, text)
        elif text:
            self._write(text, list(_faces(text, marks, names)))

    def _read_field_code(self, code: BaseOxmlElement) -> None:
        step = code.get(qn("w:fldCharType"))
        if step == "begin":
            box = code.find(f".//{qn('w:checkBox')}")
            self._write("" if box is None else _tick_of(box))
            self._fields.append(_Field(len(self.draft)))
        elif step == "end" and self._fields:
            self._end_field(self._fields.pop())
        elif self._fields:
            self._fields[-1].instruction += code.text or ""

    def _end_field(self, field: _Field) -> None:
        result = self.draft.between(field.start, field.start + REACH).strip()
        is_prompt = "MERGEFIELD" in field.instruction and MERGE_NAME.fullmatch(result)
        if ASKING_FIELD.match(field.instruction) and (not result or is_prompt):
            self.draft.cut(field.start)
            self._drop(UNFILLED, result)


def _is_plain_white(marks: dict[str, str]) -> bool:
    return marks.get(COLOR, "").upper() == WHITE and all(
        marks.get(tag, "").upper() in NO_FILL for tag in (SHADING, HIGHLIGHT)
    )


def _faces(text: str, marks: dict[str, str], style_names: list[str]) -> Iterator[Face]:
    rise = marks.get(POSITION, "")
    if face := FACE_OF_SCRIPT.get(marks.get(SCRIPT, "")):
        yield face
    elif rise.isdecimal() and int(rise[:9]) >= LEAST_RISE and len(text) <= LONGEST_SCRIPT:
        yield Face.RAISED
    if marks.get(BOLD, "0") not in OFF:
        yield Face.BOLD
    if style_names and CODE_STYLE.fullmatch(style_names[0]):
        yield Face.CODE


def _tick_of(box: BaseOxmlElement) -> str:
    for state in (box.find("{*}checked"), box.find("{*}default")):
        if state is not None:
            return UNTICKED if next(iter(state.attrib.values()), "1") in OFF else TICKED
    return UNTICKED


def _shown(part: BaseOxmlElement, font: str, *, is_in_cell: bool) -> str:
    if part.tag == TEXT:
        return in_font(part.text or "", font, is_in_cell=is_in_cell)
    if part.tag in SIGN_OF_TAG:
        return SIGN_OF_TAG[part.tag] if part.get(qn("w:type"), "textWrapping") == "textWrapping" else " "
    if part.tag in PICTURES:
        return _picture_mark(part)
    given = {QName(name).localname: value for name, value in part.attrib.items()}
    code = CHARACTER_CODE.fullmatch(given.get("char", ""))
    font = given.get("font", font).lower()
    symbol = in_font(chr(int(code[0], 16)), font, is_in_cell=is_in_cell) if code else WORDS
    return symbol if symbol.isprintable() else WORDS


def _picture_mark(element: BaseOxmlElement) -> str:
    """A picture that floats is no part of the sentence that it is anchored in, and a text box is read apart."""
    floats = element.find(qn("wp:anchor")) is not None or any(
        "position:absolute" in shape.get("style", "") for shape in element
    )
    return "" if floats or element.find(f".//{TEXT_BOX}") is not None else EXHIBIT
