"""The nights whose figures were made otherwise than those of the night before."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from knowbase_assets.wikis.tables import NightlyFigures


@dataclass(frozen=True)
class TrendBreak:
    read_at: str  # of the first night after the change
    thresholds: tuple[float, float] | None  # before and after
    new_rules: bool


def trend_breaks(rows: Iterable[NightlyFigures]) -> list[TrendBreak]:
    """Oldest first."""
    rules: dict[str, str] = {}
    thresholds: dict[str, float] = {}
    for row in rows:
        rules[row.read_at] = row.rules
        if row.threshold is not None:
            thresholds[row.read_at] = row.threshold
    breaks = []
    for earlier, night in pairwise(sorted(rules, key=datetime.fromisoformat)):
        old, new = thresholds.get(earlier), thresholds.get(night)
        changed = (old, new) if old is not None and new is not None and old != new else None
        if changed or rules[earlier] != rules[night]:
            breaks.append(TrendBreak(night, changed, new_rules=rules[earlier] != rules[night]))
    return breaks
