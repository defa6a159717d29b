"""The runs that would bring the document chain up to date. The sensor and `knowbase run` ask for the same."""

import os

import dagster as dg

from knowbase_assets.defs.documents.jobs import CHAIN_JOB, CHECK_JOB, PUBLISH_JOB, UPDATE_JOB, update_batch
from knowbase_assets.defs.documents.partitions import as_range, register_documents
from knowbase_assets.defs.runs import STATE_TAG
from knowbase_assets.documents.graph.summary import corpus_state
from knowbase_assets.documents.steps.catalog import Catalog
from knowbase_assets.documents.steps.leftovers import last_writes
from knowbase_assets.documents.steps.planning import Batch, Retry, plan_round, withdraw_deleted
from knowbase_assets.documents.store.tables import STEP_NAMES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.reports.documents import documents_report_is_current


def next_round(
    project: Project,
    instance: dg.DagsterInstance,
    catalog: Catalog,
    *,
    retry_before: float,
    workers: int,
    redo_all: bool = False,
) -> list[Batch] | list[Retry]:
    """Also withdraws deleted documents and registers new ones."""
    register_documents(instance, withdraw_deleted(project.store, catalog))
    return plan_round(project, catalog, retry_before=retry_before, redo_all=redo_all, workers=workers)


def request_for(
    instance: dg.DagsterInstance, work: Batch | Retry, *, redo_all: bool = False
) -> dg.RunRequest:
    if isinstance(work, Retry):
        steps = [dg.AssetKey(step) for step in STEP_NAMES[STEP_NAMES.index(work.step) :]]
        return dg.RunRequest(job_name=CHAIN_JOB, asset_selection=steps, tags=as_range(instance, work.keys))
    config = {"first_steps": work.first_steps, "promote": work.promote, "redo_all": redo_all}
    return dg.RunRequest(job_name=UPDATE_JOB, run_config={"ops": {update_batch.name: {"config": config}}})


def closing_requests(
    project: Project, instance: dg.DagsterInstance, catalog: Catalog, *, publish: bool = False
) -> list[dg.RunRequest]:
    """Publishing and the checks, unless their last runs saw the same corpus. `publish` forces both."""
    graph = [os.environ.get(name) for name in ("NEO4J_URI", "NEO4J_DATABASE")]
    # Publishing also removes leftovers, and a document that came and went may have left some.
    corpus = corpus_state(project), last_writes(project.store)
    state = content_id(corpus, catalog.unavailable, project.settings.neo4j, graph)

    def last_run(job_name: str) -> dg.DagsterRun | None:
        runs = instance.get_runs(dg.RunsFilter(job_name=job_name), limit=1)
        return next((run for run in runs if run.tags.get(STATE_TAG) == state), None)

    published, checked = last_run(PUBLISH_JOB), last_run(CHECK_JOB)
    is_published = not publish and published and published.is_success and documents_report_is_current(project)
    # A closed gate fails the checks' run, and would fail it again.
    is_checked = is_published and checked and checked.is_finished
    due = [job for job, is_done in ((PUBLISH_JOB, is_published), (CHECK_JOB, is_checked)) if not is_done]
    return [dg.RunRequest(job_name=job, tags={STATE_TAG: state}) for job in due]
