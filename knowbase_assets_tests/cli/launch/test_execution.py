"""The worker processes of `knowbase run`."""

import pytest

from knowbase_assets.cli.launch import update
from knowbase_assets.cli.launch.execution import Runner
from knowbase_assets.documents.steps import planning
from knowbase_assets_tests.project_folder import deals


@pytest.fixture
def side_by_side(monkeypatch):
    """Two workers, however small the documents. Gives the number of runs in each round on workers."""
    rounds, execute = [], Runner.execute_side_by_side

    def counted(runner, requests, workers):
        rounds.append(len(requests))
        return execute(runner, requests, workers)

    monkeypatch.setattr(Runner, "execute_side_by_side", counted)
    monkeypatch.setattr(update, "available_workers", lambda: 2)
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
    monkeypatch.setattr(update, "available_workers", lambda: 1)
    folder.run("--backfill", status=1)
    assert (side_by_side, folder.relations()) == ([2], on_workers)
