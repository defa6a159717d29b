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
    for written in since_pending.additions_touching(start, end):
        # The words that replaced its first or last ones.
        if len(written.text) <= bridged:
            if written.end == first and start < written.right.old <= end:
                first = written.start
            if written.start == last and start <= written.left.old_end < end:
                last = written.end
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
