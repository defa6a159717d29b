"""The job that benchmarks one wiki, its nightly schedules, and what follows when it fails."""

from pathlib import Path
from typing import Any

import dagster as dg

from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project
from knowbase_assets.project.wiki_settings import WikiSettings
from knowbase_assets.reports.outdated import open_for_run
from knowbase_assets.reports.wiki import write_wiki_report

WIKI_JOB = "wiki_benchmark"


def wiki_job(
    assets: list[dg.AssetsDefinition], checks: list[dg.AssetChecksDefinition], executor: dg.ExecutorDefinition
) -> Any:
    return dg.define_asset_job(
        WIKI_JOB,
        dg.AssetSelection.assets(*assets).without_checks() | dg.AssetSelection.checks(*checks),
        description="Reads a wiki's edits, measures every method on them and lists the approvable ones.",
        executor_def=executor,
    )


def _nightly_schedule(project: Project, name: str, wiki: WikiSettings) -> dg.ScheduleDefinition:
    try:
        return dg.ScheduleDefinition(
            name=f"nightly_{name.replace('-', '_')}",
            job_name=WIKI_JOB,
            cron_schedule=wiki.schedule,
            execution_timezone=wiki.timezone,
            execution_fn=lambda _context: dg.RunRequest(partition_key=name),
            default_status=dg.DefaultScheduleStatus.RUNNING,
            description=f"Benchmarks the wiki {name}.",
        )
    except dg.DagsterInvalidDefinitionError as error:
        raise KnowbaseError(
            f"{project.home / SETTINGS_FILE}: wikis.{name}.schedule: {wiki.schedule!r} is not a "
            "cron schedule that Dagster takes; give minute, hour, day, month and weekday, such as '0 3 * * *'"
        ) from error


def nightly_schedules(project: Project) -> list[dg.ScheduleDefinition]:
    return [_nightly_schedule(project, name, wiki) for name, wiki in project.settings.enabled_wikis.items()]


def failure_sensor(jobs: list[Any] | None) -> dg.SensorDefinition:
    """With None for `jobs`, it watches every run of the code location."""

    @dg.run_failure_sensor(
        monitored_jobs=jobs, default_status=dg.DefaultSensorStatus.RUNNING, minimum_interval_seconds=15
    )
    def failed_wiki_runs(context: dg.RunFailureSensorContext, project: ProjectResource) -> None:
        """Rewrites a wiki's report after a run that failed, so that last night's cannot pass for today's."""
        opened = open_for_run(Path(project.home))
        if (wiki := context.partition_key) and wiki in opened.settings.enabled_wikis:
            write_wiki_report(opened, wiki)

    return failed_wiki_runs
