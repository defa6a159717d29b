"""What a method is given and what it answers."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

ChangeKind = Literal["addition", "deletion", "reordering"]
Fate = Literal["kept", "moved", "refined", "removed", "restored"]
DiffSource = Literal["local", "wiki"]

UNDONE = ("removed", "restored")


class Additions(BaseModel):
    """What a character diff says that an edit inserted. With an `error` the rest says nothing."""

    texts: list[str] = []
    significant_count: int = 0
    error: str | None = None
    seconds: float = 0.0


@dataclass(frozen=True)
class AddedWords:
    """What a diff from the parent marks as added. Pieces of any length will do: they are split into words."""

    in_pending: tuple[str, ...]
    in_latest: tuple[str, ...]


@dataclass(frozen=True)
class Edit:
    """A page before an edit, after it, and now. None is a hidden text; a new page's parent is "".

    To judge consecutive edits as one change, give the first one's parent and the last one's text.
    """

    parent: str | None
    pending: str | None
    latest: str | None
    file_namespaces: tuple[str, ...] = ()  # the wiki's own names and aliases; the English ones always count
    category_namespaces: tuple[str, ...] = ()
    wiki_words: AddedWords | None = None  # from the wiki's REST compare; a local diff stands in for None
    additions: Additions | None = None  # spares the similarity method its character diff

    @property
    def texts(self) -> tuple[str, str, str]:
        """Parent, pending and latest. Raises Undecidable if one is hidden."""
        if self.parent is None or self.pending is None or self.latest is None:
            hidden = "parent" if self.parent is None else "pending" if self.pending is None else "latest"
            raise Undecidable(f"the text of the {hidden} revision is hidden")
        return self.parent, self.pending, self.latest


class Undecidable(Exception):  # noqa: N818
    """The edit cannot be judged. The message becomes its verdict's error."""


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
