"""Removes the previews in which release 0.1.0 quoted documents from the project's own Dagster history.

Dagster cannot change a stored event, so this edits its SQLite files. Any other storage is left alone.
"""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from knowbase_assets.documents.store.tables import STEP_NAMES
from knowbase_assets.project.files import write_bytes
from knowbase_assets.project.folder import Project
from knowbase_assets.project.history import instance_folder

logger = logging.getLogger(__name__)

DONE_FILE = "previews-removed"
EVENT_COLUMNS = {"event_logs": "event", "asset_keys": "last_materialization"}
ASSETS = [[name] for name in STEP_NAMES]
OWN_LABELS = {"document", "from"}  # an asset of the user's may have one of our names
WAIT_SECONDS = 30


def remove_previews(project: Project) -> None:
    """Once. If it is killed or a file is busy, the next call does it again."""
    folder = instance_folder(project) / "history" / "runs"
    if folder.exists() and not (folder / DONE_FILE).exists():
        unfinished = [path for path in sorted(folder.glob("*.db")) if not _remove_from(path)]
        if not unfinished:
            write_bytes(folder / DONE_FILE, b"")


def _remove_from(path: Path) -> bool:
    """False if another try is needed."""
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as db:
            db.create_function("without_preview", 1, _without_preview)
            for (table,) in db.execute("SELECT name FROM sqlite_master").fetchall():
                if column := EVENT_COLUMNS.get(table):
                    db.execute(
                        f"UPDATE {table} SET {column} = without_preview({column}) "
                        f"WHERE instr({column}, '\"preview\"') AND json_valid({column})"
                    )
            # The old bytes stay in unused space and in the write-ahead log, as do those of deleted runs.
            db.execute("VACUUM")
            is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return not is_busy
    except sqlite3.DatabaseError as error:
        logger.warning("%s: may still quote documents, since it cannot be rewritten: %s", path, error)
        return not isinstance(error, sqlite3.OperationalError)  # a damaged file would fail every time


def _without_preview(event: str) -> str:
    def change(node: dict[str, Any]) -> dict[str, Any]:
        if node.get("__class__") == "AssetMaterialization" and node["asset_key"]["path"] in ASSETS:
            entries = node["metadata_entries"]
            if {each["label"] for each in entries} >= OWN_LABELS:
                node["metadata_entries"] = [each for each in entries if each["label"] != "preview"]
        return node

    return json.dumps(json.loads(event, object_hook=change))
