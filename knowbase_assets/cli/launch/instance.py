"""A project's lasting Dagster instance."""

import logging
import os
import shutil
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import dagster as dg
import psutil
import yaml
from filelock import BaseFileLock, FileLock, Timeout

from knowbase_assets.defs.runs import IN_PROGRESS, UNFINISHED
from knowbase_assets.migrations.previews import remove_previews
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import read_text, write_bytes
from knowbase_assets.project.folder import Project
from knowbase_assets.project.history import half_made_databases, instance_folder

logger = logging.getLogger(__name__)

CONFIG_FILE = "dagster.yaml"
POLL_SECONDS = 1


def open_instance(project: Project) -> dg.DagsterInstance:
    """Also points DAGSTER_HOME at it, for this process and its children."""
    folder = instance_folder(project)
    os.environ["DAGSTER_HOME"] = str(folder)
    with FileLock(project.state_folder / "instance.lock"):
        if not folder.exists():
            # Made aside, so that a kill leaves no half of it.
            draft = folder.with_suffix(".new")
            shutil.rmtree(draft, ignore_errors=True)
            _open(draft).dispose()
            draft.rename(folder)
        for path in half_made_databases(project):
            logger.warning("%s: holds nothing, not even its version, and is made again", path)
            for file in path.parent.glob(f"{path.name}*"):
                file.unlink()
        remove_previews(project)
        return _open(folder)


def _open(folder: Path) -> dg.DagsterInstance:
    config = folder / CONFIG_FILE
    if not (config.exists() and config.stat().st_size):
        write_bytes(config, (files(__package__) / CONFIG_FILE).read_bytes(), synced=True)
    try:
        yaml.safe_load(read_text(config))
        return dg.DagsterInstance.from_config(str(folder))
    except Exception as error:
        # Dagster has no public exception for a class that cannot be imported.
        names_no_class = isinstance(error.__context__, ImportError)
        if not (names_no_class or isinstance(error, yaml.YAMLError | dg.DagsterInvalidConfigError)):
            raise
        raise KnowbaseError(f"{config}: {' '.join(str(error).split())}") from error


def ui_lock(project: Project) -> BaseFileLock:
    """Held by `knowbase ui` from start to end."""
    return FileLock(project.state_folder / "ui.lock")


def close_abandoned_runs(instance: dg.DagsterInstance, launched_by: dict[str, str]) -> None:
    """A killed run stays "started" for ever, and would hold up the queue and the sensor."""
    for run in instance.get_runs(dg.RunsFilter(statuses=IN_PROGRESS, tags=launched_by)):
        instance.report_run_failed(run, "Its process was stopped before it finished.")


def wait_for_runs(instance: dg.DagsterInstance, project: Project) -> None:
    """Returns when no run is at work or about to start. Runs that a dead UI left do not count."""
    announced = False
    while any(
        _is_alive(instance, run, project) for run in instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    ):
        if not announced:
            logger.info("Waiting for the UI's runs to finish")
            announced = True
        time.sleep(POLL_SECONDS)


def _is_alive(instance: dg.DagsterInstance, run: dg.DagsterRun, project: Project) -> bool:
    for entry in instance.all_logs(run.run_id, of_type=dg.DagsterEventType.ENGINE_EVENT):
        if pid := entry.get_dagster_event().engine_event_data.metadata.get("pid"):
            with suppress(psutil.Error):
                process = psutil.Process(int(str(pid.value)))
                # A younger process has only inherited the number.
                if process.create_time() < entry.timestamp + 1 and process.status() != psutil.STATUS_ZOMBIE:
                    return True
            # With monitoring the process may be on another machine, and the UI ends a lost run itself.
            if not instance.run_monitoring_enabled:
                return False
    with suppress(Timeout), ui_lock(project).acquire(blocking=False):
        return False
    return True
