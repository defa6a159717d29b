"""The audit of one wiki's verdicts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.project.folder import Project
from knowbase_assets.quality.audit_ids import AuditedVerdict
from knowbase_assets.quality.labels import read_edit_labels
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.backlog.answers import record_answers, remove_answer
from knowbase_assets.wikis.benchmark.audit import unanswered_edits
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results, stored_results
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.wiki import Wiki


@dataclass(frozen=True)
class VerdictQuestion:
    item: AuditedVerdict
    judged: JudgedEdit

    @property
    def description(self) -> str:
        verdict = "is superseded" if self.item.approved else "needs review"
        return f"revision {self.item.revid} of {self.judged.edit.page_title} {verdict}"


class VerdictSample:
    def __init__(self, project: Project, wiki: str) -> None:
        self.project, self.wiki, self.name = project, wiki, f"wiki-{wiki}"
        self.method = Wiki.of(project, wiki).settings.method

    @cached_property
    def results(self) -> Results | None:
        """None unless the method's verdicts are current, and those of `trace`, which hold the changes."""
        results = stored_results(self.project, self.wiki)
        return results if results and {self.method, trace.NAME} <= set(results.methods) else None

    def waiting(self) -> Iterator[AuditedVerdict]:
        return map(
            self._item, unanswered_edits(self.project, self.wiki, self.results) if self.results else []
        )

    def question(self, item: AuditedVerdict) -> VerdictQuestion | None:
        edits = self.results.edits if self.results else []
        judged = (
            each for each in edits if each.edit.key == item.key and not each.verdicts[self.method].error
        )
        return next((VerdictQuestion(self._item(each), each) for each in judged), None)

    def answer_to(self, item: AuditedVerdict) -> bool | None:
        superseded = read_edit_labels(self.project.store, self.wiki).get(item.key)
        return None if superseded is None else superseded == item.approved

    def record(self, question: VerdictQuestion, correct: bool) -> None:
        record_answers(self.project, {question.item: correct})

    def remove(self, item: AuditedVerdict) -> None:
        remove_answer(self.project, item)

    def audited(self, *, approved: bool) -> Rate:
        """How many of the audited approvals, or of the other audited verdicts, were right."""
        return Rate.of(
            each.label.superseded == approved
            for each in (self.results.edits if self.results else [])
            if each.label
            and each.label.source == "audit"
            and each.verdicts[self.method].superseded == approved
        )

    def _item(self, judged: JudgedEdit) -> AuditedVerdict:
        edit = judged.edit
        return AuditedVerdict(
            self.wiki, edit.revid, edit.latest_revid, judged.verdicts[self.method].superseded
        )
