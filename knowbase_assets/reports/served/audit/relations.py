"""The audit of one gate's relations."""

from collections.abc import Iterator

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.audit import record_shown, remove_answer
from knowbase_assets.documents.gate.levels import Levels
from knowbase_assets.documents.gate.order import AuditOrder, Candidate
from knowbase_assets.documents.gate.questions import Questions, RelationQuestion
from knowbase_assets.documents.gate.relation_gate import Audits, RelationGate, relation_gate
from knowbase_assets.project.folder import Project
from knowbase_assets.project.gate_names import gate_option
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import RelationLabel, read_relation_labels


class RelationSample:
    def __init__(self, project: Project, order: AuditOrder, gate_name: str) -> None:
        self.project, self.gate_name = project, gate_name
        self.name = f"{gate_option(gate_name)}-{gate_name}"
        self._order, self._questions = order, Questions(project.store)
        self._drawn: dict[AuditedRelation, Candidate] = {}

    def waiting(self) -> Iterator[AuditedRelation]:
        audits = Audits(self.project.store)
        for candidate in self._order.waiting(audits.labels, self.gate_name, self._levels(audits)):
            self._drawn[candidate.item] = candidate
            yield candidate.item

    def question(self, item: AuditedRelation) -> RelationQuestion | None:
        candidate = self._drawn.get(item)
        if not candidate and (found := self._order.find(item, self.gate_name)):
            candidate = found._replace(
                level=min(found.level, self._levels(Audits(self.project.store)).asked.number)
            )
        return self._questions.about(candidate) if candidate else None

    def answer_to(self, item: AuditedRelation) -> bool | None:
        return next((each.correct for each in self.labels() if each.item == item and each.is_final), None)

    def record(self, question: RelationQuestion, correct: bool) -> None:
        record_shown(self.project, question, correct)

    def remove(self, item: AuditedRelation) -> None:
        remove_answer(self.project, item)

    def gate(self) -> RelationGate:
        return relation_gate(Extractor(self.project), self.gate_name)

    def labels(self) -> list[RelationLabel]:
        return [
            each
            for each in read_relation_labels(self.project.store)
            if each.gate_name in (self.gate_name, "")
        ]

    def _levels(self, audits: Audits) -> Levels:
        return audits.levels(self.gate_name, self.project.settings.gate_rule)
