"""Ids made from content, so that the same input gives the same id on every run."""

import hashlib
import json


def content_id(*parts: object) -> str:
    # JSON keeps ("ab", "c") apart from ("a", "bc").
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:24]
