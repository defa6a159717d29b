"""Whose turn it is to run, which runs are Knowbase's own, and which of those Dagster may forget."""

import random
import time
from collections import defaultdict
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock, FileLock

from knowbase_assets.project.folder import Project

LOCATION = "knowbase_assets.definitions"
COMMAND_TAG = {"knowbase/launched_by": "command"}
UI_TAG = {"dagster/code_location": LOCATION}
STATE_TAG = "knowbase/state"  # a hash of all that a run depended on; while it holds, the run is not repeated
IN_PROGRESS = [dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]
UNFINISHED = [dg.DagsterRunStatus.QUEUED, *IN_PROGRESS]
KEPT_RUNS = 200
KEPT_SECONDS = 30 * 24 * 3600
PRUNING_SECONDS = 3
EVENTS_A_PAGE = 100


def run_lock(project: Project) -> BaseFileLock:
    """Held by `knowbase run` from start to end."""
    return FileLock(project.state_folder / "run.lock")


def prune_history(instance: dg.DagsterInstance) -> None:
    """Deletes Knowbase's old runs, except each job's latest and those that give a partition its status."""
    records = [
        record
        for record in instance.get_run_records()
        if any(tag.items() <= record.dagster_run.tags.items() for tag in (COMMAND_TAG, UI_TAG))
    ]
    latest = {record.dagster_run.job_name: record for record in reversed(records)}
    old = [
        record
        for place, record in enumerate(records)
        if record.dagster_run.is_finished
        and record is not latest[record.dagster_run.job_name]
        and (place >= KEPT_RUNS or record.create_timestamp.timestamp() < time.time() - KEPT_SECONDS)
    ]
    # In random order, so that the runs that must stay cannot use up the time at every call.
    random.shuffle(old)
    deadline = time.monotonic() + PRUNING_SECONDS
    for run_id in (record.dagster_run.run_id for record in old):
        if time.monotonic() < deadline and not _gives_a_status(instance, run_id):
            instance.delete_run(run_id)
            # Dagster empties a run's SQLite file, but leaves it at its size.
            for file in Path(instance.root_directory, "history", "runs").glob(f"{run_id}.db*"):
                file.unlink(missing_ok=True)


def _gives_a_status(instance: dg.DagsterInstance, run_id: str) -> bool:
    """Whether some partition was last materialized, or last attempted in vain, by this run."""
    kinds = {dg.DagsterEventType.ASSET_MATERIALIZATION, dg.DagsterEventType.ASSET_MATERIALIZATION_PLANNED}
    cursor = None
    while (page := instance.get_records_for_run(run_id, cursor, kinds, EVENTS_A_PAGE)).records:
        cursor, by_asset = page.cursor, defaultdict(list)
        for record in page.records:
            by_asset[record.asset_key].append(record)
        for asset, records in by_asset.items():
            if asset and not _are_superseded(instance, asset, records):
                return True
    return False


def _are_superseded(
    instance: dg.DagsterInstance, asset: dg.AssetKey, records: list[dg.EventLogRecord]
) -> bool:
    keys = [record.partition_key for record in records if record.partition_key] or None
    since = dg.AssetRecordsFilter(asset, asset_partitions=keys, after_timestamp=records[-1].timestamp)
    later = instance.fetch_materializations(since, limit=10 * EVENTS_A_PAGE).records
    redone = {each.partition_key for each in later if each.run_id != records[0].run_id}
    for record in records:
        if record.partition_key not in redone:
            attempt = instance.get_latest_planned_materialization_info(asset, record.partition_key)
            if record.asset_materialization or not attempt or attempt.run_id == record.run_id:
                return False
    return True
