"""The `[neo4j]` table of knowbase.toml. The address and credentials come from the environment."""

import re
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
    # Our name -> the name in the user's graph.
    properties: dict[PropertyName, Annotated[str, AfterValidator(_plain_name)]] = {}
