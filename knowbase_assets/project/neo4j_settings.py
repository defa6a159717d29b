"""The `[neo4j]` table of knowbase.toml, and the server's address and login, which are not in that file."""

import os
import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict

PropertyName = Literal[
    "tenant_id",
    "document_id",
    "context_id",
    "text",
    "language",
    "char_start",
    "char_end",
    "extract_confidence",
    "canonical_id",
    "label",
]


def _plain_name(name: str) -> str:
    # An index is only used when the name stands in the query's text, where it cannot be a parameter.
    if not re.fullmatch(r"[\w .-]+", name):
        raise ValueError("a property's name takes letters, digits, spaces and _ . -")
    return name


class Neo4jSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    read_documents: bool = True
    project: str = ""  # its name in the graph. Empty: one that Knowbase makes
    # Our name -> the name in the user's graph.
    properties: dict[PropertyName, Annotated[str, AfterValidator(_plain_name)]] = {}


@dataclass(frozen=True)
class Neo4jAccess:
    """What is not given is read from the environment. An empty `uri` means no Neo4j."""

    uri: str = field(default_factory=lambda: os.getenv("NEO4J_URI", "").strip(), repr=False)
    username: str = field(
        default_factory=lambda: os.getenv("NEO4J_USERNAME") or os.getenv("NEO4J_USER") or "neo4j"
    )
    database: str | None = field(default_factory=lambda: os.getenv("NEO4J_DATABASE") or None)
    password_variable: str = "NEO4J_PASSWORD"
