"""Time and peak memory of a call or a command."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

KNOWBASE = [sys.executable, "-m", "knowbase_assets"]
REPEATS = 3


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_mb: float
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
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        stdout.seek(0)
        stderr.seek(0)
        if status:
            raise RuntimeError(f"{argv} failed:\n{stderr.read().decode()[-2000:]}")
        return Usage(seconds, usage.ru_maxrss / 1024, stdout.read().decode())
