"""What the UI shows of a wiki's gate and of the methods' agreement."""

import warnings
from functools import partial

import dagster as dg

from knowbase_assets.defs.metadata import rounded
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.wikis.backlog.approvals import enforce_gate
from knowbase_assets.wikis.benchmark.comparison import HIGH_AGREEMENT
from knowbase_assets.wikis.benchmark.nightly_figures import stored_benchmark


def wiki_checks(partitions: dg.PartitionsDefinition) -> list[dg.AssetChecksDefinition]:
    with warnings.catch_warnings():
        # Partitioned checks are a preview. They are sound for runs of one partition, which all of these are.
        warnings.filterwarnings("ignore", ".*partitions_def", dg.PreviewWarning)
        check = partial(dg.asset_check, asset="benchmark_report", partitions_def=partitions)
        return [check(blocking=True)(wiki_precision_gate), check()(methods_agree)]


def wiki_precision_gate(
    context: dg.AssetCheckExecutionContext, project: ProjectResource
) -> dg.AssetCheckResult:
    """The wiki's chosen method has passed the precision gate. If not, no revision is approvable.

    An empty backlog leaves nothing to measure or to approve, and passes.
    """
    approvals = enforce_gate(project.open(), context.partition_key)
    gate = approvals.gate
    return dg.AssetCheckResult(
        passed=not approvals.is_failure,
        description=str(gate) if gate.is_open else f"{gate} No revision is approvable.",
        metadata={"state": gate.state, "precision": str(gate.precision), "labels": gate.basis},
    )


def methods_agree(context: dg.AssetCheckExecutionContext, project: ProjectResource) -> dg.AssetCheckResult:
    """The similarity and word-level methods agree on more than 80% of the sample, if there is one."""
    benchmark = stored_benchmark(project.open(), context.partition_key)
    statistics = benchmark.statistics
    return dg.AssetCheckResult(
        passed=(statistics.agreement_rate or 0) > HIGH_AGREEMENT or not statistics.total_tested,
        severity=dg.AssetCheckSeverity.WARN,
        description=f"Wiki {benchmark.wiki}: the methods agree on {statistics.agreements} of "
        f"{statistics.valid_results} edits. {benchmark.agreement_meaning}",
        metadata={"agreement_rate": rounded(statistics.agreement_rate)},
    )
