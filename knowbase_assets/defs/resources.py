"""The project folder and Neo4j, as resources."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import dagster as dg
from pydantic import Field, field_validator

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.neo4j_settings import Neo4jAccess


class Neo4jResource(dg.ConfigurableResource):
    """The database that relations are written to, and that documents of your own graph are read from."""

    uri: str | None = Field(default=None, description="Default: NEO4J_URI. Empty: no Neo4j.")
    username: str | None = Field(default=None, description="Default: NEO4J_USERNAME.")
    database: str | None = Field(default=None, description="Default: NEO4J_DATABASE.")
    # Dagster shows and stores configuration, so the password itself is no field.
    password_variable: str = Field(
        default="NEO4J_PASSWORD", description="The environment variable that holds the password."
    )

    @field_validator("uri")
    @classmethod
    def _without_login(cls, uri: str | None) -> str | None:
        if uri and "@" in uri:
            raise KnowbaseError(
                "Neo4jResource: uri must not hold a login; use username and password_variable"
            )
        return uri

    def access(self) -> Neo4jAccess:
        return Neo4jAccess(**self.model_dump(exclude_none=True))


class ProjectResource(dg.ConfigurableResource):
    """The project folder whose settings, documents and tables the assets use."""

    home: str
    neo4j: dg.ResourceDependency[Neo4jResource | None] = None  # type: ignore[assignment]

    def open(self) -> Project:
        """Reads the settings anew, so that a change needs no restart."""
        access = self.neo4j.access() if self.neo4j else None
        return replace(Project.open(Path(self.home)), neo4j_access=access)


def project_resources(project: Project, overrides: Mapping[str, object]) -> dict[str, object]:
    """`neo4j` is nested in `project`, so that the sensor and every asset use the same database."""
    resources = {"project": ProjectResource(home=str(project.home)), **overrides}
    if isinstance(folder := resources["project"], ProjectResource):
        neo4j = resources.setdefault("neo4j", folder.neo4j or Neo4jResource())
        if isinstance(neo4j, Neo4jResource):  # any other kind is there for the user's own assets
            resources["project"] = type(folder)(**{**dict(folder), "neo4j": neo4j})
    return resources
