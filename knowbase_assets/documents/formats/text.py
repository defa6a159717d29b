"""Plain text, where only the layout tells headings, lists and wrapped lines apart."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from knowbase_assets.documents.formats.blocks import (
    BULLET,
    CONJUNCTION,
    GAP,
    SENTENCE_END,
    Block,
    Indents,
    left_out,
    runs_on,
)
from knowbase_assets.documents.formats.typewriter import CODE_LINE
from knowbase_assets.project.files import read_text

LONGEST_HEADING = 80
WIDEST_WRAPPING = 132
WIDEST_INDENT = 8
# A wrapped line and the next word fill at least this share of their paragraph's width.
FULL_LINE = 0.8

FENCED_CODE = re.compile(r"^( *)```.*?^ *```", re.DOTALL | re.MULTILINE)
RULE = re.compile(r"\s*([-=~*_^#+])\1{2,}\s*")
QUOTE_PREFIX = re.compile(r"\s*(?:> ?)+")
HASH_HEADING = re.compile(r"(#{1,6}) +(.+)")
SECTION_NUMBER = re.compile(r"(?:[^\W\d]+ (?=\w+\. ))?((?:\d{1,2}|[A-Z](?=\.))(?:\.\d+)*)\.? +[^\W_]")
TABLE_ROW = re.compile(r"\|.*\||[│┃]|\+[-=]{3}|\S(?:\t| {3})\s*\S.*\S(?:\t| {3})\s*\S")
TASK_BOX = re.compile(r"\[([ xX])\] ")
NOTE_MARK = re.compile(r"\^\[\d{1,3}\]")
UNDERLINE_LEVELS = {"=": 1, "-": 2}


def read_blocks(path: Path) -> list[Block]:
    text = read_text(path)
    code = [left_out("code", fenced[0]) for fenced in FENCED_CODE.finditer(text)]
    lines = NOTE_MARK.sub("", FENCED_CODE.sub(rf"\n\1{GAP}\n", text)).replace("\xa0", " ").splitlines()
    chunks = [
        [line.rstrip() for line in chunk]
        for is_filled, chunk in groupby(lines, key=lambda line: bool(line.strip(" \t>")))
        if is_filled
    ]
    # Where nothing is punctuated, a short line is as likely a statement as a heading.
    last_sentence = max((at for at, chunk in enumerate(chunks) if SENTENCE_END.search(chunk[-1])), default=0)
    blocks: list[Block] = []
    indents = Indents(slack=0, widest_step=WIDEST_INDENT)
    for index, (chunk, following) in enumerate(pairwise([*chunks, [""]])):
        may_be_heading = index < last_sentence and not _leads_into_list(chunk, following)
        blocks += _blocks_of_chunk(chunk, indents, may_be_heading=may_be_heading)
    return blocks + code


def _leads_into_list(chunk: Sequence[str], following: Sequence[str]) -> bool:
    """A sentence that the items finish, without a colon."""
    text = chunk[0].strip()
    is_open = len(text.split()) > 5 and runs_on(text, "X") and not SECTION_NUMBER.match(text)
    return is_open and bool(BULLET.match(following[0].lstrip()))


def _blocks_of_chunk(chunk: list[str], indents: Indents, *, may_be_heading: bool) -> Iterator[Block]:
    """A chunk is what stands between blank lines."""
    lines = [line.strip() for line in chunk]
    if RULE.fullmatch(lines[0]):
        lines = lines[1:]
    if len(lines) > 1 and RULE.fullmatch(lines[1]) and _could_be_heading(lines[0]):
        yield Block(lines[0], heading_level=UNDERLINE_LEVELS.get(lines[1][0], 3))
        lines, may_be_heading = lines[2:], False
    elif lines and (hashed := HASH_HEADING.fullmatch(lines[0])):
        yield Block(hashed[2], heading_level=len(hashed[1]))
        lines, may_be_heading = lines[1:], False
    if may_be_heading and (heading := _heading(lines)):
        yield heading
        return
    indented = chunk[len(chunk) - len(lines) :]
    for quoted, run in groupby(indented, key=lambda line: line.lstrip().startswith(">")):
        unquoted = [QUOTE_PREFIX.sub("", line, count=1) if quoted else line for line in run]
        yield from _blocks_of_lines(unquoted, indents, quoted=quoted)


def _blocks_of_lines(lines: Sequence[str], indents: Indents, *, quoted: bool) -> Iterator[Block]:
    for line in map(str.strip, lines):
        if line and not _is_prose(line) and not RULE.fullmatch(line):
            yield left_out("tables" if TABLE_ROW.search(line) else "code", line)
    for paragraph in _paragraphs(_prose_lines(lines)):
        text = paragraph.lstrip()
        left = len(paragraph[: len(paragraph) - len(text)].expandtabs())
        depth = indents.depth_of(left, has_bullet=bool(BULLET.match(text)))
        text = BULLET.sub("", text)
        if box := TASK_BOX.match(text):
            if box[1] == " ":
                yield left_out("unticked items", text[box.end() :])
            text = GAP if box[1] == " " else text[box.end() :]
        yield Block(text, quoted=quoted, depth=depth)


def _prose_lines(lines: Sequence[str]) -> list[str]:
    """With a gap for code or a table that opens the chunk, follows a colon or stands in a sentence."""
    prose: list[str] = []
    is_after_prose = True
    for line in lines:
        if _is_prose(text := line.strip()):
            prose.append(line)
        elif text and is_after_prose and not RULE.fullmatch(text):
            if not prose or prose[-1].endswith(":"):
                prose.append(line.removesuffix(text) + GAP)
            elif runs_on(prose[-1], "X"):
                prose[-1] += f" {GAP}"
        is_after_prose = _is_prose(text)
    return prose


def _heading(lines: Sequence[str]) -> Block | None:
    """A short line that stands alone and is no sentence. A numbered one may be wrapped once."""
    if not 1 <= len(lines) <= 2 or not _could_be_heading(lines[-1]):
        return None
    text = " ".join(lines)
    if (number := SECTION_NUMBER.match(text)) and not any(map(SECTION_NUMBER.match, lines[1:])):
        return Block(text, heading_level=number[1].count(".") + 1)
    is_title = len(lines) == 1 and text[0].isupper() and text[-1].isalnum() and len(text.split()) <= 8
    return Block(text, heading_level=1 if text.isupper() else 6) if is_title and _is_prose(text) else None


def _could_be_heading(line: str) -> bool:
    return len(line) <= LONGEST_HEADING and not line.endswith((".", ",", ";", ":", '"', "”"))


def _is_prose(line: str) -> bool:
    is_layout = len(line) <= 2 * WIDEST_WRAPPING and (TABLE_ROW.search(line) or CODE_LINE.search(line))
    return bool(line) and not is_layout and not RULE.fullmatch(line)


def _paragraphs(indented: Sequence[str]) -> Iterator[str]:
    """Each with the indent of its first line."""
    if not (lines := [line.lstrip() for line in indented]):
        return
    width = max(map(len, lines))
    is_wrapped = width <= WIDEST_WRAPPING and any(
        SENTENCE_END.search(line) or line.endswith(":") or line[0].islower() for line in lines
    )
    pieces = [indented[0]]
    for (line, next_line), next_indented in zip(pairwise(lines), indented[1:], strict=True):
        is_full = is_wrapped and len(line) + 1 + len(next_line.split()[0]) >= FULL_LINE * width
        starts_item = _starts_item(line, next_line, in_list=bool(BULLET.match(pieces[0].lstrip())))
        is_cut = line.endswith(f" {GAP}")
        # Above a line that is too long to have been wrapped, a short one is its heading.
        is_heading = len(next_line) > WIDEST_WRAPPING and next_line[0].isupper() and _could_be_heading(line)
        goes_on = is_full or is_cut or (runs_on(line, next_line) and not is_heading)
        if starts_item or GAP in (line, next_line) or not goes_on:
            yield "".join(pieces)
            pieces = [next_indented]
        else:
            pieces.append(next_line if _is_cut_in_a_word(line, next_line) else f" {next_line}")
    yield "".join(pieces)


def _is_cut_in_a_word(line: str, next_line: str) -> bool:
    if re.search(r"\w[-/]$|[:-]//?$", line[-3:]):
        return not CONJUNCTION.match(next_line)
    return bool(re.match(r"-[A-ZÄÖÜ][a-zäöü]|[),]", next_line)) and line[-1].isalnum()


def _starts_item(line: str, next_line: str, *, in_list: bool) -> bool:
    """Wrapping can put a dash or a number first in a line, too."""
    return bool(BULLET.match(next_line)) and (in_list or line.endswith(":") or not runs_on(line, "X"))
