"""How each method's verdicts compare with the labels."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from pydantic import BaseModel

from knowbase_assets.quality.gate import Gate, decide_gate
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.benchmark.labels import LabelSource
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
    return decide_gate(
        (truth for verdict, truth in _labelled(results, method) if verdict.superseded),
        wiki.project.settings.gate,
        subject=f"{method} on {wiki.name}",
        basis=str(count_labels(results.edits)),
    )


def figures_of(wiki: Wiki, results: Results, method: str) -> MethodFigures:
    verdicts = [judged.verdicts[method] for judged in results.edits]
    labelled = _labelled(results, method)
    gate = gate_of(wiki, results, method)
    approvals = sum(verdict.superseded for verdict in verdicts)
    return MethodFigures(
        approvals=approvals,
        unlabelled_approvals=approvals - gate.precision.total,
        errors=sum(verdict.error is not None for verdict in verdicts),
        precision=gate.precision,
        recall=Rate.of(verdict.superseded for verdict, truth in labelled if truth),
        false_positive_rate=Rate.of(verdict.superseded for verdict, truth in labelled if not truth),
        false_negative_rate=Rate.of(not verdict.superseded for verdict, truth in labelled if truth),
        seconds=sum(verdict.seconds for verdict in verdicts) + _diff_seconds(results, method),
        gate=gate,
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
