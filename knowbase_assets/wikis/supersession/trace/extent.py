"""All that an addition has become in the latest revision. The rules stop at the first piece that they find."""

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.stretches import Span

LEAST_BRIDGED = 200  # characters of other text between two pieces; a longer addition bridges its own length


def extent_in_latest(addition: Span, found: Span, since_pending: Diff) -> Span:
    """`addition` is in the pending text, and `found` is one piece of it in the latest."""
    start, end = addition
    bridged = max(LEAST_BRIDGED, end - start)
    pieces = [
        (match.new + max(start, match.old) - match.old, match.new + min(end, match.old_end) - match.old)
        for match in since_pending.matches_over(start, end)
    ]
    pieces = [piece for piece in pieces if since_pending.new[slice(*piece)].strip()]
    if 2 * _size(pieces) <= end - start:
        pieces.append(found)
    group = max(_groups(pieces, bridged), key=_size)
    first, last = group[0][0], max(piece_end for _, piece_end in group)
    for hunk in since_pending.deletions_touching(start + 1, end - 1):
        # The words that replaced its first or last ones.
        if hunk.counterpart and len(hunk.counterpart) <= bridged:
            first = hunk.left.new_end if hunk.left.new_end < first <= hunk.right.new else first
            last = hunk.right.new if hunk.left.new_end <= last < hunk.right.new else last
    return first, last


def _groups(pieces: list[Span], bridged: int) -> list[list[Span]]:
    groups: list[list[Span]] = []
    reach = -1
    for start, end in sorted(pieces):
        if start > reach:
            groups.append([])
        groups[-1].append((start, end))
        reach = max(reach, end + bridged)
    return groups


def _size(pieces: list[Span]) -> int:
    return sum(end - start for start, end in pieces)
