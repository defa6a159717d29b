"""Edits joined with their verdicts and today's labels: what the benchmark, the gate and audits read."""

from collections.abc import Mapping
from dataclasses import dataclass

from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.benchmark.labels import GivenLabels, Label, LabelCounts
from knowbase_assets.wikis.notes import Basis, Edits, Retrieval
from knowbase_assets.wikis.supersession import hybrid, similarity, wordlevel
from knowbase_assets.wikis.supersession.edit import Additions
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.verdict import Verdict
from knowbase_assets.wikis.tables import (
    ADDITIONS,
    PENDING_REVISIONS,
    VERDICTS,
    BacklogEdit,
    EditAdditions,
    EditVerdict,
    WikiEdit,
)
from knowbase_assets.wikis.wiki import Wiki

Verdicts = dict[str, dict[tuple[int, int], Verdict]]  # by method and edit

NOTHING_TO_REVIEW = {
    "pending": "The backlog is empty: no edit awaits review",
    "recent_changes": "The recent changes hold no edit of an article",
}


@dataclass(frozen=True)
class JudgedEdit:
    edit: WikiEdit
    additions: Additions | None
    verdicts: dict[str, Verdict]  # by method
    label: Label | None

    def as_judged_by(self, method: str) -> BacklogEdit:
        found = self.verdicts[method]
        return BacklogEdit(
            **dict(self.edit), superseded=found.superseded, reason=found.reason, left_out=found.error
        )

    @property
    def is_known_to_stand(self) -> bool:
        return self.label is not None and not self.label.superseded

    @property
    def wrongly_approved_by(self) -> list[str]:
        approving = [method for method, verdict in self.verdicts.items() if verdict.superseded]
        return approving if self.is_known_to_stand else []

    @property
    def methods_disagree(self) -> bool:
        return len({verdict.superseded for verdict in self.verdicts.values() if not verdict.error}) > 1


@dataclass(frozen=True)
class Results:
    wiki: Wiki
    labels: GivenLabels
    retrieval: Retrieval
    methods: list[str]  # those whose verdicts are of these edits, today's rules and today's threshold
    edits: list[JudgedEdit]

    @property
    def sample(self) -> list[JudgedEdit]:
        return [judged for judged in self.edits if judged.edit.in_sample]

    @property
    def nothing_to_review(self) -> str | None:
        """A sentence, if the wiki was read and offered no edit."""
        cause = None if self.sample else NOTHING_TO_REVIEW.get(self.retrieval.source)
        return cause and f"{cause}."

    @property
    def label_counts(self) -> LabelCounts:
        return LabelCounts.of([judged.label for judged in self.edits])

    def errors_of(self, method: str) -> list[str]:
        return [error for judged in self.edits if (error := judged.verdicts[method].error)]


def stored_results(project: Project, name: str) -> Results | None:
    """None if the wiki was never read, or was read with other source settings."""
    wiki, store = Wiki.of(project, name), project.store
    partition = store.read(PENDING_REVISIONS, name)
    if partition is None or (edits := Edits.of(partition)).retrieval.source_id != wiki.source_id:
        return None
    verdicts = {method: stored for method, table in VERDICTS.items() if (stored := store.read(table, name))}
    return join_results(wiki, edits, store.read(ADDITIONS, name), verdicts)


def join_results(
    wiki: Wiki,
    edits: Edits,
    additions: Partition[EditAdditions] | None,
    verdicts: Mapping[str, Partition[EditVerdict]],
) -> Results:
    current = {
        method: partition.rows
        for method, partition in verdicts.items()
        if Basis.of(partition) == edits.basis(wiki.threshold_of(method))
    }
    by_method, labels = by_edit_with_hybrid(current), GivenLabels.of(wiki)
    found = additions.rows if additions and Basis.of(additions) == edits.basis() else []
    added = {row.key: row for row in found}
    judged = []
    for row in edits.rows:
        of_edit = {method: each[row.key] for method, each in by_method.items()}
        judged.append(JudgedEdit(row, added.get(row.key), of_edit, labels.label_of(row)))
    return Results(wiki, labels, edits.retrieval, list(by_method), judged)


def by_edit_with_hybrid(stored: Mapping[str, list[EditVerdict]]) -> Verdicts:
    """Hybrid has no table, since its verdicts follow from those of two others."""
    found: Verdicts = {method: {row.key: row for row in rows} for method, rows in stored.items()}
    if similarity.NAME in found and wordlevel.NAME in found:
        first, second = found[similarity.NAME], found[wordlevel.NAME]
        found[hybrid.NAME] = {key: hybrid.combine(first[key], second[key]) for key in first if key in second}
    return {method: found[method] for method in METHODS if method in found}
