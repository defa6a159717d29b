"""Time and peak memory of a call or a command."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import psutil

Result = TypeVar("Result")

KNOWBASE = [sys.executable, "-m", "knowbase_assets"]
REPEATS = 3
SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_mb: float  # resident, of the process and its children together
    cpu_seconds: float
    stdout: str


def timed(function: Callable[[], Result]) -> tuple[float, Result]:
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def quickest(function: Callable[[], object]) -> float:
    return min(timed(function)[0] for _ in range(REPEATS))


def run_measured(argv: Sequence[str | Path], *, folder: Path | None = None) -> Usage:
    """Linux only, where `ru_maxrss` counts kilobytes."""
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        start = time.perf_counter()
        process = subprocess.Popen(argv, cwd=folder, stdout=stdout, stderr=stderr)
        samples, ended = [0], threading.Event()
        threading.Thread(target=_sample_memory, args=(process.pid, samples, ended), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        stdout.seek(0)
        stderr.seek(0)
        if status:
            raise RuntimeError(f"{argv} failed:\n{stderr.read().decode()[-2000:]}")
        peak_mb = max(usage.ru_maxrss / 2**10, max(samples) / 2**20)
        return Usage(seconds, peak_mb, usage.ru_utime + usage.ru_stime, stdout.read().decode())


def _sample_memory(pid: int, samples: list[int], ended: threading.Event) -> None:
    while not ended.wait(SAMPLE_SECONDS):
        with suppress(psutil.Error):
            parent = psutil.Process(pid)
            samples.append(sum(each.memory_info().rss for each in [parent, *parent.children(recursive=True)]))
