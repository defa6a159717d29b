"""The documents of a user's own graph: sections, with the concepts already found in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError

from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.errors import KnowbaseError, describe_invalid
from knowbase_assets.identifiers import content_id
from knowbase_assets.pipelines import DEFAULT_PIPELINES
from knowbase_assets.store.neo4j.connection import Cypher, Graph, Row
from knowbase_assets.store.neo4j.nodes import stored_forms
from knowbase_assets.store.neo4j.schema import ensure_schema
from knowbase_assets.store.neo4j.survey import require_readable

DOCUMENTS_A_QUERY = 50

DOCUMENT_IDS = Cypher("""
MATCH (mention:ProtoConcept {@tenant_id: $tenant_id})
WHERE mention.@document_id IS NOT NULL AND NOT mention:KnowbaseNode
RETURN DISTINCT toStringOrNull(mention.@document_id) AS document_id
""")

# A user's mention may point to a concept that we made, which has our names rather than theirs.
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
    """A document as the graph holds it. Only `read` judges it, so that a broken one fails alone."""

    document_id: str
    rows: list[Row]  # one a section, in a fixed order
    language: str | None

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever what `read` gives does."""
        return content_id(self.document_id, self.rows, self.language)

    def read(self) -> Document:
        try:
            sections = [self._section(row) for row in self.rows if row["context_id"] is not None]
        except ValidationError as error:
            raise self._broken(describe_invalid(error)) from error
        if not sections:
            raise self._broken("none of its ProtoConcepts has a context_id")
        return Document(document_id=self.document_id, language=self._language(sections), sections=sections)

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
        return Section(context_id=context_id, text=texts[0], given_mentions=mentions)

    def _language(self, sections: list[Section]) -> str:
        stated = next((row["language"] for row in self.rows if row["language"]), self.language)
        if not stated:
            raise self._broken("no language")
        language = stated.replace("_", "-").partition("-")[0].lower()
        if language not in DEFAULT_PIPELINES:
            raise self._broken(f"no pipeline for language {stated!r}; known: {', '.join(DEFAULT_PIPELINES)}")
        return language

    def _broken(self, cause: str) -> KnowbaseError:
        return KnowbaseError(f"{self.document_id} (in Neo4j): {cause}")


def read_graph_documents(graph: Graph, tenant_id: str, *, language: str | None) -> Iterator[GraphDocument]:
    """Every document that the user's own nodes make up. A section's own language comes before `language`."""
    require_readable(graph, tenant_id)
    ensure_schema(graph)
    found = graph.read(graph.mapped(DOCUMENT_IDS), tenant_id=tenant_id)
    ids = sorted(row["document_id"] for row in found if row["document_id"] is not None)
    for start in range(0, len(ids), DOCUMENTS_A_QUERY):
        yield from _fetch(graph, tenant_id, ids[start : start + DOCUMENTS_A_QUERY], language)


def read_graph_document(
    graph: Graph, tenant_id: str, document_id: str, *, language: str | None
) -> GraphDocument | None:
    ensure_schema(graph)
    return next(_fetch(graph, tenant_id, [document_id], language), None)


def _fetch(graph: Graph, tenant_id: str, ids: list[str], language: str | None) -> Iterator[GraphDocument]:
    documents = [{"id": document_id, "forms": stored_forms(document_id)} for document_id in ids]
    sections: dict[str, list[Row]] = {document_id: [] for document_id in ids}
    for row in graph.read(graph.mapped(SECTIONS), tenant_id=tenant_id, documents=documents):
        row["mentions"].sort(key=_place)
        row["texts"].sort(key=str)
        sections[row["document_id"]].append(row)
    for document_id, rows in sections.items():
        if rows:
            yield GraphDocument(document_id, sorted(rows, key=lambda row: str(row["context_id"])), language)


def _place(mention: Row) -> tuple[int, str]:
    start = mention["char_start"]
    return start if isinstance(start, int) else -1, content_id(mention)
