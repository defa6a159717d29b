import multiprocessing
import os
import subprocess
import sys
import time

import psutil
import pytest

from knowbase_assets.project import workers
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.workers import Stopped, available_workers, map_in_workers

IMPORT = "from knowbase_assets.project.workers import map_in_workers\n"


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


def test_busy_workers_end_when_their_caller_is_killed():
    busy = "print(flush=True); import time; time.sleep(600)"
    code = f"{IMPORT}list(map_in_workers(exec, [{busy!r}]))"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as caller:
        caller.stdout.readline()
        started = psutil.Process(caller.pid).children()
        caller.kill()
    _, left = psutil.wait_procs(started, timeout=30)
    assert started and all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


GB = 10**9


@pytest.fixture
def cgroups(tmp_path, monkeypatch):
    """A host of 6 cores and 100 GB."""
    memory = psutil.virtual_memory()._replace(available=100 * GB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(workers.loky, "cpu_count", lambda: 6)
    monkeypatch.setattr(workers, "CGROUPS", tmp_path)
    monkeypatch.setattr(workers, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.delenv("KNOWBASE_MAX_WORKERS", raising=False)
    return tmp_path


@pytest.mark.parametrize(
    ("own", "limits", "expected"),
    [
        ("0::/", {"memory.max": 4 * GB}, 3),
        ("0::/", {"memory.max": "max"}, 6),
        ("0::/", {"memory.max": GB}, 1),
        ("0::/pod/job", {"pod/job/memory.max": "max", "pod/memory.max": 3 * GB}, 2),
        ("4:memory:/docker/unseen\n1:cpu:/\n0::/", {"memory/memory.limit_in_bytes": 5 * GB}, 4),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, 6),
    ],
)
def test_workers_fit_in_the_containers_memory(cgroups, own, limits, expected):
    (cgroups / "own").write_text(own)
    for name, limit in limits.items():
        (path := cgroups / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{limit}\n")
        path.with_name("memory.stat").write_text(f"anon {GB}\ntotal_rss {GB}\nfile {2 * GB}\n")
    assert available_workers(GB) == expected


def test_a_setting_caps_the_workers(cgroups, monkeypatch):
    assert available_workers() == 6
    monkeypatch.setenv("KNOWBASE_MAX_WORKERS", "1")
    assert len(set(map_in_workers(eval, ["__import__('os').getpid()"] * 50))) == 1


@pytest.mark.parametrize("value", ["0", "-1", "two", "1.5"])
def test_a_cap_that_is_no_count_is_refused(monkeypatch, value):
    monkeypatch.setenv("KNOWBASE_MAX_WORKERS", value)
    with pytest.raises(KnowbaseError, match="KNOWBASE_MAX_WORKERS must be"):
        available_workers()
