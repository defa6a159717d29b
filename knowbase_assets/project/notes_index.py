"""An index of a table's notes, so that planning need not open every Parquet file.

It is a log of lines: checksum, key, file version, notes. A line counts only while its checksum and the file's
version match, and the others are made again from the files. So it may be damaged or deleted at any time.
A reader drops the lines that no longer count, since they may hold the title of a deleted document.
"""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version, write_bytes
from knowbase_assets.project.store import Store, Table

INDEX_FILE = ".index"


def indexed_notes(store: Store, table: Table[Any]) -> dict[str, bytes]:
    """The notes of every sound partition as JSON, in the order of the keys."""
    lines: list[bytes] = []
    with suppress(OSError):
        lines = _path(store, table).read_bytes().split(b"\n")
    known = {line[9:].partition(b"\t")[0]: line for line in lines}
    current = {}
    for key, entry in store.files(table).items():
        with suppress(FileNotFoundError):
            line = known.pop(_name(entry.name, file_version(entry)), None)
            if not line or line[:9] != _checksum(line[9:]):
                line = add_to_index(store, table, key)
            if line:
                current[key] = line
    if any(known.values()):
        with suppress(KnowbaseError):
            write_bytes(_path(store, table), b"\n".join(current.values()))
    return {key: current[key].partition(b"\t")[2] for key in sorted(current)}


def add_to_index(store: Store, table: Table[Any], key: str) -> bytes | None:
    """Returns the new line; None for a damaged file."""
    path = store.path(table, key)
    # The version is taken first: should the file change meanwhile, the line will not count.
    name = _name(path.name, file_version(path))
    if not (notes := store.notes(table, key)):
        return None
    content = name + b"\t" + json.dumps(notes).encode()
    line = _checksum(content) + content
    with suppress(OSError), _path(store, table).open("ab", buffering=0) as index:
        index.write(b"\n" + line)
    return line


def _path(store: Store, table: Table[Any]) -> Path:
    return store.folder / table.name / INDEX_FILE


def _name(file_name: str, version: tuple[int, ...]) -> bytes:
    return os.fsencode(f"{file_name} {version}")


def _checksum(content: bytes) -> bytes:
    return b"%08x " % zlib.crc32(content)
