"""The job that benchmarks one wiki, and each wiki's nightly schedule."""

import dagster as dg

from knowbase_assets.defs.wikis.assets import GROUP
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project
from knowbase_assets.wikis.wiki import Wiki

wiki_benchmark = dg.define_asset_job(
    "wiki_benchmark",
    selection=dg.AssetSelection.groups(GROUP),
    description="Reads a wiki's edits, measures every method on them and lists the approvable ones.",
)


def nightly_schedule(wiki: Wiki) -> dg.ScheduleDefinition:
    try:
        return dg.ScheduleDefinition(
            name=f"nightly_{wiki.name.replace('-', '_')}",
            job=wiki_benchmark,
            cron_schedule=wiki.settings.schedule,
            execution_timezone=wiki.settings.timezone,
            execution_fn=lambda _context: dg.RunRequest(partition_key=wiki.name),
            default_status=dg.DefaultScheduleStatus.RUNNING,
            description=f"Benchmarks the wiki {wiki.name}.",
        )
    except dg.DagsterInvalidDefinitionError as error:
        raise KnowbaseError(
            f"{wiki.project.home / SETTINGS_FILE}: wikis.{wiki.name}.schedule: {wiki.settings.schedule!r} is not a "
            "cron schedule that Dagster takes; give minute, hour, day, month and weekday, such as '0 3 * * *'"
        ) from error


def nightly_schedules(project: Project) -> list[dg.ScheduleDefinition]:
    return [nightly_schedule(Wiki.of(project, name)) for name in project.settings.enabled_wikis]
