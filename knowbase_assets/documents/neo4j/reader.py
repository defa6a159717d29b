"""The documents of a user's own graph: sections, with the concepts already found in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from knowbase_assets.documents.formats.detection import document_in_languages
from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.neo4j.connection import Cypher, Graph, Row
from knowbase_assets.documents.neo4j.nodes import stored_forms
from knowbase_assets.documents.neo4j.schema import ensure_schema
from knowbase_assets.documents.neo4j.survey import require_readable
from knowbase_assets.project.errors import KnowbaseError, describe_invalid
from knowbase_assets.project.identifiers import content_id

DOCUMENTS_A_QUERY = 50
INDEX_HINT = re.compile("USING INDEX .*")

DOCUMENT_IDS = Cypher("""
MATCH (mention:ProtoConcept {@tenant_id: $tenant_id})
WHERE mention.@document_id IS NOT NULL AND NOT mention:KnowbaseNode
RETURN DISTINCT toStringOrNull(mention.@document_id) AS document_id
""")

# A user's mention may point to a concept that we made, which has our property names, not the mapped ones.
SECTIONS = Cypher("""
UNWIND $documents AS document
MATCH (mention:ProtoConcept) USING INDEX SEEK mention:ProtoConcept(@tenant_id, @document_id)
WHERE mention.@tenant_id = $tenant_id AND mention.@document_id IN document.forms AND NOT mention:KnowbaseNode
OPTIONAL MATCH (mention)-[:INSTANCE_OF]->(concept:CanonicalConcept)
WHERE coalesce(concept.@tenant_id, concept.tenant_id) = $tenant_id
WITH document, mention.@context_id AS context_id, collect({
  char_start: mention.@char_start,
  char_end: mention.@char_end,
  confidence: coalesce(mention.@extract_confidence, 1.0),
  concept_id: toStringOrNull(coalesce(concept.@canonical_id, concept.canonical_id)),
  label: toStringOrNull(coalesce(concept.@label, concept.label))
}) AS mentions
OPTIONAL MATCH (section:SectionContext) USING INDEX SEEK section:SectionContext(@tenant_id, @context_id)
WHERE section.@tenant_id = $tenant_id AND section.@context_id = context_id AND NOT section:KnowbaseNode
  AND coalesce(section.@document_id, document.id) IN document.forms
RETURN document.id AS document_id, toStringOrNull(context_id) AS context_id, mentions,
       collect(DISTINCT section.@text) AS texts, min(toStringOrNull(section.@language)) AS language
""")


@dataclass(frozen=True)
class GraphDocument:
    """A document as the graph holds it. Only `read` validates it, so that a broken one fails alone."""

    document_id: str
    rows: list[Row]  # one a section, in a fixed order
    language: str | None

    @property
    def digest(self) -> str:
        """Changes whenever what `read` gives does."""
        return content_id(self.document_id, self.rows, self.language)

    @property
    def size(self) -> int:
        """In characters."""
        return sum(len(str(text)) for row in self.rows for text in row["texts"])

    @property
    def is_complete(self) -> bool:
        """Whether some mention has all that a relation needs. If none has, a mapping may be missing."""
        return any(
            row["texts"] and None not in each.values() for row in self.rows for each in row["mentions"]
        )

    def read(self) -> Document:
        try:
            sections = [self._section(row) for row in self.rows if row["context_id"] is not None]
        except ValidationError as error:
            raise self._broken(describe_invalid(error)) from error
        if not sections:
            raise self._broken("none of its ProtoConcepts has a context_id")
        stated = next((row["language"] for row in self.rows if row["language"]), self.language)
        source = f"{self.document_id} (in Neo4j)"
        return document_in_languages(self.document_id, sections, given=stated, source=source)

    def _section(self, row: Row) -> Section:
        context_id, texts = row["context_id"], row["texts"]
        if len(texts) != 1:
            count = "more than one" if texts else "no"
            raise self._broken(f"{count} SectionContext of its tenant has the text of {context_id!r}")
        mentions = [
            Mention(context_id=context_id, method="given", **mention)
            for mention in row["mentions"]
            if mention["concept_id"] is not None and mention["label"]
        ]
        return Section(
            context_id=context_id, text=texts[0], given_mentions=mentions, language=row["language"] or ""
        )

    def _broken(self, cause: str) -> KnowbaseError:
        return KnowbaseError(f"{self.document_id} (in Neo4j): {cause}")


def read_graph_documents(
    graph: Graph, tenant_id: str, *, language: str | None, only: Sequence[str] | None = None
) -> Iterator[GraphDocument]:
    """The documents that the user's own nodes make up: all, or `only` those with these ids.

    A section's own language comes before `language`; without either it is detected.
    """
    if only is None:
        require_readable(graph, tenant_id)
    ensure_schema(graph)
    ids = document_ids(graph, tenant_id) if only is None else only
    for start in range(0, len(ids), DOCUMENTS_A_QUERY):
        found = list(_fetch(graph, tenant_id, ids[start : start + DOCUMENTS_A_QUERY], language))
        if only and not any(each.is_complete for each in found):
            require_readable(graph, tenant_id)  # only then, as it reads all of the user's nodes
        yield from found


def sample_documents(graph: Graph, tenant_id: str, *, language: str | None) -> Iterator[GraphDocument]:
    """An evenly spread sample, small enough to be read before the indexes exist."""
    ids = document_ids(graph, tenant_id)
    return _fetch(graph, tenant_id, ids[:: len(ids) // DOCUMENTS_A_QUERY + 1], language)


def read_graph_document(
    graph: Graph, tenant_id: str, document_id: str, *, language: str | None
) -> GraphDocument | None:
    return next(read_graph_documents(graph, tenant_id, language=language, only=[document_id]), None)


def document_ids(graph: Graph, tenant_id: str) -> list[str]:
    found = graph.read(graph.mapped(DOCUMENT_IDS), tenant_id=tenant_id)
    return sorted(row["document_id"] for row in found if row["document_id"])


def _fetch(graph: Graph, tenant_id: str, ids: Sequence[str], language: str | None) -> Iterator[GraphDocument]:
    documents = [{"id": document_id, "forms": stored_forms(document_id)} for document_id in ids]
    sections: dict[str, list[Row]] = {document_id: [] for document_id in ids}
    query = graph.mapped(SECTIONS)
    for row in graph.read(
        query if graph.has_schema else INDEX_HINT.sub("", query), tenant_id=tenant_id, documents=documents
    ):
        row["mentions"].sort(key=_place)
        row["texts"].sort(key=str)
        sections[row["document_id"]].append(row)
    for document_id, rows in sections.items():
        if rows:
            yield GraphDocument(document_id, sorted(rows, key=lambda row: str(row["context_id"])), language)


def _place(mention: Row) -> tuple[int, str]:
    start = mention["char_start"]
    return start if isinstance(start, int) else -1, content_id(mention)
