"""Each claim is scored once. What is kept for that is hashes and numbers, and no text."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from knowbase_assets.documents.scoring.claims import Claim
from knowbase_assets.documents.scoring.weights import ScorerUnavailableError, fetch_weights, scorer_folder
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version

if TYPE_CHECKING:
    from knowbase_assets.documents.scoring.scorer import Scorer

PLACES = 4
# With a checksum, since SQLite does not notice a changed digit.
SCHEMA = "CREATE TABLE IF NOT EXISTS scores (key TEXT PRIMARY KEY, probability, checksum) WITHOUT ROWID"
READ = "SELECT * FROM scores WHERE key = ?"
WRITE = "REPLACE INTO scores VALUES (?, ?, ?)"

_known: dict[str, float] = {}  # serves where there is no file, as for `extract` outside a project


def scoring_version() -> str:
    return rule_version("documents/scoring")


@cache
def load_scorer(named_weights: Path | None) -> Scorer:
    weights, folder = fetch_weights(named_weights), scorer_folder()
    from knowbase_assets.documents.scoring.scorer import Scorer

    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The first process fills the folder while the others wait. A full one may be read-only.
        with FileLock(folder / "lock") if os.access(folder, os.W_OK) else nullcontext():
            return Scorer(weights, folder)
    except Exception as error:  # onnxruntime's errors share no base class
        cause = str(error).partition("\n")[0]
        raise ScorerUnavailableError(
            f"the scoring model is not available: it cannot be built or loaded ({cause}); "
            f"delete {folder}, or set KNOWBASE_MODELS to a folder that can be written to"
        ) from error


def try_scorer(named_weights: Path | None) -> str:
    """Scores a claim past every cache, so that all is fetched and built. Returns where the weights are."""
    folder, text = fetch_weights(named_weights, recheck=True), "Norvik acquired Halden."
    load_scorer(named_weights).probabilities([Claim(text, (text,))])
    return str(folder)


@dataclass(frozen=True)
class CachedScorer:
    """Loads the model only for a claim that neither this process nor the `file` knows."""

    named_weights: Path | None
    file: Path | None

    def probabilities(self, claims: Sequence[Claim]) -> list[float]:
        version = scoring_version()
        keys = [content_id(version, claim.key) for claim in claims]
        rows = self._execute(READ, [(key,) for key in keys])
        stored = {key: value for key, value, checksum in rows if checksum == content_id(key, value)}
        _known.update(stored)
        if new := {key: claim for key, claim in zip(keys, claims, strict=True) if key not in _known}:
            found = load_scorer(self.named_weights).probabilities(list(new.values()))
            _known.update(zip(new, (round(float(each), PLACES) for each in found), strict=True))
        self._execute(
            WRITE, [(key, _known[key], content_id(key, _known[key])) for key in {*keys} - {*stored}]
        )
        return [_known[key] for key in keys]

    def _execute(self, statement: str, rows: Sequence[tuple[object, ...]]) -> list[Any]:
        """Once for each row. A busy file is passed over, and one with any other fault is made again."""
        if self.file and rows:
            with suppress(OSError):
                self.file.parent.mkdir(parents=True, exist_ok=True)
                try:
                    with closing(sqlite3.connect(self.file)) as db, db:
                        db.execute("PRAGMA synchronous = OFF")  # a crash costs only time
                        db.execute(SCHEMA)
                        return [found for row in rows for found in db.execute(statement, row)]
                except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                    if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                        self.file.unlink()
        return []
