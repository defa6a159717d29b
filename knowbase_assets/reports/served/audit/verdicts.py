"""The audit of one wiki's approvals."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from knowbase_assets.project.folder import Project
from knowbase_assets.quality.audit_ids import AuditedVerdict
from knowbase_assets.quality.labels import read_edit_labels
from knowbase_assets.wikis.backlog.answers import record_answers, remove_answer
from knowbase_assets.wikis.backlog.approvals import Approvals, approvals_of
from knowbase_assets.wikis.benchmark.gate import deciding_approvals
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.wiki import Wiki


@dataclass(frozen=True)
class VerdictQuestion:
    item: AuditedVerdict
    judged: JudgedEdit

    @property
    def description(self) -> str:
        return f"revision {self.item.revid} of {self.judged.edit.page_title} is superseded"


class VerdictSample:
    def __init__(self, project: Project, wiki: str) -> None:
        self.project, self.wiki, self.name = project, wiki, f"wiki-{wiki}"
        self.method = Wiki.of(project, wiki).settings.method

    @cached_property
    def approvals(self) -> Approvals:
        return approvals_of(self.project, self.wiki)

    @property
    def results(self) -> Results | None:
        """None unless the method's verdicts are current, and those of `trace`, which hold the changes."""
        results = self.approvals.results
        return results if results and trace.NAME in results.methods else None

    def waiting(self) -> Iterator[AuditedVerdict]:
        for judged in deciding_approvals(self.results) if self.results else []:
            yield AuditedVerdict(self.wiki, *judged.edit.key, approved=True)

    def question(self, item: AuditedVerdict) -> VerdictQuestion | None:
        for judged in self.results.edits if self.results and item.approved else []:
            if judged.edit.key == item.key and judged.verdicts[self.method].superseded:
                return VerdictQuestion(item, judged)
        return None

    def answer_to(self, item: AuditedVerdict) -> bool | None:
        superseded = read_edit_labels(self.project.store, self.wiki).get(item.key)
        return None if superseded is None else superseded == item.approved

    def record(self, question: VerdictQuestion, correct: bool) -> None:
        record_answers(self.project, {question.item: correct})

    def remove(self, item: AuditedVerdict) -> None:
        remove_answer(self.project, item)
