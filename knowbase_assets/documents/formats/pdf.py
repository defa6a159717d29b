"""Headings and paragraphs from the lines of a PDF, which knows neither."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from pathlib import Path

from knowbase_assets.documents.formats.blocks import (
    BULLET,
    CONJUNCTION,
    GAP,
    SENTENCE_END,
    Block,
    Grid,
    GridCell,
    Indents,
    left_out,
    table_block,
)
from knowbase_assets.documents.formats.gaps import MARKS, settle_gaps
from knowbase_assets.documents.formats.pdf_cells import CUT_NUMBER, RuledCell, RuledTable, filled
from knowbase_assets.documents.formats.pdf_glyphs import LINE_END_HYPHEN
from knowbase_assets.documents.formats.pdf_grids import Rows, with_tables
from knowbase_assets.documents.formats.pdf_lines import Line
from knowbase_assets.documents.formats.pdf_margins import running_heads
from knowbase_assets.documents.formats.pdf_pages import read_pages
from knowbase_assets.documents.formats.pdf_paragraphs import HEADING_SIZE, Paragraphs
from knowbase_assets.documents.formats.typewriter import is_code
from knowbase_assets.project.errors import KnowbaseError

WORD = re.compile(r"\w+(?:-\w+)*")
HYPHEN_AT_END = re.compile(r"(?<=[^\W\d])[-\xad\u2010]$")
ITEM = re.compile(r"[•◦▪‣●■]\s*")  # in a cell, a dash or a number may be part of the value
LONGEST_HEADING = 150
WIDEST_INDENT = 6  # as a share of the size of the body type


def read_blocks(path: Path) -> list[Block]:
    pages = read_pages(path)
    if not any(page.lines for page in pages):
        raise KnowbaseError(f"{path}: holds no text; if it is a scan, run text recognition (OCR) on it first")
    heads = running_heads([page.lines for page in pages])
    blocks = [left_out("running heads", " ".join(line.text for line in heads))]
    fullest = max(pages, key=lambda page: sum(len(line.text) for line in page.lines))
    bodies, part = [], 0
    for number, page in enumerate(pages, start=1):
        body = [line for line in page.lines if line not in heads]
        blocks += page.left_out
        if is_scan := page.is_scan(body, has_background=number == 1 or fullest.is_pictured):
            blocks.append(Block(skipped_page=number))
        # The words that are set on a scan, such as a stamp, go on with neither neighbour.
        part += is_scan or (page.has_hidden_text and not body)
        bodies.append([replace(line, part=part) for line in body] if part else body)
        part += is_scan
    sizes: Counter[float] = Counter()
    for line in chain(*bodies):
        sizes[line.size] += len(line.text)
    if not sizes:
        return blocks
    body_size = sizes.most_common(1)[0][0]
    lines, tables = with_tables(bodies, [page.tables for page in pages], body_size=body_size)
    return [*_Blocks(_with_typed_prose(lines), tables, body_size=body_size, last_part=part), *blocks]


def _with_typed_prose(lines: list[Line]) -> list[Line]:
    """Lines in a typewriter's font stay code unless most are in it, or they are sentences that nothing leads in to."""
    is_typewritten = 2 * sum(line.is_monospaced for line in lines) > len(lines)
    kept: list[Line] = []
    for is_monospaced, group in groupby(lines, key=lambda line: line.is_monospaced):
        run, before = list(group), kept[-1].text if kept else ""
        text = "\n".join(line.text for line in run)
        is_stated = text[:1].isupper() and SENTENCE_END.search(text) and not before.endswith(":")
        is_prose = is_monospaced and (is_typewritten or (is_stated and not is_code(text, before)))
        kept += [replace(line, is_monospaced=False) for line in run] if is_prose else run
    return kept


