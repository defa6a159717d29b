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
        hits, total = sum(counted), len(counted)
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
