"""Worker processes that can be stopped in the middle of a call."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypeVar

import loky
from loky.backend.context import LokyContext
from pebble import ProcessExpired, ProcessPool

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8  # all start at once, however few the items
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


def map_in_workers(
    function: Callable[[Item], Result], items: Iterable[Item], *, time_limit: float
) -> Iterator[Result | Stopped]:
    """`function` of each item, in order. Both must be picklable."""
    workers = min(loky.cpu_count(), MOST_WORKERS)
    queued: deque[Future[Result]] = deque()
    with ExitStack() as cleanup:
        # A daemonic process, such as a Celery worker, may start no others. These end when it does.
        caller = multiprocessing.current_process()
        cleanup.callback(setattr, caller, "daemon", caller.daemon)
        caller.daemon = False
        # fork is unsafe beside threads, and spawn would run the caller's script again. loky does neither.
        pool = ProcessPool(workers, context=_Context())
        cleanup.callback(pool.join)
        cleanup.callback(pool.stop)
        for item in items:
            queued.append(pool.schedule(function, [item], timeout=time_limit))
            while queued and (queued[0].done() or len(queued) >= QUEUED_PER_WORKER * workers):
                yield _result_of(queued.popleft())
        yield from map(_result_of, queued)


def _result_of(call: Future[Result]) -> Result | Stopped:
    try:
        return call.result()
    except (TimeoutError, ProcessExpired) as error:
        return Stopped(timed_out=isinstance(error, TimeoutError))
