"""Whether the text that an edit deleted is back. In doubt, each rule says that it is not."""

from collections import Counter
from functools import cached_property

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.placement import Placement, has_a_neighbour
from knowbase_assets.wikis.supersession.trace.spelling import plain_words
from knowbase_assets.wikis.supersession.trace.tokens import words_of
from knowbase_assets.wikis.supersession.trace.wording import MOST_IN_A_PHRASE
from knowbase_assets.wikis.supersession.verdict import Fate

LONGEST_BY_CHANCE = 4  # characters
MOST_WORDS_AROUND = 2  # that later edits put around a common word, for it still to count as the deleted one
MOST_WORDS_OF_A_SENTENCE = 30
LEAST_PASSAGE = 100  # words; its links, emphasis and heading levels need not come back with it
_FORMATTING = "[]'= \n"

LEAST_BLANKING = 2_000  # characters
LEAST_SHARE_OF_BLANKING = 0.97
CLOSE_BY = 300  # characters


class DeletedText:
    def __init__(self, edit: Diff, since_parent: Diff) -> None:
        self._edit, self._since_parent = edit, since_parent
        self._placement = Placement(since_parent)

    def follow(self, deletion: Hunk) -> Fate:
        nearby = self._since_parent.deletions_touching(*deletion.reach)
        missing = (hunk for hunk in nearby if self._takes_from(deletion, hunk))
        if any(missing) and not self._restored_and_copy_edited(deletion):
            mostly_back = 2 * self._since_parent.surviving_size(*deletion.span) > len(deletion.text)
            return "refined" if mostly_back else "kept"
        if self._back_by_chance(deletion) or self._ends_new_text(deletion):
            return "kept"
        if self._interrupted(deletion) or self._crowded(deletion):
            return "refined"
        displaced = self._placement.is_displaced(
            deletion, was_moved=self._added_words.issuperset(deletion.words)
        )
        return "moved" if displaced else "restored"

    def _takes_from(self, deletion: Hunk, missing: Hunk) -> bool:
        """Whether text that the latest revision lacks is text that the edit deleted."""
        own = deletion.span if missing.counterpart and not deletion.repeats else deletion.reach
        start, end = max(own[0], missing.reach[0]), min(own[1], missing.reach[1])
        if start >= end or deletion.text.isspace():
            return start < end
        if len(deletion.words) >= LEAST_PASSAGE and not deletion.source[start:end].strip(_FORMATTING):
            return False
        if missing.text.isspace():
            return not (self._since_parent.is_seam(missing) or missing.is_layout)
        # Two neighbouring words share the space between them.
        return not deletion.source[start:end].isspace()

    def _restored_and_copy_edited(self, deletion: Hunk) -> bool:
        """Whether a large deletion was undone, and later edits dropped no word of it."""
        since, size = self._since_parent, len(deletion.text)
        if size < LEAST_BLANKING or since.surviving_size(*deletion.span) < LEAST_SHARE_OF_BLANKING * size:
            return False
        inside = deletion.start + 1, deletion.end - 1
        return any(since.additions_touching(*inside)) and all(
            deletion.start < hunk.start and hunk.end < deletion.end and self._only_rearranged(hunk)
            for hunk in since.deletions_touching(*deletion.span)
        )

    def _only_rearranged(self, missing: Hunk) -> bool:
        """Whether the missing words are written anew close by. Signs may go, except beside a digit."""
        if not missing.words:
            return missing.text.isspace() or not any(map(str.isdigit, missing.before(1) + missing.after(1)))
        reach = CLOSE_BY if len(missing.words) > 1 else 0  # one word, such as "not", can be anywhere
        written = self._since_parent.additions_touching(missing.start - reach, missing.end + reach)
        return set(plain_words(missing.text)) <= {word for hunk in written for word in plain_words(hunk.text)}

    def _interrupted(self, deletion: Hunk) -> bool:
        """Whether a sentence or less came back with something new inside it, which may turn its meaning."""
        if len(deletion.words) > MOST_WORDS_OF_A_SENTENCE:
            return False
        start, end = deletion.visible_span
        return any(
            start < hunk.right.old < end - hunk.slack_right
            and start < hunk.left.old_end - hunk.slack_left
            and hunk.text.strip(_FORMATTING)
            for hunk in self._since_parent.additions_touching(start, end)
        )

    def _crowded(self, deletion: Hunk) -> bool:
        """Whether a phrase or a sign came back with something new right beside it, as "not" does in "not only"."""
        if len(deletion.words) > MOST_IN_A_PHRASE or "\n" in deletion.text or deletion.text.isspace():
            return False
        for hunk in self._since_parent.additions_touching(deletion.reach[0] - 1, deletion.reach[1] + 1):
            follows = hunk.left.old_end > deletion.start
            beside = hunk.text.partition("\n")[0] if follows else hunk.text.rpartition("\n")[2]
            if beside.strip(_FORMATTING + "."):
                return True
        return False

    def _back_by_chance(self, deletion: Hunk) -> bool:
        """Whether a short, common text is found only amid new text, without its old neighbours."""
        start, end = deletion.reach
        if len(deletion.text.strip()) > LONGEST_BY_CHANCE:
            return False
        if any(has_a_neighbour(deletion, match) for match in self._since_parent.matches_over(start, end)):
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

    @cached_property
    def _parent_words(self) -> Counter[str]:
        return Counter(words_of(self._edit.old))

    @cached_property
    def _added_words(self) -> set[str]:
        return {word for addition in self._edit.additions for word in addition.words}
