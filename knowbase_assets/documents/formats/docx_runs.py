"""The text of one Word paragraph, with marks where something in it is not read."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement

from knowbase_assets.documents.formats.blocks import GAP, TICKED, UNTICKED, Block, left_out
from knowbase_assets.documents.formats.docx_package import CONTROL, TEXT_BOX, VALUE, text_in, within
from knowbase_assets.documents.formats.gaps import EXHIBIT, WORDS, is_exponent, mark_for

Lineage = Callable[[str | None], list[BaseOxmlElement]]

RUN, FORMULA, SIMPLE_FIELD = qn("w:r"), qn("m:oMath"), qn("w:fldSimple")
PICTURES = {qn(f"w:{name}") for name in ("drawing", "pict", "object")}
KIND_OF_MARK = {qn("w:strike"): "struck text", qn("w:dstrike"): "struck text", qn("w:vanish"): "hidden text"}
OFF = ("0", "false", "off")
UNFILLED = "unfilled fields"
BLANK = re.compile(r"_{3,}|\u2002{5}")
CODE_FONT = re.compile(r"courier|consolas|menlo|mono", re.IGNORECASE)
MERGE_NAME = re.compile(r"«[^«»]*»")
ASKING_FIELD = re.compile(r"\s*(?:FORMTEXT|FORMDROPDOWN|MERGEFIELD|MACROBUTTON|FILLIN|DOCPROPERTY|REF)\b")
BOX_OF_WINGDING = dict.fromkeys(("6F", "70", "71", "72", "A8"), UNTICKED) | dict.fromkeys(
    ("78", "FD", "FE"), TICKED
)


def is_unfilled(control: BaseOxmlElement) -> bool:
    """Whether a content control still shows its prompt."""
    prompt = control.find(f"{qn('w:sdtPr')}/{qn('w:showingPlcHdr')}")
    return prompt is not None and prompt.get(VALUE) not in OFF


@dataclass
class _Field:
    start: int  # of its result in the text
    instruction: str = ""


class ParagraphText:
    def __init__(self, paragraph: BaseOxmlElement, lineage: Lineage) -> None:
        self.text = ""
        self.unread: list[Block] = []
        self._lineage = lineage
        self._paragraph_styles = lineage(paragraph.style)
        self._fields: list[_Field] = []
        self._unseen = ""  # Word splits a struck sentence into several runs
        self._read(paragraph)
        self._write("")
        self.text = BLANK.sub(GAP, self.text)
        self.has_picture = next(paragraph.iter(*PICTURES), None) is not None
        self.is_in_code_font = all(map(_is_code, within(paragraph, {RUN, FORMULA})))

    def _write(self, text: str) -> None:
        self.text += mark_for(self._unseen) + text
        self._unseen = ""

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
                field = _Field(len(self.text), element.get(qn("w:instr"), ""))
                self._read(element)
                self._end_field(field)
            elif (box := element.find(f"{qn('w:sdtPr')}/{qn('w14:checkbox')}")) is not None:
                self._write(_tick_of(box))
            elif is_unfilled(element):
                self._drop(UNFILLED, text_in(element))
            else:
                self._read(element)

    def _read_run(self, run: BaseOxmlElement) -> None:
        text, styles = run.text, self._lineage(run.style)
        holders = (run, *styles, *self._paragraph_styles)
        marks = {
            mark.tag: mark.get(VALUE) for each in holders[::-1] for mark in each.iterfind(f"{qn('w:rPr')}/*")
        }
        is_raised = marks.get(qn("w:vertAlign")) == "superscript"
        self._read_field_codes(run)
        if kind := next((kind for tag, kind in KIND_OF_MARK.items() if marks.get(tag, "0") not in OFF), None):
            self.unread.append(left_out(kind, text))
            self._unseen += text
        elif any((style.name_val or "").lower() == "placeholder text" for style in styles):
            self._drop(UNFILLED, text)
        elif is_raised and text.strip() and not any(map(str.isalpha, text)):
            self._write(GAP if is_exponent(self.text, text) else "")
        elif shown := text + "".join(map(_mark_of, within(run, {*PICTURES, qn("w:sym")}))):
            self._write(shown)

    def _read_field_codes(self, run: BaseOxmlElement) -> None:
        for code in run.iterchildren(qn("w:fldChar"), qn("w:instrText")):
            step = code.get(qn("w:fldCharType"))
            if step == "begin":
                box = code.find(f".//{qn('w:checkBox')}")
                self._write("" if box is None else _tick_of(box))
                self._fields.append(_Field(len(self.text)))
            elif step == "end" and self._fields:
                self._end_field(self._fields.pop())
            elif self._fields:
                self._fields[-1].instruction += code.text or ""

    def _end_field(self, field: _Field) -> None:
        result = self.text[field.start :].strip()
        is_prompt = "MERGEFIELD" in field.instruction and MERGE_NAME.fullmatch(result)
        if ASKING_FIELD.match(field.instruction) and (not result or is_prompt):
            self.text = self.text[: field.start]
            self._drop(UNFILLED, result)


def _tick_of(box: BaseOxmlElement) -> str:
    for state in (box.find("{*}checked"), box.find("{*}default")):
        if state is not None:
            return UNTICKED if next(iter(state.attrib.values()), "1") in OFF else TICKED
    return UNTICKED


def _mark_of(element: BaseOxmlElement) -> str:
    """A picture that floats is no part of the sentence that it is anchored in, and a text box is read apart."""
    if element.tag not in PICTURES:
        box = BOX_OF_WINGDING.get(element.get(qn("w:char"), "")[-2:].upper())
        return box if box and element.get(qn("w:font")) == "Wingdings" else WORDS
    floats = element.find(qn("wp:anchor")) is not None or any(
        "position:absolute" in shape.get("style", "") for shape in element
    )
    return "" if floats or element.find(f".//{TEXT_BOX}") is not None else EXHIBIT


def _is_code(run: BaseOxmlElement) -> bool:
    fonts = run.find(f"{qn('w:rPr')}/{qn('w:rFonts')}")
    return fonts is not None and bool(CODE_FONT.search(fonts.get(qn("w:ascii"), "")))
