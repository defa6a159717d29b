"""What every way of finding concepts gives back."""

import re
from collections.abc import Iterable
from typing import NamedTuple

POSSESSIVE = re.compile(r"['’]s?$")


class Naming(NamedTuple):
    """A stretch of a section's text that names a concept."""

    start: int
    end: int
    label: str
    method: str
    confidence: float = 1.0


def without_overlaps(namings: Iterable[Naming]) -> list[Naming]:
    """In text order. Of two that overlap, the one that was listed first stays."""
    taken: set[int] = set()
    kept = []
    for naming in namings:
        characters = range(naming.start, naming.end)
        if taken.isdisjoint(characters):
            taken.update(characters)
            kept.append(naming)
    return sorted(kept)
