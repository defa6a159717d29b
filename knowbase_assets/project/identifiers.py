"""Ids made from content, so that the same input gives the same id on every run."""

import hashlib
import json

_as_json = json.JSONEncoder(sort_keys=True, default=str).encode


def content_id(*parts: object) -> str:
    # JSON keeps ("ab", "c") apart from ("a", "bc").
    return hashlib.sha256(_as_json(parts).encode()).hexdigest()[:24]
