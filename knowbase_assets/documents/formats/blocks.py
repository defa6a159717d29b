"""What every format gives: a run of headings, paragraphs and tables."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from knowbase_assets.documents.languages.lexicon import GENERATIONS, LEGAL_FORMS
from knowbase_assets.documents.model import CellRole, Link, size_of

# Stands where something was left out of a sentence, whose relations are then held.
GAP = "[…]"
TICKED, UNTICKED = "☒", "☐"

SENTENCE_END = re.compile(r"""[.!?…]\s?["'”’“»)\]]*\s*$""")
# After a hyphen, these show that it stands for the end of a later word: "Hard- und Software".
CONJUNCTION = re.compile(r"(?:and|or|und|oder|bzw|sowie|och|eller)\s|bzw\.")
BULLET = re.compile(r"^(?:[•◦▪‣●■\uf0b7]\s*|(?:[-*+–—]|\(?\d{1,2}[.)]|\d+(?:\.\d+)+\.|\(?[a-z]\))\s+)")

Edit = tuple[int, int, str]  # a start, an end, and what takes the place of the text between


@dataclass(slots=True, eq=False)
class GridCell:
    lines: "list[Block]" = field(default_factory=list)  # its paragraphs, list items and broken lines
    role: CellRole = "plain"
    page: int | None = None
    start: int = 0  # in the table's text, once that is written


@dataclass
class Grid:
    """What a table shows. A merged cell is the same object at each place that it covers."""

    rows: list[list[GridCell]]
    caption: str = ""
    is_infobox: bool = False
    page: int | None = None  # on which it begins
    decimal_sign: str = ""  # where the reader itself wrote the numbers


@dataclass(slots=True)
class Block:
    text: str = ""
    heading_level: int = 0  # 0 for a paragraph
    quoted: bool = False
    depth: int = 0  # of a list item; a further paragraph of an item is one deeper
    is_title: bool = False  # names the document and is no part of its text
    is_omission: bool = False  # holds the place of a code block or an image
    links: list[Link] = field(default_factory=list)
    page_starts: list[tuple[int, int]] = field(default_factory=list)  # offset and page number
    left_out: tuple[str, int] | None = None  # a kind of text that was not read, and its size
    skipped_page: int | None = None  # the number of a page that is a picture
    grid: Grid | None = None  # a table, in a block without text
    redirect: str = ""  # the title that the whole page leads to

    @property
    def is_lead_in(self) -> bool:
        return not self.heading_level and self.text.rstrip().endswith(":")

    def substitute(self, pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> None:
        """Like `re.sub`, with links and pages staying on their words."""
        new = replacement if callable(replacement) else lambda _: replacement
        if not self.links and not self.page_starts:
            self.text = pattern.sub(replacement, self.text)
        elif edits := [(*match.span(), new(match)) for match in pattern.finditer(self.text)]:
            self.replace(edits)

    def replace(self, edits: Sequence[Edit]) -> None:
        """The edits are in text order and do not overlap."""
        pieces, ends, shifts = [], [0], [0]
        for start, end, new in edits:
            pieces += [self.text[ends[-1] : start], new]
            ends.append(end)
            shifts.append(shifts[-1] + len(new) - (end - start))
        self.text = "".join([*pieces, self.text[ends[-1] :]])

        def moved(offset: int) -> int:
            passed = bisect_right(ends, offset) - 1
            return (min(offset, edits[passed][0]) if passed < len(edits) else offset) + shifts[passed]

        for link in self.links:
            link.char_start, link.char_end = moved(link.char_start), moved(link.char_end)
        self.page_starts = [(moved(offset), page) for offset, page in self.page_starts]


def left_out(kind: str, text: str, *, is_omission: bool = False, depth: int = 0) -> Block:
    """Counts text that is not read. `kind` is shown to users, as "tables" or "code".

    The block has no text, and may stand anywhere among a reader's blocks unless it `is_omission`.
    """
    return Block(left_out=(kind, size_of(text)), is_omission=is_omission, depth=depth)


def table_block(grid: Grid, *, depth: int = 0) -> Block:
    return Block(grid=grid, is_omission=True, depth=depth)


def part_heading(name: str, *, level: int = 2) -> Block:
    """Begins a sheet or a slide. It ends the one before even if it has no name."""
    return Block(name, heading_level=level, is_omission=True)


class Indents:
    """Depths in a list that only its layout shows. Positions within `slack` of each other are level."""

    def __init__(self, *, slack: float, widest_step: float) -> None:
        self._slack, self._widest_step = slack, widest_step
        self._bullets: list[float] = []

    def depth_of(self, left: float, *, has_bullet: bool) -> int:
        """Paragraphs must be asked in text order."""
        self._bullets = [bullet for bullet in self._bullets if bullet < left - self._slack]
        if self._bullets and left - self._bullets[-1] > self._widest_step:
            self._bullets = []
        if has_bullet:
            self._bullets.append(left)
            return len(self._bullets)
        return len(self._bullets) + 1 if self._bullets else 0


def is_sentence(line: str) -> bool:
    """Whether a line of a cell ends like one. The stop of "Norvik Holding Ltd." does not count."""
    if not SENTENCE_END.search(line[-20:]) or line.endswith(GAP):
        return False
    words = line.split()
    is_abbreviated = words[-1] in LEGAL_FORMS | GENERATIONS or ("." in words[-1][:-1] and len(words[-1]) <= 5)
    return len(words) >= 3 and (
        not is_abbreviated or any(len(word) > 3 and word.isalpha() and word.islower() for word in words[:-1])
    )


def runs_on(line: str, next_line: str) -> bool:
    """Whether the words alone show that a sentence goes on over this line end."""
    last_word = line[-80:].split()[-1:]
    if not last_word or not next_line.strip():
        return False
    is_open = last_word[0].endswith(",") or (last_word[0].islower() and last_word[0][-1].isalpha())
    return is_open or next_line.lstrip()[0].islower()


def split_at_line_breaks(block: Block, line_break: str, *, always: bool = False) -> list[Block]:
    """A break that the writer put in ends a paragraph unless the sentence runs on."""
    if line_break not in block.text:
        return [Block(block.text, quoted=block.quoted, depth=block.depth, links=block.links)]
    lines = block.text.split(line_break)
    parts: list[Block] = []
    start = end = 0
    for line, next_line in zip(lines, [*lines[1:], ""], strict=True):
        end += len(line) + 1
        if always or not runs_on(line, next_line):
            first, last = (
                bisect_left(block.links, at, key=lambda link: link.char_start) for at in (start, end)
            )
            links = [link.moved(-start) for link in block.links[first:last] if link.char_end < end]
            depth = block.depth + 1 if block.depth and parts else block.depth
            parts.append(Block(block.text[start : end - 1], quoted=block.quoted, depth=depth, links=links))
            start = end
    return parts
