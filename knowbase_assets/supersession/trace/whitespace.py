"""Whitespace that a reader of the page cannot tell from its absence."""

import re

from knowbase_assets.supersession.trace.diff import Hunk

CONTEXT = 200  # characters

_LINE_OF_ITS_OWN = re.compile(r"=.*= *|\[\[[^\[\]|:]+:.*\]\] *")  # a heading, category or file


def is_inert(hunk: Hunk, text: str) -> bool:
    """Spaces at the end of a line, or the only blank line next to a line that no paragraph runs into."""
    if not hunk.text.strip(" "):
        return text[hunk.end : hunk.end + 1] in ("\n", "") and text[hunk.start - 1 : hunk.start] != "\n"
    if hunk.text != "\n":
        return False
    before, after = text[max(0, hunk.start - CONTEXT) : hunk.start], text[hunk.end : hunk.end + CONTEXT]
    above, below = before.rstrip("\n"), after.lstrip("\n")
    if len(before) - len(above) + len(after) - len(below) != 1:
        return False
    return any(
        _LINE_OF_ITS_OWN.fullmatch(line) for line in (above.rpartition("\n")[2], below.partition("\n")[0])
    )
