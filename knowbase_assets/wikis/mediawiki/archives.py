"""The bytes of a plain or compressed file, a piece at a time."""

import bz2
import gzip
import io
import lzma
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from knowbase_assets.project.errors import KnowbaseError

PIECE_BYTES = 1 << 18
OPENERS: dict[str, Callable[[BinaryIO], io.BufferedIOBase]] = {".gz": gzip.open, ".bz2": bz2.open}


def read_pieces(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            if (suffix := path.suffix.lower()) == ".7z":
                yield from _unpacked_7z(file, path)
            else:
                stream = OPENERS[suffix](file) if suffix in OPENERS else file
                yield from iter(partial(stream.read, PIECE_BYTES), b"")
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error
        raise _damaged(path) from error


def _unpacked_7z(file: BinaryIO, path: Path) -> Iterator[bytes]:
    """py7zr's own extraction pushes 128 MB at a time and cannot be paused, so this drives its decoder."""
    import py7zr

    try:
        archive = py7zr.SevenZipFile(file)
        members = [member for member in archive.files if not member.emptystream]
        if len(members) != 1:
            raise KnowbaseError(f"{path}: the archive holds {len(members)} files; a dump holds one")
        decoder = members[0].folder.get_decompressor(members[0].compressed or 0)
    except (py7zr.exceptions.ArchiveError, py7zr.PasswordRequired, struct.error) as error:
        raise _damaged(path) from error
    file.seek(archive.afterheader)
    left, checksum, piece = members[0].uncompressed, 0, b""
    while left:
        # The decoder reads on every call, needed or not: let it drain before it sees the file again.
        position, draining = file.tell(), bool(piece)
        piece = bytes(decoder.decompress(io.BytesIO() if draining else file, min(left, PIECE_BYTES)))
        if not piece and not draining and file.tell() == position:
            raise _damaged(path)
        left, checksum = left - len(piece), zlib.crc32(piece, checksum)
        yield piece
    if members[0].crc32 not in (None, checksum):
        raise _damaged(path)


def _damaged(path: Path) -> KnowbaseError:
    return KnowbaseError(f"{path}: cut off, damaged or not a {path.suffix} file; download it again")
