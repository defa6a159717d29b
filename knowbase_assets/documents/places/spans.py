"""Which stretches of a text overlap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from knowbase_assets.quality.places import Span

BLOCK = 64  # characters
ItemT = TypeVar("ItemT")


class BySpan(Generic[ItemT]):
    """Finds what overlaps a span without looking at the rest."""

    def __init__(self, items: Iterable[tuple[Span, ItemT]]) -> None:
        self._blocks: defaultdict[int, list[tuple[Span, ItemT]]] = defaultdict(list)
        for span, item in items:
            for block in _blocks(span):
                self._blocks[block].append((span, item))

    def overlapping(self, span: Span) -> list[tuple[Span, ItemT]]:
        """One may come several times."""
        return [each for block in _blocks(span) for each in self._blocks[block] if all_meet([span], each[:1])]


def all_meet(spans: Sequence[Span], others: Sequence[Span]) -> bool:
    """Whether each of the spans overlaps one of the others."""
    return all(any(span.start < other.end and other.start < span.end for other in others) for span in spans)


def moved(spans: Sequence[Span], step: int) -> list[Span]:
    return [Span(start=span.start + step, end=span.end + step) for span in spans]


def _blocks(span: Span) -> range:
    return range(span.start // BLOCK, span.end // BLOCK + 1)
