"""What became of the text that an edit added. In doubt, each rule says that it stands."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.remnants import Remnants
from knowbase_assets.wikis.supersession.trace.replacement import LONGEST_PLACE, NEAR, find_restatement
from knowbase_assets.wikis.supersession.trace.resemblance import resembles
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.trace.surroundings import Surroundings
from knowbase_assets.wikis.supersession.trace.tokens import LEAST_DISTINCT
from knowbase_assets.wikis.supersession.trace.wording import Wording
from knowbase_assets.wikis.supersession.verdict import Fate

# All in characters.
LEAST_CONTEXT = 2
UNTOUCHED_MARGIN = 200

MOST_SEARCHED = 50  # additions; for more, one diff is quicker than a search for each


class Outcome(NamedTuple):
    fate: Fate
    in_latest: Span | None = None


class AddedText:
    def __init__(self, edit: Diff, since_parent: Diff) -> None:
        self._edit, self._since_parent = edit, since_parent

    def follow(self, addition: Hunk) -> Outcome:
        rules = (
            self._kept_in_place,
            self._kept_in_context,
            self._refined_in_place,
            self._found_elsewhere,
            self._still_doubled,
            self._restated,
            self._gone_with_what_it_hid,
            self._gone_with_its_twin,
        )
        return next((outcome for rule in rules if (outcome := rule(addition))), Outcome("removed"))

    def _kept_in_place(self, addition: Hunk) -> Outcome | None:
        """The addition is still where it was put. Needs no diff of pending and latest, so it is quick."""
        for place in self._edit.places_of(addition):
            for written in self._since_parent.additions_touching(*place):
                if addition.text in written.text and self._occurs_in_context(addition, within=written):
                    return Outcome("kept", written.span)
        return None

    def _kept_in_context(self, addition: Hunk) -> Outcome | None:
        """The addition is unchanged, as is a little text on both sides of it, or more on one."""
        if all(self._as_in_parent(*place) for place in self._edit.places_of(addition)):
            return None
        if len(self._edit.additions) <= MOST_SEARCHED and not self._occurs_in_context(addition):
            return None
        start, end = addition.reach
        for match in self._since_pending.matches_over(addition.start, addition.start + 1):
            less, more = sorted((start - match.old, match.old_end - end))
            if less >= LEAST_CONTEXT or (less >= 0 and more >= LEAST_DISTINCT):
                at = match.new + addition.start - match.old
                fate: Fate = "moved" if match in self._since_pending.moved else "kept"
                return Outcome(fate, (at, at + len(addition.text)))
        return None

    def _refined_in_place(self, addition: Hunk) -> Outcome | None:
        near = NEAR if addition.words else 0
        for start, end in self._edit.places_of(addition):
            for written in self._since_parent.additions_touching(start - near, end + near):
                if resembles(addition, written) or _may_replace_its_twin(addition, written):
                    return Outcome(
                        "kept" if addition.text.strip() in written.text else "refined", written.span
                    )
        return None

    def _found_elsewhere(self, addition: Hunk) -> Outcome | None:
        if written := self._remnants.find(addition):
            return Outcome("moved" if addition.text.strip() in written.text else "refined", written.span)
        return None

    def _still_doubled(self, addition: Hunk) -> Outcome | None:
        lines = (line for line in addition.text.split("\n") if line.strip())
        return (
            Outcome("moved") if addition.repeats and any(self._extra_lines[line] for line in lines) else None
        )

    def _restated(self, addition: Hunk) -> Outcome | None:
        """Something else stands in its place, and is not clearly unrelated."""
        written = find_restatement(addition, self._edit, self._since_parent)
        return Outcome("refined", written.span) if written else None

    def _gone_with_what_it_hid(self, addition: Hunk) -> Outcome | None:
        """Text that the edit commented out or struck through was then deleted, so it is still not shown."""
        if "<" not in addition.text:
            return None
        (in_parent, in_pending), after = self._surroundings, addition.right
        for missing in self._since_parent.deletions_touching(after.old, after.old + LONGEST_PLACE):
            at = max(missing.start, after.old)
            follows = missing.words and at < after.old_end
            if follows and in_pending.wrappers_at(after.new + at - after.old) - in_parent.wrappers_at(at):
                return Outcome("refined")
        return None

    def _gone_with_its_twin(self, addition: Hunk) -> Outcome | None:
        """As when "not not guilty" is tidied into "guilty"."""
        if not (addition.repeats and addition.words and Wording(addition).is_phrase):
            return None
        missing = self._since_parent.deletions_touching(*self._edit.places_of(addition)[0])
        return Outcome("refined") if any(hunk.words == addition.words for hunk in missing) else None

    def _occurs_in_context(self, addition: Hunk, *, within: Hunk | None = None) -> bool:
        text = self._since_parent.new
        if within:
            text = within.before(LEAST_DISTINCT) + within.text + within.after(LEAST_DISTINCT)
        contexts = ((LEAST_CONTEXT, LEAST_CONTEXT), (LEAST_DISTINCT, 0), (0, LEAST_DISTINCT))
        return any(
            addition.before(left) + addition.text + addition.after(right) in text for left, right in contexts
        )

    def _as_in_parent(self, start: int, end: int) -> bool:
        since = self._since_parent
        start, end = start - UNTOUCHED_MARGIN, end + UNTOUCHED_MARGIN
        matches = [match for match in since.matches_over(start, end) if match.size]
        changed = any(since.deletions_touching(start, end)) or any(since.additions_touching(start, end))
        return len(matches) == 1 and matches[0] not in since.moved and not changed

    @cached_property
    def _since_pending(self) -> Diff:
        return Diff(self._edit.new, self._since_parent.new)

    @cached_property
    def _surroundings(self) -> tuple[Surroundings, Surroundings]:
        return Surroundings(self._edit.old), Surroundings(self._edit.new)

    @cached_property
    def _remnants(self) -> Remnants:
        return Remnants(self._since_parent)

    @cached_property
    def _extra_lines(self) -> Counter[str]:
        return Counter(self._since_parent.new.split("\n")) - Counter(self._since_parent.old.split("\n"))


def _may_replace_its_twin(addition: Hunk, written: Hunk) -> bool:
    """When "very very" became "very nice", either of the two may have been replaced."""
    if not addition.repeats or written.counterpart != "" or "\n" in addition.text:
        return False
    return len(written.words) == len(addition.words) > 0
