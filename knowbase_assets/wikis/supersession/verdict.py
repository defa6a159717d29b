"""What a method answers: a verdict, with the changes behind it."""

from typing import Literal, get_args

from pydantic import BaseModel

ChangeKind = Literal["addition", "deletion", "reordering"]
Fate = Literal["kept", "moved", "refined", "removed", "restored"]
Kind = Literal["reference", "category", "template", "link", "formatting", "wording", "number", "blanking"]
DiffSource = Literal["local", "wiki"]

KINDS: tuple[Kind, ...] = get_args(Kind)
UNDONE = ("removed", "restored")


class Change(BaseModel):
    """One thing that an edit did, and what became of it.

    A deletion's place and context are in the parent text, any other's in the pending text.
    """

    kind: ChangeKind
    fate: Fate
    text: str  # a long one is cut in the middle, at " […] "
    line: int  # from 1
    char_start: int
    char_end: int
    before: str = ""
    after: str = ""
    latest_text: str | None = None  # what stands there now, for a change that was refined or moved
    latest_line: int | None = None
    kinds: list[Kind] = []  # what it touches

    @property
    def span(self) -> tuple[int, int]:
        return self.char_start, self.char_end

    @property
    def stands(self) -> bool:
        return self.fate not in UNDONE


class Verdict(BaseModel):
    """`superseded`: the edit needs no review of its own if the page is accepted at its latest revision."""

    method: str
    superseded: bool = False
    retention: float | None = None  # the share of the edit that is left; None if there is nothing to measure
    reason: str
    error: str | None = None
    seconds: float = 0.0
    changes: list[Change] = []
    diff_source: DiffSource | None = None  # of the word-level method

    @classmethod
    def failed(cls, method: str, error: str, *, seconds: float = 0.0) -> "Verdict":
        return cls(method=method, reason=f"not judged: {error}", error=error, seconds=seconds)


def below_threshold(retention: float | None, threshold: float) -> bool:
    """The rule by which similarity, wordlevel and hybrid approve; a sweep applies it to stored verdicts."""
    return retention is not None and retention < threshold
