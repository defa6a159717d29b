import multiprocessing
import os
import subprocess
import sys
import time

import psutil

from knowbase_assets.wikis.backlog.workers import Stopped, map_in_workers

IMPORT = "from knowbase_assets.wikis.backlog.workers import map_in_workers\n"


def test_results_keep_their_order_when_one_is_stopped():
    assert list(map_in_workers(time.sleep, [0, 600, 0], time_limit=3)) == [
        None,
        Stopped(timed_out=True),
        None,
    ]


def test_a_worker_that_dies_is_replaced():
    assert list(map_in_workers(os._exit, [1, 1, 1], time_limit=60)) == [Stopped(timed_out=False)] * 3


def test_a_daemonic_process_can_have_workers(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert list(map_in_workers(abs, [-1], time_limit=60)) == [1]
    assert multiprocessing.current_process().daemon


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    (script := tmp_path / "script.py").write_text(f"{IMPORT}print(*map_in_workers(abs, [-1], time_limit=60))")
    assert subprocess.check_output([sys.executable, script], text=True, timeout=120) == "1\n"


def test_workers_end_when_their_caller_is_killed():
    code = f"{IMPORT}for each in map_in_workers(abs, [-1], time_limit=60): print(each, flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as caller:
        caller.stdout.readline()
        workers = psutil.Process(caller.pid).children()
        caller.kill()
    _, left = psutil.wait_procs(workers, timeout=30)
    assert workers and all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)
