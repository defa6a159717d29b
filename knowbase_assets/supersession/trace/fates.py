"""What became of each thing that an edit did. Every rule here leans towards saying that it stands."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from knowbase_assets.supersession.model import Fate
from knowbase_assets.supersession.trace.diff import Diff, Hunk
from knowbase_assets.supersession.trace.matching import Span
from knowbase_assets.supersession.trace.remnants import Remnants
from knowbase_assets.supersession.trace.resemblance import resembles
from knowbase_assets.supersession.trace.stretches import Match
from knowbase_assets.supersession.trace.tokens import LEAST_ANCHOR, WORD

NEAR = 3  # characters between two places that count as one
LEAST_CONTEXT = 2  # characters
LONGEST_BY_CHANCE = 4  # characters
MOST_WORDS_AROUND = 2  # that later edits put around a common word, for it still to count as the deleted one
LEAST_SHARE_IN_ORDER = 0.8


class Outcome(NamedTuple):
    fate: Fate
    in_latest: Span | None = None


class _Places:
    """Hunks by the spans of the parent text that they touch."""

    def __init__(self, entries: Iterable[tuple[Span, Hunk]]) -> None:
        self._entries = sorted(entries, key=lambda entry: entry[0])
        self._starts = [start for (start, _), _ in self._entries]
        self._furthest = list(accumulate((end for (_, end), _ in self._entries), max))

    def touching(self, start: int, end: int) -> Iterator[Hunk]:
        for index in range(bisect_left(self._furthest, start), bisect_right(self._starts, end)):
            (_, hunk_end), hunk = self._entries[index]
            if hunk_end >= start:
                yield hunk


class Tracer:
    """Follows the changes of `edit` into the latest text, from both the parent and the pending text."""

    def __init__(self, edit: Diff, latest: str) -> None:
        self._edit = edit
        self._since_parent = since = Diff(edit.old, latest)
        self._missing = _Places((hunk.reach, hunk) for hunk in since.deletions)
        self._written = _Places((place, hunk) for hunk in since.additions for place in since.places_of(hunk))
        self._remnants = Remnants(edit, since)

    @cached_property
    def _since_pending(self) -> Diff:
        return Diff(self._edit.new, self._since_parent.new)

    def follow_addition(self, addition: Hunk) -> Outcome:
        if kept := self._kept_in_context(addition):
            return kept
        for written in self._written_in_place_of(addition):
            if resembles(addition, written):
                return Outcome(
                    "kept" if addition.text == written.text else "refined", (written.start, written.end)
                )
        if written_elsewhere := self._remnants.find(addition):
            whole = addition.text.strip() in written_elsewhere.text
            return Outcome("moved" if whole else "refined", (written_elsewhere.start, written_elsewhere.end))
        return Outcome("removed")

    def follow_deletion(self, deletion: Hunk) -> Outcome:
        missing = any(self._takes_from(deletion, hunk) for hunk in self._missing.touching(*deletion.reach))
        if not (missing or self._back_by_chance(deletion) or self._ends_new_text(deletion)):
            return Outcome("restored")
        back = sum(
            _overlap((m.old, m.old_end), (deletion.start, deletion.end))
            for m in self._since_parent.surviving(deletion.start, deletion.end)
        )
        return Outcome("refined" if missing and back * 2 > len(deletion.text) else "kept")

    def follow_move(self, move: Match, passed: tuple[Match, Match]) -> Outcome:
        """`passed` are the first and the last text that the moved one changed sides with."""
        pieces = list(self._since_parent.surviving(move.old, move.old_end))
        found = sum(_overlap((piece.old, piece.old_end), (move.old, move.old_end)) for piece in pieces)
        visible = len(self._edit.old[move.old : move.old_end].strip())
        if found < LEAST_SHARE_IN_ORDER * visible:
            return Outcome("kept")
        own = self._bulk_in_latest(move)
        for other in passed:
            theirs = self._bulk_in_latest(other)
            if not own or not theirs:
                return Outcome("kept")
            if not (max(own) < min(theirs) if move.old < other.old else max(theirs) < min(own)):
                return Outcome("kept")
        return Outcome("restored")

    def _bulk_in_latest(self, match: Match) -> list[int]:
        """Where the pieces of this parent text now start. Whitespace goes with any neighbour, so not that."""
        starts = []
        for piece in self._since_parent.surviving(match.old, match.old_end):
            start, end = max(piece.old, match.old), min(piece.old_end, match.old_end)
            if self._edit.old[start:end].strip():
                starts.append(piece.new + start - piece.old)
        return starts

    def _kept_in_context(self, addition: Hunk) -> Outcome | None:
        """The addition is there letter for letter, with a little of the text on both sides or more on one."""
        start, end = addition.reach
        for match in self._since_pending.surviving(addition.start, addition.start + 1):
            less, more = sorted((start - match.old, match.old_end - end))
            if less >= LEAST_CONTEXT or (less >= 0 and more >= LEAST_ANCHOR):
                at = match.new + addition.start - match.old
                fate: Fate = "moved" if match in self._since_pending.moved else "kept"
                return Outcome(fate, (at, at + len(addition.text)))
        return None

    def _written_in_place_of(self, addition: Hunk) -> Iterator[Hunk]:
        near = NEAR if addition.words else 0
        for start, end in self._edit.places_of(addition):
            yield from self._written.touching(start - near, end + near)

    def _takes_from(self, deletion: Hunk, missing: Hunk) -> bool:
        """Whether text that the latest revision lacks is text that the edit deleted."""
        repeats = deletion.slack_left + deletion.slack_right >= len(deletion.text)
        replaced = missing.left.new_end != missing.right.new
        own = (deletion.start, deletion.end) if replaced and not repeats else deletion.reach
        start, end = max(own[0], missing.reach[0]), min(own[1], missing.reach[1])
        if start >= end or deletion.text.isspace():
            return start < end
        if missing.text.isspace():
            return not self._since_parent.is_seam(missing)
        # Two neighbouring words share the space between them.
        return not self._edit.old[start:end].isspace()

    def _ends_new_text(self, deletion: Hunk) -> bool:
        """A full stop or a line break that follows inserted words may have come with them."""
        start, end = deletion.reach
        return not deletion.words and any(
            hunk.words and hunk.left.old_end == hunk.right.old and start <= hunk.right.old < end
            for hunk in self._written.touching(start, end)
        )

    def _back_by_chance(self, deletion: Hunk) -> bool:
        """A short, common text proves nothing if it is found amid new text, without its old neighbours."""
        parent, text = self._edit.old, deletion.text.strip()
        if len(text) > LONGEST_BY_CHANCE:
            return False
        start, end = deletion.reach
        for match in self._since_parent.surviving(start, end):
            if WORD.search(parent, match.old, start) or WORD.search(parent, end, match.old_end):
                return False
        around = sum(len(hunk.words) for hunk in set(self._written.touching(start - NEAR, end + NEAR)))
        return around > MOST_WORDS_AROUND and all(self._parent_words[word] > 1 for word in WORD.findall(text))

    @cached_property
    def _parent_words(self) -> Counter[str]:
        return Counter(WORD.findall(self._edit.old))


def _overlap(first: Span, second: Span) -> int:
    return max(0, min(first[1], second[1]) - max(first[0], second[0]))
