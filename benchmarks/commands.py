"""How long a user waits for the help and for the demo, with the pipelines already fetched."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.timing import KNOWBASE, run_measured


def measure(_data: Path) -> dict[str, object]:
    run_measured([*KNOWBASE, "models", "download", "en", "fr", "de"])
    with tempfile.TemporaryDirectory() as scratch:
        demo = run_measured([*KNOWBASE, "demo", "--dir", scratch])
    return {
        "--help seconds": round(median(run_measured([*KNOWBASE, "--help"]).seconds for _ in range(5)), 2),
        "demo seconds": round(demo.seconds, 1),
        "demo peak MB": round(demo.peak_mb),
    }
