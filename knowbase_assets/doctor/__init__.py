"""Checks that a run would work. They change nothing in the store, in Neo4j or on a wiki."""

from collections.abc import Callable, Iterator

from knowbase_assets.doctor.diagnosis import Finding
from knowbase_assets.doctor.folder import check_folder
from knowbase_assets.doctor.grammar import check_grammar
from knowbase_assets.doctor.graph import check_graph
from knowbase_assets.doctor.wikis import check_wikis
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import SETTINGS_FILE, Project


def run_checks(check_settings: Callable[[Project], object]) -> Iterator[Finding]:
    """`check_settings` raises KnowbaseError for those that only Dagster can judge."""
    try:
        project = Project.open_or_defaults()
        check_settings(project)
    except KnowbaseError as error:
        yield Finding(
            "Settings", "failed", f"{error}; mend that first, as the other checks need the settings"
        )
        return
    if (project.home / SETTINGS_FILE).exists():
        yield Finding("Settings", "ok", str(project.home / SETTINGS_FILE))
        yield from check_folder(project)
    else:
        advice = "checking with the defaults; `knowbase init DIR` makes a project"
        yield Finding("Settings", "warning", f"no {SETTINGS_FILE} in {project.home}, so {advice}")
    yield from check_grammar(project)
    yield from check_graph(project)
    yield from check_wikis(project)
