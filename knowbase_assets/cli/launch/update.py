"""Bringing a project up to date through Dagster."""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

import dagster as dg
from filelock import AcquireReturnProxy, Timeout

from knowbase_assets.cli.launch.execution import Runner
from knowbase_assets.cli.launch.instance import close_abandoned_runs, open_instance, wait_for_runs
from knowbase_assets.cli.launch.wiki_state import wiki_state
from knowbase_assets.defs.documents.partitions import range_tags
from knowbase_assets.defs.documents.requests import closing_requests, next_round, request_for
from knowbase_assets.defs.runs import COMMAND_TAG, STATE_TAG, prune_history, run_lock
from knowbase_assets.defs.wikis.assets import GROUP
from knowbase_assets.defs.wikis.jobs import WIKI_JOB
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.graph.corrections.table import corrections_version
from knowbase_assets.documents.graph.summary import corpus_state, coverages
from knowbase_assets.documents.neo4j.sync import graph_is_behind
from knowbase_assets.documents.relations.parsing.pairs import UNREAD_ITEMS
from knowbase_assets.documents.relations.parsing.series import LONGEST_LIST
from knowbase_assets.documents.scoring.weights import fetch_weights, named_weights
from knowbase_assets.documents.steps.catalog import Catalog
from knowbase_assets.documents.steps.planning import LEAST_PARALLEL_BYTES, Batch, Retry
from knowbase_assets.documents.store.tables import SECTION_PAIRS, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.workers import available_workers
from knowbase_assets.reports.outdated import wiki_report_file
from knowbase_assets.wikis.backlog.approvals import enforce_gate
from knowbase_assets.wikis.wiki import Wiki

logger = logging.getLogger(__name__)

MOST_WARNINGS = 20
WORKER_BYTES = 1_500_000_000  # each holds its own spaCy pipelines and scorer


def update_project(project: Project, *, backfill: bool = False, skip_wikis: bool = False) -> list[str]:
    """Does all that can be done, and returns the causes of what could not."""
    _ = project.store  # refuses a newer format before anything is touched
    enabled = [Wiki.of(project, name) for name in project.settings.enabled_wikis]  # refuses an unknown method
    with _turn(project), open_instance(project) as instance:
        close_abandoned_runs(instance, COMMAND_TAG)
        wait_for_runs(instance, project)
        prune_history(instance)
        runner, faults = Runner(project, instance), []
        for wiki in [] if skip_wikis else enabled:
            faults += _update_wiki(runner, wiki, "benchmark")
        faults += _update_documents(runner, backfill=backfill)
        for wiki in enabled:
            if skip_wikis:
                if not wiki_report_file(project, wiki.name).exists():
                    continue
                # Today's settings and labels may judge the stored results otherwise.
                with suppress(KnowbaseError):  # the report and the run's summary both name it
                    enforce_gate(project, wiki.name)
            faults += _update_wiki(runner, wiki, "report", corpus_state(project))
    return faults


def _turn(project: Project) -> AcquireReturnProxy:
    try:
        return run_lock(project).acquire(blocking=False)
    except Timeout:
        logger.info("Waiting for another run of this project to finish")
        return run_lock(project).acquire()


def _update_wiki(runner: Runner, wiki: Wiki, stage: str, *inputs: object) -> list[str]:
    """The "benchmark" is what the lineage puts before the documents, and the "report" what it puts after."""
    state = wiki_state(wiki, stage, *inputs)
    if not wiki.is_live and runner.instance.get_runs(dg.RunsFilter(tags={STATE_TAG: state()}), limit=1):
        return []
    logger.info("Wiki %s: %s", wiki.name, stage)
    group, later = dg.AssetSelection.groups(GROUP), dg.AssetSelection.assets(*STEP_NAMES).downstream()
    assets = (group & later if stage == "report" else group - later).resolve(runner.repository.asset_graph)
    request = dg.RunRequest(job_name=WIKI_JOB, asset_selection=list(assets), tags=range_tags([wiki.name]))
    return runner.execute(request, state)


def _update_documents(runner: Runner, *, backfill: bool) -> Iterator[str]:
    project = runner.project
    catalog = list_documents(project)
    yield from (each.cause for each in catalog.unavailable)
    for skipped in catalog.skipped:
        logger.warning("Skipped %s: %s", skipped.origin, skipped.why)
    try:
        yield from _run_rounds(runner, catalog, redo_all=backfill)
    except KnowbaseError as error:
        yield str(error)
    _warn_of_unread_text(project)
    for request in closing_requests(project, runner.instance, catalog, publish=graph_is_behind(project)):
        yield from runner.execute(request)


def _warn_of_unread_text(project: Project) -> None:
    unread = [
        (name, each.describe()) for name, each in coverages(project.store).items() if each.needs_warning
    ]
    unread += [
        (
            notes.document_id,
            f"list items past {LONGEST_LIST:,} characters are not read ({count:,}); split the list",
        )
        for notes in SECTION_PAIRS.all_notes(project.store).values()
        if (count := notes.left_out.get(UNREAD_ITEMS))
    ]
    for name, warning in unread[:MOST_WARNINGS]:
        logger.warning("%s: %s", name, warning)
    if more := unread[MOST_WARNINGS:]:
        logger.warning("%d more documents were read only in part; the report lists them", len(more))


def _run_rounds(runner: Runner, catalog: Catalog, *, redo_all: bool) -> Iterator[str]:
    project, started, workers = runner.project, time.time(), available_workers(WORKER_BYTES)
    done = []
    while work := next_round(
        project, runner.instance, catalog, retry_before=started, workers=workers, redo_all=redo_all
    ):
        # A correction that is made meanwhile makes the same documents due again.
        attempt = work, redo_all, corrections_version(project.store)
        if attempt in done:
            raise KnowbaseError("some documents are still out of date, or changed meanwhile; run again")
        done.append(attempt)
        Extractor(project).check_glossary()
        fetch_weights(named_weights(project))  # once and before any parsing, instead of in each worker
        yield from _run_round(runner, work, workers, redo_all=redo_all)
        redo_all = False
    Extractor(project).check_glossary()  # a column that is not read makes no document due


def _run_round(
    runner: Runner, work: list[Batch] | list[Retry], workers: int, *, redo_all: bool
) -> Iterator[str]:
    requests = [request_for(runner.instance, each, redo_all=redo_all) for each in work]
    size = sum(each.size for each in work if isinstance(each, Batch))
    results: Iterator[list[str]] = map(runner.execute, requests)
    if min(workers, len(work)) > 1 and size >= LEAST_PARALLEL_BYTES:
        results = runner.execute_side_by_side(requests, workers)
    counts = [len(each.keys if isinstance(each, Retry) else each.first_steps) for each in work]
    for count, end in zip(counts, accumulate(counts), strict=True):
        again = ", which failed before" if isinstance(work[0], Retry) else ""
        logger.info("Documents %d-%d of %d%s", end - count + 1, end, sum(counts), again)
        yield from next(results)
    next(results, None)  # ends the workers
