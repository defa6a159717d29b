"""Edits to judge offline, one JSON object a line."""

import codecs
import io
import lzma
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, StrictFloat, StrictInt, StrictStr, ValidationError

from knowbase_assets.project.errors import KnowbaseError, describe_invalid
from knowbase_assets.project.language_codes import without_variant
from knowbase_assets.wikis.supersession.edit import Edit

BUFFER = 2**15  # bytes; a larger one would be mapped afresh for each read

# A case comes without its wiki's namespace names, so they are chosen by its language.
FILE_NAMESPACES = {
    "de": ("Datei", "Bild"),
    "fi": ("Tiedosto", "Kuva"),
    "fr": ("Fichier",),
    "sv": ("Fil", "Bild"),
}
CATEGORY_NAMESPACES = {"de": ("Kategorie",), "fi": ("Luokka",), "fr": ("Catégorie",), "sv": ("Kategori",)}


class Case(BaseModel):
    """A null text is a hidden one. Other keys are ignored."""

    id: StrictStr | StrictInt | StrictFloat
    parent: str | None
    pending: str | None
    latest: str | None
    language: str | None = None

    @property
    def edit(self) -> Edit:
        language = without_variant(self.language or "")
        return Edit(
            self.parent,
            self.pending,
            self.latest,
            file_namespaces=FILE_NAMESPACES.get(language, ()),
            category_namespaces=CATEGORY_NAMESPACES.get(language, ()),
        )


def read_cases(path: Path) -> Iterator[Case]:
    """Streams the file, so a bad line is met only after the cases before it."""
    empty = True
    for number, line in enumerate(_lines(path), start=1):
        if not line.isspace():
            empty = False
            yield _case_of(line, path, number)
    if empty:
        raise KnowbaseError(f"{path}: has no cases")


def _lines(path: Path) -> Iterator[bytes]:
    """Undecoded, since the JSON parser reads UTF-8 itself."""
    open_bytes = lzma.open if path.suffix.lower() == ".xz" else open
    try:
        with open_bytes(path, "rb") as file:
            buffered = io.BufferedReader(file, BUFFER)
            if buffered.peek().startswith(codecs.BOM_UTF8):
                buffered.read(len(codecs.BOM_UTF8))
            for line in buffered:
                yield from line.splitlines(keepends=True) if b"\r" in line else [line]
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error
    except (lzma.LZMAError, EOFError) as error:
        raise KnowbaseError(f"{path}: is cut off, or is not an xz file") from error


def _case_of(line: bytes, path: Path, number: int) -> Case:
    try:
        return Case.model_validate_json(line)
    except ValidationError as error:
        if not _is_utf8(line):
            raise KnowbaseError(f"{path}: is not UTF-8 text; save it as JSON Lines in UTF-8") from error
        first = error.errors()[0]
        if not first["loc"]:
            cause = "not one whole JSON object; the file must be JSON Lines, with one case a line"
        elif first["loc"][0] == "id":
            cause = "id: a string or a number is required"
        else:
            cause = describe_invalid(error)
        raise KnowbaseError(f"{path}, line {number}: {cause}") from error


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line
