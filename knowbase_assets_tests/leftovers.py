"""Looks for a word in all that Knowbase keeps, in each form that it is stored in."""

import re
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def files_holding(home: Path, word: str) -> list[Path]:
    """The word should be invented and in ASCII, with seven letters or more, so that nothing else has it."""
    word = word.lower()
    # Markdown puts a backslash before a sign, and JSON doubles it.
    written = re.sub(r"\W", lambda sign: r"\\*" + re.escape(sign[0]), word)
    # FTS5 leaves out the start that a word shares with the one before it.
    sought = re.compile(f"{written}|{word[2:].encode().hex()}".encode())
    files = (
        path for path in home.rglob("*") if path.is_file() and not path.is_relative_to(home / "documents")
    )
    return sorted(path for path in files if any(sought.search(each.lower()) for each in _contents(path)))


def _contents(path):
    yield (content := path.read_bytes())
    if content.startswith(b"PAR1"):
        with suppress(pa.ArrowException, OSError):  # a killed write leaves half a file
            file = pq.ParquetFile(pa.BufferReader(content))
            yield repr((file.read().to_pylist(), file.metadata.metadata)).encode()
    if content.startswith(b"SQLite format 3"):
        yield from _cells(path)
        # A deleted row is in no table, but its compressed bytes may still be in the file.
        for start in re.finditer(rb"\x78[\x01\x5e\x9c\xda]", content):
            yield _inflated(content[start.start() : start.start() + 4096])


def _cells(path):
    """Whole, where the file has them in pieces on several pages. Reading changes nothing on disk."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        db.text_factory = bytes
        for (table,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage"
        ).fetchall():
            for row in db.execute(f'SELECT * FROM "{table.decode()}"'):
                yield from (cell + _inflated(cell) for cell in row if isinstance(cell, bytes))


def _inflated(content):
    with suppress(zlib.error):
        return zlib.decompressobj().decompress(content)
    return b""
