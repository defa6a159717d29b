"""What differs between a page's reviewed and latest text, and which edit each change comes from.

An added word comes from the first edit after which it stood there, so a revert is not taken for its author.
A deletion or a move comes from the edit after the last revision that had the text as it was reviewed.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from knowbase_assets.wikis.supersession.trace.changes import TracedChange
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.stretches import Match, Span
from knowbase_assets.wikis.supersession.trace.tokens import WORD
from knowbase_assets.wikis.supersession.verdict import ChangeKind

SPACE = re.compile(r"\s")


@dataclass(slots=True)
class _Token:
    span: Span
    edit: int


def net_changes(net: Diff, between: Iterable[str | None], *, edits: int) -> dict[TracedChange, int]:
    """Each change from the reviewed to the latest text, with the index of its edit.

    `between` gives the text after each edit but the last, or None where it is not known.
    """
    reviewed, latest = net.old, net.new
    deleted = {hunk: _tokens(hunk, 0) for hunk in _without_seams(net, net.deletions)}
    added = {hunk: _tokens(hunk, edits - 1) for hunk in _without_seams(net, net.additions)}
    moved = dict.fromkeys(net.moved, 0)
    for index, text in enumerate(between):
        if text is None:
            continue
        if added:
            for token in _still_there(Diff(latest, text), added):
                token.edit = min(token.edit, index)
        if deleted or moved:
            since_review = Diff(reviewed, text)
            for token in _still_there(since_review, deleted):
                token.edit = index + 1
            moved |= {move: index + 1 for move in moved if _is_in_place(move, since_review)}
    return {
        **dict(each for hunk, tokens in deleted.items() for each in _split("deletion", hunk, tokens)),
        **dict(each for hunk, tokens in added.items() for each in _split("addition", hunk, tokens)),
        **{
            TracedChange("reordering", (move.new, move.new_end), "kept"): edit for move, edit in moved.items()
        },
    }


def _without_seams(net: Diff, hunks: list[Hunk]) -> list[Hunk]:
    return [hunk for hunk in hunks if not (net.moved and net.is_seam(hunk))]


def _tokens(hunk: Hunk, edit: int) -> list[_Token]:
    """Its words, since a full stop matches any other. Without words it is one token."""
    spans = [found.span() for found in WORD.finditer(hunk.source, *hunk.span)]
    return [_Token(span, edit) for span in spans or [hunk.span]]


def _still_there(diff: Diff, hunks: dict[Hunk, list[_Token]]) -> Iterator[_Token]:
    for hunk, tokens in hunks.items():
        if diff.surviving_size(*hunk.span):
            yield from (t for t in tokens if diff.surviving_size(*t.span) == t.span[1] - t.span[0])


def _is_in_place(move: Match, since_review: Diff) -> bool:
    matches = since_review.matches_over(move.old, move.old_end)
    return any(match not in since_review.moved for match in matches)


def _split(kind: ChangeKind, hunk: Hunk, tokens: list[_Token]) -> Iterator[tuple[TracedChange, int]]:
    """A word keeps the punctuation that follows it."""
    start = hunk.start
    for token, following in pairwise(tokens):
        if token.edit != following.edit:
            end = token.span[1] + len(SPACE.split(hunk.source[token.span[1] : following.span[0]])[0])
            yield TracedChange(kind, (start, end), "kept"), token.edit
            start = end
    yield TracedChange(kind, (start, hunk.end), "kept"), tokens[-1].edit
