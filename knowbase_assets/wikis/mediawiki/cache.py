"""Texts and diffs of revisions on disk.

A revision's text cannot change, but it can be hidden. An entry therefore opens only with the checksum, which
the wiki gives afresh on every run and withholds once the text is hidden, or with the texts themselves.
"""

import gzip
import json
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from knowbase_assets.project.files import replacing
from knowbase_assets.project.identifiers import content_id

UNUSED_DAYS_KEPT = 30
ENTRY_FORMAT = 2  # texts hold every slot


class RevisionCache:
    """An entry's name holds its revision ids and a hash of `proof`: their checksum or their texts."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, *revids: int, proof: object) -> Any:
        """None for an entry that is missing or damaged."""
        path = self._path(revids, proof)
        try:
            entry = json.loads(gzip.decompress(path.read_bytes()))
            path.touch()
        except (OSError, EOFError, ValueError, zlib.error):
            return None
        return entry

    def put(self, *revids: int, proof: object, entry: object) -> None:
        with replacing(self._path(revids, proof)) as scratch:
            scratch.write_bytes(gzip.compress(json.dumps(entry).encode(), compresslevel=3))

    def forget(self, revid: int) -> None:
        for path in self._folder.glob(f"*r{revid}-*"):
            path.unlink(missing_ok=True)

    def drop_unused(self) -> None:
        oldest = time.time() - UNUSED_DAYS_KEPT * 24 * 3600
        for path in self._folder.glob("r*.json.gz"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < oldest:
                    path.unlink()

    def _path(self, revids: tuple[int, ...], proof: object) -> Path:
        ids = "".join(f"r{revid}-" for revid in revids)
        return self._folder / f"{ids}{content_id(ENTRY_FORMAT, proof)}.json.gz"
