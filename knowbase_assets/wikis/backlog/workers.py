"""Worker processes that can be stopped in the middle of a call.

They are plain subprocesses. `multiprocessing` and the pools built on it refuse to start inside a daemonic
process, such as a Celery worker, and under spawn they import the caller's main module again.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from queue import LifoQueue
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

QUEUED_PER_WORKER = 16  # keeps the others busy behind one slow item, and bounds the memory


@dataclass(frozen=True)
class Stopped:
    """Stands for the result of a call whose process ended."""

    timed_out: bool


def map_in_workers(
    function: Callable[[Item], Result], items: Iterable[Item], *, time_limit: float
) -> Iterator[Result | Stopped]:
    """`function` of each item, in order, on all cores. Both must be picklable."""
    workers = [_Worker(function) for _ in range(_cores())]
    idle: LifoQueue[_Worker] = LifoQueue()
    for worker in workers:
        idle.put(worker)

    def call(item: Item) -> Result | Stopped:
        worker = idle.get()
        try:
            return worker.call(item, time_limit)
        finally:
            idle.put(worker)

    queued: deque[Future[Result | Stopped]] = deque()
    threads = ThreadPoolExecutor(len(workers))
    try:
        for item in items:
            queued.append(threads.submit(call, item))
            while queued and (queued[0].done() or len(queued) >= QUEUED_PER_WORKER * len(workers)):
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.kill()
        threads.shutdown()
        for worker in workers:
            worker.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """Starts its process on the first call, and again after one was stopped."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, item: object, time_limit: float) -> Any:
        timer = threading.Timer(time_limit, self.kill)
        try:
            if self._process is None:
                self._start()
            timer.start()
            result = self._exchange(item)
        except (OSError, EOFError, pickle.UnpicklingError):
            result = Stopped(timed_out=self._killed)
        timer.cancel()
        if timer.is_alive():
            timer.join()
        if self._killed or isinstance(result, Stopped):
            self.close()
        return result

    def kill(self) -> None:
        self._killed = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> None:
        self._killed = False
        # With the caller's import path, and by -P nothing from the current folder ahead of it.
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self._exchange(self._function)  # waits for the imports, which are not the first item's time

    def _exchange(self, message: object) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)


def _serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        function = pickle.load(requests)
        reply = None
        while True:
            pickle.dump(reply, replies)
            replies.flush()
            reply = function(pickle.load(requests))


if __name__ == "__main__":
    _serve()
