"""One id for one concept, whichever document, language or method names it."""

import re
import unicodedata
from functools import lru_cache

from knowbase_assets.project.identifiers import content_id

# Under the promotion threshold: a relation with such a mention stays a candidate.
DOUBTFUL = 0.6

_SEPARATORS = re.compile(r"[\s_]+|(?<=\w)[-‐‑–](?=\w)")


def normalise(label: str) -> str:
    """The label without what differs between writers: case, spacing, hyphens, the form of accents."""
    folded = unicodedata.normalize("NFKC", label).casefold().replace("’", "'")
    return " ".join(_SEPARATORS.sub(" ", folded).split())


@lru_cache(maxsize=50_000)
def concept_id(label: str) -> str:
    return content_id("concept", normalise(label))
