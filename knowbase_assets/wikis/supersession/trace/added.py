"""What became of the text that an edit added. It is gone only if nothing new stands in its place."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.remnants import Remnants
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.trace.tokens import WORD, words_of
from knowbase_assets.wikis.supersession.verdict import Fate

WORDS_BETWEEN = 2  # so many unchanged words part a place from new text on its line
NEAR = 80  # characters in which to look for them
LONGEST_PLACE = 200  # characters; what is new inside a longer text that the addition replaced belongs to that
# A place is no longer on the page when a long text around it was cut, and next to nothing put there.
LEAST_CUT = 1_000  # characters
CUT_RATIO = 20

NOTES = re.compile(r"(?s)(?:\s|<ref[^<>]*/>|<ref.*?</ref>|\{\{[^{}]*+\}\}|<!--.*?-->)++")
_TAG_OR_ENTITY = re.compile(r"<!--|<[^<>]*+>|&\w++;")


class Outcome(NamedTuple):
    fate: Fate
    in_latest: Span | None = None


class AddedText:
    def __init__(self, edit: Diff, since_parent: Diff) -> None:
        self._edit, self._since_parent = edit, since_parent

    @cached_property
    def remnants(self) -> Remnants:
        return Remnants(self._since_parent)

    def follow(self, addition: Hunk) -> Outcome:
        places = list(self._own_places(addition))
        text = addition.text.strip() or addition.text
        if written := [hunk for place in places for hunk in self._written_at(place, addition)]:
            same = next((hunk for hunk in written if text in hunk.text), None)
            return Outcome("kept", same.span) if same else Outcome("refined", written[0].span)
        lost = [
            hunk for place in places for hunk in self._since_parent.deletions_touching(*place) if hunk.words
        ]
        if remnant := self.remnants.find(addition, lost):
            return Outcome("moved" if text in remnant.text else "refined", remnant.span)
        # As when "not not guilty" is tidied into "guilty", or text that was commented out is deleted.
        if lost and not text.isspace() and (addition.repeats or not _has_prose(addition)):
            return Outcome("refined")
        return Outcome("removed")

    def _own_places(self, addition: Hunk) -> Iterator[Span]:
        for start, end in self._edit.places_of(addition):
            is_long = len(addition.counterpart or "") > LONGEST_PLACE
            yield from [(start, start), (end, end)] if is_long else [(start, end)]

    def _written_at(self, place: Span, addition: Hunk) -> Iterator[Hunk]:
        since, (start, end) = self._since_parent, place
        for written in since.additions_touching(start - NEAR, end + NEAR):
            for first, last in since.places_of(written):
                is_inside = first + NEAR < start and end < last - NEAR
                if is_inside and last - first > max(LEAST_CUT, CUT_RATIO * len(written.text)):
                    continue
                if start - NEAR <= last and first <= end + NEAR:
                    gap = since.surviving_text(last, start) + since.surviving_text(end, first)
                    if _is_in_place(written, gap, addition):
                        yield written


def _is_in_place(written: Hunk, gap: str, addition: Hunk) -> bool:
    """`gap` is the unchanged text between the new text and the addition's place."""
    if written.text.isspace():
        is_blank = written.after(1) in "\n" or (written.opens_line and written.text.endswith("\n"))
        return not gap and not (is_blank and _has_prose(addition))
    replaced = (addition.counterpart or "").strip()
    if WORD.search(replaced) and replaced not in addition.text and NOTES.fullmatch(written.text):
        return "".join(addition.words) in "".join(written.words)
    if "\n" in gap:
        return not WORD.search(gap)
    only_formats = not written.text.strip("[]' ")
    return len(words_of(gap)) < (1 if only_formats else WORDS_BETWEEN) or _is_affixed(written, gap)


def _is_affixed(written: Hunk, gap: str) -> bool:
    """As "not" leaves its place for a word further on in the sentence, in "unsound"."""
    old, new = (written.counterpart or "").strip(), written.text.strip()
    return old.isalpha() and new.isalpha() and old.casefold() in new.casefold() and "." not in gap


def _has_prose(addition: Hunk) -> bool:
    return WORD.search(_TAG_OR_ENTITY.sub("", addition.text)) is not None
