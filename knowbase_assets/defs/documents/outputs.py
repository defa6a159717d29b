"""The assets that stand for all documents at once."""

import dagster as dg

from knowbase_assets.defs.documents.assets import GROUP
from knowbase_assets.defs.metadata import written_report
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.neo4j.sync import sync_graph
from knowbase_assets.documents.steps.leftovers import remove_leftovers
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.reports.documents import write_documents_report
from knowbase_assets.reports.wiki import follow_the_documents


@dg.asset(
    deps=["semantic_relations"],
    group_name=GROUP,
    kinds={"neo4j"},
    code_version=rule_version("documents/neo4j"),
)
def neo4j_graph(project: ProjectResource) -> dg.MaterializeResult:
    """Neo4j, kept equal to the embedded store. Does nothing unless the `neo4j` resource has an address."""
    synced = sync_graph(project.open())
    if synced is None:
        return dg.MaterializeResult(metadata={"configured": False})
    return dg.MaterializeResult(
        metadata={
            "database": synced.place,
            "documents_written": synced.written,
            "documents_removed": synced.removed,
        }
    )


@dg.asset(
    deps=["semantic_relations"], group_name=GROUP, kinds={"plotly"}, code_version=rule_version("reports")
)
def documents_report(project: ProjectResource) -> dg.MaterializeResult:
    """One HTML file: every relation with its sentence, the funnel with its rejections, and the gates."""
    opened = project.open()
    remove_leftovers(opened)
    follow_the_documents(opened)
    return written_report(opened, write_documents_report(opened))


OUTPUT_ASSETS = [neo4j_graph, documents_report]
