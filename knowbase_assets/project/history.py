"""The SQLite files in which Dagster keeps a project's history."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project

DATABASES = ("history/runs.db", "history/runs/index.db", "schedules/schedules.db")
NEARLY_FULL_BYTES = 2**20


def instance_folder(project: Project) -> Path:
    return project.state_folder / "dagster"


@contextmanager
def event_files_open(project: Project, run_id: str) -> Iterator[None]:
    """Dagster opens its files anew for each event, and SQLite rewrites a file when its last reader leaves."""
    with ExitStack() as stack:
        for name in ("index", run_id):
            if (path := instance_folder(project) / "history" / "runs" / f"{name}.db").exists():
                stack.enter_context(closing(sqlite3.connect(path))).execute(
                    "PRAGMA schema_version"
                ).fetchall()
        yield


def half_made_databases(project: Project, *, read_whole: bool = False) -> list[Path]:
    """Those that Dagster began and never finished. A damaged one is refused."""
    folder, found = instance_folder(project), []
    for name in DATABASES:
        if not (path := folder / name).exists():
            continue
        try:
            with closing(sqlite3.connect(path, timeout=30)) as database:
                if read_whole and database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("its pages do not fit together")
                tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
                # Dagster writes its version last, and stores nothing before that.
                if not any(database.execute(f'SELECT 1 FROM "{table}"').fetchone() for (table,) in tables):
                    found.append(path)
        except sqlite3.OperationalError as error:
            raise KnowbaseError(describe_database_fault(path, error)) from error
        except sqlite3.DatabaseError as error:
            raise KnowbaseError(
                f"{path}: is damaged ({error}); restore it, or move {folder / name.partition('/')[0]} aside "
                "to start Dagster's history afresh. Your results and labels are not in it"
            ) from error
    return found


def describe_database_fault(place: Path, error: BaseException) -> str:
    """SQLite often calls a full disk an "I/O error"."""
    is_full = shutil.disk_usage(place).free < NEARLY_FULL_BYTES
    cause = "the disk is full" if is_full else str(error)
    return f"{place}: Dagster's history cannot be read or written: {cause}"
