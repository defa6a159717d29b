"""How each method's verdicts compare with the labels."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import get_args

from pydantic import BaseModel

from knowbase_assets.quality.gate import Gate, decide_gate, must_pass_on_audits
from knowbase_assets.quality.labels import EDIT_LABELS
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.benchmark.labels import LabelSource
from knowbase_assets.wikis.benchmark.obstacles import obstacle, unjudged
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results
from knowbase_assets.wikis.supersession import hybrid, similarity
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.verdict import Verdict, below_threshold
from knowbase_assets.wikis.wiki import Wiki

SWEPT_THRESHOLDS = [step / 20 for step in range(1, 21)]


class LabelCounts(BaseModel):
    edits: int  # the sample and the replayed history
    labelled: int
    superseded: int
    not_superseded: int
    by_source: dict[str, int]

    def __str__(self) -> str:
        sources = ", ".join(f"{source} {count}" for source, count in self.by_source.items() if count)
        return f"{self.labelled} labelled edits of {self.edits}" + (f" ({sources})" if sources else "")


class SweepPoint(BaseModel):
    threshold: float
    approvals: int
    precision: Rate
    recall: Rate


class MethodFigures(BaseModel):
    """Over the sample and the replayed history. An edit that a method could not judge counts as reviewed."""

    approvals: int
    unlabelled_approvals: int  # not counted in the precision
    errors: int
    precision: Rate
    recall: Rate
    false_positive_rate: Rate
    false_negative_rate: Rate
    seconds: float
    gate: Gate
    threshold_sweep: list[SweepPoint]  # empty for a method without a threshold


def count_labels(edits: list[JudgedEdit]) -> LabelCounts:
    labels = [judged.label for judged in edits if judged.label]
    sources = Counter[str](label.source for label in labels)
    superseded = sum(label.superseded for label in labels)
    return LabelCounts(
        edits=len(edits),
        labelled=len(labels),
        superseded=superseded,
        not_superseded=len(labels) - superseded,
        by_source={source: sources[source] for source in get_args(LabelSource)},
    )


def gate_of(wiki: Wiki, results: Results, method: str) -> Gate:
    """All labels must pass. After two wrong approvals the audits must also pass alone, or history would drown them."""
    lost = _mistakes_out_of_reach(wiki, results, method)
    basis = str(count_labels(results.edits))
    if lost:
        basis += f", and wrong approvals of edits that cannot be judged again ({lost})"
    decide = partial(
        decide_gate, settings=wiki.project.settings.gate, subject=f"{method} on {wiki.name}", basis=basis
    )
    gate, answers = decide(_outcomes(wiki, results, method)), _outcomes(wiki, results, method, only="audit")
    if gate.state != "failed" and must_pass_on_audits(answers) and not (alone := decide(answers)).is_open:
        gate.state, gate.precision = "failed", alone.precision
        gate.reason = (
            f"Your audits found {answers.count(False)} of {len(answers)} approvals wrong, "
            f"so they must pass on their own. {alone.reason}"
        )
    if gate.state == "unproven":
        gate.reason = obstacle(results, method) or f"{gate.reason} {unjudged(results, method) or ''}".rstrip()
    return gate


def audits_must_pass(wiki: Wiki, results: Results, method: str) -> bool:
    return must_pass_on_audits(_outcomes(wiki, results, method, only="audit"))


def _outcomes(wiki: Wiki, results: Results, method: str, *, only: LabelSource | None = None) -> list[bool]:
    """Whether each labelled approval was right."""
    labels = [each.label for each in results.edits if each.label and each.verdicts[method].superseded]
    lost = [False] * _mistakes_out_of_reach(wiki, results, method)
    return [label.superseded for label in labels if only in (None, label.source)] + lost


def _mistakes_out_of_reach(wiki: Wiki, results: Results, method: str) -> int:
    """Approvals that an audit found wrong, of edits that have since been deleted, hidden or left unread."""
    judged = {each.edit.key for each in results.edits if not each.verdicts[method].error}
    return sum(
        not label.superseded and method in label.approved_by and label.key not in judged
        for label in wiki.project.store.rows(EDIT_LABELS, wiki.name)
    )


def figures_of(wiki: Wiki, results: Results, method: str) -> MethodFigures:
    verdicts = [judged.verdicts[method] for judged in results.edits]
    labelled = _labelled(results, method)
    approvals = sum(verdict.superseded for verdict in verdicts)
    return MethodFigures(
        approvals=approvals,
        unlabelled_approvals=approvals - sum(verdict.superseded for verdict, _ in labelled),
        errors=sum(verdict.error is not None for verdict in verdicts),
        precision=Rate.of(_outcomes(wiki, results, method)),
        recall=Rate.of(verdict.superseded for verdict, truth in labelled if truth),
        false_positive_rate=Rate.of(verdict.superseded for verdict, truth in labelled if not truth),
        false_negative_rate=Rate.of(not verdict.superseded for verdict, truth in labelled if truth),
        seconds=sum(verdict.seconds for verdict in verdicts) + _diff_seconds(results, method),
        gate=gate_of(wiki, results, method),
        threshold_sweep=[
            _at_threshold(threshold, verdicts, labelled)
            for threshold in sorted({*SWEPT_THRESHOLDS, wiki.settings.threshold})
            if METHODS[method].uses_threshold
        ],
    )


def _labelled(results: Results, method: str) -> list[tuple[Verdict, bool]]:
    return [(judged.verdicts[method], judged.label.superseded) for judged in results.edits if judged.label]


def _diff_seconds(results: Results, method: str) -> float:
    """The character diff is a step of its own, but part of what these methods cost."""
    if method not in (similarity.NAME, hybrid.NAME):
        return 0
    return sum(judged.additions.seconds for judged in results.edits if judged.additions)


def _at_threshold(
    threshold: float, verdicts: Iterable[Verdict], labelled: list[tuple[Verdict, bool]]
) -> SweepPoint:
    decisions = [(below_threshold(verdict.retention, threshold), truth) for verdict, truth in labelled]
    return SweepPoint(
        threshold=threshold,
        approvals=sum(below_threshold(verdict.retention, threshold) for verdict in verdicts),
        precision=Rate.of(truth for approved, truth in decisions if approved),
        recall=Rate.of(approved for approved, truth in decisions if truth),
    )
