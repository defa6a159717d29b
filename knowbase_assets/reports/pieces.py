"""The pieces of a backlog's page, in the form that a card shows changes."""

from collections.abc import Sequence

from knowbase_assets.reports.cards import CardChange
from knowbase_assets.reports.excerpts import Excerpt, excerpt
from knowbase_assets.wikis.tables import Piece


def as_card_changes(pieces: Sequence[Piece]) -> list[CardChange]:
    """A deletion and the addition that the same edit put in its place are one change."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        if groups and _replaces(piece, groups[-1][-1]):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [
        CardChange(
            parts=list(parts),
            excerpts=[excerpt(part) for part in parts],
            now=Excerpt("", now.strip("\n"), "") if (now := parts[-1].latest_text) else None,
            line_has_shifted=parts[-1].kind == "deletion",
        )
        for parts in groups
    ]


def _replaces(new: Piece, old: Piece) -> bool:
    now, then = excerpt(new), excerpt(old)
    is_same_place = (now.before, now.after) == (then.before, then.after) and bool(now.before or now.after)
    return (old.kind, new.kind) == ("deletion", "addition") and new.revid == old.revid and is_same_place
