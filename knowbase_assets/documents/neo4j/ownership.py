"""Which project a document in Neo4j belongs to. A project replaces and removes only its own."""

import json
import logging
import os
import socket
from collections.abc import Iterable
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from knowbase_assets.documents.neo4j.connection import Graph
from knowbase_assets.documents.neo4j.schema import ensure_schema
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import printable_path, replacing
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id

logger = logging.getLogger(__name__)

NAME_FILE = "neo4j-project.json"
# By document id: the digests that the project's documents had when they bore no project's name.
UNNAMED_DIGESTS = "neo4j-unnamed.json"

CLAIM = """
UNWIND $claims AS claim
MATCH (n:KnowbaseDocument) USING INDEX SEEK n:KnowbaseDocument(tenant_id, document_id)
WHERE n.tenant_id = $tenant_id AND n.document_id = claim[0] AND n.digest = claim[1] AND n.project IS NULL
SET n.project = $project
"""
OTHERS = """
MATCH (n:KnowbaseDocument {tenant_id: $tenant_id}) WHERE coalesce(n.project, '') <> $project
RETURN coalesce('project ' + n.project, 'no known project') AS owner, count(*) AS documents ORDER BY owner
"""


class _Named(BaseModel):
    name: str
    place: str
    inode: int  # of the file that holds this. A move or another mount keeps it, and a copy does not


def project_name(project: Project) -> str:
    """A new name comes from where the folder is, so one whose .knowbase is deleted gets the same again."""
    if project.settings.neo4j.project:
        return project.settings.neo4j.project
    path, place = project.state_folder / NAME_FILE, f"{socket.gethostname()}:{printable_path(project.home)}"
    name = content_id(place, project.home.stat().st_ino)[:12]
    with suppress(FileNotFoundError, ValidationError), path.open("rb") as file:
        earlier = _Named.model_validate_json(file.read())
        signs = earlier.place == place, 0 != earlier.inode == os.fstat(file.fileno()).st_ino
        if all(signs):
            return earlier.name
        if any(signs):
            name = earlier.name
        else:
            logger.warning("This folder is a copy of %s, so in Neo4j it is a new project", earlier.place)
    # Pass 3.5 also serves a folder that is read-only.
    with suppress(KnowbaseError), replacing(path) as scratch:
        scratch.touch()
        named = _Named(name=name, place=place, inode=scratch.stat().st_ino)
        scratch.write_text(named.model_dump_json(), "utf-8")
    return name


def unnamed_digests(project: Project) -> dict[str, str]:
    path = project.store.folder.parent / UNNAMED_DIGESTS  # opening the store upgrades it, which writes this
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    return {}


def claim_documents(graph: Graph, tenant_id: str, claims: Iterable[tuple[str, str | None]]) -> None:
    """Takes over the documents of no project that have these ids and digests."""
    ensure_schema(graph)
    graph.write(CLAIM, tenant_id=tenant_id, project=graph.project, claims=list(claims))


def describe_others(graph: Graph, tenant_id: str) -> list[str]:
    """A line on the tenant's documents that are not the project's, if there are any."""
    rows = graph.read(OTHERS, tenant_id=tenant_id, project=graph.project)
    counts = ", ".join(f"{row['documents']} of {row['owner']}" for row in rows)
    line = f"  Left alone, as not written by this project ({graph.project}): {counts}."
    return [f'{line} If they are its own, see "Several projects" in docs/neo4j.md.'] if rows else []
