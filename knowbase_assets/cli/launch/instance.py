"""A project's lasting Dagster instance."""

import os
from importlib.resources import files
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock, FileLock

from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project

COMMAND_TAG = {"knowbase/launched_by": "command"}
IN_PROGRESS = [dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
UNFINISHED = [dg.DagsterRunStatus.QUEUED, *IN_PROGRESS]


def instance_folder(project: Project) -> Path:
    return project.state_folder / "dagster"


def open_instance(project: Project) -> dg.DagsterInstance:
    """Also points DAGSTER_HOME at it, for this process and its children."""
    folder = instance_folder(project)
    if not (folder / "dagster.yaml").exists():
        write_text(folder / "dagster.yaml", (files(__package__) / "dagster.yaml").read_text(encoding="utf-8"))
    os.environ["DAGSTER_HOME"] = str(folder)
    return dg.DagsterInstance.from_config(str(folder))


def run_lock(project: Project) -> BaseFileLock:
    """Held by `knowbase run` from start to end."""
    return FileLock(project.state_folder / "run.lock")


def close_abandoned_runs(instance: dg.DagsterInstance, *, by_command: bool) -> None:
    """A killed run stays "started" for ever, and would hold up the queue and the sensor."""
    for run in instance.get_runs(dg.RunsFilter(statuses=IN_PROGRESS)):
        if (COMMAND_TAG.items() <= run.tags.items()) == by_command:
            instance.report_run_failed(run, "Its process was stopped before it finished.")
