"""Stretches of text that name a concept, before they become mentions."""

import re
from collections.abc import Iterable
from typing import NamedTuple

POSSESSIVE = re.compile(r"['’]s?$")


class Match(NamedTuple):
    """A stretch of a section's text that names a concept."""

    start: int
    end: int
    label: str
    method: str
    confidence: float = 1.0


def without_overlaps(matches: Iterable[Match]) -> list[Match]:
    """In text order. Of two that overlap, the one that was listed first stays."""
    taken: set[int] = set()
    kept = []
    for match in matches:
        characters = range(match.start, match.end)
        if taken.isdisjoint(characters):
            taken.update(characters)
            kept.append(match)
    return sorted(kept)
