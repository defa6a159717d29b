"""Removes the text of deleted and edited documents from the files beside the tables."""

from contextlib import suppress

from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.updating import compact
from knowbase_assets.documents.store.tables import DOCUMENT_TABLES
from knowbase_assets.project.files import SCRATCH_FILES, remove_abandoned
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Store


def remove_leftovers(project: Project) -> None:
    remove_abandoned(
        [*project.state_folder.rglob(SCRATCH_FILES), *project.reports_folder.glob(SCRATCH_FILES)]
    )
    ConceptIndex(project).read(compact)


def last_writes(store: Store) -> list[int]:
    """Changes with each write to the documents' tables, even one that was killed or has been undone since."""
    times = []
    for table in DOCUMENT_TABLES:
        with suppress(OSError):
            times.append((store.folder / table.name).stat().st_mtime_ns)
    return times
