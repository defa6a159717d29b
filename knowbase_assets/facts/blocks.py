"""Cutting wikitext into pieces that read the same alone as in their page, without parsing it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

# What can span a blank line is skipped whole, or counted as open until it closes.
TOKEN = re.compile(
    r"""
    (?=[<{}|\[\]\n])(?:
      <!--.*?(?:-->|\Z)
    | (?P<open>\{\{|\{\|(?!\|)|\[\[|<(?:TAGS)\b[^<>]*(?<!/)>)
    | (?P<close>\}\}|\|\}(?!\})|\]\]|</(?:TAGS)\s*>)
    | \n(?P<heading>=[^\n]*=)[ \t]*(?=\n)
    | (?P<gap>\n[ \t]*(?=\n(?![*\#:;\n])))
    )
    """.replace(
        "TAGS", "ref|references|nowiki|pre|math|gallery|syntaxhighlight|source|blockquote|table|poem|s|del"
    ),
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
# One space is put between a footnote and the next word, since without it two sentences can read as one.
AFTER_FOOTNOTE = re.compile(r"""(</ref\s*>|<ref\b[^<>]*/>)[ \t]*(?=[\w\["(]|'')""", re.IGNORECASE)
BOLD_LINE = re.compile(r"^(?![|{:!*#]).*'''.*", re.MULTILINE)
SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}|\w\]\]|\d{3})[.!?](?=\s|<)")


class Block(NamedTuple):
    """A paragraph with any list under it. Its headings tell whether it is, say, a list of sources or of plans."""

    heading: str  # with those above it, a line each
    text: str


def split_blocks(wikitext: str) -> Iterator[Block]:
    text = "\n" + wikitext.replace("\r\n", "\n")
    heading, start, depth = "", 0, 0
    for token in TOKEN.finditer(text):
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth = max(0, depth - 1)
        elif not depth and (token["heading"] or token["gap"]):
            yield Block(heading, text[start : token.start()].strip("\n"))
            heading, start = _under(heading, token["heading"]) if token["heading"] else heading, token.end()
    yield Block(heading, text[start:].strip("\n"))


def _under(headings: str, new: str) -> str:
    level = "=" * (len(new) - len(new.lstrip("=")))
    return "\n".join([*(each for each in headings.splitlines() if not each.startswith(level)), new])


def differing_blocks(old: str, new: str, *, points_back: Callable[[str], bool]) -> tuple[str, str]:
    """The wikitext that only the old page has, and that only the new one has. A moved block is in neither.

    A block whose opening `points_back`, as with a pronoun, counts as one with the block before it. So does a table.
    """
    before, after = (Counter(_passages(text, points_back)) for text in (old, new))
    return _join(before - after), _join(after - before)


def opening_line(wikitext: str) -> str:
    """The line of the lead that names the page's subject in bold, if there is one."""
    for block in takewhile(lambda block: not block.heading, split_blocks(wikitext)):
        if found := BOLD_LINE.search(block.text):
            return AFTER_FOOTNOTE.sub(r"\1 ", found[0])
    return ""


def _passages(wikitext: str, points_back: Callable[[str], bool]) -> Iterator[Block]:
    passages: list[list[Block]] = []
    for block in (block for block in split_blocks(AFTER_FOOTNOTE.sub(r"\1 ", wikitext)) if block.text):
        follows = passages and passages[-1][0].heading == block.heading
        if follows and (
            block.text.startswith("{|") or points_back(SENTENCE_END.split(block.text, maxsplit=1)[0])
        ):
            passages[-1].append(block)
        else:
            passages.append([block])
    return (Block(each[0].heading, "\n\n".join(block.text for block in each)) for each in passages)


def _join(blocks: Counter[Block]) -> str:
    return "\n\n".join(f"{block.heading}\n{block.text}" for block in blocks.elements())
