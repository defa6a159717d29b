"""What the card of an edit or a page shows, and which of a list's filters it passes.

An edit's changes are traced again from its texts, because a stored verdict keeps only some, and those shortened.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from knowbase_assets.reports.excerpts import Excerpt, excerpt, excerpt_at, place_at
from knowbase_assets.wikis.backlog.pieces import Placed, in_page_order
from knowbase_assets.wikis.benchmark.places import places_in
from knowbase_assets.wikis.benchmark.results import JudgedEdit
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.trace.changes import TracedChange, trace_changes
from knowbase_assets.wikis.supersession.trace.descriptions import describe, span_in_latest
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.verdict import KINDS, Change
from knowbase_assets.wikis.tables import Piece, Remainder

CHANGES_UNFOLDED = 3
MOST_CHANGES = 300
MARKUP_KINDS = ("reference", "category", "template", "link", "formatting")


@dataclass(frozen=True)
class CardChange:
    parts: list[Change]  # one, or a deletion and the addition that took its place
    excerpts: list[Excerpt]  # of each part, whole
    now: Excerpt | None  # what the last part was reworded or moved to, or the place of one that is gone
    line_has_shifted: bool  # of a deletion, whose line is counted in the text before the edit

    @property
    def stands(self) -> bool:
        return any(part.stands for part in self.parts)


@dataclass(frozen=True)
class Card:
    runs: list[tuple[bool, list[CardChange]]]  # in page order, each with whether it is folded
    note: str | None = None  # the verdict's reason, where the changes do not explain it
    has_fates: bool = True  # False without a latest text in which to follow the changes
    left_out: int = 0
    left_out_standing: int = 0


def filters_of(left: Remainder) -> dict[str, str]:
    """The words of each filter, by its tag. They choose as `--kind` and `--by` do."""
    filters = {f"only-{kind}": f"Only {kind}" for kind in KINDS if left.has_only(kinds=[kind])}
    if left.has_only(kinds=MARKUP_KINDS):
        filters["only-markup"] = "No wording, number or blanking"
    traits = (trait for editor in left.editors[:1] for trait in editor.traits)
    return filters | {
        f"by-{'_'.join(who.split())}": f"By {who} only" for who in traits if left.has_only(editors=[who])
    }


def card_change_of(piece: Piece) -> CardChange:
    parts: list[Change] = [piece]
    if piece.old_text is not None:
        parts = [
            piece.model_copy(update={"kind": "deletion", "text": piece.old_text, "fate": "kept"}),
            piece.model_copy(update={"kind": "addition"}),
        ]
    now = Excerpt("", piece.latest_text.strip("\n"), "") if piece.latest_text else None
    return CardChange(parts, list(map(excerpt, parts)), now, line_has_shifted=piece.kind == "deletion")


def card_of(judged: JudgedEdit) -> Card:
    verdict, parent, pending = judged.verdicts[trace.NAME], judged.edit.parent, judged.edit.pending
    if parent is None or pending is None or parent == pending:
        return Card([], verdict.reason)
    latest = judged.edit.latest or ""
    if not (has_fates := bool(latest.strip())):
        latest = pending
    placed = in_page_order(trace_changes(parent, pending, latest), Diff(parent, pending))
    kept = _foremost(placed, MOST_CHANGES)
    listed = [each for index, each in enumerate(placed) if index in kept]
    is_approved = has_fates and any(each.superseded for each in judged.verdicts.values())
    changes = list(_described(listed, parent, pending, latest, with_places=is_approved))
    standing = sum(each.stands for each in placed)
    is_explained = has_fates and verdict.superseded == (not standing)
    return Card(
        runs=list(_in_runs(changes, _foremost(listed, CHANGES_UNFOLDED))),
        note=None if is_explained else verdict.reason,
        has_fates=has_fates,
        left_out=len(placed) - len(listed),
        left_out_standing=standing - sum(each.stands for each in listed),
    )


def _foremost(placed: Sequence[Placed[TracedChange]], count: int) -> set[int]:
    """The indexes of the first changes that stand, then of the first others."""
    return set(sorted(range(len(placed)), key=lambda index: not placed[index].stands)[:count])


def _described(
    placed: list[Placed[TracedChange]], parent: str, pending: str, latest: str, *, with_places: bool
) -> Iterator[CardChange]:
    described = iter(describe([part for each in placed for part in each.parts], parent, pending, latest))
    since_pending = cache(lambda: Diff(pending, latest))
    place = places_in(latest, parent=parent, pending=pending)
    for each in placed:
        first, last = each.parts[0], each.parts[-1]
        now = None
        if span := span_in_latest(last, since_pending):
            now = excerpt_at(latest, span)
        elif with_places and not each.stands:
            now = place_at(latest, place(first.kind, first.span))
        yield CardChange(
            parts=[next(described) for _ in each.parts],
            excerpts=[
                excerpt_at(parent if part.kind == "deletion" else pending, part.span) for part in each.parts
            ],
            now=now,
            line_has_shifted=last.kind == "deletion"
            and parent.count("\n", 0, last.span[0]) != pending.count("\n", 0, each.place),
        )


def _in_runs(changes: list[CardChange], unfolded: set[int]) -> Iterator[tuple[bool, list[CardChange]]]:
    for is_folded, indexes in groupby(range(len(changes)), key=lambda index: index not in unfolded):
        run = [changes[index] for index in indexes]
        yield is_folded and len(run) > 1, run  # a fold would be as tall as one change
