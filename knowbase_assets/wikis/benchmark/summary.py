"""The benchmark as console text."""

from collections.abc import Iterator

from knowbase_assets.wikis.benchmark.accuracy import MethodFigures
from knowbase_assets.wikis.benchmark.comparison import Benchmark, EditResult

WIDTH = 60
DECISIONS = {True: "APPROVE", False: "REVIEW", None: "REVIEW"}
DIFFS = {"wiki": "the wiki's REST compare", "local": "a local word diff"}


def summary_lines(benchmark: Benchmark) -> Iterator[str]:
    count = len(benchmark.results)
    yield f"Benchmarking superseded detection on {benchmark.site.name}"
    yield f"Sample size: {benchmark.sample_size}"
    yield f"Threshold: {benchmark.threshold}"
    yield from ("", f"Found {count} revisions to test", "")
    for number, result in enumerate(benchmark.results, start=1):
        yield f"Processing {number}/{count}: r{result.revid}"
        yield from _decisions(result)
        yield ""
    yield from _agreement(benchmark)
    yield from _accuracy(benchmark)
    yield from ("", "=" * WIDTH)


def _decisions(result: EditResult) -> Iterator[str]:
    if result.error:
        yield f"  Error: {result.error}"
        return
    yield (
        f"  Similarity: {DECISIONS[result.similarity_superseded]} | "
        f"Word-level: {DECISIONS[result.wordlevel_superseded]} | Match: {'✓' if result.agreement else '✗'}"
    )
    yield f"  Trace: {DECISIONS[result.trace_superseded]}"


def _agreement(benchmark: Benchmark) -> Iterator[str]:
    statistics = benchmark.statistics
    rate = statistics.agreement_rate
    yield from ("=" * WIDTH, "BENCHMARK SUMMARY", "=" * WIDTH, "")
    yield f"Total revisions tested: {statistics.total_tested}"
    yield f"Valid results: {statistics.valid_results}"
    yield f"Errors: {statistics.errors}"
    for cause, count in benchmark.not_replayed.items():
        yield f"Revisions not replayed, {cause.replace('_', ' ')}: {count}"
    yield from _heading("AGREEMENT ANALYSIS")
    yield f"Agreements: {statistics.agreements}"
    yield f"Disagreements: {statistics.disagreements}"
    yield f"Agreement rate: {'none' if rate is None else format(rate, '.1%')}"
    yield benchmark.agreement_meaning
    yield from _heading("METHOD COMPARISON")
    yield f"Similarity-based approvals: {statistics.similarity_approvals}"
    yield f"Word-level diff approvals: {statistics.wordlevel_approvals}"
    yield f"Hybrid approvals: {statistics.hybrid_approvals}"
    yield f"Trace approvals: {statistics.trace_approvals}"
    if diffs := sorted({DIFFS[each.wordlevel_diff] for each in benchmark.results if each.wordlevel_diff}):
        yield f"The word-level method used {' and '.join(diffs)}."
    yield from _heading("DISAGREEMENT BREAKDOWN")
    yield f"Only similarity approved: {statistics.similarity_only_approvals}"
    yield f"Only word-level approved: {statistics.wordlevel_only_approvals}"


def _accuracy(benchmark: Benchmark) -> Iterator[str]:
    labels = benchmark.labels
    yield from _heading("ACCURACY AGAINST LABELS")
    yield f"{labels}: {labels.superseded} superseded, {labels.not_superseded} not."
    if replayed := labels.edits - benchmark.statistics.total_tested:
        yield f"{replayed} of the {labels.edits} are history, replayed for its labels."
    for method, figures in benchmark.methods.items():
        yield from ("", f"{method}: gate {figures.gate.state}")
        yield f"  Approved: {figures.approvals}, of which {figures.unlabelled_approvals} without a label"
        yield f"  Precision: {figures.precision}"
        yield f"  Recall: {figures.recall}"
        yield f"  False positive rate: {figures.false_positive_rate}"
        yield f"  False negative rate: {figures.false_negative_rate}"
        yield f"  Time: {figures.seconds:.2f} s"
    yield from _heading("THRESHOLD SWEEP (precision / recall)")
    yield from _sweep(benchmark.methods)
    yield from _heading("RECOMMENDATION")
    yield benchmark.recommendation.reason


def _sweep(methods: dict[str, MethodFigures]) -> Iterator[str]:
    sweeps = {method: each.threshold_sweep for method, each in methods.items() if each.threshold_sweep}
    yield "threshold" + "".join(f"{method:>16}" for method in sweeps)
    for points in zip(*sweeps.values(), strict=True):
        cells = (f"{_share(point.precision.value)} / {_share(point.recall.value):>4}" for point in points)
        if round(points[0].threshold, 1) == points[0].threshold:
            yield f"{points[0].threshold:>9}" + "".join(f"{cell:>16}" for cell in cells)


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"


def _heading(title: str) -> tuple[str, ...]:
    return "", "-" * WIDTH, title, "-" * WIDTH, ""
