"""Each wiki's report, which is written whatever the gate says."""

import warnings
from pathlib import Path

import dagster as dg

from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.defs.wikis.assets import GROUP
from knowbase_assets.defs.wikis.partitions import wiki_partitions
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.reports.outdated import open_for_run
from knowbase_assets.reports.served.port import report_link
from knowbase_assets.reports.wiki import write_wiki_report
from knowbase_assets.wikis.tables import BACKLOG_VERDICTS, VERDICTS

# Dagster warns of a parameter that it passes itself, whenever it copies the sensor below.
warnings.filterwarnings("ignore", "Parameter `owners` of initializer `SensorDefinition", dg.BetaWarning)


def wiki_report(context: dg.AssetExecutionContext, project: ProjectResource) -> dg.MaterializeResult:
    """One HTML file: which method to trust and why, the review queue, and the methods' mistakes."""
    opened = project.open()
    return written_report(opened, write_wiki_report(opened, context.partition_key))


@dg.run_failure_sensor(default_status=dg.DefaultSensorStatus.RUNNING, minimum_interval_seconds=15)
def failed_wiki_runs(context: dg.RunFailureSensorContext, project: ProjectResource) -> None:
    """Rewrites a wiki's report after a run that failed, so that last night's cannot pass for today's."""
    opened = open_for_run(Path(project.home))
    if (wiki := context.partition_key) and wiki in opened.settings.enabled_wikis:
        write_wiki_report(opened, wiki)


def written_report(project: Project, path: Path) -> dg.MaterializeResult:
    # A browser does not follow a file link from a web page, so the link goes to the served pages.
    link = dg.MetadataValue.url(report_link(project, path))
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(path), "report": link})


def report_definitions(project: Project) -> dg.Definitions:
    # The report names the documents that state a changed fact.
    all_relations = dg.AssetDep(SEMANTIC_RELATIONS.name, partition_mapping=dg.AllPartitionMapping())
    as_asset = dg.asset(
        # Not benchmark_report: its blocking check would stop the report that explains the closed gate.
        deps=[
            *(table.name for table in VERDICTS.values()),
            BACKLOG_VERDICTS.name,
            FACT_CHANGES.name,
            all_relations,
        ],
        code_version=rule_version("reports"),
        partitions_def=wiki_partitions(project),
        group_name=GROUP,
        kinds={"plotly"},
    )
    return dg.Definitions(assets=[as_asset(wiki_report)], sensors=[failed_wiki_runs])
