"""What was learned from readings. `python -m benchmarks.training` writes both files."""

import json
from functools import cache
from pathlib import Path

HEAD = Path(__file__).with_name("head.safetensors")
LEVELS = Path(__file__).with_name("levels.json")


@cache
def levels_of(language: str) -> tuple[float, ...]:
    """Three least probabilities, the loosest first. That one is the default."""
    levels = json.loads(LEVELS.read_text(encoding="utf-8"))
    return tuple(levels.get(language) or max(levels.values()))
