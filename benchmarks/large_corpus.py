"""What a project of many short documents costs when little or nothing has changed."""

import os
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import KNOWBASE, run_measured, timed
from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.project.folder import Project
from knowbase_assets.project.scaffold import create_project

DOCUMENTS = int(os.environ.get("BENCHMARK_DOCUMENTS", 10_000))
EDITS = 100


def measure(_data: Path) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as scratch:
        project = create_project(Path(scratch, "project"))
        (project.home / "knowbase.toml").write_text('documents.language = "en"\n')
        for number in range(DOCUMENTS):
            _write(project, number, "acquired")
        figures: dict[str, object] = {"documents": DOCUMENTS, "first tick, all new": _tick_seconds(project)}
        figures["first run"] = _run(project)
        figures["run with nothing changed"] = _run(project)
        figures["tick with nothing changed"] = _tick_seconds(project)
        for number in random.Random(0).sample(range(DOCUMENTS), EDITS):
            _write(project, number, "bought")
        figures[f"tick after {EDITS} scattered edits"] = _tick_seconds(project)
        figures[f"run after {EDITS} scattered edits"] = _run(project)
    return figures


def _write(project: Project, number: int, verb: str) -> None:
    text = f"In the spring, Norvik{number} {verb} Halden{number}. The price was not made public."
    (project.documents_folder / f"{number:05}.txt").write_text(text)


def _run(project: Project) -> dict[str, float]:
    with open_instance(project) as instance:
        before = instance.get_runs_count()
        usage = run_measured([*KNOWBASE, "run"], folder=project.home)
        return {"seconds": round(usage.seconds, 1), "runs": instance.get_runs_count() - before}


def _tick_seconds(project: Project) -> float:
    """In a new process, so that nothing is remembered from an earlier tick."""
    return round(float(run_measured([sys.executable, "-m", __name__, project.home]).stdout), 1)


def _time_one_tick(project: Project) -> float:
    import dagster as dg

    from knowbase_assets.definitions import build_definitions

    definitions = build_definitions(project)
    sensor = definitions.resolve_sensor_def("document_changes")
    with (
        open_instance(project) as instance,
        dg.build_sensor_context(
            instance=instance, definitions=definitions, resources=definitions.resources
        ) as context,
    ):
        return timed(lambda: sensor.evaluate_tick(context))[0]


if __name__ == "__main__":
    print(_time_one_tick(Project.open(Path(sys.argv[1]))))
