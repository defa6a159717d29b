import errno
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import dagster as dg
import pytest

from knowbase_assets.cli.launch.instance import open_instance, ui_lock, wait_for_runs
from knowbase_assets.doctor.folder import check_folder
from knowbase_assets.project.history import DATABASES, instance_folder
from knowbase_assets_tests.servers.ports import wait_until

SLOW_RUN = """
import dagster as dg
dg.materialize([dg.asset(name="slow")(lambda: input())], instance=dg.DagsterInstance.get())
"""


@dg.asset
def thing():
    return dg.MaterializeResult()


def run_once(project):
    with open_instance(project) as instance:
        return dg.materialize([thing], instance=instance).run_id


def finding(project):
    return next(each for each in check_folder(project) if each.name == "Dagster's history")


def test_a_class_that_the_config_names_in_vain_gets_one_line(folder):
    run_once(folder.project)
    config = instance_folder(folder.project) / "dagster.yaml"
    config.write_text("event_log_storage: {module: gone.event_log, class: Storage}")
    (line,) = folder.run(status=1).stderr.splitlines()
    assert str(config) in line and "gone.event_log" in line


def test_a_first_run_that_is_cut_short_leaves_no_instance(folder, monkeypatch):
    def die(draft):
        with open(f"{draft}/half", "w"):  # noqa: PTH123
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(dg.DagsterInstance, "from_config", die)
        open_instance(folder.project)
    assert not instance_folder(folder.project).exists()
    run_once(folder.project)
    assert not list(folder.home.rglob("half"))


def test_half_made_databases_are_seen_and_made_again(folder):
    for name, table in zip(DATABASES, ["runs", "event_logs", "jobs"], strict=True):
        path = instance_folder(folder.project) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"CREATE TABLE {table} (id)")
    assert "half made" in finding(folder.project).detail
    run_once(folder.project)
    assert finding(folder.project).state == "ok"


@pytest.mark.parametrize("sound_bytes", [0, 4096])
def test_a_damaged_database_gets_one_line_whose_advice_works(folder, sound_bytes):
    run_once(folder.project)
    path = instance_folder(folder.project) / DATABASES[0]
    content = path.read_bytes()
    path.write_bytes(content[:sound_bytes].ljust(len(content), b"x"))
    (line,) = folder.run(status=1).stderr.splitlines()
    assert f"{path}: is damaged" in line and f"move {path.parent} aside" in line
    assert finding(folder.project).state == "failed"
    path.parent.rename(folder.home / "aside")
    run_once(folder.project)


def test_a_full_disk_gets_one_line(folder, monkeypatch):
    def fill(_folder):
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript("PRAGMA max_page_count = 1; CREATE TABLE runs (id)")

    monkeypatch.setattr(dg.DagsterInstance, "from_config", fill)
    (line,) = folder.run(status=1).stderr.splitlines()
    assert line.endswith("disk is full")


def test_a_read_only_folder_gets_one_line(folder, monkeypatch):
    def refuse(path, *_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    monkeypatch.setattr(os, "mkdir", refuse)
    (line,) = folder.run(status=1).stderr.splitlines()
    assert line.endswith(".knowbase: Read-only file system")


def test_a_broken_config_gets_one_line(folder):
    run_once(folder.project)
    (instance_folder(folder.project) / "dagster.yaml").write_text("telemetry: [")
    (line,) = folder.run(status=1).stderr.splitlines()
    assert "dagster.yaml" in line


def test_a_run_is_waited_for_only_while_its_process_lives(folder):
    with open_instance(folder.project) as instance, ui_lock(folder.project):
        waiting = threading.Thread(target=wait_for_runs, args=(instance, folder.project), daemon=True)

        with subprocess.Popen([sys.executable, "-c", SLOW_RUN], stdin=subprocess.PIPE) as other:
            wait_until(
                lambda: any(
                    instance.all_logs(r.run_id, dg.DagsterEventType.STEP_START) for r in instance.get_runs()
                ),
                what="the other run",
            )
            waiting.start()
            waiting.join(2)
            assert waiting.is_alive()
            other.kill()
        waiting.join(60)
        assert not waiting.is_alive()


def test_a_run_without_a_process_is_waited_for_only_while_the_ui_lives(folder):
    with open_instance(folder.project) as instance:
        instance.add_run(dg.DagsterRun(job_name="any", status=dg.DagsterRunStatus.STARTING))
        waiting = threading.Thread(target=wait_for_runs, args=(instance, folder.project), daemon=True)
        with ui_lock(folder.project):
            waiting.start()
            waiting.join(1)
            assert waiting.is_alive()
        waiting.join(60)
        assert not waiting.is_alive()
