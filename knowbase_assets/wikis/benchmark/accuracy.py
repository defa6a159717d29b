"""How each method's verdicts compare with the labels."""

from pydantic import BaseModel

from knowbase_assets.quality.gate import Gate
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.benchmark.gate import gate_of, outcomes_of
from knowbase_assets.wikis.benchmark.results import Results
from knowbase_assets.wikis.supersession import hybrid, similarity
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.verdict import Verdict, below_threshold

SWEPT_THRESHOLDS = [step / 20 for step in range(1, 21)]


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


def figures_of(results: Results, method: str) -> MethodFigures:
    verdicts = [judged.verdicts[method] for judged in results.edits]
    labelled = [(each.verdicts[method], each.label.superseded) for each in results.edits if each.label]
    approvals = sum(verdict.superseded for verdict in verdicts)
    return MethodFigures(
        approvals=approvals,
        unlabelled_approvals=approvals - sum(verdict.superseded for verdict, _ in labelled),
        errors=len(results.errors_of(method)),
        precision=Rate.of(outcomes_of(results, method)),
        recall=Rate.of(verdict.superseded for verdict, truth in labelled if truth),
        false_positive_rate=Rate.of(verdict.superseded for verdict, truth in labelled if not truth),
        false_negative_rate=Rate.of(not verdict.superseded for verdict, truth in labelled if truth),
        seconds=sum(verdict.seconds for verdict in verdicts) + _diff_seconds(results, method),
        gate=gate_of(results, method),
        threshold_sweep=[
            _at_threshold(threshold, verdicts, labelled)
            for threshold in sorted({*SWEPT_THRESHOLDS, results.wiki.settings.threshold})
            if METHODS[method].uses_threshold
        ],
    )


def _diff_seconds(results: Results, method: str) -> float:
    """The character diff is a step of its own, but part of what these methods cost."""
    if method not in (similarity.NAME, hybrid.NAME):
        return 0
    return sum(judged.additions.seconds for judged in results.edits if judged.additions)


def _at_threshold(
    threshold: float, verdicts: list[Verdict], labelled: list[tuple[Verdict, bool]]
) -> SweepPoint:
    decisions = [(below_threshold(verdict.retention, threshold), truth) for verdict, truth in labelled]
    return SweepPoint(
        threshold=threshold,
        approvals=sum(below_threshold(verdict.retention, threshold) for verdict in verdicts),
        precision=Rate.of(truth for approved, truth in decisions if approved),
        recall=Rate.of(approved for approved, truth in decisions if truth),
    )
