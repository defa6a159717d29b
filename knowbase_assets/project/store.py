"""The embedded store: one Parquet file a table and partition, replaced whole."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar
from urllib.parse import quote, unquote

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel
from pydantic_to_pyarrow import get_pyarrow_schema

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version, replacing, write_text

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
VERSION_FILE = "FORMAT"
NOTES_KEY = b"knowbase"
REMEMBERED_NOTES = 100_000

RowT = TypeVar("RowT", bound=BaseModel)


@dataclass(frozen=True)
class Table(Generic[RowT]):
    """A stored table. A field added to its row needs a default, so that older files still open."""

    name: str
    row: type[RowT]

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
        self._version_file = folder / VERSION_FILE
        if self._version_file.exists():
            version = self._version_file.read_text().strip()
            if not version.isdecimal() or int(version) > FORMAT_VERSION:
                raise KnowbaseError(
                    f"{folder}: the store has format version {version}, newer than the {FORMAT_VERSION} "
                    "that this Knowbase reads; upgrade Knowbase"
                )

    def path(self, table: Table[Any], key: str) -> Path:
        # Windows allows no colon in a file name.
        return self.folder.joinpath(table.name, f"{quote(key, safe='')}.parquet")

    def keys(self, table: Table[Any]) -> list[str]:
        return sorted(unquote(path.stem) for path in (self.folder / table.name).glob("*.parquet"))

    def write(self, table: Table[RowT], key: str, partition: Partition[RowT]) -> None:
        if not self._version_file.exists():
            write_text(self._version_file, f"{FORMAT_VERSION}\n")
        schema = table.schema.with_metadata({NOTES_KEY: json.dumps(partition.notes)})
        columns = pa.Table.from_pylist([row.model_dump() for row in partition.rows], schema=schema)
        with replacing(self.path(table, key)) as scratch:
            pq.write_table(columns, scratch, compression="zstd", write_statistics=False)

    def read(self, table: Table[RowT], key: str) -> Partition[RowT] | None:
        """None for a partition that was never written."""
        if (file := _open(self.path(table, key))) is None:
            return None
        with file:
            rows = file.read(use_threads=False).to_pylist()
            return Partition([table.row.model_validate(row) for row in rows], _notes_of(file))

    def rows(self, table: Table[RowT], key: str) -> list[RowT]:
        partition = self.read(table, key)
        return partition.rows if partition else []

    def notes(self, table: Table[Any], key: str) -> dict[str, Any]:
        """Read from the file's footer alone; empty for a partition that was never written."""
        path = self.path(table, key)
        try:
            return _read_notes(path, file_version(path))
        except FileNotFoundError:
            return {}

    def scan(self, table: Table[RowT]) -> Iterator[Partition[RowT]]:
        """Every partition, one at a time."""
        return (partition for key in self.keys(table) if (partition := self.read(table, key)))

    def frame(self, table: Table[Any], keys: Sequence[str]) -> "pd.DataFrame":
        import pandas as pd

        rows = [row.model_dump() for key in keys for row in self.rows(table, key)]
        return pd.DataFrame(rows, columns=list(table.row.model_fields))

    def delete(self, table: Table[Any], key: str) -> None:
        self.path(table, key).unlink(missing_ok=True)


@lru_cache(maxsize=REMEMBERED_NOTES)
def _read_notes(path: Path, _version: object) -> dict[str, Any]:
    if (file := _open(path)) is None:
        return {}
    with file:
        return _notes_of(file)


def _open(path: Path) -> pq.ParquetFile | None:
    try:
        return pq.ParquetFile(path)
    except FileNotFoundError:
        return None
    except (OSError, pa.ArrowInvalid) as error:
        raise KnowbaseError(f"{path}: cannot be read ({error}); restore it, or delete it") from error


def _notes_of(file: pq.ParquetFile) -> dict[str, Any]:
    return json.loads(file.metadata.metadata[NOTES_KEY])
