"""Sets a PDF's ruled tables among its lines in reading order, each whole though it goes on over pages."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from knowbase_assets.documents.formats.blocks import SENTENCE_END
from knowbase_assets.documents.formats.layout_tables import Cell, is_layout
from knowbase_assets.documents.formats.pdf_cells import RuledCell, RuledTable, filled
from knowbase_assets.documents.formats.pdf_lines import Line
from knowbase_assets.documents.formats.pdf_order import in_reading_order
from knowbase_assets.documents.formats.pdf_paragraphs import CAPTION, HEADING_SIZE, SMALL_PRINT

CONTINUED = re.compile(
    r"\b(?:continued|cont['’]?d|cont\.|fortsetzung|fortgesetzt|suite|jatkuu|forts\.)", re.I
)
MOST_ROWS_OF_HEAD = 4
# In points.
SAME_EDGE = 3
LOWEST_FOOT, HIGHEST_FOOT = 110, 170  # where a full page ends

Rows = list[list[RuledCell]]


def with_tables(
    bodies: Sequence[Sequence[Line]], tables: Sequence[Sequence[RuledTable]], *, body_size: float
) -> tuple[list[Line], dict[RuledTable, Rows]]:
    """All lines, with one in the place of each table, and the rows of each. A doubtful table stays lines."""
    heads = _running_heads(tables)
    own = [[table for table in page if table not in heads] for page in tables]
    bodies = [_outside(body, heads.intersection(page)) for body, page in zip(bodies, tables, strict=True)]
    pages = [_ordered(body, page, body_size) for body, page in zip(bodies, own, strict=True)]
    wholes = [parts for parts in _wholes(list(chain(*pages)), body_size) if _holds_data(parts)]
    kept = set(chain(*wholes))
    for at, page in enumerate(own):
        if not kept.issuperset(page):
            pages[at] = _ordered(bodies[at], [table for table in page if table in kept], body_size)
    rows = {parts[0]: _joined(parts) for parts in wholes}
    return [line for line in chain(*pages) if not line.table or line.table in rows], rows


def _running_heads(pages: Sequence[Sequence[RuledTable]]) -> set[RuledTable]:
    """A small table in the margin that comes back, as one with a document's number and its page."""
    keys = {
        table: tuple((re.sub(r"\d+", "", line.text), round(line.baseline)) for line in table.lines)
        for table in chain(*pages)
        if len(table.rows) <= MOST_ROWS_OF_HEAD and any(line.is_in_margin for line in table.lines)
    }
    repeats = Counter(keys.values())
    return {table for table, key in keys.items() if repeats[key] > 1}


def _outside(body: Sequence[Line], tables: Iterable[RuledTable]) -> list[Line]:
    taken = {at for table in tables for at in table.stored_at}
    return [line for line in body if line.stored_at not in taken]


def _ordered(body: Sequence[Line], tables: Sequence[RuledTable], body_size: float) -> list[Line]:
    lines = _outside(body, tables)
    for table in tables:
        first = max(own := table.lines, key=lambda line: line.baseline)
        left, right = min(line.left for line in own), max(line.right for line in own)
        place = replace(first, left=left, right=right, size=body_size, part=body[0].part if body else 0)
        text = f"| {' | '.join(line.text for line in own)}"
        lines.append(replace(place, text=text, table=table, is_table_row=True, is_monospaced=False))
    return in_reading_order(lines, body_size=body_size)


def _wholes(lines: Sequence[Line], body_size: float) -> list[list[RuledTable]]:
    """The parts of each table. What follows other rows, and has no header of its own, is their rest or is not read."""
    wholes: list[list[RuledTable]] = []
    foot = min((line.baseline for line in lines if not line.is_in_margin), default=0)
    foot = min(max(foot, LOWEST_FOOT), HIGHEST_FOOT)
    before: Line | None = None  # the last row, if nothing has ended its table
    for line in lines:
        if table := line.table:
            parts = wholes[-1] if before and wholes and wholes[-1][-1] is before.table else []
            if parts and _goes_on(parts, table, foot=foot):
                parts.append(table)
            elif not before or _has_header(table) or (parts and _repeated(parts[0], table)):
                wholes.append([table])
            before = line
        elif not _is_passed_over(line, body_size):
            before = line if line.is_table_row and line.size < HEADING_SIZE * body_size else None
    return wholes


