"""Reading what users bring, and writing files so that a crash leaves the old one whole."""

import os
import re
import sys
import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bs4 import UnicodeDammit

from knowbase_assets.project.errors import KnowbaseError

# An accent, a sign or a Greek or Cyrillic word in UTF-8, which Windows-1252 would garble, as "é" to "Ã©".
UTF_8_LETTER = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|[\xc4\xc5\xc8][\x80-\xbf][a-z]|[a-z][\xc4\xc5\xc8][\x80-\xbf]"
    rb"|\xe2[\x80-\x89][\x80-\xbf]|(?:[\xce-\xd1][\x80-\xbf]){2}|\A\xef\xbb\xbf"
)
SCRATCH_FILES = f".{'[0-9a-f]' * 32}.tmp"
WRITING_SECONDS = 2


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error


def decode(content: bytes, path: Path, *, declared: str = "utf-8") -> str:
    """Text as editors save it: UTF-8, UTF-16 with a byte order mark, what it declares, or Windows-1252."""
    if not content:
        return ""
    # Latin-1 takes any bytes, so the library never guesses.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", declared, "windows-1252", "latin-1"])
    text, encoding = decoded.unicode_markup, decoded.original_encoding or ""
    if text is None or "\0" in text:
        raise KnowbaseError(f"{path}: not a text file; save it as UTF-8 text")
    if encoding == "latin-1" or (not encoding.startswith("utf-") and UTF_8_LETTER.search(content)):
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise KnowbaseError(
            f"{path}: line {line} has a byte that is not UTF-8, and the text mixes encodings or is in an "
            "unknown one; mend that character, or save the file as UTF-8"
        )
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


def remove_abandoned(scratch_files: Iterable[Path]) -> None:
    """Those that killed writes left. A write that is under way gets time to finish."""
    if found := list(scratch_files):
        time.sleep(WRITING_SECONDS)
    for path in found:
        with suppress(OSError):
            path.unlink()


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
