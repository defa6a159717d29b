"""The Dagster code location: both chains, for one project folder."""

import os
from collections.abc import Mapping

import dagster as dg
from platformdirs import user_cache_path

from knowbase_assets.defs.documents.definitions import document_definitions
from knowbase_assets.defs.executor import choose_executor
from knowbase_assets.defs.facts import fact_definitions
from knowbase_assets.defs.reports import report_definitions
from knowbase_assets.defs.resources import project_resources
from knowbase_assets.defs.wikis.definitions import wiki_definitions
from knowbase_assets.project.folder import SETTINGS_FILE, Project, home_folder
from knowbase_assets.project.scaffold import sample_project


def build_definitions(project: Project, *, resources: Mapping[str, object] | None = None) -> dg.Definitions:
    """`resources` take the place of those of the same name."""
    chains = dg.Definitions.merge(
        wiki_definitions(project),
        document_definitions(project),
        fact_definitions(project),
        report_definitions(project),
    )
    return dg.Definitions(
        assets=chains.assets,
        asset_checks=chains.asset_checks,
        jobs=chains.jobs,
        schedules=chains.schedules,
        sensors=chains.sensors,
        resources={**(chains.resources or {}), **project_resources(project, resources or {})},
        executor=choose_executor(),
    )


@dg.definitions
def defs() -> dg.Definitions:
    """For the current project folder; outside one, for a copy of the bundled sample."""
    if os.environ.get("KNOWBASE_HOME") or (home_folder() / SETTINGS_FILE).exists():
        return build_definitions(Project.open())
    return build_definitions(sample_project(user_cache_path("knowbase") / "sample"))
