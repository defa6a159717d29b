"""Worker processes that can be stopped in the middle of a call, and how many of them fit."""

import multiprocessing
import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import loky
import psutil
from loky.backend.context import LokyContext
from pebble import ProcessExpired, ProcessPool

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.terminal import guard_terminal

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8  # all start at once, however few the items
WORKER_BYTES = 200_000_000  # of one that loads no spaCy pipeline
OWN_CGROUPS, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
QUEUED_PER_WORKER = 16  # keeps the others busy behind one slow item, and bounds the memory


@dataclass(frozen=True)
class Stopped:
    """Stands for the result of a call whose process ended."""

    timed_out: bool


class _Context(LokyContext):
    """Keeps its locks. Pebble frees them before it stops its workers, and one still starting would crash."""

    def __init__(self) -> None:
        self._locks: list[object] = []

    def RLock(self) -> object:  # noqa: N802
        self._locks.append(super().RLock())
        return self._locks[-1]


def available_workers(bytes_each: int = WORKER_BYTES) -> int:
    """One a core, as memory and KNOWBASE_MAX_WORKERS allow. In a container, its limits count."""
    most = os.environ.get("KNOWBASE_MAX_WORKERS") or str(MOST_WORKERS)
    if not most.isdecimal() or not int(most):
        raise KnowbaseError(f"KNOWBASE_MAX_WORKERS must be a whole number from 1, not {most!r}")
    free = min([psutil.virtual_memory().available, *_free_bytes_in_cgroups()])
    return max(1, min(loky.cpu_count(), free // bytes_each, int(most)))


def _free_bytes_in_cgroups() -> Iterator[int]:
    """Of this process's groups and those above them, in both versions. Cached files count as free."""
    own = OWN_CGROUPS.read_text() if OWN_CGROUPS.exists() else ""
    for controller, group in re.findall(r"^\d+:(memory|):/(.*)", own, re.MULTILINE):
        limit, used = ("memory.limit_in_bytes", "total_rss") if controller else ("memory.max", "anon")
        for folder in (CGROUPS / controller / each for each in (group, *Path(group).parents)):
            # A container does not see the groups above it, and "max" is no limit.
            with suppress(OSError, ValueError, KeyError):
                usage = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                yield int((folder / limit).read_text()) - int(usage[used])


def map_in_workers(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Iterator[Result | Stopped]:
    """`function` of each item, in order. Both must be picklable."""
    workers = workers or available_workers()
    queued: deque[Future[Result]] = deque()
    with ExitStack() as cleanup:
        # A daemonic process, such as a Celery worker, may start no others. These end when it does.
        caller = multiprocessing.current_process()
        cleanup.callback(setattr, caller, "daemon", caller.daemon)
        caller.daemon = False
        # fork is unsafe beside threads, and spawn would run the caller's script again. loky does neither.
        pool = ProcessPool(workers, initializer=_start_worker, initargs=[os.getpid()], context=_Context())
        cleanup.callback(pool.join)
        cleanup.callback(pool.stop)
        for item in items:
            queued.append(pool.schedule(function, [item], timeout=time_limit))
            while queued and (queued[0].done() or len(queued) >= QUEUED_PER_WORKER * workers):
                yield _result_of(queued.popleft())
        yield from map(_result_of, queued)


def end_with(pid: int) -> None:
    """Ends this process when that one ends, even by a kill."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start_worker(caller: int) -> None:
    end_with(caller)  # Pebble notices a killed caller only between calls
    guard_terminal()


def _result_of(call: Future[Result]) -> Result | Stopped:
    try:
        return call.result()
    except (TimeoutError, ProcessExpired) as error:
        return Stopped(timed_out=isinstance(error, TimeoutError))
