"""A piece of text that only one of two revisions has."""

import re
from functools import cached_property

from knowbase_assets.wikis.supersession.trace.stretches import Match, Span, match_around, whole_tokens
from knowbase_assets.wikis.supersession.trace.tokens import words_of

LONGEST_LINE_READ = 300  # characters

_NO_PROSE = re.compile(r"=.*= *|\[\[[^\[\]|:]+:.*\]\] *|\{\|.*|\{\{[^{}|]*\}\} *")
_THUMBNAIL = re.compile(r"\[\[[^\[\]|:]+:[^\[\]|]+\|.*\]\]")


class Hunk:
    """`left` and `right` are the matches on either side. `counterpart` is what the other revision has between
    them: "" if nothing, None if they are not neighbours there."""

    def __init__(self, source: str, span: Span, left: Match, right: Match, counterpart: str | None) -> None:
        self.source, self.span = source, span
        self.start, self.end = start, end = span
        self.text = source[start:end]
        self.left, self.right, self.counterpart = left, right, counterpart

    def before(self, size: int) -> str:
        return self.source[max(0, self.start - size) : self.start]

    def after(self, size: int) -> str:
        return self.source[self.end : self.end + size]

    @cached_property
    def reach(self) -> Span:
        """Of "very very", either word can be called the new one: the hunk could lie anywhere in this span."""
        start, end, source = self.start, self.end, self.source
        if self.counterpart != "":
            return start, end
        gap = start - self.left.size, start + self.right.size, end - self.left.size, end + self.right.size
        same = match_around(source, source, start, end, gap, whole_tokens)
        return (min(start, same[0]), max(end, same[1] + same[2])) if same else (start, end)

    @property
    def repeats(self) -> bool:
        """Whether the same text stands next to the hunk."""
        return self.reach[1] - self.reach[0] >= 2 * len(self.text)

    @property
    def opens_line(self) -> bool:
        return self.before(1) in "\n"

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @property
    def is_layout(self) -> bool:
        """Spaces at the end of a line, blank lines next to one that is no prose, or a break after a file."""
        if not self.text.strip(" "):
            return self.after(1) in "\n" and not self.opens_line
        if self.text.strip("\n"):
            return False
        above = self.before(LONGEST_LINE_READ).rstrip("\n").rpartition("\n")[2]
        if not (self.opens_line or self.after(1) == "\n"):
            return bool(_THUMBNAIL.fullmatch(above)) and self.after(1) not in "=*#:;{| "
        below = self.after(LONGEST_LINE_READ).lstrip("\n").partition("\n")[0]
        return any(_NO_PROSE.fullmatch(line) for line in (above, below))
