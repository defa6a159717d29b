"""The worker processes of `knowbase run`."""

import dagster as dg
import pytest

from knowbase_assets.cli.launch import update
from knowbase_assets.cli.launch.execution import Runner
from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.documents.steps import planning
from knowbase_assets.project.history import instance_folder
from knowbase_assets_tests.project_folder import deals


@pytest.fixture
def side_by_side(monkeypatch):
    """Two workers, however small the documents. Gives the number of runs in each round on workers."""
    rounds, execute = [], Runner.execute_side_by_side

    def counted(runner, requests, workers):
        rounds.append(len(requests))
        return execute(runner, requests, workers)

    monkeypatch.setattr(Runner, "execute_side_by_side", counted)
    monkeypatch.setattr(update, "available_workers", lambda _: 2)
    for module in (update, planning):
        monkeypatch.setattr(module, "LEAST_PARALLEL_BYTES", 1)
    return rounds


def test_workers_give_the_relations_of_one_process_and_a_broken_file_fails_alone(
    folder, side_by_side, monkeypatch
):
    for number in range(4):
        folder.write(f"{number}.md", deals([number]))
    folder.write("broken.pdf", "no PDF at all")
    assert "broken.pdf" in folder.run(status=1).stderr
    on_workers = folder.relations()
    assert (side_by_side, len(on_workers)) == ([2], 4)
    monkeypatch.setattr(update, "available_workers", lambda _: 1)
    folder.run("--backfill", status=1)
    assert (side_by_side, folder.relations()) == ([2], on_workers)


def test_the_event_log_is_written_back_once_at_the_end_of_a_run(folder):
    def unwritten():
        return {path.name for path in instance_folder(folder.project).glob("history/runs/*-wal")}

    @dg.op(out={})
    def look(context):
        assert unwritten() == {"index.db-wal", f"{context.run.run_id}.db-wal"}

    @dg.job
    def looking():
        look()

    with open_instance(folder.project) as instance:
        runner = Runner(folder.project, instance)
        runner.repository = dg.Definitions(jobs=[looking]).get_repository_def()
        assert runner.execute(dg.RunRequest(job_name="looking")) == []
        assert instance.get_runs()[0].is_success and not unwritten()
