"""Relations as RDF. Each is one triple, and each place that states it an `rdf:Statement`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import quote

from rdflib import RDF, RDFS, SKOS, XSD, Graph, Literal, Namespace, URIRef

from knowbase_assets.documents.store.tables import SemanticRelation

TERMS = Namespace("urn:knowbase:term:")
CONCEPTS = Namespace("urn:knowbase:concept:")
TYPES = Namespace("urn:knowbase:type:")
CLASSES = Namespace("urn:knowbase:class:")
BUNDLES = Namespace("urn:knowbase:bundle:")
PREFIXES = {"kb": TERMS, "concept": CONCEPTS, "type": TYPES, "class": CLASSES, "bundle": BUNDLES}
EVIDENCE = {
    *("relation_id", "kind", "tense", "confidence", "probability", "sentence", "sentence_start", "link"),
    *("document_id", "context_id", "section", "page", "revision_id", "language", "gate", "table_head"),
}
# rdflib leaves these in a text as they are, and a terminal would obey them.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
DATE_TYPES = {len("2019"): XSD.gYear, len("2019-05"): XSD.gYearMonth, len("2019-05-01"): XSD.date}


def as_turtle(relations: Iterable[SemanticRelation]) -> str:
    graph = Graph()
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for relation in relations:
        _add_relation(graph, relation)
    return CONTROL_CHARACTERS.sub(lambda found: f"\\u{ord(found[0]):04x}", graph.serialize(format="turtle"))


def _add_relation(graph: Graph, relation: SemanticRelation) -> None:
    subject = _add_concept(graph, relation.subject_concept_id, relation.subject, relation.subject_aliases)
    target = _add_concept(graph, relation.object_concept_id, relation.object, relation.object_aliases)
    predicate = TYPES[quote(relation.relation_type, safe="")]
    graph.add((subject, predicate, target))
    graph.add((predicate, RDFS.label, Literal(relation.relation_type)))
    _add_date(graph, target, relation.object_value)
    _add_class(graph, subject, relation.subject_class)
    _add_class(graph, target, relation.object_class)

    evidence = BUNDLES[relation.source_bundle_id]
    graph.add((evidence, RDF.type, RDF.Statement))
    for part, node in ((RDF.subject, subject), (RDF.predicate, predicate), (RDF.object, target)):
        graph.add((evidence, part, node))
    _add_fields(graph, evidence, relation.model_dump(include=EVIDENCE))
    for correction in relation.corrected_by_person:
        graph.add((evidence, TERMS.corrected_by_person, Literal(correction)))
    for number, qualifier in enumerate(relation.qualifiers, start=1):
        node = BUNDLES[f"{relation.source_bundle_id}-{number}"]
        graph.add((evidence, TERMS.qualifier, node))
        _add_fields(graph, node, {"role": qualifier.role, "text": qualifier.text})
        _add_date(graph, node, qualifier.value)
        if qualifier.concept_id and qualifier.label:
            graph.add((node, TERMS.concept, _add_concept(graph, qualifier.concept_id, qualifier.label, [])))


def _add_concept(graph: Graph, concept_id: str, label: str, aliases: Sequence[str]) -> URIRef:
    """The first label stays, so that a query by label gives each relation once."""
    node = CONCEPTS[quote(concept_id, safe="")]
    if (node, RDFS.label, None) not in graph:
        graph.add((node, RDFS.label, Literal(label)))
    for alias in aliases:
        graph.add((node, SKOS.altLabel, Literal(alias)))
    return node


def _add_class(graph: Graph, concept: URIRef, name: str) -> None:
    if name:
        node = CLASSES[quote(name, safe="")]
        graph.add((concept, RDF.type, node))
        graph.add((node, RDFS.label, Literal(name)))


def _add_date(graph: Graph, node: URIRef, value: str | None) -> None:
    """A span of years has no type in XML Schema, and stays text."""
    if value:
        graph.add((node, RDF.value, Literal(value, datatype=DATE_TYPES.get(len(value)), normalize=False)))


def _add_fields(graph: Graph, node: URIRef, fields: Mapping[str, object]) -> None:
    for name, value in fields.items():
        if value not in (None, ""):
            graph.add((node, TERMS[name], Literal(value)))
