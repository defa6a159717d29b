"""Reading what users bring, and writing files so that a crash leaves the old one whole."""

import os
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bs4 import UnicodeDammit

from knowbase_assets.project.errors import KnowbaseError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error


def decode(content: bytes, path: Path) -> str:
    """Text as editors save it: UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    if not content:
        return ""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise KnowbaseError(f"{path}: not a text file; save it as UTF-8 text")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def file_version(path: Path | os.DirEntry[str]) -> tuple[int, ...]:
    """Changes whenever the file does, so what was read from it can be remembered until then."""
    # Not the inode number, which Windows may give as 0 or not keep.
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` once the block has written it."""
    scratch = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            # The system's own stamp is too coarse for `file_version` to tell two quick writes apart.
            os.utime(scratch, ns=(time.time_ns(), time.time_ns()))
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be written: {error.strerror or error}") from error


def write_bytes(path: Path, content: bytes, *, synced: bool = False) -> None:
    """A synced file outlasts a power cut that comes after this returns."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(content)
        if synced:
            file.flush()
            _sync(file.fileno())
    if synced and os.name == "posix":
        # The folder holds the file's name, and may be new itself.
        for folder in (path.parent, path.parent.parent):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                _sync(descriptor)
            finally:
                os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network share has no such cache, and refuses
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def printable_path(path: Path) -> str:
    """A name that is not valid Unicode could be neither stored nor shown."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")
