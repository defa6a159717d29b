"""The embedded store: one Parquet file a table and partition, replaced whole.

A damaged file reads as never written, so its step is done again. An irreplaceable one is restored from its copy.
"""

import json
import logging
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from urllib.parse import quote, unquote

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import BaseFileLock, FileLock
from pydantic import BaseModel
from pydantic_to_pyarrow import get_pyarrow_schema

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version, read_bytes, write_bytes

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

FORMAT_VERSION = 2
VERSION_FILE = "FORMAT"
NOTES_KEY = b"knowbase"
CHECKSUM_MARK = b"crc32\t"  # JSON escapes a tab, so no notes hold this
# Folders inside a table's. Readers of Parquet pass over names that begin with "_" or ".".
COPY, PREVIOUS = "_copy", "_previous"
REMEMBERED_NOTES = 100_000
ROWS_AT_ONCE = 5_000  # as dictionaries, on their way to or from a file

RowT = TypeVar("RowT", bound=BaseModel)


@dataclass(frozen=True)
class Table(Generic[RowT]):
    """A stored table. A field added to its row needs a default, so that older files still open."""

    name: str
    row: type[RowT]
    irreplaceable: bool = False  # no run can make it again

    @cached_property
    def schema(self) -> pa.Schema:
        return get_pyarrow_schema(self.row)


@dataclass
class Partition(Generic[RowT]):
    """The rows of one wiki or document, with notes (plain JSON) on what they came from."""

    rows: list[RowT]
    notes: dict[str, Any] = field(default_factory=dict)


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.version_file = folder / VERSION_FILE

    def format_version(self) -> int:
        """Refuses a newer one. Tables that were restored without their version may be of the first."""
        if not self.version_file.exists():
            return 1 if any(self.folder.glob("*/*.parquet")) else FORMAT_VERSION
        version = read_bytes(self.version_file).decode(errors="replace").strip()
        if not version.isdecimal():
            raise KnowbaseError(
                f"{self.version_file}: is empty or damaged; write 1 in it, "
                "unless a newer Knowbase has used this project"
            )
        if int(version) > FORMAT_VERSION:
            raise KnowbaseError(
                f"{self.folder}: the store has format version {version}, newer than the {FORMAT_VERSION} "
                "that this Knowbase reads; upgrade Knowbase"
            )
        return int(version)

    def set_format_version(self, version: int) -> None:
        write_bytes(self.version_file, b"%d\n" % version, synced=True)

    def path(self, table: Table[Any], key: str) -> Path:
        # Windows allows no colon in a file name.
        return self.folder.joinpath(table.name, f"{quote(key, safe='')}.parquet")

    def keys(self, table: Table[Any]) -> list[str]:
        return sorted(self.files(table))

    def files(self, table: Table[Any]) -> dict[str, os.DirEntry[str]]:
        """By key."""
        try:
            entries = list(os.scandir(self.folder / table.name))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        return {unquote(e.name.removesuffix(".parquet")): e for e in entries if e.name.endswith(".parquet")}

    def write(self, table: Table[RowT], key: str, partition: Partition[RowT]) -> None:
        if not self.version_file.exists():
            self.set_format_version(FORMAT_VERSION)
        batches = (
            partition.rows[at : at + ROWS_AT_ONCE] for at in range(0, len(partition.rows), ROWS_AT_ONCE)
        )
        dumped = (
            pa.RecordBatch.from_pylist([row.model_dump() for row in rows], table.schema) for rows in batches
        )
        columns = pa.Table.from_batches(dumped, table.schema)
        save = _write_with_copies if table.irreplaceable else write_bytes
        save(self.path(table, key), encode(columns, partition.notes))

    @contextmanager
    def editing(self, table: Table[RowT], key: str) -> Iterator[list[RowT]]:
        """The stored rows, which are written back if the block changes the list. Writers take turns."""
        with _lock(self.path(table, key)):
            before = self.rows(table, key)
            rows = list(before)
            yield rows
            if rows != before:
                self.write(table, key, Partition(rows))

    def read(self, table: Table[RowT], key: str) -> Partition[RowT] | None:
        """None for a partition that was never written, or is damaged."""
        path = self.path(table, key)
        if file := _open(path) or (_restore(path) if table.irreplaceable else None):
            rows = (
                row for each in file.iter_batches(ROWS_AT_ONCE, use_threads=False) for row in each.to_pylist()
            )
            return Partition([table.row.model_validate(row) for row in rows], _notes_of(file))
        with suppress(OSError):
            # A failing disk leaves the file's version as it was, and with it any remembered notes.
            os.utime(path)
            _warn_of_damage(path)
        return None

    def rows(self, table: Table[RowT], key: str) -> list[RowT]:
        partition = self.read(table, key)
        return partition.rows if partition else []

    def columns(self, table: Table[Any], key: str) -> pa.Table:
        """The rows without building them, for a reader that wants few of many. Empty where `read` gives None."""
        file = _open(self.path(table, key))
        return file.read(use_threads=False) if file else table.schema.empty_table()

    def notes(self, table: Table[Any], key: str) -> dict[str, Any]:
        """Empty for a partition that was never written, or is damaged."""
        path = self.path(table, key)
        try:
            return _read_notes(path, file_version(path))
        except FileNotFoundError:
            return {}

    def frame(self, table: Table[Any], keys: Sequence[str]) -> "pd.DataFrame":
        import pandas as pd

        rows = [row.model_dump() for key in keys for row in self.rows(table, key)]
        return pd.DataFrame(rows, columns=list(table.row.model_fields))

    def forget_previous(self, table: Table[Any], key: str) -> None:
        """Brings an irreplaceable file's PREVIOUS version up to date, since it may hold what was removed."""
        path = self.path(table, key)
        with suppress(FileNotFoundError):
            if (previous := spare_of(path, PREVIOUS)).read_bytes() != path.read_bytes():
                with _lock(path):
                    if is_sound(path):
                        write_bytes(previous, read_bytes(path), synced=True)

    def delete(self, table: Table[Any], key: str) -> None:
        self.path(table, key).unlink(missing_ok=True)


