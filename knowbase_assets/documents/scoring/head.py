"""What was learned from readings."""


def head_version() -> str:
    """A hash of the shipped head, read without loading a model."""
    return "0"


def levels_of(language: str) -> tuple[float, ...]:
    """Three least probabilities, the loosest first. That one is the default."""
    return 0.9, 0.95, 0.98
