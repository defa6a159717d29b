"""Dagster opens a SQLite file anew for each event, and then waits for the disk several times."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from sqlalchemy import Pool, event


@contextmanager
def quick_commits() -> Iterator[None]:
    """Within the block, a power cut can lose the last events, but cannot damage a file."""
    spares: dict[str, sqlite3.Connection] = {}

    def on_connect(connection: object, _record: object) -> None:
        if not isinstance(connection, sqlite3.Connection):
            return
        if connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):
            connection.execute("PRAGMA synchronous = NORMAL")
            # SQLite writes its log back when a file's last connection closes, so keep one open.
            if (path := connection.execute("PRAGMA database_list").fetchone()[2]) not in spares:
                spares[path] = stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
                spares[path].execute("PRAGMA schema_version").fetchall()

    with ExitStack() as stack:
        event.listen(Pool, "connect", on_connect)
        stack.callback(event.remove, Pool, "connect", on_connect)
        yield
