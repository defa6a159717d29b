"""Cutting wikitext into pieces that read the same alone as in their page, without parsing it."""

import re
from collections import Counter
from collections.abc import Iterator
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


class Block(NamedTuple):
    """A paragraph with any list under it. The heading tells whether it is prose or, say, a list of sources."""

    heading: str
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
            heading, start = token["heading"] or heading, token.end()
    yield Block(heading, text[start:].strip("\n"))


def differing_blocks(old: str, new: str) -> tuple[str, str]:
    """The wikitext that only the old page has, and that only the new one has. A moved block is in neither."""
    before, after = Counter(split_blocks(old)), Counter(split_blocks(new))
    return _join(before - after), _join(after - before)


def _join(blocks: Counter[Block]) -> str:
    return "\n\n".join(f"{block.heading}\n{block.text}" for block in blocks.elements() if block.text)
