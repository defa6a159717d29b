"""A piece of text that only one of two revisions has."""

import re
from collections import Counter
from functools import cached_property

from knowbase_assets.wikis.supersession.trace.stretches import Match, Span, common_end, common_start
from knowbase_assets.wikis.supersession.trace.tokens import WORD, words_of

LONGEST_LINE_READ = 300  # characters

_HEADING_CATEGORY_OR_FILE = re.compile(r"=.*= *|\[\[[^\[\]|:]+:.*\]\] *")
_THUMBNAIL = re.compile(r"\[\[[^\[\]|:]+:[^\[\]|]+\|.*\]\]")


class Hunk:
    """`left` and `right` are the matches on either side. `counterpart` is what the other revision has between
    them: "" if nothing, None if they are not neighbours there."""

    def __init__(self, source: str, span: Span, left: Match, right: Match, counterpart: str | None) -> None:
        self.source, self.span = source, span
        self.start, self.end = start, end = span
        self.text = source[start:end]
        self.left, self.right, self.counterpart = left, right, counterpart
        # Of "very very", either word can be called the new one: the hunk could as well lie this far aside.
        self.slack_left = self.slack_right = 0
        if counterpart == "":
            self.slack_left = common_end(self.before(left.size), source[end - left.size : end])
            self.slack_right = common_start(self.after(right.size), source[start : start + right.size])
        self.reach = start - self.slack_left, end + self.slack_right

    def before(self, size: int) -> str:
        return self.source[max(0, self.start - size) : self.start]

    def after(self, size: int) -> str:
        return self.source[self.end : self.end + size]

    @property
    def repeats(self) -> bool:
        """Whether the same text stands next to the hunk."""
        return self.slack_left + self.slack_right >= len(self.text)

    @property
    def opens_line(self) -> bool:
        return self.before(1) in ("", "\n")

    @cached_property
    def is_whole_lines(self) -> bool:
        opens = self.opens_line or self.text.lstrip(" ").startswith("\n")
        return opens and (self.after(1) in ("", "\n") or self.text.rstrip(" ").endswith("\n"))

    @cached_property
    def visible_span(self) -> Span:
        return self.end - len(self.text.lstrip()), self.start + len(self.text.rstrip())

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @cached_property
    def word_counts(self) -> Counter[str]:
        return Counter(self.words)

    @cached_property
    def symbols(self) -> Counter[str]:
        return Counter("".join(WORD.sub("", self.text).split()))

    @cached_property
    def characters(self) -> set[str]:
        return set(self.text)

    @property
    def is_layout(self) -> bool:
        """Spaces at the end of a line, blank lines next to a heading, a category or a file, or a break after a file."""
        if not self.text.strip(" "):
            return self.after(1) in ("", "\n") and not self.opens_line
        if self.text.strip("\n"):
            return False
        above = self.before(LONGEST_LINE_READ).rstrip("\n").rpartition("\n")[2]
        if not (self.opens_line or self.after(1) == "\n"):
            return bool(_THUMBNAIL.fullmatch(above)) and self.after(1) not in "=*#:;{| "
        below = self.after(LONGEST_LINE_READ).lstrip("\n").partition("\n")[0]
        return any(_HEADING_CATEGORY_OR_FILE.fullmatch(line) for line in (above, below))
