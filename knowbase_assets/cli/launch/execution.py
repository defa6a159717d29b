"""Executing Dagster runs for `knowbase run`: in this process, or side by side in worker processes."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, cached_property, partial
from pathlib import Path

import dagster as dg
import psutil

from knowbase_assets.cli.launch.instance import COMMAND_TAG, open_instance
from knowbase_assets.cli.launch.quick_commits import quick_commits
from knowbase_assets.definitions import build_definitions
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
WORKER_BYTES = 1_200_000_000  # each holds its own spaCy pipelines
MOST_WORKERS = 8


class Runner:
    def __init__(self, project: Project, instance: dg.DagsterInstance) -> None:
        self._project = project
        self._instance = instance

    @cached_property
    def repository(self) -> dg.RepositoryDefinition:
        return build_definitions(self._project).get_repository_def()

    @quick_commits()
    def execute(self, request: dg.RunRequest) -> list[str]:
        """Returns the causes of failed steps."""
        result = self.repository.get_job(str(request.job_name)).execute_in_process(
            instance=self._instance,
            asset_selection=request.asset_selection,
            tags={**request.tags, **COMMAND_TAG},
            run_config={**request.run_config, **QUIET},
            raise_on_error=False,
        )
        return [cause for event in result.get_step_failure_events() if (cause := _cause_of(event))]

    def execute_side_by_side(self, requests: Sequence[dg.RunRequest], workers: int) -> Iterator[list[str]]:
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(workers, context, initializer=_start_worker) as pool:
            try:
                yield from pool.map(partial(_execute_in_worker, self._project.home), requests)
            except BrokenExecutor as error:
                raise KnowbaseError("a worker process was killed, perhaps for memory; run again") from error


def available_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // WORKER_BYTES, MOST_WORKERS))


def _start_worker() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    logger = logging.getLogger("knowbase_assets")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)


def _execute_in_worker(home: Path, request: dg.RunRequest) -> list[str]:
    return _worker_runner(home).execute(request)


@cache
def _worker_runner(home: Path) -> Runner:
    project = Project.open(home)
    return Runner(project, open_instance(project))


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
