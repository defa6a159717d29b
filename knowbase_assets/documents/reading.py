"""From a file, or a wiki page's source, to documents."""

import re
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from knowbase_assets.documents.detection import language_of
from knowbase_assets.documents.formats.jsonl import read_given
from knowbase_assets.documents.model import Document, Section
from knowbase_assets.documents.outline import assign_context_ids, sections_of
from knowbase_assets.errors import KnowbaseError

MEGABYTE = 1_000_000
MOST_CHARACTERS = 5_000_000


class Format(NamedTuple):
    module: str  # under formats/, imported at first use
    suffixes: tuple[str, ...]
    most_megabytes: int


FORMATS = (
    Format("docx", (".docx",), 100),
    Format("html", (".html", ".htm", ".xhtml"), 20),
    Format("jsonl", (".jsonl",), 100),
    Format("markdown", (".md", ".markdown"), 5),
    Format("pdf", (".pdf",), 100),
    Format("text", (".txt",), 5),
    Format("wikitext", (".wiki", ".wikitext", ".mediawiki"), 5),
)
_FORMAT_OF_SUFFIX = {suffix: kind for kind in FORMATS for suffix in kind.suffixes}
SUFFIXES = frozenset(_FORMAT_OF_SUFFIX)

# How files begin: what such a file is, and the format that reads it.
SIGNATURES = (
    (rb"\s*%PDF-", "a PDF", "pdf"),
    (rb"PK\x03\x04", "a DOCX or another ZIP archive", "docx"),
    (rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", "an HTML page", "html"),
    (rb"\xd0\xcf\x11\xe0", "an encrypted or old-style Office file", None),
    (rb"\{\\rtf", "an RTF file", None),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ", "a compressed file", None),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", None),
)


def read_documents(path: Path, *, document_id: str, language: str | None = None) -> list[Document]:
    """One document; but a .jsonl file holds many, whose own ids and languages come first."""
    kind = _checked_format(path)
    if kind.module == "jsonl":
        return _given_documents(path, language)
    blocks = import_module(f"{__package__}.formats.{kind.module}").read_blocks(path)
    _check_length((block.text for block in blocks), source=str(path))
    sections = sections_of(blocks, document_id=document_id)
    if not sections:
        raise KnowbaseError(f"{path}: holds no prose; headings, tables and code are not read as sentences")
    return [_document(document_id, sections, language=language, source=str(path))]


def document_ids_in(path: Path) -> list[str]:
    """The ids in a .jsonl file, without the work of telling languages."""
    _checked_format(path)
    return [given.document_id for _, given in read_given(path)]


def document_from_wikitext(
    text: str,
    *,
    document_id: str,
    language: str,
    namespaces: Iterable[str] = (),
    revision_id: int | None = None,
) -> Document:
    """A page or a part of one. `namespaces` are the wiki's own names for File and Category."""
    from knowbase_assets.documents.formats.wikitext import blocks_of_wikitext

    _check_length([text], source=document_id)
    return Document(
        document_id=document_id,
        language=language_of(text, given=language, source=document_id),
        sections=sections_of(blocks_of_wikitext(text, namespaces=namespaces), document_id=document_id),
        revision_id=revision_id,
    )


def _checked_format(path: Path) -> Format:
    try:
        with path.open("rb") as file:
            head = file.read(1024)
        size = path.stat().st_size
    except OSError as error:
        raise KnowbaseError(f"{path}: cannot be read: {error.strerror}") from error
    if not (kind := _FORMAT_OF_SUFFIX.get(path.suffix.lower())):
        raise KnowbaseError(f"{path}: not a known kind of document; known: {', '.join(sorted(SUFFIXES))}")
    if size == len(head) and not head.strip(b" \t\r\n\xef\xbb\xbf"):
        raise KnowbaseError(f"{path}: the file is empty")
    if size > kind.most_megabytes * MEGABYTE:
        raise KnowbaseError(
            f"{path}: too large: {size / MEGABYTE:.1f} MB, "
            f"and the limit for {path.suffix} is {kind.most_megabytes} MB; split it"
        )
    for signature, description, module in SIGNATURES:
        if module != kind.module and re.match(signature, head):
            raise KnowbaseError(f"{path}: is {description}, which cannot be read as {path.suffix}")
    return kind


def _check_length(texts: Iterable[str], *, source: str) -> None:
    if (length := sum(map(len, texts))) > MOST_CHARACTERS:
        raise KnowbaseError(
            f"{source}: too large: {length:,} characters, and the limit is {MOST_CHARACTERS:,}; split it"
        )


def _given_documents(path: Path, language: str | None) -> list[Document]:
    documents = []
    for place, given in read_given(path):
        _check_length((section.text for section in given.sections), source=place)
        sections = [section.as_section() for section in given.sections]
        assign_context_ids(sections, document_id=given.document_id)
        documents.append(
            _document(given.document_id, sections, language=given.language or language, source=place)
        )
    if not documents:
        raise KnowbaseError(f"{path}: the file is empty")
    return documents


def _document(
    document_id: str, sections: Sequence[Section], *, language: str | None, source: str
) -> Document:
    text = "\n".join(section.text for section in sections)
    language = language_of(text, given=language, source=source)
    return Document(document_id=document_id, language=language, sections=list(sections))
