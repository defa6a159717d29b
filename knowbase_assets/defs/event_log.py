"""Dagster's SQLite event log, with connections that stay open.

The stock class opens the file, compiles its SQL and checkpoints for every event, which takes longer
than reading a short document. The files are the same, so either class opens what the other wrote.
"""

import os
import sqlite3
import tempfile
from collections.abc import Mapping
from contextlib import AbstractContextManager, closing
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import sqlalchemy
from dagster import EventLogEntry
from dagster._core.events import ASSET_EVENTS
from dagster._core.storage.event_log.sqlite.sqlite_event_log import INDEX_SHARD_NAME, SqliteEventLogStorage
from dagster._serdes import ConfigurableClassData
from filelock import FileLock

OPEN_FILES = 4
BUSY_TIMEOUT_SECONDS = 30


class PooledEventLogStorage(SqliteEventLogStorage):
    def __init__(self, base_dir: str, inst_data: ConfigurableClassData | None = None) -> None:
        self._engine = lru_cache(maxsize=OPEN_FILES)(self._open_engine)
        self._known_tables: set[str] = set()
        super().__init__(base_dir, inst_data)

    @classmethod
    def from_config_value(
        cls, inst_data: ConfigurableClassData | None, config_value: Mapping[str, Any]
    ) -> Self:
        """`base_dir` is the instance's folder, under which the stock class has its files too."""
        return cls(str(Path(config_value["base_dir"]) / "history" / "runs"), inst_data)

    def store_event(self, event: EventLogEntry) -> None:
        super().store_event(event)
        if event.dagster_event_type not in ASSET_EVENTS:
            # The UI follows a run by watching this file, which an open connection does not write to.
            os.utime(self.path_for_shard(event.run_id))

    def has_table(self, table_name: str) -> bool:
        if table_name not in self._known_tables and super().has_table(table_name):
            self._known_tables.add(table_name)
        return table_name in self._known_tables

    def run_connection(self, run_id: str | None = None) -> AbstractContextManager[sqlalchemy.Connection]:
        return self._engine(run_id).begin()

    def index_connection(self) -> AbstractContextManager[sqlalchemy.Connection]:
        return self._engine(INDEX_SHARD_NAME).begin()

    def _open_engine(self, shard: str) -> sqlalchemy.Engine:
        if not Path(self.path_for_shard(shard)).exists():
            self._create_shard(shard)
        engine = sqlalchemy.create_engine(
            self.conn_string_for_shard(shard), connect_args={"timeout": BUSY_TIMEOUT_SECONDS}
        )
        sqlalchemy.event.listen(engine, "connect", _sync_at_checkpoints_only)
        return engine

    def _create_shard(self, shard: str) -> None:
        """Copies the index's schema, where the stock class loads all of Dagster's migrations for each run."""
        path = Path(self.path_for_shard(shard))
        with self.index_connection() as index, tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            schema = index.exec_driver_sql("SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'")
            revision = index.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
            draft = Path(scratch, "shard")
            with closing(sqlite3.connect(draft, isolation_level=None)) as database:
                database.executescript(
                    f"BEGIN; {';'.join(schema.scalars())}; COMMIT; PRAGMA journal_mode = WAL"
                )
                database.execute("INSERT INTO alembic_version VALUES (?)", [revision])
            with FileLock(path.with_name("shards.lock")):
                if not path.exists():
                    draft.rename(path)


def _sync_at_checkpoints_only(connection: sqlite3.Connection, _record: object) -> None:
    # With a write-ahead log, a power cut can then lose the last events but not corrupt the file.
    connection.execute("PRAGMA synchronous = NORMAL")
