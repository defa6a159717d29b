"""Seeded samples of edits, drawn in one pass with memory for the sample alone."""

import heapq
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from knowbase_assets.wikis.backlog.replay import EditSpan, rank


@dataclass(frozen=True)
class Selection:
    sample: list[EditSpan]  # what the source offers for review
    history: list[EditSpan]  # replayed only to measure the methods
    has_more_reverts: bool  # a greater history_size may draw some
    kept: list[EditSpan] = field(default_factory=list)  # labelled on earlier nights
    not_replayed: dict[str, int] = field(default_factory=dict)  # a dump's other revisions, by cause


def draw(spans: Iterable[EditSpan], size: int, *, seed: int) -> list[EditSpan]:
    """The spans in random order, so that the first n of them are a random sample too."""
    drawn = heapq.nsmallest(size, spans, key=lambda span: rank(seed, span.pending.revid))
    return list({span.pending.revid: span for span in drawn}.values())


def draw_from_history(
    spans: Iterable[EditSpan], *, sample_size: int, history_size: int, seed: int, labelled: Container[int]
) -> Selection:
    """Labelled edits that the draw misses join the history, so that every label counts."""
    set_aside, reverts = [], 0

    def noting_labelled() -> Iterator[EditSpan]:
        nonlocal reverts
        for span in spans:
            if span.pending.revid in labelled:
                set_aside.append(span)
            reverts += span.reverted
            yield span

    drawn = draw(noting_labelled(), sample_size + history_size, seed=seed)
    has_more_reverts = reverts > len({span.key for span in drawn + set_aside if span.reverted})
    return Selection(drawn[:sample_size], drawn[sample_size:] + set_aside, has_more_reverts)
