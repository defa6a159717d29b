"""Proportions with their 95% Wilson intervals."""

import math
from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel

Z_95 = 1.96


class Rate(BaseModel):
    """`hits` of `total`. With nothing counted there is no value and no interval."""

    hits: int
    total: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> Self:
        counted = list(outcomes)
        return cls.of_counts(sum(counted), len(counted))

    @classmethod
    def of_counts(cls, hits: int, total: int) -> Self:
        if not total:
            return cls(hits=0, total=0)
        value = hits / total
        weight = Z_95**2 / total
        centre = (value + weight / 2) / (1 + weight)
        spread = Z_95 * math.sqrt((value * (1 - value) + weight / 4) / total) / (1 + weight)
        return cls(
            hits=hits, total=total, value=value, low=max(0, centre - spread), high=min(1, centre + spread)
        )

    def __str__(self) -> str:
        if self.value is None:
            return "no labels"
        return (
            f"{self.value:.1%} ({self.hits} of {self.total}; 95% interval {self.low:.1%} to {self.high:.1%})"
        )


def right_answers_for(rate: Rate, bar: float) -> float:
    """How many more it takes until the interval starts at the bar, from the quadratic that defines its start."""
    if bar >= 1:
        return math.inf
    spread, wrong = Z_95 * math.sqrt(bar * (1 - bar)), rate.total - rate.hits
    root = (spread + math.sqrt(spread**2 + 4 * (1 - bar) * wrong)) / (2 * (1 - bar))
    return root**2 - rate.total
