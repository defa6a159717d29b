"""Notices changes to documents, the glossary, settings, rules and audits."""

import json
import time

import dagster as dg
from filelock import Timeout

from knowbase_assets.defs.documents.jobs import CHAIN_JOB, CHECK_JOB, JOBS, PUBLISH_JOB, STATE_TAG, next_work
from knowbase_assets.defs.documents.partitions import range_tags
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.defs.runs import UNFINISHED, prune_history, run_lock
from knowbase_assets.documents.chain.catalog import scan_catalog
from knowbase_assets.documents.chain.summary import corpus_state
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id

NAME = "document_changes"
RETRY_RUN_SECONDS = 120
RETRY_DOCUMENT_SECONDS = 24 * 3600


@dg.sensor(name=NAME, jobs=JOBS, minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING)
def document_changes(context: dg.SensorEvaluationContext, project: ProjectResource) -> dg.SensorResult:
    """Redoes what a new, changed, renamed or deleted document, or a changed glossary, setting or audit, touches."""
    if any(
        context.instance.get_runs_count(dg.RunsFilter(job_name=job.name, statuses=UNFINISHED)) for job in JOBS
    ):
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
    digest = content_id(
        [(request.job_name, str(request.asset_selection), request.tags) for request in requests]
    )
    last_digest, last_time = json.loads(context.cursor or '["", 0]')
    if not requests or (digest == last_digest and time.time() < last_time + RETRY_RUN_SECONDS):
        return dg.SensorResult(skip_reason="; ".join(faults) or "Nothing to do.")
    prune_history(context.instance)
    return dg.SensorResult(run_requests=requests, cursor=json.dumps([digest, time.time()]))


def _requests(project: Project, instance: dg.DagsterInstance) -> tuple[list[dg.RunRequest], list[str]]:
    catalog = scan_catalog(project)
    work = next_work(project, instance, catalog, retry_before=time.time() - RETRY_DOCUMENT_SECONDS)
    state = {STATE_TAG: corpus_state(project)}
    requests = [
        dg.RunRequest(
            job_name=CHAIN_JOB.name,
            asset_selection=[dg.AssetKey(step) for step in each.steps],
            tags={**range_tags(each.keys), **state},
        )
        for each in work
    ]
    if not work and not _is_published(instance, state[STATE_TAG]):
        requests = [dg.RunRequest(job_name=job.name, tags=state) for job in (PUBLISH_JOB, CHECK_JOB)]
    return requests, [each.cause for each in catalog.unavailable]


def _is_published(instance: dg.DagsterInstance, state: str) -> bool:
    latest = instance.get_runs(dg.RunsFilter(job_name=PUBLISH_JOB.name), limit=1)
    return any(run.is_success and run.tags.get(STATE_TAG) == state for run in latest)
