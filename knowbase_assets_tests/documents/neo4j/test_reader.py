import re
import tomllib

import pytest

from knowbase_assets.documents.neo4j.connection import connect
from knowbase_assets.documents.neo4j.digests import stored_digests
from knowbase_assets.documents.neo4j.reader import read_graph_documents
from knowbase_assets.documents.neo4j.writer import write_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.neo4j_settings import Neo4jSettings
from knowbase_assets_tests.documents.neo4j.graphs import TENANT, add_users_document, claim, count, snapshot

TEXT = "Kafka feeds Flink."
LABELS = ["Flink", "Kafka"]


def documents(graph, language="en"):
    return {found.document_id: found for found in read_graph_documents(graph, TENANT, language=language)}


def test_only_the_users_documents_of_this_tenant_are_read(neo4j, graph):
    write_documents(graph, TENANT, [snapshot("ours", claim("Kafka", "feeds", "Redis"))])
    add_users_document(neo4j, "a", TEXT, LABELS)
    add_users_document(neo4j, "a", "Redis holds keys.", ["Redis"], tenant="other")
    [found] = documents(graph).values()
    [section] = found.read().sections
    assert (found.document_id, section.context_id, section.text) == ("a", "a#0", TEXT)
    assert [
        (m.char_start, m.char_end, m.label, m.concept_id, m.confidence) for m in section.given_mentions
    ] == [
        (0, 5, "Kafka", "kafka", 0.9),
        (12, 17, "Flink", "flink", 0.9),
    ]


def test_the_digest_follows_the_users_nodes_alone(neo4j, graph):
    add_users_document(neo4j, "a", TEXT, LABELS)
    first = documents(graph)["a"].digest
    write_documents(graph, TENANT, [snapshot("a", claim("Kafka", "feeds", "Flink"), from_graph=True)])
    assert documents(graph)["a"].digest == first
    neo4j.query("MATCH (concept {canonical_id: 'kafka'}) SET concept.label = 'Apache Kafka'")
    assert documents(graph)["a"].digest != first


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("MATCH (n:SectionContext {document_id: 'bad'}) REMOVE n.text", "no SectionContext"),
        ("MATCH (n:SectionContext {document_id: 'bad'}) DELETE n", "no SectionContext"),
        ("MATCH (n:SectionContext {document_id: 'bad'}) SET n.tenant_id = 'other'", "no SectionContext"),
        ("MATCH (n:SectionContext {document_id: 'bad'}) SET n.text = 7", "text: .*string"),
        ("MATCH (n:SectionContext {document_id: 'bad'}) SET n.language = 'tlh'", "language 'tlh'"),
        ("CREATE (:SectionContext {tenant_id: 'default', context_id: 'bad#0', text: 'x'})", "more than one"),
        ("MATCH (n:ProtoConcept {document_id: 'bad'}) SET n.char_start = 'first'", "char_start"),
        ("MATCH (n:ProtoConcept {document_id: 'bad'}) REMOVE n.context_id", "context_id"),
    ],
)
def test_a_broken_document_fails_alone(neo4j, graph, damage, cause):
    add_users_document(neo4j, "bad", TEXT, LABELS)
    add_users_document(neo4j, "good", TEXT, LABELS)
    neo4j.query(damage)
    found = documents(graph)
    with pytest.raises(KnowbaseError, match=f"^bad .*{cause}"):
        found["bad"].read()
    assert found["good"].read().sections[0].text == TEXT


def test_mentions_without_offsets_are_passed_on_and_those_without_a_concept_are_not(neo4j, graph):
    add_users_document(neo4j, "a", TEXT, LABELS)
    neo4j.query("MATCH (mention:ProtoConcept) REMOVE mention.char_start, mention.extract_confidence")
    neo4j.query("MATCH (concept {canonical_id: 'flink'}) DETACH DELETE concept")
    [mention] = documents(graph)["a"].read().sections[0].given_mentions
    assert (mention.label, mention.char_start, mention.confidence) == ("Kafka", None, 1.0)


def test_a_sections_own_language_comes_before_the_setting(neo4j, graph):
    add_users_document(neo4j, "a", TEXT, LABELS, language="fr-CA")
    assert documents(graph, "de")["a"].read().language == "fr"


def test_section_ids_need_only_be_unique_in_their_document(neo4j, graph):
    add_users_document(neo4j, "a", TEXT, LABELS)
    add_users_document(neo4j, "b", "Redis holds keys.", ["Redis"])
    neo4j.query("MATCH (n:SectionContext|ProtoConcept) SET n.context_id = 'first'")
    assert [found.read().sections[0].text for found in documents(graph).values()] == [
        TEXT,
        "Redis holds keys.",
    ]


def test_ids_may_be_integers(neo4j, graph):
    add_users_document(neo4j, 7, "11 feeds 12.", ["11", "12"])
    neo4j.query("MATCH (concept:CanonicalConcept) SET concept.canonical_id = toInteger(concept.canonical_id)")
    assert [m.concept_id for m in documents(graph)["7"].read().sections[0].given_mentions] == ["11", "12"]
    write_documents(graph, TENANT, [snapshot("7", claim("11", "feeds", "12"), from_graph=True)])
    assert count(neo4j, "({canonical_id: 11})-[:HAS_RELATION]->()-[:RELATES_TO]->({canonical_id: 12})") == 1


@pytest.mark.parametrize(
    "names",
    [
        {"document_id": "doc_id", "label": "canonical_name"},
        {"tenant_id": "tenantId", "canonical_id": "concept_id", "char_start": "start", "text": "content"},
    ],
)
def test_a_graph_with_other_names_is_told_the_mapping_that_makes_it_work(neo4j, graph, names):
    add_users_document(neo4j, "a", TEXT, LABELS)
    expected = documents(graph)["a"].read()
    for ours, theirs in names.items():
        neo4j.query(f"MATCH (n) SET n.{theirs} = n.{ours} REMOVE n.{ours}")
    with pytest.raises(KnowbaseError) as caught:
        documents(graph)
    advice = tomllib.loads(re.search(r"properties = \{.*\}", str(caught.value))[0])
    assert advice == {"properties": names}

    with connect(Neo4jSettings(**advice)) as mapped:
        assert documents(mapped)["a"].read() == expected
        written = snapshot("a", claim("Kafka", "feeds", "Flink"), from_graph=True)
        write_documents(mapped, TENANT, [written])
        assert stored_digests(mapped, TENANT) == {"a": written.digest}
    assert count(neo4j, "(:CanonicalConcept)-[:HAS_RELATION]->()-[:RELATES_TO]->(:CanonicalConcept)") == 1
