"""Whether an edit really was superseded, as editors and the operator have shown. No method is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import BaseModel

from knowbase_assets.project.spreadsheets import Row, read_rows
from knowbase_assets.quality.labels import read_edit_labels
from knowbase_assets.wikis.tables import EditFacts, HistoryLabel
from knowbase_assets.wikis.wiki import Wiki

LabelSource = Literal["audit", "operator", "revert", "survival"]
Phrase = tuple[str, str, str]

EDGE = "\n"  # no word holds it
WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Label:
    superseded: bool
    source: LabelSource


class LabelCounts(BaseModel):
    edits: int  # the sample and the replayed history
    labelled: int
    superseded: int
    not_superseded: int
    by_source: dict[str, int]

    def __str__(self) -> str:
        sources = ", ".join(f"{source} {count}" for source, count in self.by_source.items() if count)
        return f"{self.labelled} labelled edits of {self.edits}" + (f" ({sources})" if sources else "")

    @classmethod
    def of(cls, of_edits: Sequence[Label | None]) -> Self:
        labels = list(filter(None, of_edits))
        sources = Counter[str](label.source for label in labels)
        superseded = sum(label.superseded for label in labels)
        return cls(
            edits=len(of_edits),
            labelled=len(labels),
            superseded=superseded,
            not_superseded=len(labels) - superseded,
            by_source={source: sources[source] for source in get_args(LabelSource)},
        )


def history_label(parent: str, pending: str, latest: str, *, reverted: bool) -> HistoryLabel | None:
    """`revert`: editors restored the parent, and the edit's text did not return. `survival`: some of it stands.

    `revert` is given strictly and `survival` broadly. A wrong approval is then likelier to get a label than
    a right one, so precision is not overstated.
    """
    before, after, now = _phrases(parent), _phrases(pending), _phrases(latest)
    made, lost = after - before, before - after
    shows = _any_is_new(made & now, parent)
    if not reverted:
        return "survival" if shows or _deletion_stands(parent, pending, latest) else None
    if shows and made <= now:
        return "survival"  # made again
    return "revert" if not made & now and lost <= now else None


def _any_is_new(phrases: set[Phrase], parent: str) -> bool:
    """A phrase that the parent had, but run together with a neighbour, shows nothing of the edit.

    "in spring.lol" already holds "in spring.", which comes to light whoever parts or removes the "lol".
    """
    text = " ".join(_words(parent))
    return any(" ".join(phrase) not in text for phrase in phrases)


def _deletion_stands(parent: str, pending: str, latest: str) -> bool:
    """Most of the words that the edit took off the page are still missing."""
    before, after, now = (set(WORD.findall(text)) for text in (parent, pending, latest))
    return 2 * len(before - after - now) > len(before - after)


def _phrases(text: str) -> set[Phrase]:
    """Runs of three words. A deletion or a move makes new ones too, where the text closes up."""
    words = _words(text)
    return set(zip(words, words[1:], words[2:], strict=False))


def _words(text: str) -> list[str]:
    """Padded, so that the page's beginning and end are in phrases of their own."""
    return [EDGE, EDGE, *text.split(), EDGE, EDGE]


@dataclass(frozen=True)
class GivenLabels:
    """Labels from audits and the operator's file. One without a latest revision holds for every one."""

    audits: dict[tuple[int, int], bool]
    operator: dict[tuple[int, int | None], bool]

    @classmethod
    def of(cls, wiki: Wiki) -> Self:
        file = wiki.settings.labels
        return cls(
            read_edit_labels(wiki.project.store, wiki.name), read_label_file(wiki.path(file)) if file else {}
        )

    @property
    def keys(self) -> list[tuple[int, int | None]]:
        """An edit is there once for each state of its page that has a label."""
        return list(dict.fromkeys([*self.operator, *self.audits]))

    @property
    def judged_at(self) -> dict[int, int | None]:
        """The labelled edits, each with the latest revision that its label was given for."""
        return dict(self.keys)

    def label_of(self, edit: EditFacts) -> Label | None:
        if edit.error:
            return None
        if edit.key in self.audits:
            return Label(self.audits[edit.key], "audit")
        for key in (edit.key, (edit.revid, None)):
            if key in self.operator:
                return Label(self.operator[key], "operator")
        return edit.history_label and Label(edit.history_label == "revert", edit.history_label)


def read_label_file(path: Path) -> dict[tuple[int, int | None], bool]:
    labels: dict[tuple[int, int | None], bool] = {}
    for row in read_rows(path, required=("revid", "superseded")):
        if (superseded := row.yes_or_no("superseded")) is None:
            continue
        latest = _revision_id(row, "latest_revid") if row.cells.get("latest_revid") else None
        revid = _revision_id(row, "revid")
        if labels.setdefault((revid, latest), superseded) != superseded:
            raise row.error(f"an earlier row says the opposite of revision {revid}")
    return labels


def _revision_id(row: Row, column: str) -> int:
    digits = row.cells[column].removesuffix(".0")  # as pandas writes a column that has blanks
    if not digits.isdecimal() or not int(digits):
        raise row.error(f"{column} is {row.cells[column]!r}; write the revision's id in digits alone")
    return int(digits)
