"""What one cell of a workbook shows, from its value and its style."""

from openpyxl.cell import Cell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Font
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape

from knowbase_assets.documents.formats.blocks import GridCell
from knowbase_assets.documents.formats.cells import Run, cell_of, lines_of
from knowbase_assets.documents.formats.drafts import FACE_OF_SCRIPT
from knowbase_assets.documents.formats.grids import check_table_size
from knowbase_assets.documents.formats.number_formats import shown_number, shown_text
from knowbase_assets.documents.formats.symbol_font import is_sign_font


class CellReader:
    def __init__(self, *, source: str) -> None:
        self.struck: list[str] = []
        self._source, self._characters, self._line_breaks = source, 0, 0

    def read(self, cell: Cell) -> GridCell | None:
        """None if nothing is written in it, not even struck text."""
        runs = _runs(cell)
        text = "".join(run.text for run in runs)
        # A small file can use one long string in every cell.
        self._characters += len(text)
        self._line_breaks += text.count("\n")
        check_table_size(cells=self._line_breaks, characters=self._characters, source=self._source)
        if not text.strip():
            return None
        if not isinstance(cell.value, CellRichText) and not (runs[0].is_struck or is_sign_font(runs[0].font)):
            return GridCell(lines_of(text), "bold" if runs[0].is_bold else "plain")
        self.struck += [run.text for run in runs if run.is_struck]
        return cell_of([runs])


def _runs(cell: Cell) -> list[Run]:
    font = cell.font
    if not isinstance(cell.value, CellRichText):
        return [_run(_text(cell), font, font.name)]
    return [
        _run(unescape(part), font, font.name)
        if isinstance(part, str)
        else _run(unescape(part.text), part.font, part.font.rFont)
        for part in cell.value
        if shown_text("text", cell.number_format)
    ]


def _run(text: str, font: Font, name: str | None) -> Run:
    return Run(
        text, (name or "").lower(), bool(font.b), bool(font.strike), FACE_OF_SCRIPT.get(font.vertAlign)
    )


def _text(cell: Cell) -> str:
    value, epoch = cell.value, cell.parent.parent.epoch
    if cell.data_type in ("b", "e"):
        return str(value).upper()
    if isinstance(value, str):
        return shown_text(unescape(value), cell.number_format)
    number = to_excel(value, epoch) if cell.data_type == "d" else value
    return shown_number(float(number), cell.number_format, epoch)