class _Blocks:
    def __init__(
        self, lines: Sequence[Line], tables: dict[RuledTable, Rows], *, body_size: float, last_part: int
    ) -> None:
        self._tables = tables
        self._paragraphs = Paragraphs(lines, body_size=body_size, last_part=last_part)
        self._body_size = body_size
        self._indents = Indents(slack=body_size / 2, widest_step=WIDEST_INDENT * body_size)
        in_cells = (
            line for rows in tables.values() for row in rows for cell in filled(row) for line in cell.lines
        )
        large = {line.size for line in lines if line.size >= HEADING_SIZE * body_size}
        self._heading_sizes = sorted(large, reverse=True)
        self._words = {word.lower() for line in chain(lines, in_cells) for word in WORD.findall(line.text)}

    def __iter__(self) -> Iterator[Block]:
        depth = 0
        for lines, is_pull_quote in self._paragraphs:
            first, text = lines[0], " ".join(line.text for line in lines)
            if first.table:
                yield table_block(self._grid(self._tables[first.table], page=first.page))
            elif first.is_monospaced:
                yield left_out("code", text, is_omission=True, depth=depth and depth + 1)
            elif first.is_table_row and (first.size not in self._heading_sizes or len(lines) > 2):
                yield left_out("tables", text, is_omission=True)
            else:
                block = self._block(lines, is_pull_quote=is_pull_quote)
                settle_gaps(block)
                depth = block.depth
                yield block

    def _grid(self, rows: Rows, *, page: int) -> Grid:
        cells = {cell: self._cell(cell) for cell in dict.fromkeys(chain(*rows))}
        return Grid([[cells[cell] for cell in row] for row in rows], page=page)

    def _cell(self, cell: RuledCell) -> GridCell:
        blocks = []
        for lines in cell.paragraphs():
            texts = [self._with_wrap(cell, *pair) for pair in pairwise(lines)]
            block = Block("".join(texts) + lines[-1].text.replace(LINE_END_HYPHEN, "-"))
            block.page_starts = [(0, lines[0].page)]
            if (bullet := ITEM.match(block.text)) and block.text[bullet.end() :]:
                block.text, block.depth = block.text[bullet.end() :], 1
            settle_gaps(block)
            blocks.append(block)
        page = cell.lines[0].page if cell.lines else None
        return GridCell(blocks, role="bold" if cell.is_bold else "plain", page=page)

    def _with_wrap(self, cell: RuledCell, line: Line, following: Line) -> str:
        """A gap stands where one number or name cannot be told from two."""
        if cell.may_cut_word(line, following):
            seam = f"{line.text}\n{following.text.split()[0]}"
            if CUT_NUMBER.search(seam) or seam.replace("\n", "").lower() in self._words:
                return line.text
            if re.search(r"\d\n\d", seam):
                return f"{line.text} {GAP} "
        if cell.may_part_names(line, following):
            return f"{line.text} {GAP} "
        return self._with_line_end(line.text, following.text)

    def _block(self, lines: Sequence[Line], *, is_pull_quote: bool) -> Block:
        block = Block(quoted=is_pull_quote)
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            if not block.page_starts or block.page_starts[-1][1] != line.page:
                block.page_starts.append((len(block.text), line.page))
            block.text += self._with_line_end(line.text, following.text if following else "")
        if is_pull_quote:
            return block
        block.heading_level = self._heading_level(lines[0], block.text)
        has_bullet = not block.heading_level and bool(BULLET.match(block.text))
        left = min(line.left - line.column_shift for line in lines)
        block.depth = self._indents.depth_of(left, has_bullet=has_bullet)
        if has_bullet:
            block.substitute(BULLET, "")
        return block

    def _with_line_end(self, text: str, following: str) -> str:
        """A hyphen at the end stays if it is the word's own, as the rest of the document shows."""
        text = HYPHEN_AT_END.sub(LINE_END_HYPHEN, text)
        if not text.endswith(LINE_END_HYPHEN):
            return text if re.search(r"\w[-/]$", text) else f"{text} "
        text = text[:-1]
        head, tail = "".join(WORD.findall(text)[-1:]), "".join(WORD.findall(following)[:1])
        if f"{head}{tail}".lower() in self._words or MARKS.match(text[-1:]):
            return text
        if CONJUNCTION.match(following):
            return f"{text}- "
        is_own = not tail[:1].islower() or f"{head}-{tail}".lower() in self._words
        return f"{text}-" if is_own else text

    def _heading_level(self, first: Line, text: str) -> int:
        if len(text) > LONGEST_HEADING or text.rstrip().endswith((".", ",")):
            return 0
        if first.size in self._heading_sizes:
            return self._heading_sizes.index(first.size) + 1
        return len(self._heading_sizes) + 1 if first.is_bold else 0
