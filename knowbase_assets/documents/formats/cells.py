"""What the readers of sheets, slides and Word's tables share: the text that a cell shows."""

import gc
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from knowbase_assets.documents.formats.blocks import GAP, Block, GridCell
from knowbase_assets.documents.formats.drafts import Draft, Face
from knowbase_assets.documents.formats.gaps import mark_for
from knowbase_assets.documents.formats.symbol_font import in_font
from knowbase_assets.project.spreadsheets import ROWS_SEARCHED_FOR_HEADER, column_names

# What Knowbase itself reads or writes as a sheet, by columns that tell it.
OWN_SHEETS = (
    ("a glossary", {"label", "aliases"}),
    ("an audit sheet", {"audit_id", "correct"}),
    ("an export of Knowbase", {"document_id", "sentence"}),
)


class Run(NamedTuple):
    text: str
    font: str = ""
    is_bold: bool = False
    is_struck: bool = False
    script: Face | None = None


@contextmanager
def without_collecting() -> Iterator[None]:
    """Cells hold no cycles, and Python's searches for them would take most of a large sheet's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def paragraph_of(runs: Iterable[Run], *, is_in_cell: bool) -> Block:
    """Struck words leave a gap in prose. In a cell they are an old value, and leave nothing."""
    draft = Draft()
    for run in runs:
        if run.is_struck:
            draft.write(spaces_of(run.text) if is_in_cell else mark_for(run.text))
        else:
            draft.write(
                in_font(run.text, run.font, is_in_cell=is_in_cell), [run.script] if run.script else []
            )
    return draft.finish()[1]


def spaces_of(dropped: str) -> str:
    """What keeps the words and lines around it apart."""
    return "\n" if "\n" in dropped else " " * (dropped != dropped.strip())


def lines_of(text: str, *, depth: int = 0) -> list[Block]:
    return [Block(words, depth=depth) for line in text.splitlines() if (words := line.strip())]


def cell_of(paragraphs: Sequence[Sequence[Run]]) -> GridCell:
    lines = [line for runs in paragraphs for line in lines_of(paragraph_of(runs, is_in_cell=True).text)]
    shown = [run for runs in paragraphs for run in runs if run.text.strip() and not run.is_struck]
    return GridCell(lines, "bold" if lines and all(run.is_bold for run in shown) else "plain")


def settle_row(written: Collection[GridCell]) -> bool:
    """Whether a row is shown, given its cells that have text in the file, be it struck or hidden.

    A row that shows none of it is dropped, since an empty row would part two tables. In another, a cell that
    shows nothing gets a gap, since an empty cell may stand for the one above.
    """
    if written and not any(cell.lines for cell in written):
        return False
    for cell in written:
        cell.lines = cell.lines or [Block(GAP)]
    return True


def text_of(cells: Iterable[GridCell]) -> str:
    return " ".join(line.text for cell in cells for line in cell.lines)


def own_sheet(rows: Iterable[Sequence[GridCell]]) -> str | None:
    """What it is, if it is one of Knowbase's own sheets, whose rows are no facts."""
    for row in islice(rows, ROWS_SEARCHED_FOR_HEADER):
        names = set(column_names([text_of([cell]) for cell in row]))
        if kind := next((kind for kind, telling in OWN_SHEETS if telling <= names), None):
            return kind
    return None
