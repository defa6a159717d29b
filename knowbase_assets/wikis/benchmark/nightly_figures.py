"""The benchmark of the stored results, and the figures of every earlier night."""

from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.wikis.benchmark.comparison import Benchmark, build_benchmark
from knowbase_assets.wikis.benchmark.results import stored_results
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.tables import BENCHMARK_REPORT, NightlyFigures
from knowbase_assets.wikis.wiki import Wiki


def benchmark_file(project: Project, name: str) -> Path:
    return project.reports_folder / f"{name}-benchmark.json"


def stored_benchmark(project: Project, name: str) -> Benchmark:
    results = stored_results(project, name)
    if results is None or len(results.methods) < len(METHODS):
        raise KnowbaseError(
            f"{name}: not every method has verdicts for today's edits, settings and rules; run `knowbase run`"
        )
    return build_benchmark(results)


def record_night(project: Project, benchmark: Benchmark) -> Partition[NightlyFigures]:
    """Writes the benchmark's JSON file. Returns its figures, followed by those of earlier readings."""
    wiki = Wiki.of(project, benchmark.wiki)
    write_text(benchmark_file(project, wiki.name), benchmark.to_json())
    read_at = benchmark.read_at.isoformat()
    tonight = [
        NightlyFigures(
            **figures.model_dump(include={"approvals", "errors", "precision", "recall", "seconds"}),
            read_at=read_at,
            method=method,
            threshold=wiki.threshold_of(method),
            rules=benchmark.rules,
            edits=benchmark.labels.edits,
            gate=figures.gate.state,
            agreement_rate=benchmark.statistics.agreement_rate,
        )
        for method, figures in benchmark.methods.items()
    ]
    earlier = [row for row in project.store.rows(BENCHMARK_REPORT, wiki.name) if row.read_at != read_at]
    return Partition(tonight + earlier)
