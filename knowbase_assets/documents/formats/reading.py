"""From a file, or a wiki page's source, to documents."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path

from knowbase_assets.documents.formats import NoProseError, check_length, format_of
from knowbase_assets.documents.formats.blocks import Block
from knowbase_assets.documents.formats.detection import FEWEST_WORDS, document_in_languages, language_of
from knowbase_assets.documents.formats.grids import check_table_size
from knowbase_assets.documents.formats.jsonl import GivenDocument, read_given
from knowbase_assets.documents.formats.outline import assign_context_ids, sections_of, title_of
from knowbase_assets.documents.model import Document, ListedDocument, Section
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import file_version, printable_path, read_bytes
from knowbase_assets.project.identifiers import content_id


def read_documents(path: Path, *, document_id: str, language: str | None = None) -> list[Document]:
    """One document; but a .jsonl file holds many, whose own ids and languages come first."""
    return [listed.read() for listed in documents_in(path, document_id=document_id, language=language)]


def documents_in(path: Path, *, document_id: str, language: str | None = None) -> list[ListedDocument]:
    """A document's refusal waits for its `read`. Only a .jsonl file that cannot be listed is refused here."""
    if path.suffix.lower() == ".jsonl":
        format_of(path)
        return [_listed(path, given, given.language or language, place) for place, given in read_given(path)]
    try:
        format_of(path)
        state, size = _file_hash(path, file_version(path)), path.stat().st_size
    except (KnowbaseError, OSError) as error:
        # The cause stands for the content, so a file is tried again once it is refused for another or none.
        state, size = str(error), 0
    read = partial(_read, path, document_id, language)
    return [ListedDocument(document_id, str(path), content_id(state, language), read, size)]


def document_from_wikitext(
    text: str,
    *,
    document_id: str,
    language: str,
    namespaces: Iterable[str] = (),
    revision_id: int | None = None,
    title: str | None = None,
) -> Document:
    """A page or a part of one. `namespaces` are the wiki's own names for File and Category."""
    from knowbase_assets.documents.formats.wikitext import blocks_of_wikitext

    check_length(len(text), source=document_id)
    blocks = _within_limit(
        blocks_of_wikitext(text, source=document_id, namespaces=namespaces), source=document_id
    )
    title = title_of(blocks) if title is None else title
    sections, left_out = sections_of(blocks, document_id=document_id, title=title)
    return Document(
        document_id=document_id,
        language=language_of(text, given=language, source=document_id),
        sections=sections,
        left_out=left_out,
        title=title,
        revision_id=revision_id,
    )


@lru_cache(maxsize=100_000)
def _file_hash(path: Path, _version: tuple[int, ...]) -> str:
    return hashlib.sha256(read_bytes(path)).hexdigest()


def _read(path: Path, document_id: str, language: str | None) -> Document:
    reader = import_module(f"{__package__}.{format_of(path).module}")
    blocks = _within_limit(reader.read_blocks(path), source=str(path))
    title = title_of(blocks)
    sections, left_out = sections_of(blocks, document_id=document_id, title=title)
    file_name = " ".join(printable_path(Path(path.stem)).replace("-", " ").replace("_", " ").split())
    if not sections:
        redirects = {file_name: blocks[0].redirect} if blocks and blocks[0].redirect else {}
        cause = "holds no prose and no table; headings and code are not read"
        raise NoProseError(f"{path}: {cause}", left_out, redirects)
    check_length(sum(len(each.text) for each in sections if not each.table), source=str(path))
    document = _document(document_id, sections, language=language, source=str(path))
    document.left_out |= left_out
    document.skipped_pages = [block.skipped_page for block in blocks if block.skipped_page]
    document.title = title or file_name
    return document


def _within_limit(blocks: Iterable[Block], *, source: str) -> list[Block]:
    """Stops a reader as soon as it has given too much."""
    kept, length, cells, in_cells = [], 0, 0, 0
    for block in blocks:
        check_length(length := length + len(block.text), source=source)
        if block.grid:
            rows = block.grid.rows
            width = max(map(len, rows), default=0)
            check_table_size(columns=width, cells=(cells := cells + width * len(rows)), source=source)
            in_cells += sum(len(line.text) for row in rows for cell in row for line in cell.lines)
            check_table_size(characters=in_cells, source=source)
        kept.append(block)
    return kept


def _listed(path: Path, given: GivenDocument, language: str | None, place: str) -> ListedDocument:
    content, read = given.model_dump_json(), partial(_read_given, given, language, place)
    source_hash = content_id(content, language)
    return ListedDocument(given.document_id, str(path), source_hash, read, len(content.encode()))


def _read_given(given: GivenDocument, language: str | None, place: str) -> Document:
    check_length(sum(len(section.text) for section in given.sections), source=place)
    sections = [section.as_section() for section in given.sections]
    assign_context_ids(sections, document_id=given.document_id)
    return _document(given.document_id, sections, language=language, source=place)


def _document(document_id: str, sections: list[Section], *, language: str | None, source: str) -> Document:
    try:
        return document_in_languages(document_id, sections, given=language, source=source)
    except KnowbaseError as error:
        text = "\n".join(section.text for section in sections)
        if not language and len(text.split()) < FEWEST_WORDS and text.isascii():  # "TODO"
            raise NoProseError(str(error)) from None
        raise
