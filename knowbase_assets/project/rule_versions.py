"""Versions of rules, taken from their files so that no change can be forgotten."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


@cache
def rule_version(*subpackages: str) -> str:
    digest = hashlib.sha256()
    for name in subpackages:
        for path in sorted((PACKAGE / name).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
