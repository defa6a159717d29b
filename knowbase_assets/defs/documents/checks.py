"""What the UI shows of the gate and the other criteria. The assets ask the gate themselves."""

from collections.abc import Callable
from typing import Any

import dagster as dg

from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.gate.relation_gate import RelationGate, gates_of
from knowbase_assets.documents.graph.asking import Graph
from knowbase_assets.documents.graph.summary import CRITERIA, CorpusSummary, Criterion, summarize
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.addresses import audit_address
from knowbase_assets.reports.served.port import pages_address

CAUSES_SHOWN = 5


@dg.asset_check(asset="semantic_relations", blocking=True)
def language_precision_gate(project: ProjectResource) -> dg.AssetCheckResult:
    """Each language, and the tables, have a level that the graph may hold. Without one, their relations are held."""
    opened = project.open()
    gates = gates_of(opened, without_documents=False)
    shown = [gate for gate in gates if not gate.is_open] or gates
    return dg.AssetCheckResult(
        passed=all(gate.is_open for gate in gates),
        description=" ".join(f"{gate} {gate.advice}".rstrip() for gate in shown) or None,
        metadata={gate.subject: f"{gate} {gate.next_step}" for gate in gates} | _audit_links(opened, gates),
    )


@dg.asset_check(asset="semantic_relations")
def audit_is_recent(project: ProjectResource) -> dg.AssetCheckResult:
    """No level has more than doubled since its last answer."""
    opened = project.open()
    grown = [gate for gate in gates_of(opened, without_documents=False) if gate.warning]
    return dg.AssetCheckResult(
        passed=not grown,
        description=" ".join(gate.warning for gate in grown) or "No audited level has doubled.",
        severity=dg.AssetCheckSeverity.WARN,
        metadata=_audit_links(opened, grown),
    )


@dg.asset_check(asset="semantic_relations")
def no_conflicts(project: ProjectResource) -> dg.AssetCheckResult:
    """No document denies what another states, and no one-valued type has several values."""
    opened = project.open()
    count = len(Graph(opened).conflicts())
    # Only the count, since Dagster's history must hold no text of a document.
    return dg.AssetCheckResult(
        passed=not count,
        description=f"Conflicts: {count}."
        + (" `knowbase conflicts` gives their sentences." if count else ""),
        severity=dg.AssetCheckSeverity.WARN,
        metadata={"conflicts": count, "page": dg.MetadataValue.url(pages_address(opened) + "/conflicts")},
    )


def _audit_links(project: Project, gates: list[RelationGate]) -> dict[str, Any]:
    return {
        f"audit {gate.name}": dg.MetadataValue.url(pages_address(project) + audit_address(gate.name))
        for gate in gates
    }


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


CHECKS = [
    language_precision_gate,
    audit_is_recent,
    no_conflicts,
    no_document_failed,
    *map(_warning, CRITERIA),
]
