"""Snapshots made without a parser, a user's own nodes, and ways to look at a graph."""

from collections import Counter

from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.relations.model import EvidenceBundle, EvidenceFragment
from knowbase_assets.project.identifiers import content_id

TENANT = "default"
STAMPS = {"created_at": None, "digest": None, "project": None}
NOW = "2026-01-02T03:04:05+00:00"


def claim(subject, verb, target, *, status="PROMOTED", probability=0.99):
    return subject, verb, target, status, probability


def snapshot(document_id, *claims, tenant=TENANT, from_graph=False, claims_a_section=1):
    """A document with one sentence a claim. A concept's id is its label in lower case."""
    sections, mentions, bundles = {}, [], []
    for number, (subject, verb, target, status, probability) in enumerate(claims):
        context_id = f"{document_id}#{number // claims_a_section}"
        section = sections.setdefault(context_id, Section(context_id=context_id, text=""))
        first = _append(section, subject, "ENTITY_MENTION")
        predicate = _append(section, verb, "PREDICATE_LEXICAL")
        last = _append(section, target, "ENTITY_MENTION")
        mentions += [_mention(first), _mention(last)]
        bundles.append(
            EvidenceBundle(
                bundle_id=content_id(tenant, context_id, number, subject, verb, target),
                evidence_subject=first,
                evidence_predicate=[predicate],
                evidence_object=last,
                subject_concept_id=subject.lower(),
                object_concept_id=target.lower(),
                relation_type_candidate=verb.upper(),
                typing_confidence=0.8,
                confidence=0.8,
                probability=probability,
                document_id=document_id,
                validation_status=status,
                rejection_reason="MODAL" if status == "REJECTED" else None,
                tenant_id=tenant,
                sentence=f"{subject} {verb} {target}",
                created_at=NOW,
            )
        )
    document = Document(document_id=document_id, language="en", sections=list(sections.values()))
    return DocumentSnapshot(document, mentions, bundles, content_id(claims), from_graph)


def _append(section, text, kind):
    start = len(section.text)
    section.text += f"{text} "
    return EvidenceFragment(
        fragment_id=content_id(section.context_id, start),
        fragment_type=kind,
        text=text,
        source_context_id=section.context_id,
        confidence=0.8,
        extraction_method="given",
        char_start=start,
        char_end=start + len(text),
    )


def _mention(fragment):
    return Mention(
        context_id=fragment.source_context_id,
        char_start=fragment.char_start,
        char_end=fragment.char_end,
        label=fragment.text,
        concept_id=fragment.text.lower(),
        method="given",
    )


def add_users_document(server, document_id, text, labels, *, tenant=TENANT, language=None):
    """One section, as the pipeline that the schema comes from would leave it."""
    mentions = [{"label": label, "start": text.index(label)} for label in labels]
    server.query(
        """
        CREATE (:SectionContext {tenant_id: $tenant, document_id: $document_id, context_id: $context_id,
                                 text: $text, language: $language})
        WITH 1 AS one UNWIND $mentions AS mention
        MERGE (concept:CanonicalConcept {tenant_id: $tenant, canonical_id: toLower(mention.label)})
        ON CREATE SET concept.label = mention.label
        CREATE (:ProtoConcept {
          tenant_id: $tenant, document_id: $document_id, context_id: $context_id, extract_confidence: 0.9,
          char_start: mention.start, char_end: mention.start + size(mention.label)
        })-[:INSTANCE_OF]->(concept)
        """,
        tenant=tenant,
        document_id=document_id,
        context_id=f"{document_id}#0",
        text=text,
        language=language,
        mentions=mentions,
    )


def relations(server, tenant=TENANT):
    rows = server.query(
        """
        MATCH (subject:CanonicalConcept)-[:HAS_RELATION]->(relation:SemanticRelation {tenant_id: $tenant})
              -[:RELATES_TO]->(object:CanonicalConcept)
        RETURN subject.label AS subject, relation.relation_type AS type, object.label AS object
        """,
        tenant=tenant,
    )
    return sorted(tuple(row.values()) for row in rows)


def count(server, pattern):
    return server.query(f"MATCH {pattern} RETURN count(*) AS found")[0]["found"]


def contents(server, *, where="true"):
    """Every node and edge, stamps aside, in a form that can be compared."""
    rows = server.query(
        f"MATCH (n) WHERE {where} RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties"
    )
    nodes = {
        row["id"]: str((sorted(row["labels"]), sorted((row["properties"] | STAMPS).items()))) for row in rows
    }
    edges = server.query(
        "MATCH (a)-[edge]->(b) RETURN elementId(a) AS a, type(edge) AS type, elementId(b) AS b"
    )
    return Counter(nodes.values()) + Counter(
        (nodes[edge["a"]], edge["type"], nodes[edge["b"]])
        for edge in edges
        if edge["a"] in nodes and edge["b"] in nodes
    )


def users_contents(server):
    return contents(server, where="NOT n:KnowbaseNode")
