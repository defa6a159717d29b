"""Edits joined with their verdicts and today's labels: what the benchmark, the gate and audits read."""

from collections.abc import Mapping
from dataclasses import dataclass

from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.benchmark.labels import GivenLabels, Label
from knowbase_assets.wikis.notes import Basis, Edits, Retrieval
from knowbase_assets.wikis.supersession import hybrid, similarity, wordlevel
from knowbase_assets.wikis.supersession.edit import Additions
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.verdict import Verdict
from knowbase_assets.wikis.tables import (
    ADDITIONS,
    PENDING_REVISIONS,
    VERDICTS,
    EditAdditions,
    EditVerdict,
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
    retrieval: Retrieval
    methods: list[str]  # those whose verdicts are of these edits, today's rules and today's threshold
    edits: list[JudgedEdit]

    @property
    def sample(self) -> list[JudgedEdit]:
        return [judged for judged in self.edits if judged.edit.in_sample]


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
    current: dict[str, dict[tuple[int, int], Verdict]] = {
        method: {verdict.key: verdict for verdict in partition.rows}
        for method, partition in verdicts.items()
        if Basis.of(partition) == edits.basis(wiki.threshold_of(method))
    }
    if similarity.NAME in current and wordlevel.NAME in current:
        current[hybrid.NAME] = {
            key: hybrid.combine(verdict, current[wordlevel.NAME][key])
            for key, verdict in current[similarity.NAME].items()
        }
    methods = [method for method in METHODS if method in current]
    added = (
        {row.key: row for row in additions.rows} if additions and Basis.of(additions) == edits.basis() else {}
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
    return Results(edits.retrieval, methods, judged)
