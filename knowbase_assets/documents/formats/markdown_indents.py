"""Takes off the indents that dialects of Markdown give to prose, and that CommonMark would read as code."""

import re
from collections.abc import Iterator
from html import escape

STEP = 4
BOX_OPENING = re.compile(r'^[ \t]*+(?:(?:!!!|\?\?\?\+?) ++([^\s"]++)(.*)|===[+!]* ".*")$', re.MULTILINE)
ITEM_MARK = re.compile(r"(?:[-*+]|\d{1,9}[.)]|\[\^[^\]\s]+\]:) {1,4}")


def with_boxes_as_html(source: str) -> str:
    """For the notes and tabs of MkDocs: a line such as `!!! note "Title"`, and what is indented below it."""
    return "\n".join(_boxed_lines(source)) if BOX_OPENING.search(source) else source


def _boxed_lines(source: str) -> Iterator[str]:
    openings: list[int] = []
    for indent, text in _lines(source):
        while text and openings and indent <= openings[-1]:
            margin = " " * (openings.pop() - STEP * len(openings))
            yield f"\n{margin}</div>\n"
        margin = " " * (indent - STEP * len(openings))
        if opening := BOX_OPENING.match(text):
            openings.append(indent)
            title = opening[2].split('"', 1)[-1].strip(' "') if opening[2] else ""
            box = f'<div class="admonition {escape(opening[1] or "tab").lower()}"><div class="admonition-title">'
            yield f"\n{margin}{box}\n\n{margin}{title}\n\n{margin}</div>\n"
        else:
            yield margin + text


def with_list_indents_only(source: str) -> str:
    """In MDX, no other indent has a meaning."""
    lines = []
    items = [(0, 0)]  # where the text of each open item starts, as written and as it will be
    for indent, text in _lines(source):
        while text and indent < items[-1][0]:
            items.pop()
        lines.append(" " * items[-1][1] + text if text else "")
        if mark := ITEM_MARK.match(text):
            width = STEP if text[0] == "[" else mark.end()
            items.append((indent + width, items[-1][1] + width))
    return "\n".join(lines)


def _lines(source: str) -> Iterator[tuple[int, str]]:
    for line in source.split("\n"):
        text = line.lstrip(" \t")
        yield len(line.removesuffix(text).expandtabs(STEP)), text
