"""The benchmark of one wiki: how the methods agree, how often each is right, and which to use."""

from datetime import datetime

from pydantic import BaseModel

from knowbase_assets.project.wiki_settings import EditSource
from knowbase_assets.wikis.benchmark.accuracy import MethodFigures, figures_of
from knowbase_assets.wikis.benchmark.gate import obstacle
from knowbase_assets.wikis.benchmark.labels import LabelCounts, LabelSource
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.notes import method_rules
from knowbase_assets.wikis.supersession import similarity, trace, wordlevel
from knowbase_assets.wikis.supersession.verdict import DiffSource

HIGH_AGREEMENT = 0.8
LOW_AGREEMENT = 0.7


class EditResult(BaseModel):
    """One edit of the sample. A method that could not judge it has None."""

    revid: int
    pageid: int
    page_title: str
    user: str | None
    timestamp: str
    similarity_superseded: bool | None
    wordlevel_superseded: bool | None
    agreement: bool | None
    addition_count: int | None
    significant_addition_count: int | None
    diff_url: str | None
    latest_revid: int
    revids: list[int]
    hybrid_superseded: bool | None
    trace_superseded: bool | None
    reasons: dict[str, str]
    wordlevel_diff: DiffSource | None
    label: bool | None
    label_source: LabelSource | None
    error: str | None


class Statistics(BaseModel):
    """Of the sample. All but the first and `errors` count the edits that every method could judge."""

    total_tested: int
    valid_results: int
    errors: int
    agreements: int
    disagreements: int
    agreement_rate: float | None
    similarity_approvals: int
    wordlevel_approvals: int
    similarity_only_approvals: int
    wordlevel_only_approvals: int
    hybrid_approvals: int
    trace_approvals: int


class Recommendation(BaseModel):
    method: str | None
    reason: str


class Benchmark(BaseModel):
    wiki: str
    site: Site
    source: EditSource
    read_at: datetime
    sample_size: int
    threshold: float
    seed: int
    rules: str
    statistics: Statistics
    agreement_meaning: str
    labels: LabelCounts
    methods: dict[str, MethodFigures]
    recommendation: Recommendation
    results: list[EditResult]
    not_replayed: dict[str, int] = {}  # the revisions of a dump that give no edit, by cause

    def to_json(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


def build_benchmark(results: Results) -> Benchmark:
    """`results` must hold the verdicts of every method."""
    wiki, sample = results.wiki, [_result_of(judged) for judged in results.sample]
    statistics = _statistics(sample)
    methods = {method: figures_of(results, method) for method in results.methods}
    return Benchmark(
        wiki=wiki.name,
        **results.retrieval.model_dump(include=set(Benchmark.model_fields)),
        sample_size=wiki.settings.sample_size,
        threshold=wiki.settings.threshold,
        seed=wiki.settings.seed,
        rules=method_rules(),
        statistics=statistics,
        agreement_meaning=explain_agreement(statistics.agreement_rate),
        labels=results.label_counts,
        methods=methods,
        recommendation=recommend(methods, obstacle(results, wiki.settings.method)),
        results=sample,
    )


def explain_agreement(rate: float | None) -> str:
    if rate is None:
        return "No edit was judged by both methods."
    if rate > HIGH_AGREEMENT:
        return (
            f"High (above {HIGH_AGREEMENT:.0%}): similarity and word-level mostly decide alike. "
            "Both can still be wrong; see their precision."
        )
    if rate < LOW_AGREEMENT:
        return (
            f"Low (below {LOW_AGREEMENT:.0%}): similarity and word-level measure different sides of "
            "supersession. Open the diffs of the disagreements."
        )
    return (
        f"Middling ({LOW_AGREEMENT:.0%} to {HIGH_AGREEMENT:.0%}): similarity and word-level differ too often "
        "for one to confirm the other. Open the diffs of the disagreements."
    )


def recommend(methods: dict[str, MethodFigures], obstacle: str | None = None) -> Recommendation:
    """Of the methods that pass the gate, the most precise; of equals, the one that finds most."""
    passed = {name: figures for name, figures in methods.items() if figures.gate.is_open}
    if passed:
        best = max(
            passed,
            key=lambda name: (passed[name].precision.value, passed[name].recall.hits, name == trace.NAME),
        )
        precision, recall = passed[best].precision, passed[best].recall
        return Recommendation(
            method=best,
            reason=f"Use {best}: it passes the gate and no method that does is more precise, with "
            f"{precision.hits} of its {precision.total} labelled approvals right and {recall.value:.0%} of "
            "the labelled superseded edits found.",
        )
    if all(figures.gate.state == "failed" for figures in methods.values()):
        reason = "Use none: every method is below the required precision."
    elif obstacle:
        reason = f"No method can be recommended. {obstacle}"
    else:
        reason = "Use none yet: no method has shown the required precision on enough labelled approvals."
    return Recommendation(method=None, reason=reason)


def _result_of(judged: JudgedEdit) -> EditResult:
    edit, verdicts, label = judged.edit, judged.verdicts, judged.label
    decided = {method: None if verdict.error else verdict.superseded for method, verdict in verdicts.items()}
    error = next((verdict.error for verdict in verdicts.values() if verdict.error), None)
    additions = judged.additions if judged.additions and not judged.additions.error else None
    return EditResult(
        **edit.model_dump(include=EditResult.model_fields.keys() - {"error"}),
        **{f"{method}_superseded": superseded for method, superseded in decided.items()},
        agreement=None if error else decided[similarity.NAME] == decided[wordlevel.NAME],
        addition_count=len(additions.texts) if additions else None,
        significant_addition_count=additions.significant_count if additions else None,
        reasons={method: verdict.reason for method, verdict in verdicts.items()},
        wordlevel_diff=verdicts[wordlevel.NAME].diff_source,
        label=label.superseded if label else None,
        label_source=label.source if label else None,
        error=error,
    )


def _statistics(sample: list[EditResult]) -> Statistics:
    valid = [result for result in sample if not result.error]
    disagreeing = [result for result in valid if not result.agreement]
    agreements = len(valid) - len(disagreeing)
    return Statistics(
        total_tested=len(sample),
        valid_results=len(valid),
        errors=len(sample) - len(valid),
        agreements=agreements,
        disagreements=len(disagreeing),
        agreement_rate=agreements / len(valid) if valid else None,
        similarity_approvals=sum(bool(result.similarity_superseded) for result in valid),
        wordlevel_approvals=sum(bool(result.wordlevel_superseded) for result in valid),
        similarity_only_approvals=sum(bool(result.similarity_superseded) for result in disagreeing),
        wordlevel_only_approvals=sum(bool(result.wordlevel_superseded) for result in disagreeing),
        hybrid_approvals=sum(bool(result.hybrid_superseded) for result in valid),
        trace_approvals=sum(bool(result.trace_superseded) for result in valid),
    )
