"""The Dagster code location: both chains, for one project folder."""

import os
from collections.abc import Mapping

import dagster as dg
from platformdirs import user_cache_path

from knowbase_assets.defs.documents.assets import chain_assets
from knowbase_assets.defs.documents.checks import CHECKS
from knowbase_assets.defs.documents.jobs import document_jobs
from knowbase_assets.defs.documents.outputs import OUTPUT_ASSETS
from knowbase_assets.defs.documents.sensor import document_sensor
from knowbase_assets.defs.executor import choose_executor
from knowbase_assets.defs.io import IO_MANAGER, parquet_io_manager
from knowbase_assets.defs.resources import project_resources
from knowbase_assets.defs.wikis.assets import wiki_assets
from knowbase_assets.defs.wikis.checks import wiki_checks
from knowbase_assets.defs.wikis.jobs import failure_sensor, nightly_schedules, wiki_job
from knowbase_assets.project.folder import SETTINGS_FILE, Project, home_folder
from knowbase_assets.project.scaffold import sample_project


def build_definitions(project: Project, *, resources: Mapping[str, object] | None = None) -> dg.Definitions:
    """For merging with your own. `resources` take the place of those of the same name."""
    return _definitions(project, resources or {}, is_alone=False)


@dg.definitions
def defs() -> dg.Definitions:
    """For the current project folder; outside one, for a copy of the bundled sample."""
    if os.environ.get("KNOWBASE_HOME") or (home_folder() / SETTINGS_FILE).exists():
        return _definitions(Project.open(), {}, is_alone=True)
    return _definitions(sample_project(user_cache_path("knowbase") / "sample"), {}, is_alone=True)


def _definitions(project: Project, overrides: Mapping[str, object], *, is_alone: bool) -> dg.Definitions:
    """Only when alone in its code location may Knowbase take every run there for its own."""
    resources, executor = project_resources(project, overrides), choose_executor()
    partitions = dg.StaticPartitionsDefinition(list(project.settings.enabled_wikis))
    assets, checks = wiki_assets(partitions), wiki_checks(partitions)
    benchmark, jobs = wiki_job(assets, checks, executor), document_jobs(resources["project"], executor)
    return dg.Definitions(
        assets=[*assets, chain_assets(batch_size=project.settings.documents.batch_size), *OUTPUT_ASSETS],
        asset_checks=[*checks, *CHECKS],
        jobs=[benchmark, *jobs],
        schedules=nightly_schedules(project),
        sensors=[document_sensor(jobs), failure_sensor(None if is_alone else [benchmark])],
        resources={IO_MANAGER: parquet_io_manager, **resources},
        executor=executor if is_alone else None,
    )