def _is_passed_over(line: Line, body_size: float) -> bool:
    """What may stand between the parts of a table: a footnote, a running head, "continued"."""
    if CONTINUED.search(line.text):
        return True
    is_opening = line.is_bold or line.size >= HEADING_SIZE * body_size or line.text.endswith(":")
    is_aside = line.is_in_margin or line.size < SMALL_PRINT * body_size
    return is_aside and not (is_opening or line.is_table_row or CAPTION.match(line.text))


def _goes_on(parts: Sequence[RuledTable], table: RuledTable, *, foot: float) -> bool:
    last = parts[-1]
    if table.lines[0].page != last.lines[0].page + 1 or len(table.edges) != len(last.edges):
        return False
    shifts = [edge - other for edge, other in zip(table.edges, last.edges, strict=True)]
    if max(shifts) - min(shifts) > SAME_EDGE:
        return False
    first = table.rows[0][0].box
    had_room = last.rows[-1][0].box.bottom - (first.top - first.bottom) > foot
    return bool(_repeated(parts[0], table)) or not (had_room or _has_header(table))


def _has_header(table: RuledTable) -> bool:
    """A bold first row, of more than a title, over one that is not bold."""
    are_bold = [len(cells) > 1 and all(cell.is_bold for cell in cells) for cells in map(filled, table.rows)]
    return are_bold[0] and not all(are_bold[1:] or [False])


def _repeated(first: RuledTable, table: RuledTable) -> int:
    """How many rows at its top are those of the first part."""
    pairs = zip(first.rows, table.rows, strict=False)
    are_same = [[cell.text for cell in row] == [cell.text for cell in other] for row, other in pairs]
    return [*are_same, False].index(False)


def _holds_data(parts: Sequence[RuledTable]) -> bool:
    """As opposed to a box around a note, or a frame around an article."""
    if sum(len(filled(row)) > 1 for table in parts for row in table.rows) < 2:
        return False
    cells = [cell for table in parts for cell in table.cells]
    texts = [[" ".join(line.text for line in lines) for lines in cell.paragraphs()] for cell in cells]
    return _has_header(parts[0]) or len(filled(parts[0].rows[0])) > 2 or not is_layout(list(map(Cell, texts)))


def _joined(parts: Sequence[RuledTable]) -> Rows:
    rows = list(parts[0].rows)
    for table in parts[1:]:
        rest = table.rows[_repeated(parts[0], table) :]
        if rest and _is_split(rows[-1], rest[0]):
            uppers = dict(zip(rest[0], rows[-1], strict=True))
            for cell, upper in uppers.items():
                upper.lines = [*upper.lines, *cell.lines]
            rest = [[uppers.get(cell, cell) for cell in row] for row in rest[1:]]
        rows += rest
    return rows


def _is_split(upper: Sequence[RuledCell], lower: Sequence[RuledCell]) -> bool:
    """A sentence goes on, or the row has no first cell and only goes on in cells of several lines or words."""
    pairs = [(above, cell) for above, cell in zip(upper, lower, strict=True) if cell.lines]
    if not all(above.lines for above, _ in pairs):
        return False
    are_long = [len(above.lines) > 1 or len(above.text.split()) > 3 for above, _ in pairs]
    return (not lower[0].lines and all(are_long)) or any(
        is_long
        and above.text[0].isupper()
        and cell.text[0].islower()
        and not SENTENCE_END.search(above.text)
        and above.wraps(above.lines[-1], cell.lines[0])
        for is_long, (above, cell) in zip(are_long, pairs, strict=True)
    )
