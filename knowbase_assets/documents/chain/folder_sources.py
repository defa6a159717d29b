"""The documents in a project's documents folder."""

from collections.abc import Iterator
from pathlib import Path

from knowbase_assets.documents.chain.sources import ListedDocument, Skipped, Unavailable
from knowbase_assets.documents.formats.reading import SUFFIXES, documents_in
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import printable_path
from knowbase_assets.project.folder import Project

# Hidden files, and the lock files of Word.
IGNORED_PREFIXES = (".", "~$")


def folder_sources(project: Project) -> Iterator[ListedDocument | Unavailable | Skipped]:
    yield from _walk(project, project.documents_folder, above=set())


def _walk(project: Project, path: Path, above: set[Path]) -> Iterator[ListedDocument | Unavailable | Skipped]:
    """`above` holds the folders on the way here, so that a link back to one of them ends the walk."""
    origin = printable_path(path.relative_to(project.home))
    try:
        if path.is_dir() or not above:
            real = path.resolve()
            for entry in [] if real in above else sorted(path.iterdir()):
                if not entry.name.startswith(IGNORED_PREFIXES):
                    yield from _walk(project, entry, above | {real})
        elif path.suffix.lower() in SUFFIXES:
            name = printable_path(path.relative_to(project.documents_folder))
            for each in documents_in(path, document_id=name, language=project.settings.documents.language):
                yield ListedDocument(each.document_id, origin, each.digest, each.read, each.size)
        else:
            path.stat()  # a link to a folder that is not mounted is a fault, not a deletion
            yield Skipped(origin, "not a known kind of document")
    except OSError as error:
        yield Unavailable(origin, f"{printable_path(path)}: cannot be read: {error.strerror}")
    except KnowbaseError as error:
        yield Unavailable(origin, str(error))
