"""Executing Dagster runs for `knowbase run`: in this process, or side by side in worker processes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from uuid import uuid4

import dagster as dg

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.definitions import build_definitions
from knowbase_assets.defs.runs import COMMAND_TAG, STATE_TAG
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.history import event_files_open
from knowbase_assets.project.workers import Stopped, map_in_workers

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class Runner:
    def __init__(self, project: Project, instance: dg.DagsterInstance) -> None:
        self.project = project
        self.instance = instance

    @cached_property
    def repository(self) -> dg.RepositoryDefinition:
        return build_definitions(self.project).get_repository_def()

    def execute(self, request: dg.RunRequest, state: Callable[[], str] | None = None) -> list[str]:
        """Returns the causes of failed steps. If there are none, the run is tagged with the `state` that it left."""
        run_id = str(uuid4())
        self.instance.all_logs(run_id)  # makes the run's file
        with event_files_open(self.project, run_id):
            result = self.repository.get_job(str(request.job_name)).execute_in_process(
                instance=self.instance,
                run_id=run_id,
                asset_selection=request.asset_selection,
                tags={**request.tags, **COMMAND_TAG},
                run_config={**request.run_config, **QUIET},
                raise_on_error=False,
            )
        causes = [cause for event in result.get_step_failure_events() if (cause := _cause_of(event))]
        if state and not causes:
            self.instance.add_run_tags(run_id, {STATE_TAG: state()})
        return causes

    def execute_side_by_side(self, requests: Sequence[dg.RunRequest], workers: int) -> Iterator[list[str]]:
        execute = partial(_execute_in_worker, self.project.home)
        for causes in map_in_workers(execute, requests, workers=min(workers, len(requests))):
            if isinstance(causes, Stopped):
                raise KnowbaseError(
                    "a worker process was killed, perhaps for memory; lower KNOWBASE_MAX_WORKERS"
                )
            yield causes


def _execute_in_worker(home: Path, request: dg.RunRequest) -> list[str]:
    project = Project.open(home)
    with open_instance(project) as instance:
        return Runner(project, instance).execute(request)


def _cause_of(event: dg.DagsterEvent) -> str | None:
    """None for a closed gate or a failed document, which the project's status reports."""
    error = event.step_failure_data.error
    while error and error.cause and (error.cls_name or "").startswith("Dagster"):
        error = error.cause
    if error is None or error.cls_name in ("Failure", "DagsterAssetCheckFailedError"):
        return None
    kind, _, message = error.message.strip().partition(": ")
    return (
        message
        if kind.startswith("knowbase_assets.")
        else f"{event.step_key} failed: {error.message.strip()}"
    )
