"""What a place in wikitext lies within: its headings, and the comments, tags, templates and tables around it."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.wikis.supersession.trace.spelling import plain_words

MOST_NESTED = 40  # wrappers that are read, from the innermost
LONGEST_LINK = 500  # characters

_HEADING = re.compile(r"\n(={1,6})(.*)=")
_MARKUP = re.compile(
    r"""<!--(?s:.*?)(?:-->|\Z)
      | <(/?)([a-zA-Z]\w*+)[^<>]*+>
      | \{\{ | \}\}
      | \n\{\|.* | \n\|\}(?!\}) | \n\|-[^\n<{]*""",
    re.VERBOSE,
)
# A link shows its text. One with a prefix may be a category or a file, which does not.
_OPEN_PREFIXED_LINK = re.compile(
    r"\[\[[^\[\]|:]*+:(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[(?!\[)[^\[\]]*+\])*+"
    r"(?:\[\[?[^\[\]]*+)?\Z"
)
_LOOKS = re.compile(r"""\b(?:style|class|color|size)\s*=\s*(?:"[^"]*|'[^']*|[^\s>]*)|\bhidden\b""")
_OPENER_OF = {"}}": "{{", "\n|}": "\n{|"}
_ROW = "\n|-"
_EMPTY_TAGS = ("br", "hr", "wbr", "img")
_PLAIN_TEXT_UNLESS_CLOSED = ("{{", "ref")


@dataclass
class _Wrapper:
    kind: str
    name: str  # "" for one that hides nothing
    outer: "_Wrapper | None"
    closed: bool = False


class Surroundings:
    def __init__(self, text: str) -> None:
        self._text = "\n" + text

    def wrappers_at(self, position: int) -> Counter[str]:
        starts, innermost = self._nesting
        wrapper = innermost[bisect_right(starts, position + 1) - 1]
        names: Counter[str] = Counter()
        line_start = self._text.rfind("\n", max(0, position - LONGEST_LINK), position + 1)
        if _OPEN_PREFIXED_LINK.search(self._text, max(line_start, position - LONGEST_LINK), position + 1):
            names["[["] = 1
        for _ in range(MOST_NESTED):
            if not wrapper:
                break
            if wrapper.name and (wrapper.closed or wrapper.kind not in _PLAIN_TEXT_UNLESS_CLOSED):
                names[wrapper.name] += 1
            wrapper = wrapper.outer
        return names

    def headings_at(self, position: int) -> list[list[str]]:
        """From the highest level down."""
        starts, paths = self._outline
        return [plain_words(title) for _, title in paths[bisect_right(starts, position) - 1]]

    @cached_property
    def _outline(self) -> tuple[list[int], list[list[tuple[int, str]]]]:
        starts = [0]
        paths: list[list[tuple[int, str]]] = [[]]
        for heading in _HEADING.finditer(self._text):
            level = len(heading[1])
            starts.append(heading.start())
            paths.append([*(above for above in paths[-1] if above[0] < level), (level, heading[2])])
        return starts, paths

    @cached_property
    def _nesting(self) -> tuple[list[int], list[_Wrapper | None]]:
        nesting = _Nesting()
        for markup in _MARKUP.finditer(self._text):
            nesting.read(markup)
        return nesting.starts, nesting.innermost


class _Nesting:
    """The innermost wrapper from each of `starts` on."""

    def __init__(self) -> None:
        self.starts = [0]
        self.innermost: list[_Wrapper | None] = [None]
        self._open: Counter[str] = Counter()

    def read(self, markup: re.Match[str]) -> None:
        token, closes, tag = markup[0].lower(), markup[1], (markup[2] or "").lower()
        if closes or token in _OPENER_OF:
            self._close(tag or _OPENER_OF[token], markup.end())
        elif token.startswith("<!--"):
            self._enter("<!--", "<!--", markup.start())
            self._close("<!--", markup.end())
        elif token.startswith(_ROW):
            if self.innermost[-1] and self.innermost[-1].kind == _ROW:
                self._close(_ROW, markup.start())
            self._enter(_ROW, _looks(token), markup.start())
        elif tag not in _EMPTY_TAGS and not token.endswith("/>"):
            kind = tag or token[:3]
            self._enter(kind, kind + _looks(token), markup.start())

    def _enter(self, kind: str, name: str, position: int) -> None:
        self._open[kind] += 1
        self.starts.append(position)
        self.innermost.append(_Wrapper(kind, name, self.innermost[-1]))

    def _close(self, kind: str, position: int) -> None:
        wrapper = self.innermost[-1] if self._open[kind] else None
        while wrapper:
            self._open[wrapper.kind] -= 1
            if wrapper.kind == kind:
                wrapper.closed = True
                self.starts.append(position)
                self.innermost.append(wrapper.outer)
                return
            wrapper = wrapper.outer


def _looks(opener: str) -> str:
    """The attributes that can hide what is inside."""
    return "".join("".join(_LOOKS.findall(opener)).split())
