"""Headings and paragraphs from the lines of a PDF, which knows neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from knowbase_assets.documents.formats.blocks import BULLET, SENTENCE_END, Block, Indents, runs_on
from knowbase_assets.documents.formats.pdf_lines import LINE_END_HYPHEN, Line, read_pages
from knowbase_assets.project.errors import KnowbaseError

MARGIN_LINES = 3
PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|sivu|sida) )?(?:\d+|[ivx]+)(?: ?(?:/|of|von|sur|av) ?\d+)?\W*", re.I
)
WORD = re.compile(r"\w+(?:-\w+)*")
LONGEST_HEADING = 150
# As shares of the size of the body type, or of its usual line spacing.
HEADING_SIZE = 1.12
SMALL_PRINT = 0.88
MARGIN_GAP = 1.7
PARAGRAPH_GAP = 1.2
WIDEST_INDENT = 6


def read_blocks(path: Path) -> list[Block]:
    pages = read_pages(path)
    if not any(pages):
        raise KnowbaseError(f"{path}: holds no text; if it is a scan, run text recognition (OCR) on it first")
    lines = list(_without_running_heads(pages))
    return _Layout(lines).blocks() if lines else []


def _without_running_heads(pages: Sequence[Sequence[Line]]) -> Iterator[Line]:
    """A running head is a page number, or a line in the margin that comes back at the same height."""
    margins = [_margin_lines(lines) for lines in pages]
    repeats = Counter(key for lines in margins for key in set(map(_running_key, lines)))
    heights = Counter(
        round(line.baseline) for lines in margins for line in lines if repeats[_running_key(line)] > 1
    )
    for lines, margin in zip(pages, margins, strict=True):
        running = [
            line
            for line in margin
            if PAGE_NUMBER.fullmatch(line.text)
            or repeats[_running_key(line)] > 1
            # The head of a one-page chapter appears once, but where the others do.
            or heights[round(line.baseline)] > max(len(pages) / 2, 2)
        ]
        yield from (line for line in lines if line not in running)


def _margin_lines(lines: Sequence[Line]) -> list[Line]:
    """The first and the last few lines, where space sets them apart from the rest."""
    rising = sorted(lines, key=lambda line: line.baseline)
    margin = []
    for inwards in (rising, rising[::-1]):
        outermost = inwards[: MARGIN_LINES + 1]
        gaps = [
            count
            for count, (outer, inner) in enumerate(pairwise(outermost), start=1)
            if abs(outer.baseline - inner.baseline) > MARGIN_GAP * min(outer.size, inner.size)
        ]
        margin += outermost[: min(gaps, default=0)]
    return margin or (rising if len(rising) == 1 else [])


def _running_key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "", line.text), round(line.baseline)


class _Layout:
    def __init__(self, lines: Sequence[Line]) -> None:
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._body_size = sizes.most_common(1)[0][0]
        is_typewritten = 2 * sum(line.is_monospaced for line in lines) > len(lines)
        self._lines = [line for line in lines if is_typewritten or not line.is_monospaced]
        self._before_code = {
            id(line) for line, following in pairwise(lines) if following.is_monospaced and not is_typewritten
        }
        self._indents = Indents(slack=self._body_size / 2, widest_step=WIDEST_INDENT * self._body_size)
        self._heading_sizes = sorted(
            (size for size in sizes if size >= HEADING_SIZE * self._body_size), reverse=True
        )
        self._words = {word.lower() for line in lines for word in WORD.findall(line.text)}
        steps = Counter(
            round(line.baseline - following.baseline)
            for line, following in pairwise(lines)
            if line.size == self._body_size and runs_on(line.text, following.text)
        )
        self._spacing = max(steps.most_common(1)[0][0] if steps else 0, 1.2 * self._body_size)
        self._right_edges: dict[int, float] = defaultdict(float)
        for line in lines:
            column = self._column(line)
            self._right_edges[column] = max(self._right_edges[column], line.right)

    def blocks(self) -> list[Block]:
        paragraphs: list[list[Line]] = []
        small_print: list[list[Line]] = []
        for line in self._lines:
            # Footnotes wait, so that they do not cut a sentence that goes on over the page.
            open_ones = small_print if line.size < SMALL_PRINT * self._body_size else paragraphs
            if open_ones and self._continues(open_ones[-1][-1], line):
                open_ones[-1].append(line)
                continue
            if open_ones is paragraphs:
                paragraphs += small_print
                small_print = []
            open_ones.append([line])
        blocks = []
        for lines in (*paragraphs, *small_print):
            blocks.append(self._block(lines) if self._is_read(lines) else Block(is_omission=True))
            if id(lines[-1]) in self._before_code:
                depth = blocks[-1].depth
                blocks.append(Block(depth=depth and depth + 1, is_omission=True))
        return blocks

    def _column(self, line: Line) -> int:
        return round(line.left / (4 * self._body_size or 1))

    def _continues(self, line: Line, following: Line) -> bool:
        is_heading = line.size in self._heading_sizes
        if is_heading != (following.size in self._heading_sizes) or line.has_columns != following.has_columns:
            return False
        if line.text.endswith(LINE_END_HYPHEN):
            return True
        is_open = runs_on(line.text, following.text)
        if BULLET.match(following.text) and not (following.text[0].isdigit() and runs_on(line.text, "X")):
            return False
        if (
            is_open
            and self._is_full(line, following)
            and not (is_heading or line.text.endswith((".", ";", ":")))
        ):
            return line.is_bold == following.is_bold or following.text[0].islower()
        step = line.baseline - following.baseline
        is_next_column = following.page != line.page or step < -line.size
        if not is_next_column and step > PARAGRAPH_GAP * self._spacing * line.size / (self._body_size or 1):
            return False
        if is_heading:
            return not is_next_column and line.size == following.size
        if line.is_bold != following.is_bold:
            return following.text[0].islower()
        if is_next_column and SENTENCE_END.search(line.text):
            return False
        return is_open or self._is_full(line, following)

    def _is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word would not have fitted."""
        next_word = following.text.split()[0]
        return self._right_edges[self._column(line)] - line.right < (0.6 * len(next_word) + 3) * line.size

    def _is_read(self, lines: Sequence[Line]) -> bool:
        return not lines[0].has_columns or lines[0].size in self._heading_sizes

    def _block(self, lines: Sequence[Line]) -> Block:
        block = Block()
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            if not block.page_starts or block.page_starts[-1][1] != line.page:
                block.page_starts.append((len(block.text), line.page))
            block.text += self._with_line_end(line.text, following.text if following else "")
        block.heading_level = self._heading_level(lines[0], block.text)
        has_bullet = not block.heading_level and bool(BULLET.match(block.text))
        block.depth = self._indents.depth_of(min(line.left for line in lines), has_bullet=has_bullet)
        if has_bullet:
            block.substitute(BULLET, "")
        return block

    def _with_line_end(self, text: str, following: str) -> str:
        """A hyphen at the end stays if it is the word's own, as the rest of the document shows."""
        if not text.endswith(LINE_END_HYPHEN):
            return text if re.search(r"\w[-/]$", text) else f"{text} "
        text = text[:-1]
        head, tail = "".join(WORD.findall(text)[-1:]), "".join(WORD.findall(following)[:1])
        if f"{head}{tail}".lower() in self._words:
            return text
        is_own = not tail[:1].islower() or f"{head}-{tail}".lower() in self._words
        return f"{text}-" if is_own else text

    def _heading_level(self, first: Line, text: str) -> int:
        if len(text) > LONGEST_HEADING or text.rstrip().endswith((".", ",")):
            return 0
        if first.size in self._heading_sizes:
            return self._heading_sizes.index(first.size) + 1
        return len(self._heading_sizes) + 1 if first.is_bold else 0
