import os
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

import dagster as dg
import pytest
import requests

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.defs import executor
from knowbase_assets.defs.documents.partitions import register_documents
from knowbase_assets.defs.runs import run_lock
from knowbase_assets.documents.store.tables import STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.history import instance_folder
from knowbase_assets_tests.documents.graph.correcting import statements
from knowbase_assets_tests.documents.neo4j.projects import KNOWBASE, make_project, numbered_documents, run
from knowbase_assets_tests.servers.cluster import postgres, postgres_programs, redis, running
from knowbase_assets_tests.servers.ports import free_port, wait_for_port, wait_until

DEPLOY = Path(__file__).parents[2] / "deploy"
WORKERS = {"first@test", "second@test"}
SLEEPING_TASK = """
import time, celery
@celery.shared_task(name="sleep")
def sleep(): time.sleep(600)
"""
LAUNCH_BACKFILL = """
mutation ($parameters: LaunchBackfillParams!) {
  launchPartitionBackfill(backfillParams: $parameters) {
    ... on LaunchBackfillSuccess { backfillId }
    ... on Error { message }
  }
}
"""


def test_steps_run_in_the_process_unless_a_broker_is_named():
    assert executor.choose_executor() is dg.in_process_executor


def test_a_broker_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setenv(executor.BROKER, f"redis://127.0.0.1:{free_port()}")
    monkeypatch.setitem(sys.modules, "dagster_celery", None)
    with pytest.raises(KnowbaseError, match=r"\[scale\]"):
        executor.choose_executor()


@pytest.fixture
def start_cluster(tmp_path, monkeypatch, missing_server):
    """Follows docs/scale-out.md for a project, up to two waiting workers."""
    if not (executor.find_spec("dagster_celery") and shutil.which("redis-server") and postgres_programs()):
        missing_server("needs the scale extra, redis-server and PostgreSQL's server")

    def start(project):
        monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("KNOWBASE_HOME", str(project.home))
        monkeypatch.setenv("DAGSTER_HOME", str(instance_folder(project)))
        monkeypatch.setenv("KNOWBASE_POSTGRES_URL", stack.enter_context(postgres(tmp_path)))
        monkeypatch.setenv(executor.BROKER, stack.enter_context(redis(tmp_path)))
        instance_folder(project).mkdir(parents=True)
        shutil.copy(DEPLOY / "dagster.yaml", instance_folder(project))
        (tmp_path / "sleeping.py").write_text(SLEEPING_TASK)
        logs = [tmp_path / f"{name}.log" for name in WORKERS]
        for log in logs:
            argv = [
                DEPLOY / "worker.sh",
                "--hostname",
                log.stem,
                "--concurrency",
                "1",
                "--include",
                "sleeping",
            ]
            stack.enter_context(running(argv, log=log, cwd=tmp_path))
        wait_until(lambda: all(" ready." in log.read_text() for log in logs), what="the workers")

    with ExitStack() as stack:
        yield start


def test_a_busy_worker_reserves_no_task(tmp_path, start_cluster):
    from celery import Celery

    start_cluster(Project.open(make_project(tmp_path / "project", {})))
    with Celery(broker=os.environ[executor.BROKER]) as app:
        for _ in range(len(WORKERS) + 1):
            app.send_task("sleep", queue="dagster")

        def counts(tasks):
            return [len(each) for each in (tasks or {}).values()]

        workers = app.control.inspect(list(WORKERS), timeout=30)
        wait_until(lambda: counts(workers.active()) == [1, 1], what="both workers to be busy")
        assert counts(workers.reserved()) == [0, 0]


def launch_backfill(port, keys):
    """As the UI's button does."""
    parameters = {"partitionNames": keys, "assetSelection": [{"path": [step]} for step in STEP_NAMES]}
    request = {"query": LAUNCH_BACKFILL, "variables": {"parameters": parameters}}
    reply = requests.post(f"http://127.0.0.1:{port}/graphql", json=request, timeout=120).json()
    assert "backfillId" in reply["data"]["launchPartitionBackfill"], reply
    return reply["data"]["launchPartitionBackfill"]["backfillId"]


def steps_and_workers(instance, runs):
    events = (entry.dagster_event for each in runs for entry in instance.all_logs(each.run_id))
    return [
        (event.step_key, event.engine_event_data.metadata["Celery worker"].value)
        for event in events
        if event and event.is_engine_event and "Celery worker" in event.engine_event_data.metadata
    ]


def test_a_backfill_on_two_workers_gives_the_relations_of_a_local_run(tmp_path, start_cluster):
    local, shared = (
        make_project(tmp_path / name, numbered_documents(6), batch_size=3) for name in ("local", "shared")
    )
    run(local)
    project = Project.open(shared)
    start_cluster(project)

    port, log = free_port(), tmp_path / "ui.log"
    # While the lock is held the sensor leaves the documents to the backfill.
    with open_instance(project) as instance, run_lock(project):
        keys = register_documents(instance, list_documents(project).sources)
        with running([*KNOWBASE, "ui", "--port", port], log=log) as ui:
            wait_for_port(port, ui, log)
            of_backfill = dg.RunsFilter.for_backfill(launch_backfill(port, keys))

            def finished_runs():
                runs = [each for each in instance.get_runs(of_backfill) if each.is_finished]
                return len(runs) >= 2 and runs

            runs = wait_until(finished_runs, what="the backfill", seconds=600, every=1)
        taken = steps_and_workers(instance, runs)

    assert [each.status for each in runs] == [dg.DagsterRunStatus.SUCCESS] * 2
    assert [step for step, _ in taken].count("document_steps") == 2
    assert {worker for _, worker in taken} == WORKERS
    expected = statements(Project.open(local).store)
    assert len(expected) >= 6
    assert statements(project.store) == expected
