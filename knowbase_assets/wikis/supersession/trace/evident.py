"""Changes that evidently stand. Most do, and a few searches show it sooner than a second diff.

Nothing here says that a change is gone, so a mistake costs a review and never approves.
"""

from rapidfuzz.distance import Postfix, Prefix

from knowbase_assets.wikis.supersession.trace.added import Outcome
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Match
from knowbase_assets.wikis.supersession.trace.tokens import LEAST_DISTINCT, WORD, words_of

LEAST_CONTEXT = 3  # characters
LEAST_RARE_WORD = 5  # characters
MOST_WORDS_TRIED = 8
MOST_SEARCHED = 10_000_000  # changes times the characters of the page, which keeps the time linear
KEPT = Outcome("kept")


class Evident:
    def __init__(self, edit: Diff, latest: str) -> None:
        self._parent, self._pending, self._latest = edit.old, edit.new, latest
        changes = len(edit.additions) + len(edit.deletions) + len(edit.moved)
        self._affordable = changes * max(len(edit.old), len(latest)) <= MOST_SEARCHED
        # The start and the end that no later edit touched, unless they are the parent's too.
        head, tail = Prefix.similarity(edit.new, latest), Postfix.similarity(edit.new, latest)
        self._head = 0 if edit.old.startswith(latest[:head]) else head
        self._tail = len(edit.new) - (0 if edit.old.endswith(latest[len(latest) - tail :]) else tail)

    def outcome_of(self, addition: Hunk) -> Outcome | None:
        if self._is_at_an_unchanged_end(*addition.span):
            return KEPT
        if not self._affordable:
            return None
        if self._is_untouched(*addition.span, 0 if WORD.search(addition.text) else LEAST_CONTEXT):
            return KEPT
        start = max(0, addition.left.old_end - LEAST_DISTINCT)
        if self._parent[start : start + 2 * LEAST_DISTINCT] in self._latest:  # probably undone
            return None
        return None if addition.text.strip() in self._latest else self._by_a_new_word(addition.text)

    def is_still_missing(self, deletion: Hunk) -> bool:
        """Whether nothing of the text is anywhere, or it is short and the gap that it left is untouched."""
        text, gap = deletion.text.strip(), (deletion.left.new_end, deletion.right.new)
        is_short, has_gap = len(text) < LEAST_DISTINCT, deletion.counterpart is not None
        if is_short and has_gap and self._is_at_an_unchanged_end(*gap):
            return True
        if not self._affordable:
            return False
        if is_short:
            return (has_gap and self._is_untouched(*gap, LEAST_CONTEXT)) or text not in self._latest
        starts = ((len(text) - LEAST_DISTINCT) * quarter // 4 for quarter in (1, 2, 3))
        if all(text[start : start + LEAST_DISTINCT] not in self._latest for start in starts):
            return True
        return has_gap and text not in self._latest and self._is_untouched(*gap, LEAST_CONTEXT)

    def is_still_moved(self, move: Match) -> bool:
        """Whether the text still joins what it was moved next to, at both ends."""
        ends = (move.new, move.new_end)
        return self._affordable and all(self._is_untouched(at, at, LEAST_DISTINCT) for at in ends)

    def _is_at_an_unchanged_end(self, start: int, end: int) -> bool:
        return end + LEAST_DISTINCT < self._head or self._tail < start - LEAST_DISTINCT

    def _is_untouched(self, start: int, end: int, least_context: int) -> bool:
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
                if start > 0 and word.casefold() in words_of(self._latest[start - 1 : end + 1]):
                    return Outcome("refined", (start, end))
        return None
