"""The `[neo4j]` table of knowbase.toml. The address and credentials come from the environment."""

from pydantic import BaseModel, ConfigDict


class Neo4jSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    read_documents: bool = True
    properties: dict[str, str] = {}  # our name -> the name in the user's graph
