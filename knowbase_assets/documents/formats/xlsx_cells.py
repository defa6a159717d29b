"""What one cell of a workbook shows, from its value, its style and the workbook's strings."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHEET_MAIN_NS

from knowbase_assets.documents.formats.blocks import GAP, GridCell
from knowbase_assets.documents.formats.cells import Run, cell_of, lines_of
from knowbase_assets.documents.formats.drafts import FACE_OF_SCRIPT
from knowbase_assets.documents.formats.grids import MOST_CELLS, MOST_TABLE_CHARACTERS, check_table_size
from knowbase_assets.documents.formats.number_formats import shown_number, shown_text
from knowbase_assets.documents.formats.office_archive import Archive
from knowbase_assets.documents.formats.symbol_font import is_sign_font

MAIN = f"{{{SHEET_MAIN_NS}}}"
VALUE, FORMULA, INLINE_STRING, TEXT, RUN = (f"{MAIN}{name}" for name in ("v", "f", "is", "t", "r"))
ON = ("1", "true")
# Files do not spell out the formats that depend on an East Asian locale.
LOCAL_FORMATS = {
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm"),
}

String = str | list[tuple[str, Run | None]]  # or its runs, each with its own font if it has one


class _Style(NamedTuple):
    font: Run = Run("")
    number_format: str = "General"
    is_as_typed: bool = True


def streamed(content: bytes, *names: str) -> Iterator[etree._Element]:
    """Each element is dropped once it has been used."""
    tags = [f"{MAIN}{name}" for name in names]
    for _, element in etree.iterparse(BytesIO(content), tag=tags, resolve_entities=False):
        yield element
        element.clear()
        if element.getprevious() is not None:
            del element.getparent()[0]


class CellReader:
    def __init__(self, archive: Archive, book: etree._Element, parts: dict[str, str], *, source: str) -> None:
        """`parts` are the names of the workbook's parts, by their types."""
        self.struck: list[str] = []
        self._source, self._characters, self._line_breaks = source, 0, 0
        self._styles = _styles(archive.tree(parts["styles"])) if "styles" in parts else {}
        strings = streamed(archive.read(parts["sharedStrings"]), "si") if "sharedStrings" in parts else ()
        self._strings = [_string(each) for each in strings]
        self._epoch = MAC_EPOCH if _is_set(book, "workbookPr", "date1904") else WINDOWS_EPOCH
        # Programs that cannot calculate save 0 for each formula, and ask Excel to do it.
        self._is_uncalculated = _is_set(book, "calcPr", "fullCalcOnLoad")

    def read(self, cell: etree._Element) -> GridCell:
        style = self._styles.get(cell.get("s", "0")) or _Style()
        string = self._string_in(cell, style.number_format)
        self._count(string if isinstance(string, str) else "\n".join(text for text, _ in string))
        if isinstance(string, str):
            if style.is_as_typed:
                return GridCell(lines_of(string), "bold" if style.font.is_bold else "plain")
            string = [(string, None)]
        runs = [(font or style.font)._replace(text=text) for text, font in string]
        self.struck += [run.text for run in runs if run.is_struck]
        return cell_of([runs])

    def _count(self, text: str) -> None:
        """A small file can use one long string in every cell."""
        self._characters += len(text)
        self._line_breaks += text.count("\n")
        if self._characters > MOST_TABLE_CHARACTERS or self._line_breaks > MOST_CELLS:
            check_table_size(cells=self._line_breaks, characters=self._characters, source=self._source)

    def _string_in(self, cell: etree._Element, number_format: str) -> String:
        kind, saved, is_formula = cell.get("t", "n"), None, False
        for part in cell:
            if (tag := part.tag) == VALUE:
                saved = part.text or ""
            elif tag == INLINE_STRING:
                return _formatted(_string(part), number_format)
            elif tag == FORMULA:
                is_formula = True
        if kind == "str" and saved is not None:
            return _formatted(unescape(saved), number_format)
        if not saved or (is_formula and saved == "0" and self._is_uncalculated):
            return GAP if is_formula else ""
        if kind == "s":
            return _formatted(self._strings[int(saved)], number_format)
        if kind == "b":
            return "TRUE" if saved in ON else "FALSE"
        if kind == "e":
            return saved
        number = to_excel(from_ISO8601(saved), self._epoch) if kind == "d" else saved
        return shown_number(float(number), number_format, self._epoch)


def _formatted(string: String, number_format: str) -> String:
    if number_format == "General":
        return string
    if isinstance(string, str):
        return shown_text(string, number_format)
    return string if shown_text("text", number_format) else ""


def _is_set(book: etree._Element, tag: str, name: str) -> bool:
    return any(each.get(name) in ON for each in book.iterchildren(f"{MAIN}{tag}"))


def _string(item: etree._Element) -> String:
    if len(item) == 1 and (only := item[0]).tag == TEXT:
        text = only.text or ""
        return unescape(text) if "_x" in text else text
    runs: list[tuple[str, Run | None]] = []
    for part in item.iterchildren(TEXT, RUN):  # without phonetic guides
        font = part.find(f"{MAIN}rPr")
        text = part.text if part.tag == TEXT else part.findtext(TEXT)
        runs.append((unescape(text or ""), None if font is None else _font(font)))
    return runs


def _font(font: etree._Element) -> Run:
    marks = {each.tag.removeprefix(MAIN): each.get("val", "1") for each in font.iterchildren(f"{MAIN}*")}
    return Run(
        "",
        font=marks.get("name", marks.get("rFont", "")).lower(),
        is_bold=marks.get("b") in ON,
        is_struck=marks.get("strike") in ON,
        script=FACE_OF_SCRIPT.get(marks.get("vertAlign", "")),
    )


def _styles(sheet: etree._Element) -> dict[str, _Style]:
    own = {
        int(each.attrib["numFmtId"]): each.get("formatCode", "")
        for each in sheet.iterfind(f"{MAIN}numFmts/*")
    }
    formats = LOCAL_FORMATS | BUILTIN_FORMATS | own
    fonts = dict(enumerate(map(_font, sheet.iterfind(f"{MAIN}fonts/*"))))
    styles = {}
    for number, style in enumerate(sheet.iterfind(f"{MAIN}cellXfs/*")):
        font = fonts.get(int(style.get("fontId", 0)), Run(""))
        is_as_typed = not (font.is_struck or is_sign_font(font.font))
        styles[str(number)] = _Style(font, formats.get(int(style.get("numFmtId", 0)), "General"), is_as_typed)
    return styles
