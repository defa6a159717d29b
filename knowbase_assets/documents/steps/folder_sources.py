"""The documents in a project's documents folder."""

import os
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path

from knowbase_assets.documents.formats import SUFFIXES, NoProseError
from knowbase_assets.documents.formats.reading import documents_in
from knowbase_assets.documents.model import Document, ListedDocument
from knowbase_assets.documents.store.sources import Skipped, Unavailable, document_key
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import printable_path
from knowbase_assets.project.folder import SETTINGS_FILE, Project

# Hidden files, and the lock files of Word, Excel and PowerPoint.
IGNORED_PREFIXES = (".", "~$")

Found = ListedDocument | Unavailable | Skipped


def folder_sources(project: Project, only: Container[str] | None = None) -> Iterator[Found]:
    """With `only`, a file that is one document is opened only if its key is among them."""
    root, language = project.documents_folder, project.settings.documents.language
    is_output = _output_test(project)

    def walk(path: Path, name: str, above: set[Path]) -> Iterator[Found]:
        """`above` holds the folders on the way here, so that a link back to one of them ends the walk."""
        origin, suffix = f"{root.name}/{name}".rstrip("/"), path.suffix.lower()
        try:
            if is_output(real := _real(path)):
                yield Skipped(origin, "Knowbase does not read its own output")
            elif path.is_dir() or not above:
                inside = above | {real}
                for child in _names_in(path) if inside != above else []:
                    yield from walk(path / child, f"{name}/{printable_path(Path(child))}".lstrip("/"), inside)
            elif suffix not in SUFFIXES:
                path.stat()  # a link to a folder that is not mounted is a fault, not a deletion
                yield Skipped(origin, "not a known kind of document")
            elif only is None or suffix == ".jsonl" or document_key(name) in only:
                for each in documents_in(path, document_id=name, language=language):
                    yield each._replace(origin=origin, read=partial(_read_or_empty, each))
        except OSError as error:
            yield Unavailable(origin, f"{printable_path(path)}: cannot be read: {error.strerror}")
        except KnowbaseError as error:
            yield (
                Skipped(origin, "it is empty")
                if isinstance(error, NoProseError)
                else Unavailable(origin, str(error))
            )

    return walk(root, "", above=set())


def _names_in(folder: Path) -> list[str]:
    return sorted(entry.name for entry in folder.iterdir() if not entry.name.startswith(IGNORED_PREFIXES))


def _output_test(project: Project) -> Callable[[Path], bool]:
    """Reports lie directly in their folder, which may be a link too. Another project's count as well."""
    reports, state = _real(project.reports_folder), _real(project.state_folder)

    def is_output(real: Path) -> bool:
        folder = real if real.is_dir() else real.parent
        is_reports = folder.name == project.reports_folder.name and (folder.parent / SETTINGS_FILE).exists()
        return is_reports or folder == reports or folder.is_relative_to(state)

    return is_output


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, it raises nothing for links that form a loop."""
    return Path(os.path.realpath(path))


def _read_or_empty(listed: ListedDocument) -> Document:
    """A document without prose has no language, and so needs no pipeline and no gate."""
    try:
        return listed.read()
    except NoProseError as empty:
        return Document(
            document_id=listed.document_id,
            language="",
            sections=[],
            left_out=empty.left_out,
            redirects=empty.redirects,
        )
