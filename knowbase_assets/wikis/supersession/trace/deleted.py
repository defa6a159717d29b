"""Whether the text that an edit deleted is back. In doubt, each rule says that it is not."""

from collections import Counter
from functools import cached_property

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Match
from knowbase_assets.wikis.supersession.trace.tokens import WORD, words_of
from knowbase_assets.wikis.supersession.verdict import Fate

LONGEST_BY_CHANCE = 4  # characters
MOST_WORDS_AROUND = 2  # that later edits put around a common word, for it still to count as the deleted one

LEAST_BLANKING = 2_000  # characters
LEAST_SHARE_OF_BLANKING = 0.97
MOST_WORDS_DROPPED = 3  # in one place, by the copy-editing of a restored text


class DeletedText:
    def __init__(self, edit: Diff, since_parent: Diff) -> None:
        self._edit, self._since_parent = edit, since_parent

    def follow(self, deletion: Hunk) -> Fate:
        nearby = self._since_parent.deletions_touching(*deletion.reach)
        missing = (hunk for hunk in nearby if self._takes_from(deletion, hunk))
        if any(missing) and not self._restored_and_copy_edited(deletion):
            mostly_back = 2 * self._since_parent.surviving_size(*deletion.span) > len(deletion.text)
            return "refined" if mostly_back else "kept"
        if self._back_by_chance(deletion) or self._ends_new_text(deletion):
            return "kept"
        return "moved" if self._back_elsewhere(deletion) else "restored"

    def _takes_from(self, deletion: Hunk, missing: Hunk) -> bool:
        """Whether text that the latest revision lacks is text that the edit deleted."""
        own = deletion.span if missing.counterpart and not deletion.repeats else deletion.reach
        start, end = max(own[0], missing.reach[0]), min(own[1], missing.reach[1])
        if start >= end or deletion.text.isspace():
            return start < end
        if missing.text.isspace():
            return not (self._since_parent.is_seam(missing) or missing.is_layout)
        # Two neighbouring words share the space between them.
        return not deletion.source[start:end].isspace()

    def _restored_and_copy_edited(self, deletion: Hunk) -> bool:
        """Whether a large deletion was undone, and later edits changed only a few words inside it."""
        since, size = self._since_parent, len(deletion.text)
        if size < LEAST_BLANKING or since.surviving_size(*deletion.span) < LEAST_SHARE_OF_BLANKING * size:
            return False
        inside = deletion.start + 1, deletion.end - 1
        return any(since.additions_touching(*inside)) and all(
            deletion.start < hunk.start
            and hunk.end < deletion.end
            and len(hunk.words) - len(words_of(hunk.counterpart or "")) <= MOST_WORDS_DROPPED
            for hunk in since.deletions_touching(*deletion.span)
        )

    def _back_by_chance(self, deletion: Hunk) -> bool:
        """Whether a short, common text is found only amid new text, without its old neighbours."""
        start, end = deletion.reach
        if len(deletion.text.strip()) > LONGEST_BY_CHANCE:
            return False
        if any(_has_a_neighbour(deletion, match) for match in self._since_parent.matches_over(start, end)):
            return False
        around = sum(
            len(hunk.words) for hunk in set(self._since_parent.additions_touching(start - 1, end + 1))
        )
        return around > MOST_WORDS_AROUND and all(self._parent_words[word] > 1 for word in deletion.words)

    def _ends_new_text(self, deletion: Hunk) -> bool:
        """A full stop or a line break that follows inserted words may have come with them."""
        start, end = deletion.reach
        return not deletion.words and any(
            hunk.words and hunk.counterpart == "" and start <= hunk.right.old < end
            for hunk in self._since_parent.additions_touching(start, end)
        )

    def _back_elsewhere(self, deletion: Hunk) -> bool:
        """Whether it is back alone in another place. Whole lines count only if the edit moved them."""
        whole_lines = "\n" in deletion.before(1) + deletion.text and "\n" in deletion.text + deletion.after(1)
        if whole_lines and not self._added_words.issuperset(deletion.words):
            return False
        return any(
            match in self._since_parent.moved and not _has_a_neighbour(deletion, match)
            for match in self._since_parent.matches_over(*deletion.span)
            if 2 * match.size > len(deletion.text)
        )

    @cached_property
    def _parent_words(self) -> Counter[str]:
        return Counter(words_of(self._edit.old))

    @cached_property
    def _added_words(self) -> set[str]:
        return {word for addition in self._edit.additions for word in addition.words}


def _has_a_neighbour(deletion: Hunk, match: Match) -> bool:
    parent, (start, end) = deletion.source, deletion.reach
    return bool(WORD.search(parent, match.old, start) or WORD.search(parent, end, match.old_end))
