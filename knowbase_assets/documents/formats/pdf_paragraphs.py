"""Joins a PDF's lines into paragraphs, also across whatever is set in the middle of a sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from knowbase_assets.documents.formats.blocks import BULLET, GAP, SENTENCE_END, runs_on
from knowbase_assets.documents.formats.pdf_glyphs import LINE_END_HYPHEN
from knowbase_assets.documents.formats.pdf_lines import Line, has_stops

CAPTION = re.compile(
    r"(?i:fig(?:ure?|\.)|tab(?:le|leau|elle|ell|\.)|abb(?:ildung|\.)|kuva|taulukko|bild|chart|diagram|exhibit"
    r"|photo|foto|image|picture|illustration|listing|map|plate|box|source|quelle|lähde|källa)"
    r"(?: ?[\dIVX]+(?:[.-]\d+)*[a-z]?(?: ?[.:–—|-](?!\d)| [A-ZÅÄÖÉ]|$)| ?:)"
)
NUMBERED = re.compile(r"(?:\w+ )?\d+(?:\.\d+)*\.?(?: (?![a-zß-ÿ])|$)")
IN_QUOTATION_MARKS = re.compile(r'["“„«»].*["”“»«]\.?')
LONGEST_ISLAND = 3  # lines
CLAUSE_END = re.compile(r"[:;]$")
# As shares of the size of the body type, or of its usual line spacing.
HEADING_SIZE = 1.12
SMALL_PRINT = 0.88
PARAGRAPH_GAP = 1.2
PICTURE_GAP = 3.5
SAME_SIZE = 0.04
ISLAND_GAP = 2.2  # more than a blank line
INSET = 1.5

Paragraph = list[Line]


class Paragraphs:
    def __init__(self, lines: Sequence[Line], *, body_size: float, last_part: int) -> None:
        self._lines, self._body_size, self._last_part = lines, body_size, last_part
        steps = Counter(
            round(line.baseline - following.baseline)
            for line, following in pairwise(lines)
            if line.size == body_size and runs_on(line.text, following.text)
            if 0 < line.baseline - following.baseline < 2.5 * body_size
        )
        self._spacing = max(steps.most_common(1)[0][0] if steps else 0, 1.2 * body_size)
        self._right_edges: dict[int, float] = defaultdict(float)
        self._margins: dict[int, float] = {}
        for line in lines:
            self._margins[line.page] = min(self._margins.get(line.page, line.left), line.left)
            if line.column_right is None:
                self._right_edges[self._edge(line)] = max(self._right_edges[self._edge(line)], line.right)
        self._islands = set(self._island_starts())

    def __iter__(self) -> Iterator[tuple[Paragraph, bool]]:
        """Each with whether it is a pull quote. What interrupts a sentence follows that sentence's paragraph."""
        pieces = self._pieces()
        self._mark_unread_pages(pieces)
        at = 0
        while at < len(pieces):
            paragraph, asides = pieces[at], list[Paragraph]()
            at += 1
            while (rest := self._rest_of_sentence(paragraph, pieces, at)) is not None:
                between = pieces[at:rest]
                last, following = paragraph[-1], pieces[rest][0]
                if any(self._may_be_words_of_sentence(aside, last, following) for aside in between):
                    paragraph.append(replace(last, text=GAP))
                paragraph += pieces[rest]
                asides += between
                at = rest + 1
            if at < len(pieces) and self._is_cut_off(paragraph[-1], head := pieces[at][0]):
                pieces[at][0] = replace(head, text=f"{GAP} {head.text}")
            yield paragraph, False
            yield from ((aside, self._is_pull_quote(aside[0])) for aside in asides)

    def _mark_unread_pages(self, pieces: Sequence[Paragraph]) -> None:
        """A sentence that is open before a page that could not be read lacks its end, and the next its start."""
        body = [piece for piece in pieces if not (self._is_small(piece[0]) or CAPTION.match(piece[0].text))]
        for piece, following in zip_longest(body, body[1:]):
            last, next_part = piece[-1], following[0].part if following else self._last_part
            if last.part == next_part or SENTENCE_END.search(last.text) or self._is_heading(last):
                continue
            piece[-1] = replace(last, text=f"{last.text.rstrip(LINE_END_HYPHEN)} {GAP}")
            if following and not (self._is_heading(head := following[0]) or BULLET.match(head.text)):
                following[0] = replace(head, text=f"{GAP} {head.text}")

    def _island_starts(self) -> Iterator[Line]:
        """An island is a few lines with space around them after an open sentence: a caption or a quote in body type."""
        runs: list[list[Line]] = []
        for line in self._lines:
            if not runs or any(self._breaks(runs[-1][-1], line)):
                runs.append([])
            runs[-1].append(line)
        top = max((line.baseline for line in self._lines if line.size == self._body_size), default=0)
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
            first = run[0]
            if len(before) == 1 or len(run) > LONGEST_ISLAND or not runs_on(before[-1].text, "X"):
                continue
            if BULLET.match(first.text) or (first.text[0].islower() and not first.is_italic):
                continue
            is_next_column, _ = self._breaks(before[-1], first)
            space_above = (top if is_next_column else before[-1].baseline) - first.baseline
            space_below = run[-1].baseline - after[0].baseline if after[0].size == first.size else 0
            is_quote = first.is_italic or IN_QUOTATION_MARKS.fullmatch(" ".join(line.text for line in run))
            if is_quote or max(space_above, space_below) > ISLAND_GAP * self._spacing:
                yield first

    def _breaks(self, line: Line, following: Line) -> tuple[bool, bool]:
        """Whether the following line is in another column, and whether there is space above it."""
        step = line.baseline - following.baseline
        is_spaced = step > PARAGRAPH_GAP * self._spacing * line.size / (self._body_size or 1)
        return following.page != line.page or step < -line.size, is_spaced

    def _pieces(self) -> list[Paragraph]:
        pieces: list[Paragraph] = []
        small_print: list[Paragraph] = []
        for line in self._lines:
            # Footnotes wait, so that they do not cut a paragraph that goes on over the page.
            open_ones = small_print if self._is_small(line) else pieces
            if open_ones and self._continues(open_ones[-1], line):
                open_ones[-1].append(line)
                continue
            if open_ones is pieces:
                pieces += small_print
                small_print = []
            open_ones.append([line])
        return pieces + small_print

    def _rest_of_sentence(self, paragraph: Paragraph, pieces: Sequence[Paragraph], start: int) -> int | None:
        """Which of the pieces from `start` on goes on with the sentence that the paragraph leaves open."""
        first, last = paragraph[0], paragraph[-1]
        if first.is_table_row or first.is_monospaced or (first.is_in_margin and len(paragraph) == 1):
            return None
        if self._is_heading(last) or CAPTION.match(first.text) or CLAUSE_END.search(last.text):
            return None
        if (SENTENCE_END.search(last.text) and not last.text.endswith(GAP)) or self._is_small(last):
            return None
        for at in range(start, len(pieces)):
            following = pieces[at][0]
            opens_section = NUMBERED.match(following.text) and self._is_heading(following)
            if opens_section or following.page > last.page + 3 or following.part != last.part:
                return None
            if not self._is_set_apart(following, last):
                has_heading = any(self._is_heading(piece[0]) for piece in pieces[start:at])
                has_picture = last.baseline - following.baseline > PICTURE_GAP * self._spacing
                is_doubtful = has_heading or at == start
                goes_on = (at > start or has_picture) and self._resumes(paragraph, following, is_doubtful)
                return at if goes_on else None
        return None

    def _resumes(self, paragraph: Paragraph, following: Line, is_doubtful: bool) -> bool:
        """It is doubtful past what may be a heading, or past empty space."""
        last = paragraph[-1]
        if BULLET.match(following.text):
            return False
        if following.text[0].islower() or last.text.endswith(LINE_END_HYPHEN):
            return True
        is_prose = has_stops(paragraph)
        is_full = self._is_full(last, following)
        if BULLET.match(paragraph[0].text):
            return is_full and self._indent(following) > self._indent(last) - 2
        if runs_on(last.text, following.text) and not re.search(r"[/@]\S*$", last.text):
            return is_prose or is_full or not is_doubtful
        return (is_prose and not is_doubtful) or (is_full and (is_prose or len(paragraph) > 1))

    def _is_cut_off(self, last: Line, following: Line) -> bool:
        """A sentence is open at the end of a column, and what may be its rest was not joined to it."""
        is_next_column, _ = self._breaks(last, following)
        return (
            is_next_column
            and runs_on(last.text, "X")
            and self._is_full(last, following)
            and not any(
                line.is_table_row or line.is_monospaced or self._is_heading(line) or self._is_small(line)
                for line in (last, following)
            )
            and not (last.is_in_margin or BULLET.match(following.text) or CAPTION.match(following.text))
        )

    def _may_be_words_of_sentence(self, aside: Paragraph, before: Line, after: Line) -> bool:
        """Code, a formula on a line of its own, or an indented quotation that could end the sentence."""
        first = aside[0]
        is_plain = (first.size, first.is_bold, first.is_italic) == (before.size, False, False)
        if is_plain and not (first.is_table_row or CAPTION.match(first.text) or after.text[0].islower()):
            return first.is_monospaced or bool(SENTENCE_END.search(aside[-1].text)) or "=" in first.text
        is_lone = len(aside) == 1 and first.size == before.size and not (first.is_in_margin or first.table)
        return first.is_monospaced or (is_lone and (first.is_table_row or "=" in first.text))

    def _is_pull_quote(self, first: Line) -> bool:
        return first.size >= self._body_size and not (first.is_in_margin or CAPTION.match(first.text))

    def _is_set_apart(self, line: Line, body: Line) -> bool:
        is_inset = self._indent(line) - self._indent(body) > INSET * body.size and not BULLET.match(body.text)
        is_resized = abs(line.size - body.size) > SAME_SIZE * body.size
        if line.is_table_row or line.is_monospaced or line in self._islands or is_resized:
            return True
        is_restyled = (line.is_bold, line.is_italic) not in ((body.is_bold, body.is_italic), (False, False))
        stands_out = is_restyled or is_inset or (line.is_in_margin and not self._is_full(line, line))
        return bool(CAPTION.match(line.text)) or (stands_out and not line.text[0].islower())

    def _continues(self, lines: Sequence[Line], following: Line) -> bool:
        line = lines[-1]
        if line.part != following.part or line.table or following.table:
            return False
        if line.is_table_row or following.is_table_row:
            return line.is_table_row == following.is_table_row
        if lines[0].is_monospaced:
            return following.is_monospaced
        if self._is_large(line) != self._is_large(following):
            return False
        is_resized = line.size == self._body_size and abs(line.size - following.size) > SAME_SIZE * line.size
        is_labelled = CAPTION.match(following.text) and ":" in following.text[:14]
        is_opening = following.text.lstrip('"“„«» ')[:1].isupper()
        if (is_resized or is_labelled) and is_opening and not self._is_full(following, line):
            return False
        if any(self._breaks(line, following)) and self._differs_in_kind(lines, following):
            return False
        return line.text.endswith(LINE_END_HYPHEN) or self._wraps(line, following)

    def _differs_in_kind(self, lines: Sequence[Line], following: Line) -> bool:
        line = lines[-1]
        return bool(
            self._is_set_apart(following, line)
            or CAPTION.match(lines[0].text)
            or lines[0] in self._islands
            or (len(lines) == 1 and line.is_in_margin and not self._is_full(line, following))
            or (line.is_italic and lines[0].is_italic and not following.is_italic)
        )

    def _wraps(self, line: Line, following: Line) -> bool:
        is_next_column, is_spaced = self._breaks(line, following)
        is_heading = self._is_large(line)
        is_open = runs_on(line.text, following.text)
        is_full = self._is_full(line, following)
        if BULLET.match(following.text) and not (following.text[0].isdigit() and runs_on(line.text, "X")):
            return False
        if is_open and is_full and not (is_heading or line.text.endswith((".", ";", ":"))):
            return line.is_bold == following.is_bold or following.text[0].islower()
        if following.is_monospaced or (is_spaced and not is_next_column):
            return False
        if is_heading:
            return not is_next_column and line.size == following.size
        if line.is_bold != following.is_bold:
            return following.text[0].islower()
        if is_next_column and SENTENCE_END.search(line.text):
            return False
        return is_open or is_full

    def _is_small(self, line: Line) -> bool:
        return line.size < SMALL_PRINT * self._body_size

    def _is_large(self, line: Line) -> bool:
        return line.size >= HEADING_SIZE * self._body_size

    def _is_heading(self, line: Line) -> bool:
        return (self._is_large(line) or line.is_bold) and not line.is_table_row

    def _indent(self, line: Line) -> float:
        return line.left - line.column_shift - self._margins[line.page]

    def _edge(self, line: Line) -> int:
        return round(line.left / (4 * self._body_size or 1))

    def _is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word would not have fitted."""
        right = self._right_edges[self._edge(line)] if line.column_right is None else line.column_right
        return right - line.right < (0.6 * len(following.text.split()[0]) + 3) * line.size
