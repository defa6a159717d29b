"""Changes that evidently stand. Most do, and a few searches show it sooner than a second diff.

Nothing here says that a change is gone, so a mistake costs a review and never approves.
"""

from knowbase_assets.wikis.supersession.trace.added import Outcome
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Match
from knowbase_assets.wikis.supersession.trace.tokens import (
    LEAST_DISTINCT,
    WORD,
    letters_after,
    letters_before,
)

LEAST_CONTEXT = 3  # characters
LEAST_RARE_WORD = 5  # characters
MOST_WORDS_TRIED = 8
MOST_SEARCHED = 10_000_000  # changes times the characters of the page, which keeps the time linear


class Evident:
    def __init__(self, edit: Diff, latest: str) -> None:
        self._parent, self._pending, self._latest = edit.old, edit.new, latest
        changes = len(edit.additions) + len(edit.deletions) + len(edit.moved)
        self._affordable = changes * max(len(edit.old), len(latest)) <= MOST_SEARCHED

    def outcome_of(self, addition: Hunk) -> Outcome | None:
        if not self._affordable:
            return None
        if self._is_untouched(
            *addition.span, least_context=0 if WORD.search(addition.text) else LEAST_CONTEXT
        ):
            return Outcome("kept")
        place = self._parent[
            max(0, addition.left.old_end - LEAST_DISTINCT) : addition.right.old + LEAST_DISTINCT
        ]
        if (
            addition.counterpart is not None and place in self._latest
        ) or addition.text.strip() in self._latest:
            return None
        return self._by_a_new_word(addition.text)

    def is_still_missing(self, deletion: Hunk) -> bool:
        """Whether nothing of the text is anywhere, or it is short and the gap that it left is untouched."""
        if not self._affordable:
            return False
        text = deletion.text.strip()
        if len(text) >= LEAST_DISTINCT:
            starts = ((len(text) - LEAST_DISTINCT) * quarter // 4 for quarter in (1, 2, 3))
            if all(text[start : start + LEAST_DISTINCT] not in self._latest for start in starts):
                return True
            if text in self._latest:
                return False
        elif text not in self._latest:
            return True
        gap = deletion.left.new_end, deletion.right.new
        return deletion.counterpart is not None and self._is_untouched(*gap, least_context=LEAST_CONTEXT)

    def is_still_moved(self, move: Match) -> bool:
        """Whether the text still joins what it was moved next to, at both ends."""
        ends = (move.new, move.new_end)
        return self._affordable and all(
            self._is_untouched(at, at, least_context=LEAST_DISTINCT) for at in ends
        )

    def _is_untouched(self, start: int, end: int, *, least_context: int) -> bool:
        """Whether the latest text has this stretch of the pending one, with enough around it to tell it by."""
        for left, right in ((LEAST_DISTINCT, least_context), (least_context, LEAST_DISTINCT)):
            text = self._pending[max(0, start - left) : end + right]
            if text in self._latest and text not in self._parent:
                return True
        return False

    def _by_a_new_word(self, text: str) -> Outcome | None:
        words = sorted(WORD.findall(text, 0, MOST_WORDS_TRIED * 40), key=len, reverse=True)
        for word in words[:MOST_WORDS_TRIED]:
            if len(word) >= LEAST_RARE_WORD and word[1:] not in self._parent:
                start = self._latest.find(word)
                end = start + len(word)
                if start >= 0 and not (
                    letters_before(self._latest, start) or letters_after(self._latest, end)
                ):
                    return Outcome("refined", (start, end))
        return None
