"""The review queue: a wiki's edits that are not approvable, the riskiest first."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.relations import statements_stating
from knowbase_assets.documents.store.tables import SemanticRelation
from knowbase_assets.facts.changes import meaning_of
from knowbase_assets.facts.page_sources import page_document_id
from knowbase_assets.facts.table import FACT_CHANGES, FactChange
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.titles import DocumentTitles
from knowbase_assets.wikis.backlog.risk import only_respells, risk_of
from knowbase_assets.wikis.backlog.sample_pages import EditRemainder, remainder_of
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results
from knowbase_assets.wikis.notes import FactNotes
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.tables import Sign

FACTS_NOT_READ = "Facts have not been read for these edits; run `knowbase run`."


@dataclass(frozen=True)
class ChangedFact:
    """A fact that an edit removed, added, or replaced with another."""

    removed: FactChange | None
    added: FactChange | None
    also_stated: dict[str, str]  # the other documents that state the removed fact, each with its sentence

    def __str__(self) -> str:
        facts = [f'"{fact.in_words}"' for fact in (self.removed, self.added) if fact]
        return " became ".join(facts) if len(facts) > 1 else f"{facts[0]} {self.outcome}"

    @property
    def outcome(self) -> str:
        """Of a fact that was not replaced."""
        fact = self.removed or self.added
        if fact and fact.changed_qualifiers:
            return "lost what is in brackets" if self.removed else "gained what is in brackets"
        return "was removed" if self.removed else "was added"


@dataclass(frozen=True)
class QueuedEdit:
    judged: JudgedEdit
    facts: list[ChangedFact]  # only changes that still stand
    left: EditRemainder
    risk: float
    risk_reasons: list[str]

    @property
    def looks_superseded(self) -> bool:
        """Trace finds nothing left, yet the gate or the wiki's chosen method keeps it here."""
        return self.judged.verdicts[trace.NAME].superseded and not (
            self.facts or self.judged.is_known_to_stand
        )


@dataclass(frozen=True)
class ReviewQueue:
    edits: list[QueuedEdit]
    skipped: list[str]  # why facts are missing for some edits, or for all


def review_queue(results: Results, *, approvable: Collection[int]) -> ReviewQueue:
    wiki = results.wiki
    stored = wiki.project.store.read(FACT_CHANGES, wiki.name)
    if stored and (notes := FactNotes.of(stored)).edits_hash == results.retrieval.edits_hash:
        standing, skipped = [row for row in stored.rows if row.stands], notes.skipped
    else:
        standing, skipped = [], [FACTS_NOT_READ]
    changes = defaultdict(list)
    for row in standing:
        changes[row.key].append(row)
    witnesses = _Witnesses(wiki.project, {row.relation_id for row in standing if row.change == "removed"})
    edits = []
    for judged in (judged for judged in results.sample if judged.edit.revid not in approvable):
        page = page_document_id(wiki.name, judged.edit.pageid)
        facts = [
            ChangedFact(removed, added, witnesses.of(removed, apart_from=page) if removed else {})
            for removed, added in pair_up(changes[judged.edit.key])
        ]
        left = remainder_of(judged, results.retrieval.site)
        signs = [*left.signs, *_signs_in(facts, judged, left)]
        edits.append(QueuedEdit(judged, facts, left, *risk_of(signs)))
    edits.sort(key=lambda each: (each.looks_superseded, -each.risk, each.judged.edit.timestamp))
    return ReviewQueue(edits, skipped)


def pair_up(changes: Sequence[FactChange]) -> list[tuple[FactChange | None, FactChange | None]]:
    """A removed fact became an added one if the two differ in one part, or only in qualifiers or direction."""
    additions = [change for change in changes if change.change == "added"]
    pairs: list[tuple[FactChange | None, FactChange | None]] = []
    for removed in (change for change in changes if change.change == "removed"):
        successor = next((added for added in additions if _replaces(added, removed)), None)
        if successor:
            additions.remove(successor)
        pairs.append((removed, successor))
    return [*pairs, *((None, added) for added in additions)]


def _replaces(added: FactChange, removed: FactChange) -> bool:
    old = removed.subject, removed.relation_type, removed.object
    new = added.subject, added.relation_type, added.object
    if added.changed_qualifiers or removed.changed_qualifiers:
        return added.relation_id == removed.relation_id
    return old == new[::-1] or sum(before != after for before, after in zip(old, new, strict=True)) == 1


def _signs_in(facts: list[ChangedFact], judged: JudgedEdit, left: EditRemainder) -> Iterator[Sign]:
    """A mended typo and a revert change what the rules read, but bring nothing new."""
    if judged.verdicts[trace.NAME].error:
        yield Sign(name="not every edit was judged")
    if judged.edit.reverts or all(map(only_respells, left.pieces)):
        return
    for fact in facts:
        name = "changes a fact" if fact.removed else "adds a fact"
        yield Sign(name=f"{name} that other documents state" if fact.also_stated else name, detail=str(fact))


class _Witnesses:
    """The stored documents that state some relations."""

    def __init__(self, project: Project, relation_ids: Collection[str]) -> None:
        self._titles = DocumentTitles(project)
        self._statements: defaultdict[str, list[SemanticRelation]] = defaultdict(list)
        if relation_ids:
            for row in ConceptIndex(project).read(lambda db: statements_stating(db, relation_ids)):
                self._statements[row.relation_id].append(row)

    def of(self, fact: FactChange, *, apart_from: str) -> dict[str, str]:
        """Where a fact lost only qualifiers, a witness must have those."""
        lost = {meaning_of(each) for each in fact.changed_qualifiers}
        found: dict[str, str] = {}
        for row in self._statements[fact.relation_id]:
            if row.document_id != apart_from and lost <= {meaning_of(each) for each in row.qualifiers}:
                found.setdefault(self._titles.of(row.document_id), row.sentence)
        return found
