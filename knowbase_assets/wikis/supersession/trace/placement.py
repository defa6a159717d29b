"""Whether deleted text that is back is at its own place, and as visible as it was."""

import re

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import LONGEST_LINE_READ, Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Match
from knowbase_assets.wikis.supersession.trace.surroundings import Surroundings
from knowbase_assets.wikis.supersession.trace.tokens import VISIBLE_TOKEN, WORD

_CATEGORY_OR_LANGUAGE = r"\[\[[^\[\]|:]+:[^\[\].]*\]\]"  # a file's name has a full stop
_SHOWN_ELSEWHERE = re.compile(rf"\s*(?:{_CATEGORY_OR_LANGUAGE}\s*)+")
_OF_NO_SECTION = re.compile(rf"=.*=|\{{\{{[^{{}}|]*\}}\}}|{_CATEGORY_OR_LANGUAGE}")
_MARKUP_SIGN = re.compile(r"[{}<>|\"“”„«»]|^\[\[$|\[http|^\]$")
_INTRODUCES = re.compile(r"(?:\||\|[^\n]*=) *\Z|(?:\A|\n)(?:;.*|'{3}.*'{3})\s*\Z")


class Placement:
    def __init__(self, since_parent: Diff) -> None:
        self._since_parent = since_parent
        self._parent, self._latest = Surroundings(since_parent.old), Surroundings(since_parent.new)

    def is_displaced(self, deletion: Hunk, *, was_moved: bool) -> bool:
        """`was_moved`: the edit put the same words elsewhere, so their place is what it changed."""
        since = self._since_parent
        if since.old == since.new:
            return False
        pieces = [
            (match, start)
            for match in since.matches_over(*deletion.span)
            if (start := _first_visible(deletion, match)) is not None
        ]
        if was_moved or not _SHOWN_ELSEWHERE.fullmatch(deletion.text):
            if any(self._moved_alone(deletion, match, start, was_moved) for match, start in pieces):
                return True
            if self._changed_sides(deletion):
                return True
            if pieces and self._under_another_heading(deletion, *pieces[0]):
                return True
        return self._amid_new_markup(deletion) or any(self._newly_wrapped(*piece) for piece in pieces)

    def _amid_new_markup(self, deletion: Hunk) -> bool:
        """Wrappers that do not nest: a pair of templates, a cell's style, a parameter's name, a link's label."""
        start, end = deletion.visible_span
        before = list(self._since_parent.additions_touching(deletion.reach[0] - 1, start))
        after = self._since_parent.additions_touching(end, deletion.reach[1] + 1)
        opening, closing = (
            [hunk for hunk in side if _MARKUP_SIGN.search(hunk.text)] for side in (before, after)
        )
        if deletion.words and any(first is not last for first in opening for last in closing):
            return True
        return any(_INTRODUCES.search(hunk.text[-LONGEST_LINE_READ:]) for hunk in before)

    def _moved_alone(self, deletion: Hunk, match: Match, start: int, was_moved: bool) -> bool:
        since = self._since_parent
        if not (match in since.moved or since.was_passed(match)) or has_a_neighbour(deletion, match):
            return False
        return was_moved or not _SHOWN_ELSEWHERE.fullmatch(_line_at(deletion.source, start))

    def _changed_sides(self, deletion: Hunk) -> bool:
        """Whether a neighbour that is too short to be matched is missing on one side and new on the other."""
        since = self._since_parent
        start, end = (deletion.start - 1, deletion.start), (deletion.end, deletion.end + 1)
        return any(
            bool(missing.words)
            and missing.words == written.words
            and (missing.start >= deletion.start) != (written.right.old > deletion.start)
            for here, there in ((start, end), (end, start))
            for missing in since.deletions_touching(*here)
            for written in since.additions_touching(*there)
        )

    def _under_another_heading(self, deletion: Hunk, match: Match, start: int) -> bool:
        """Words that still continue their old line are in place, whatever heading that line has now."""
        before = deletion.source[max(match.old, start - LONGEST_LINE_READ) : start]
        if WORD.search(before.rpartition("\n")[2]):
            return False
        if "\n" not in deletion.text.strip() and _OF_NO_SECTION.fullmatch(_line_at(deletion.source, start)):
            return False
        was, now = self._parent.headings_at(start), self._latest.headings_at(match.new + start - match.old)
        if _line_at(deletion.source, start).startswith("="):  # it brought its own heading back
            return any(title not in was for title in now[-2:])
        return was[-1:] != now[-1:]

    def _newly_wrapped(self, match: Match, start: int) -> bool:
        now = self._latest.wrappers_at(match.new + start - match.old)
        return bool(now and now - self._parent.wrappers_at(start))


def has_a_neighbour(deletion: Hunk, match: Match) -> bool:
    parent, (start, end) = deletion.source, deletion.reach
    return bool(WORD.search(parent, match.old, start) or WORD.search(parent, end, match.old_end))


def _first_visible(deletion: Hunk, match: Match) -> int | None:
    """Where the first word, or else sign, of the deleted text is in the match."""
    span = max(match.old, deletion.start), min(match.old_end, deletion.end)
    token = WORD.search(deletion.source, *span) or VISIBLE_TOKEN.search(deletion.source, *span)
    return token.start() if token else None


def _line_at(text: str, position: int) -> str:
    before = text[max(0, position - LONGEST_LINE_READ) : position].rpartition("\n")[2]
    return (before + text[position : position + LONGEST_LINE_READ].partition("\n")[0]).strip()