def is_sound(path: Path) -> bool:
    return _open(path) is not None


@lru_cache(maxsize=REMEMBERED_NOTES)
def _read_notes(path: Path, _version: object) -> dict[str, Any]:
    if file := _open(path):
        return _notes_of(file)
    _warn_of_damage(path)
    return {}


@lru_cache(maxsize=REMEMBERED_NOTES)
def _warn_of_damage(path: Path) -> None:
    logger.warning("%s: is damaged, and counts as missing until a run has made it again", path)


def encode(columns: pa.Table, notes: dict[str, Any]) -> bytes:
    """The footer gets a checksum of the whole file, as Parquet's own leave out headers and footer."""
    buffer = pa.BufferOutputStream()
    # Without Arrow's schema a Literal reads back as plain text. As a category in a null, it fails pandas.
    options = {"compression": "zstd", "write_statistics": False, "store_schema": False}
    with pq.ParquetWriter(buffer, columns.schema, **options) as writer:
        writer.write_table(columns)
        writer.add_key_value_metadata(
            {NOTES_KEY: json.dumps(notes), "checksum": CHECKSUM_MARK + _checksum(b"")}
        )
    head, mark, tail = buffer.getvalue().to_pybytes().rpartition(CHECKSUM_MARK)
    return head + mark + _checksum(head + tail[8:]) + tail[8:]


def _checksum(content: bytes) -> bytes:
    return b"%08x" % zlib.crc32(content)


def _open(path: Path) -> pq.ParquetFile | None:
    """None for a file that is missing or damaged."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error
    head, mark, tail = content.rpartition(CHECKSUM_MARK)
    is_whole = mark and tail[:8] == _checksum(head + tail[8:])
    return pq.ParquetFile(pa.BufferReader(content)) if is_whole else None


def _notes_of(file: pq.ParquetFile) -> dict[str, Any]:
    return json.loads(file.metadata.metadata[NOTES_KEY])


def spare_of(path: Path, kind: str) -> Path:
    """Where an irreplaceable file's COPY or PREVIOUS version is."""
    return path.parent / kind / path.name


def _lock(path: Path) -> BaseFileLock:
    """Of the file's table, and beside its folder. A thread that holds it can take it again."""
    return FileLock(f"{path.parent}.lock", is_singleton=True)


def _write_with_copies(path: Path, content: bytes) -> None:
    """The copy is written first, so it is never the older: an older one could lack an audit's "no"."""
    with _lock(path):
        if is_sound(path):
            write_bytes(spare_of(path, PREVIOUS), read_bytes(path), synced=True)
        write_bytes(spare_of(path, COPY), content, synced=True)
        write_bytes(path, content, synced=True)


def _restore(path: Path) -> pq.ParquetFile | None:
    copy, previous = spare_of(path, COPY), spare_of(path, PREVIOUS)
    if not (path.exists() or copy.exists()):
        return None
    with _lock(path):
        if not is_sound(path) and is_sound(copy):
            write_bytes(path, read_bytes(copy), synced=True)
            logger.warning("%s: was damaged or missing, and has been restored from its copy", path)
        if file := _open(path):
            return file
    older = f", or from {PREVIOUS}/{path.name}, which lacks what was added last" if is_sound(previous) else ""
    raise KnowbaseError(f"{path}: is damaged, and no run can make it again; restore it from a backup{older}")
