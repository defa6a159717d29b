"""The index's file. Every reading first brings it up to date, and a damaged one is made again."""

import logging
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from knowbase_assets.documents.graph.index.schema import SCHEMA
from knowbase_assets.documents.graph.index.updating import update, watched_version
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.rule_versions import rule_version

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

RULES = (
    "documents/graph/index",
    "documents/graph/corrections",
    "documents/graph/results.py",
    "documents/graph/status.py",
    "documents/store/tables.py",
    "documents/concept_ids.py",
)
SIGNS_OF_DAMAGE = (sqlite3.DatabaseError, zlib.error, LookupError, ValueError, TypeError)
FOLLOW_SECONDS = 0.5
CACHE_KIB = 64_000


class ConceptIndex:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.path = project.cache_folder / "concepts.sqlite"
        self._lock = threading.Lock()
        self._is_checked = False

    def read(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        with self._lock:
            try:
                try:
                    return self._read(query)
                except SIGNS_OF_DAMAGE as error:
                    logger.warning("%s: is damaged (%s), and is made again", self.path, error)
                    self._delete()
                    return self._read(query)
            except (sqlite3.Error, OSError) as error:
                raise KnowbaseError(f"{self.path}: cannot be written: {error}") from error

    def catch_up(self) -> None:
        """A fault is left to the page that meets it, which shows it."""
        with suppress(KnowbaseError):
            self.read(lambda _: None)

    @contextmanager
    def following(self) -> Iterator[None]:
        """Keeps up with runs meanwhile, so that the first page after one does not wait for all its documents."""
        ended = threading.Event()

        def follow() -> None:
            seen = None
            while not ended.wait(FOLLOW_SECONDS):
                if (current := watched_version(self._project)) != seen:
                    seen = current
                    self.catch_up()

        threading.Thread(target=follow, name="index", daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def _read(self, query: Callable[[sqlite3.Connection], Result]) -> Result:
        version = zlib.crc32(rule_version(*RULES).encode()) >> 1
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._connect()) as db:
            is_usable = db.execute("PRAGMA user_version").fetchone() == (version,)
        if not is_usable:
            self._delete()
        with closing(self._connect()) as db:
            if not is_usable:
                db.executescript(f"BEGIN; {SCHEMA} PRAGMA user_version = {version}; COMMIT;")
            elif not self._is_checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("its check failed")
            self._is_checked = True
            update(db, self._project)
            return query(db)

    def _connect(self) -> sqlite3.Connection:
        # Anew for each reading, so that the file may be deleted at any time.
        db = sqlite3.connect(self.path, isolation_level=None)
        try:
            db.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
        except sqlite3.Error:
            db.close()
            raise
        return db

    def _delete(self) -> None:
        for path in (self.path, Path(f"{self.path}-journal")):
            path.unlink(missing_ok=True)
