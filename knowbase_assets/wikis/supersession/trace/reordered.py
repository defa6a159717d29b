"""Whether text that an edit moved is back in its old order."""

from functools import cache, cached_property

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.stretches import Match
from knowbase_assets.wikis.supersession.verdict import Fate

LEAST_SHARE_FOUND = 0.8  # of the moved text, for its place to be known


class ReorderedText:
    def __init__(self, since_parent: Diff) -> None:
        self._since_parent = since_parent
        self._extent = cache(self._extent_in_latest)

    def follow(self, move: Match, passed: tuple[Match, Match]) -> Fate:
        """`passed` are the first and the last match that the text was moved past."""
        visible = len(self._since_parent.old[move.old : move.old_end].strip())
        found = self._since_parent.surviving_size(move.old, move.old_end) >= LEAST_SHARE_FOUND * visible
        in_order = all(self._precedes(*sorted((move, other))) for other in passed)
        return "restored" if found and in_order and not self._traded_words(move) else "kept"

    @cached_property
    def _written(self) -> set[str]:
        return {hunk.text.strip() for hunk in self._since_parent.additions} - {""}

    def _traded_words(self, move: Match) -> bool:
        """Two similar lines that are still swapped can look like two words that changed places."""
        missing = self._since_parent.deletions_touching(move.old, move.old_end)
        return any(hunk.text.strip() in self._written for hunk in missing)

    def _precedes(self, first: Match, second: Match) -> bool:
        earlier, later = self._extent(first), self._extent(second)
        return earlier is not None and later is not None and earlier[1] < later[0]

    def _extent_in_latest(self, text: Match) -> tuple[int, int] | None:
        """Where the text's first and last pieces now start. Whitespace is left out: it matches anywhere."""
        starts = []
        for piece in self._since_parent.matches_over(text.old, text.old_end):
            start, end = max(piece.old, text.old), min(piece.old_end, text.old_end)
            if not self._since_parent.old[start:end].isspace():
                starts.append(piece.new + start - piece.old)
        return (min(starts), max(starts)) if starts else None
