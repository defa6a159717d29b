"""What the UI shows of the gate and the other criteria. The assets ask the gate themselves."""

from collections.abc import Callable

import dagster as dg

from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.gate.language_gate import gates_of, what_to_do
from knowbase_assets.documents.graph.summary import CRITERIA, CorpusSummary, Criterion, summarize
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.facts.page_sources import list_documents

CAUSES_SHOWN = 5


@dg.asset_check(asset="semantic_relations", blocking=True)
def language_precision_gate(project: ProjectResource) -> dg.AssetCheckResult:
    """Every language's precision has passed the gate. In one that has not, nothing new is promoted."""
    gates = gates_of(project.open(), without_documents=False)
    closed = [gate for gate in gates if not gate.is_open]
    return dg.AssetCheckResult(
        passed=not closed,
        description=" ".join(f"{gate} {what_to_do(gate)}" for gate in closed)
        or " ".join(map(str, gates))
        or None,
        metadata={gate.subject: str(gate) for gate in gates},
    )


@dg.asset_check(asset="validated_bundles")
def no_document_failed(project: ProjectResource) -> dg.AssetCheckResult:
    """Every document was read and parsed. One that was not keeps its earlier results."""
    opened = project.open()
    causes = [each.cause for each in list_documents(opened).unavailable]
    causes += [each.cause for each in read_failures(opened.store)]
    more = f"; and {len(causes) - CAUSES_SHOWN} more" if len(causes) > CAUSES_SHOWN else ""
    return dg.AssetCheckResult(
        passed=not causes,
        description="; ".join(causes[:CAUSES_SHOWN]) + more or "Every document was read and parsed.",
        metadata={"failures": dg.MetadataValue.json(causes)},
    )


def _warning(criterion: Callable[[CorpusSummary], Criterion]) -> dg.AssetChecksDefinition:
    @dg.asset_check(asset="semantic_relations", name=criterion.__name__, description=criterion.__doc__)
    def check(project: ProjectResource) -> dg.AssetCheckResult:
        result = criterion(summarize(project.open().store))
        return dg.AssetCheckResult(
            passed=result.met, description=result.finding, severity=dg.AssetCheckSeverity.WARN
        )

    return check


CHECKS = [language_precision_gate, no_document_failed, *map(_warning, CRITERIA)]
