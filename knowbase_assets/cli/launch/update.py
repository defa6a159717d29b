"""Bringing a project up to date through Dagster, in this process."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping

import dagster as dg
from filelock import AcquireReturnProxy, Timeout

from knowbase_assets.cli.launch.instance import (
    COMMAND_TAG,
    close_abandoned_runs,
    open_instance,
    wait_for_runs,
)
from knowbase_assets.definitions import build_definitions
from knowbase_assets.defs.documents.jobs import CHAIN_JOB, CHECK_JOB, PUBLISH_JOB, STATE_TAG, next_work
from knowbase_assets.defs.documents.partitions import range_tags
from knowbase_assets.defs.runs import prune_history, run_lock
from knowbase_assets.defs.wikis.schedules import wiki_benchmark
from knowbase_assets.documents.chain.catalog import Catalog, scan_catalog
from knowbase_assets.documents.chain.extraction import Extractor
from knowbase_assets.documents.chain.planning import Work
from knowbase_assets.documents.chain.summary import corpus_state
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

logger = logging.getLogger(__name__)

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
WIKI_REPORT = "wiki_report"


def update_project(project: Project, *, backfill: bool = False, skip_wikis: bool = False) -> list[str]:
    """Does all that can be done, and returns the causes of what could not."""
    _ = project.store  # refuses a newer format before anything is touched
    with _turn(project), open_instance(project) as instance:
        close_abandoned_runs(instance, by_command=True)
        wait_for_runs(instance, project)
        prune_history(instance)
        updater = Updater(project, instance)
        wikis = [] if skip_wikis else list(project.settings.enabled_wikis)
        # Wiki pages can be documents, and a wiki's report names the documents that state a fact.
        updater.read_wikis(wikis)
        updater.update_documents(backfill=backfill)
        updater.report_on_wikis(wikis)
    return updater.faults


def _turn(project: Project) -> AcquireReturnProxy:
    try:
        return run_lock(project).acquire(blocking=False)
    except Timeout:
        logger.info("Waiting for another run of this project to finish")
        return run_lock(project).acquire()


class Updater:
    def __init__(self, project: Project, instance: dg.DagsterInstance) -> None:
        self._project = project
        self._instance = instance
        self._repository = build_definitions(project).get_repository_def()
        self.faults: list[str] = []

    def read_wikis(self, wikis: Iterable[str]) -> None:
        for wiki in wikis:
            logger.info("Benchmarking the wiki %s", wiki)
            keys = self._repository.get_job(wiki_benchmark.name).asset_layer.executable_asset_keys
            assets = [key.path[-1] for key in keys if key.path[-1] != WIKI_REPORT]
            self._execute(wiki_benchmark.name, assets=assets, tags=range_tags([wiki]))

    def report_on_wikis(self, wikis: Iterable[str]) -> None:
        for wiki in wikis:
            self._execute(wiki_benchmark.name, assets=[WIKI_REPORT], tags=range_tags([wiki]))

    def update_documents(self, *, backfill: bool) -> None:
        catalog = scan_catalog(self._project)
        self.faults += [each.cause for each in catalog.unavailable]
        for skipped in catalog.skipped:
            logger.warning("Skipped %s: %s", skipped.origin, skipped.why)
        try:
            for work in self._rounds(catalog, backfill=backfill):
                self._execute_round(work)
        except KnowbaseError as error:
            self.faults.append(str(error))
        for job in (PUBLISH_JOB, CHECK_JOB):
            self._execute(job.name, tags={STATE_TAG: corpus_state(self._project)})

    def _rounds(self, catalog: Catalog, *, backfill: bool) -> Iterator[list[Work]]:
        started = time.time()
        done: list[list[Work]] = []
        while work := next_work(
            self._project, self._instance, catalog, retry_before=started, redo_all=backfill
        ):
            if work in done and not backfill:
                raise KnowbaseError("some documents are still out of date, or changed meanwhile; run again")
            Extractor(self._project).check_glossary()
            yield work
            done.append(work)
            backfill = False

    def _execute_round(self, work: list[Work]) -> None:
        total, finished = sum(len(each.keys) for each in work), 0
        for each in work:
            steps = " to ".join(dict.fromkeys([each.steps[0], each.steps[-1]]))
            logger.info("Documents %d-%d of %d: %s", finished + 1, finished + len(each.keys), total, steps)
            self._execute(CHAIN_JOB.name, assets=each.steps, tags=range_tags(each.keys))
            finished += len(each.keys)

    def _execute(self, job: str, *, tags: Mapping[str, str], assets: Iterable[str] = ()) -> None:
        result = self._repository.get_job(job).execute_in_process(
            instance=self._instance,
            asset_selection=[dg.AssetKey(name) for name in assets] or None,
            tags={**tags, **COMMAND_TAG},
            run_config=QUIET,
            raise_on_error=False,
        )
        self.faults += [cause for event in result.get_step_failure_events() if (cause := _cause_of(event))]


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
