"""What one check found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from knowbase_assets.project.errors import KnowbaseError

State = Literal["ok", "warning", "failed", "skipped"]
Diagnosis = tuple[State, str]


@dataclass(frozen=True)
class Finding:
    name: str
    state: State
    detail: str  # of a failure: the cause, and how to mend it


def examine(name: str, check: Callable[..., Diagnosis], *arguments: object) -> Finding:
    """A check fails by raising KnowbaseError, as the code that it tries would in a run."""
    try:
        return Finding(name, *check(*arguments))
    except KnowbaseError as error:
        return Finding(name, "failed", " ".join(str(error).splitlines()))
