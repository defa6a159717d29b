"""Whether text that an edit deleted or moved is back: whole, at its own place and as visible as it was."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate

from knowbase_assets.wikis.supersession.trace.added import NOTES
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.trace.tokens import WORD, words_of
from knowbase_assets.wikis.supersession.verdict import Fate

MOST_IN_A_PHRASE = 3  # words
MOST_SIGNS = 20  # between two words
LEAST_PASSAGE = 200  # characters; a later editor's new words inside a passage are that editor's own
LEAST_SHARE_OF_PASSAGE = 0.9

_HEADING = re.compile(r"\n=(.*)")
_TITLE = re.compile(r";|\||'''|.*=|.*\|$")
_MARKUP = re.compile(r"[{}<>|=\"“”„«»]|^\[\[$|\[http|^\]+$")
_SEPARATORS = " \n.,;:。，*#[]'"
_OPENER = re.compile(r"<!--|\{[{|]|<(?![bh]r\b)[a-zA-Z][^<>]*+(?<!/)>")
_CLOSER = re.compile(r"-->|\}\}|\|\}(?!\})|</")


class DeletedText:
    def __init__(self, since_parent: Diff) -> None:
        self._since_parent = since_parent

    def follow(self, deletion: Hunk) -> Fate:
        since, size = self._since_parent, len(deletion.text)
        missing = [
            hunk for hunk in since.deletions_touching(*deletion.reach) if _takes(deletion, hunk, since)
        ]
        if missing:
            back = since.surviving_size(*deletion.span) / size
            if size < LEAST_PASSAGE or back < LEAST_SHARE_OF_PASSAGE or not all(map(_is_reworded, missing)):
                return "refined" if back > 1 / 2 else "kept"
        if not since.is_in_order(*_with_neighbours(deletion)) or self._is_shown_otherwise(deletion):
            return "moved"
        return "refined" if self._is_crowded(deletion) else "restored"

    def _is_crowded(self, deletion: Hunk) -> bool:
        """Whether new text changes how it reads: inside a sentence, beside a phrase, as its title or all round."""
        if deletion.text.isspace():
            return False
        start, end = deletion.end - len(deletion.text.lstrip()), deletion.start + len(deletion.text.rstrip())
        is_phrase = "\n" not in deletion.text and len(deletion.words) <= MOST_IN_A_PHRASE
        since, (first, last), marked_sides = self._since_parent, _with_neighbours(deletion), set[bool]()
        for written in since.additions_touching(deletion.reach[0] - 1, deletion.reach[1] + 1):
            is_before, is_after = written.right.old <= start, written.left.old_end >= end
            if is_before or is_after:
                beside = written.text.split("\n")[0 if is_after else -1]
                if is_phrase and beside.strip(" .") and not NOTES.fullmatch(beside):
                    return True
                if is_before and _TITLE.match(written.text.rstrip().rpartition("\n")[2]):
                    return True
                opposite = (end, last) if is_before else (first, start)
                if any(set(gone.words) & set(written.words) for gone in since.deletions_touching(*opposite)):
                    return True  # a neighbour that is too short to be matched has changed sides
                marked_sides |= {is_before} if _MARKUP.search(written.text) else set()
            elif len(deletion.text) < LEAST_PASSAGE and not NOTES.fullmatch(written.text):
                return True
        return len(marked_sides) > 1

    def _is_shown_otherwise(self, deletion: Hunk) -> bool:
        """Whether it is within new markup that is not closed before it, or begins a line under another heading."""
        start = deletion.end - len(deletion.text.lstrip())
        if not (match := next(self._since_parent.matches_over(start, deletion.end), None)):
            return False
        now = match.new + max(0, start - match.old)
        ends, depths = self._new_wrappers
        if depths[bisect_right(ends, now)] > 0:
            return True
        if deletion.source[start - 1 : start] != "\n" or deletion.source.startswith(("=", "[[", "{{"), start):
            return False
        (starts, titles), (new_starts, new_titles) = self._headings
        return titles[bisect_right(starts, start)] != new_titles[bisect_right(new_starts, now)]

    @cached_property
    def _new_wrappers(self) -> tuple[list[int], list[int]]:
        """Where each new text ends, and how many comments, tags, templates and tables are newly open there."""
        written = self._since_parent.additions
        opened = (len(_OPENER.findall(hunk.text)) - len(_CLOSER.findall(hunk.text)) for hunk in written)
        return [hunk.end for hunk in written], list(accumulate(opened, lambda a, b: max(0, a + b), initial=0))

    @cached_property
    def _headings(self) -> list[tuple[list[int], list[list[str]]]]:
        found = (list(_HEADING.finditer("\n" + t)) for t in (self._since_parent.old, self._since_parent.new))
        return [([h.start() for h in each], [[], *(words_of(h[1]) for h in each)]) for each in found]


def _with_neighbours(deletion: Hunk) -> Span:
    """Up to the nearest word on each side, since signs and spaces match anywhere."""
    start, end = deletion.reach
    before, after = (
        deletion.source[max(0, start - MOST_SIGNS) : start],
        deletion.source[end : end + MOST_SIGNS],
    )
    start -= len(before) - len(before.rstrip(_SEPARATORS))
    return start, end + len(after) - len(after.lstrip(_SEPARATORS))


def _takes(deletion: Hunk, missing: Hunk, since_parent: Diff) -> bool:
    """Whether text that the latest revision lacks is text that the edit deleted."""
    own = deletion.span if missing.counterpart and not deletion.repeats else deletion.reach
    start, end = max(own[0], missing.reach[0]), min(own[1], missing.reach[1])
    if start >= end or deletion.text.isspace():
        return start < end
    if missing.text.isspace():
        return not (since_parent.is_seam(missing) or missing.is_layout)
    return not deletion.source[start:end].isspace()  # two neighbouring words share the space between them


def _is_reworded(missing: Hunk) -> bool:
    """Whether words stand in its place, at least half as many, with all of its signs and markup."""
    written = missing.counterpart or ""
    signs, new_signs = (Counter("".join(WORD.sub("", text).split())) for text in (missing.text, written))
    return 0 < len(missing.words) <= 2 * len(words_of(written)) and signs <= new_signs
