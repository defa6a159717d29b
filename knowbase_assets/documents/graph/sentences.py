"""A document's sentences and table rows, whether or not they gave a relation."""

from collections.abc import Iterator

from pydantic import BaseModel

from knowbase_assets.documents.model import Document
from knowbase_assets.documents.relations.parsing.sentences import LINE, split_sentences
from knowbase_assets.documents.store.tables import Mark


class Sentence(BaseModel):
    """Or a table's row. Its fields mean the same as a relation's."""

    sentence: str
    document_id: str
    section: str
    page: int | None = None
    revision_id: int | None = None
    language: str
    context_id: str
    sentence_start: int
    table_head: str = ""
    cell_start: int = 0
    marks: list[Mark] = []


def sentences_of(document: Document) -> Iterator[Sentence]:
    """The sentences in a table's cells are given once, in their rows."""
    for section in (each for each in document.sections if not each.is_in_table):
        language, text, head = section.language or document.language, section.text, ""
        if section.table:
            spans = [line.span() for line in LINE.finditer(text, text.find("\n") + 1)]
            top = [cell for cell in section.table.cells if cell.row == section.table.cells[0].row]
            if top and all(cell.role == "header" for cell in top):
                head = text[slice(*spans[0])]
        else:
            spans = split_sentences(text, language)
        for number, (start, end) in enumerate(spans):
            yield Sentence(
                sentence=text[start:end],
                document_id=document.document_id,
                section=" › ".join(section.path),
                page=section.page_at(start),
                revision_id=document.revision_id,
                language=language,
                context_id=section.context_id,
                sentence_start=start,
                table_head=head if number else "",
            )
