"""The index's file. Every reading first brings it up to date, and a damaged one is made again."""

import logging
import shutil
import sqlite3
import tempfile
import threading
import weakref
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from knowbase_assets.documents.graph.index.schema import SCHEMA
from knowbase_assets.documents.graph.index.updating import update
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.rule_versions import rule_version

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

RULES = (
    "documents/gate",
    "documents/graph/index",
    "documents/graph/corrections",
    "documents/graph/bundle_columns.py",
    "documents/graph/conflicts.py",
    "documents/graph/folding.py",
    "documents/graph/remarks.py",
    "documents/graph/identity",
    "documents/graph/results.py",
    "documents/graph/sentences.py",
    "documents/graph/status.py",
    "documents/relations/parsing/sentences.py",
    "documents/store/tables.py",
    "documents/concept_ids.py",
)
SIGNS_OF_DAMAGE = (sqlite3.DatabaseError, zlib.error, LookupError, ValueError, TypeError)
WAIT_SECONDS = 60  # for another process, which may have been suspended
CACHE_KIB = 64_000


class ConceptIndex:
    """Threads and processes take turns. One that cannot write to the project goes on with a copy of its own."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.path = project.cache_folder / "concepts.sqlite"
        self._lock = threading.Lock()

    def read(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        with self._lock:
            with suppress(sqlite3.Error, OSError):
                return self._read_or_remake(query)
            try:
                self._move_to_copy()
                return self._read_or_remake(query)
            except (sqlite3.Error, OSError) as error:
                raise KnowbaseError(f"{self.path}: cannot be written: {error}") from error

    def _read_or_remake(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        with FileLock(self.path.with_suffix(".lock"), timeout=WAIT_SECONDS):
            try:
                return self._read(query)
            except SIGNS_OF_DAMAGE as error:
                self.path.unlink(missing_ok=True)
                logger.warning("%s: is damaged (%s), and is made again", self.path, error)
                return self._read(query)

    def _read(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        """Connects anew each time, so that the file may be deleted at any time."""
        version = zlib.crc32(rule_version(*RULES).encode()) >> 1
        with closing(sqlite3.connect(self.path)) as db:
            is_usable = db.execute("PRAGMA user_version").fetchone() == (version,)
        if not is_usable:
            self.path.unlink()
        with closing(sqlite3.connect(self.path)) as db:
            if not is_usable:
                db.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {version}; COMMIT;")
            db.executescript(f"PRAGMA cache_size = -{CACHE_KIB}; PRAGMA foreign_keys = ON")
            update(db, self._project)
            return query(db)

    def _move_to_copy(self) -> None:
        original, folder = f"{self.path.absolute().as_uri()}?mode=ro", tempfile.mkdtemp(prefix="knowbase-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self.path = Path(folder, self.path.name)
        with suppress(sqlite3.Error), closing(sqlite3.connect(original, uri=True)) as db:
            db.execute("VACUUM INTO ?", (str(self.path),))
