"""Notices changes to documents, the glossary, settings, rules, audits and corrections."""

import json
import time
from pathlib import Path
from typing import Any

import dagster as dg
from filelock import Timeout

from knowbase_assets.defs.documents.jobs import CHAIN_JOB, CHECK_JOB, PUBLISH_JOB, UPDATE_JOB
from knowbase_assets.defs.documents.requests import closing_requests, next_round, request_for
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.defs.runs import UNFINISHED, prune_history, run_lock
from knowbase_assets.documents.graph.corrections.table import corrections_version
from knowbase_assets.documents.store.tables import STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.folder import Project
from knowbase_assets.project.history import instance_folder
from knowbase_assets.project.identifiers import content_id

RETRY_RUN_SECONDS = 120
RETRY_DOCUMENT_SECONDS = 24 * 3600
RUNS_AT_ONCE = 2  # as in the instance's dagster.yaml


def document_sensor(jobs: list[Any]) -> dg.SensorDefinition:
    running = dg.DefaultSensorStatus.RUNNING
    return dg.sensor(jobs=jobs, minimum_interval_seconds=10, default_status=running)(document_changes)


def document_changes(context: dg.SensorEvaluationContext, project: ProjectResource) -> dg.SensorResult:
    """Redoes what a new, changed, renamed or deleted document, or a glossary, setting, audit or correction touches."""
    if any(map(_works_on_documents, context.instance.get_runs(dg.RunsFilter(statuses=UNFINISHED)))):
        return dg.SensorResult(skip_reason="Earlier runs have not finished.")
    opened = project.open()
    try:
        with run_lock(opened).acquire(blocking=False):
            requests, faults = _requests(opened, context.instance)
    except Timeout:
        return dg.SensorResult(skip_reason="`knowbase run` is at work.")
    for fault in faults:
        context.log.error(fault)
    # The same requests again mean that their runs failed, so wait before the next try.
    requests_hash = content_id(
        [
            (request.job_name, str(request.asset_selection), request.tags, request.run_config)
            for request in requests
        ],
        corrections_version(opened.store),
    )
    last_hash, last_time = json.loads(context.cursor or '["", 0]')
    if not requests or (requests_hash == last_hash and time.time() < last_time + RETRY_RUN_SECONDS):
        return dg.SensorResult(skip_reason="; ".join(faults) or "Nothing to do.")
    # How long history is kept in any other instance is for its owner to say.
    if Path(context.instance.root_directory) == instance_folder(opened):
        prune_history(context.instance)
    return dg.SensorResult(run_requests=requests, cursor=json.dumps([requests_hash, time.time()]))


def _requests(project: Project, instance: dg.DagsterInstance) -> tuple[list[dg.RunRequest], list[str]]:
    catalog, retry_before = list_documents(project), time.time() - RETRY_DOCUMENT_SECONDS
    work = next_round(project, instance, catalog, retry_before=retry_before, workers=RUNS_AT_ONCE)
    requests = [request_for(instance, each) for each in work] or closing_requests(project, instance, catalog)
    return requests, [each.cause for each in catalog.unavailable]


def _works_on_documents(run: dg.DagsterRun) -> bool:
    """A backfill counts too, though it runs under another job's name."""
    assets = {key.to_user_string() for key in run.asset_selection or ()}
    return run.job_name in (UPDATE_JOB, CHAIN_JOB, PUBLISH_JOB, CHECK_JOB) or not assets.isdisjoint(
        STEP_NAMES
    )
