"""Changes as a reviewer reads them: in the page's order, and a replacement as one."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from knowbase_assets.wikis.supersession.kinds import in_order
from knowbase_assets.wikis.supersession.trace.changes import TracedChange
from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.verdict import Change, Kind
from knowbase_assets.wikis.tables import EditFacts, Piece

MOST_PIECES = 100  # of a page

Part = TypeVar("Part", Change, TracedChange)


@dataclass(frozen=True)
class Placed(Generic[Part]):
    place: int  # in the new text
    parts: list[Part]  # one, or a deletion and the addition that took its place

    @property
    def stands(self) -> bool:
        return any(part.stands for part in self.parts)


def in_page_order(
    changes: Iterable[Part], diff: Diff, *, may_join: Callable[[Part, Part], bool] = lambda _old, _new: True
) -> list[Placed[Part]]:
    starts = [hunk.start for hunk in diff.deletions]
    places = [0, *(hunk.left.new_end for hunk in diff.deletions)]

    def place_of(change: Part) -> int:
        return places[bisect_right(starts, change.span[0])] if change.kind == "deletion" else change.span[0]

    placed: list[Placed[Part]] = []
    for change in sorted(changes, key=lambda each: (place_of(each), each.kind != "deletion", each.span)):
        beside = placed[-1].parts[-1] if placed and placed[-1].place == place_of(change) else None
        if beside and (beside.kind, change.kind) == ("deletion", "addition") and may_join(beside, change):
            placed[-1].parts.append(change)
        else:
            placed.append(Placed(place_of(change), [change]))
    return placed


def piece_of(parts: Sequence[Change], edit: EditFacts | None) -> Piece:
    source = {name: edit and getattr(edit, name) for name in ("revid", "user", "summary", "diff_url")}
    fields = dict(parts[-1], **source)
    if parts[1:]:
        kinds = in_order(kind for part in parts for kind in part.kinds if kind != "formatting")
        fields |= {"kind": "replacement", "old_text": parts[0].text, "kinds": kinds or ["formatting"]}
    return Piece(**fields)


def standing_pieces(changes: Iterable[Change], diff: Diff, edit: EditFacts) -> list[Piece]:
    """Of the changes of one edit's verdict."""
    placed = in_page_order((change for change in changes if change.stands), diff)
    return [piece_of(each.parts, edit) for each in placed]


def kinds_of(pieces: Sequence[Piece]) -> list[Kind]:
    """White space counts as formatting only where it is all that changed."""
    visible = [p for p in pieces if p.kinds != ["formatting"] or f"{p.old_text or ''}{p.text}".strip()]
    return in_order(kind for piece in visible or pieces for kind in piece.kinds)


def quoted(text: str, length: int | None = 30) -> str:
    line = " ".join(text.split())
    return f'"{line[:length]}{"…" if length and line[length:] else ""}"' if line else "white space"
