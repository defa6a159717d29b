"""Edits joined with their verdicts and today's labels: what the benchmark, the gate and audits read."""

from collections.abc import Mapping
from dataclasses import dataclass

from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.backlog.edits import Edits
from knowbase_assets.wikis.backlog.verdicts import basis_of, find_all_additions, judge_all, threshold_of
from knowbase_assets.wikis.benchmark.labels import GivenLabels, Label
from knowbase_assets.wikis.supersession import hybrid, similarity, wordlevel
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.model import Additions, Verdict
from knowbase_assets.wikis.tables import (
    ADDITIONS,
    PENDING_REVISIONS,
    VERDICTS,
    EditAdditions,
    EditVerdict,
    Reading,
    WikiEdit,
)
from knowbase_assets.wikis.wiki import Wiki


@dataclass(frozen=True)
class JudgedEdit:
    edit: WikiEdit
    additions: Additions | None
    verdicts: dict[str, Verdict]  # by method
    label: Label | None


@dataclass(frozen=True)
class Results:
    reading: Reading
    methods: list[str]  # those whose verdicts are of these edits, today's rules and today's threshold
    edits: list[JudgedEdit]

    @property
    def sample(self) -> list[JudgedEdit]:
        return [judged for judged in self.edits if judged.edit.in_sample]


def stored_results(project: Project, name: str) -> Results | None:
    """None if the wiki was never read, or was read with other source settings."""
    wiki, store = Wiki.of(project, name), project.store
    partition = store.read(PENDING_REVISIONS, name)
    if partition is None or (edits := Edits.of(partition)).reading.source_id != wiki.source_id:
        return None
    verdicts = {method: stored for method, table in VERDICTS.items() if (stored := store.read(table, name))}
    return _join(wiki, edits, store.read(ADDITIONS, name), verdicts)


def fresh_results(wiki: Wiki, edits: Edits) -> Results:
    """Judges by every method, storing nothing."""
    additions = find_all_additions(edits)
    verdicts = {method: judge_all(wiki, edits, method, additions=additions) for method in VERDICTS}
    return _join(wiki, edits, additions, verdicts)


def _join(
    wiki: Wiki,
    edits: Edits,
    additions: Partition[EditAdditions] | None,
    verdicts: Mapping[str, Partition[EditVerdict]],
) -> Results:
    current: dict[str, dict[tuple[int, int], Verdict]] = {
        method: {verdict.key: verdict for verdict in partition.rows}
        for method, partition in verdicts.items()
        if partition.notes == basis_of(edits, threshold=threshold_of(wiki, method))
    }
    if similarity.NAME in current and wordlevel.NAME in current:
        current[hybrid.NAME] = {
            key: hybrid.combine(verdict, current[wordlevel.NAME][key])
            for key, verdict in current[similarity.NAME].items()
        }
    methods = [method for method in METHODS if method in current]
    added = (
        {row.key: row for row in additions.rows} if additions and additions.notes == basis_of(edits) else {}
    )
    labels = GivenLabels.of(wiki)
    judged = [
        JudgedEdit(
            row,
            added.get(row.key),
            {method: current[method][row.key] for method in methods},
            labels.label_of(row),
        )
        for row in edits.rows
    ]
    return Results(edits.reading, methods, judged)
