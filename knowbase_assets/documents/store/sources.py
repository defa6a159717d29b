"""Where a document comes from, and its partition key."""

import re
import unicodedata
from dataclasses import dataclass

from knowbase_assets.project.identifiers import content_id

# Lower case only, as some file systems ignore case. Dagster reserves "...", and Windows "con" and the like.
PLAIN_KEY = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\b)[a-z0-9]+([._:-][a-z0-9]+)*")
KEY_LENGTH = 60
GRAPH_ORIGIN = "neo4j"


@dataclass(frozen=True)
class Unavailable:
    """An origin that could not be listed. What came from it earlier is kept."""

    origin: str
    cause: str

    def covers(self, origin: str) -> bool:
        return origin == self.origin or origin.startswith(f"{self.origin}/")


@dataclass(frozen=True)
class Skipped:
    """Something that cannot be a document, such as a picture. That is no fault."""

    origin: str
    why: str


def document_key(document_id: str) -> str:
    """The id itself where it is safe as a key and a file name; else a readable part of it and a hash."""
    if len(document_id) <= KEY_LENGTH and PLAIN_KEY.fullmatch(document_id):
        return document_id
    letters = unicodedata.normalize("NFKD", document_id).encode("ascii", "ignore").decode().lower()
    readable = "-".join(re.findall(r"[a-z0-9]+", letters))[-KEY_LENGTH:].strip("-")
    return f"{readable or 'document'}--{content_id(document_id)[:12]}"
