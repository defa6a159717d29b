import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from knowbase_assets.documents.neo4j.connection import connect
from knowbase_assets.documents.neo4j.digests import stored_digests
from knowbase_assets.documents.neo4j.schema import ensure_schema
from knowbase_assets.documents.neo4j.writer import Replacement, remove_documents, write_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.neo4j_settings import Neo4jSettings
from knowbase_assets_tests.documents.neo4j.graphs import (
    NOW,
    TENANT,
    add_users_document,
    claim,
    contents,
    count,
    relations,
    snapshot,
    users_contents,
)

FEEDS = claim("Kafka", "feeds", "Flink")
STORES = claim("Redis", "stores", "Sessions")
AWKWARD_LABELS = [
    "O'Reilly",
    'the "best" queue',
    "`tick`) DETACH DELETE (n",
    "back\\slash \\u0060 $tenant_id @label {x}",
    "Zoë 数据 🙂",
    "long " * 800,
]


def random_snapshot(chance, document_id):
    names = ["Kafka", "kafka", "KAFKA", "Flink", "Redis", "Redis 7"]
    claims = [
        claim(
            chance.choice(names),
            chance.choice(["feeds", "calls"]),
            chance.choice(names),
            status=chance.choice(["PROMOTED", "PROMOTED", "REJECTED", "CANDIDATE"]),
            probability=chance.choice([None, 0.95, 0.99]),
        )
        for _ in range(chance.randrange(6))
    ]
    return snapshot(document_id, *claims)


def database_hits(plan):
    return plan["dbHits"] + sum(map(database_hits, plan.get("children", [])))


def clean_contents(neo4j, graph, snapshots):
    neo4j.clear()
    write_documents(graph, TENANT, snapshots)
    return contents(neo4j)


def test_the_schema_has_its_constraints_and_indexes(neo4j, graph):
    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    rows = neo4j.query("SHOW INDEXES YIELD name, labelsOrTypes, properties, owningConstraint")
    found = {row["name"]: (row["labelsOrTypes"], row["properties"], row["owningConstraint"]) for row in rows}
    assert found["evidence_bundle_id"] == (["EvidenceBundle"], ["bundle_id"], "evidence_bundle_id")
    assert found["semantic_relation_id"] == (["SemanticRelation"], ["relation_id"], "semantic_relation_id")
    assert found["bundle_status"] == (["EvidenceBundle"], ["tenant_id", "validation_status"], None)
    assert found["bundle_document"] == (["EvidenceBundle"], ["tenant_id", "document_id"], None)


def test_mentions_that_share_a_section_can_be_paired_in_cypher(neo4j, graph):
    write_documents(graph, TENANT, [snapshot("a", FEEDS, STORES), snapshot("b", FEEDS)])
    pairs = neo4j.query(
        """
        MATCH (section:SectionContext {tenant_id: $tenant, document_id: 'a'}),
          (x:ProtoConcept {tenant_id: $tenant, document_id: 'a', context_id: section.context_id}),
          (y:ProtoConcept {tenant_id: $tenant, document_id: 'a', context_id: section.context_id}),
          (x)-[:INSTANCE_OF]->(first:CanonicalConcept), (y)-[:INSTANCE_OF]->(second:CanonicalConcept)
        WHERE first.canonical_id < second.canonical_id
        RETURN first.label, y.definition, x.extract_confidence,
               substring(section.text, x.char_start, x.char_end - x.char_start)
        ORDER BY first.label
        """,
        tenant=TENANT,
    )
    assert [list(pair.values()) for pair in pairs] == [
        ["Flink", "Kafka", 1.0, "Flink"],
        ["Redis", "Sessions", 1.0, "Redis"],
    ]


def test_a_rejected_bundle_keeps_its_reason_time_and_fragments(neo4j, graph):
    write_documents(graph, TENANT, [snapshot("a", claim("Kafka", "may feed", "Flink", status="REJECTED"))])
    [row] = neo4j.query("MATCH (bundle:EvidenceBundle {validation_status: 'REJECTED'}) RETURN bundle")
    assert row["bundle"]["rejection_reason"] == "MODAL"
    assert row["bundle"]["created_at"].to_native().isoformat() == NOW
    assert [part["text"] for part in json.loads(row["bundle"]["fragments"])] == ["Kafka", "may feed", "Flink"]
    assert count(neo4j, "(:SemanticRelation)") == 0


def test_a_relation_follows_the_evidence_that_remains(neo4j, graph):
    strong, weak = snapshot("a", FEEDS), snapshot("b", claim("kafka", "feeds", "Flink", probability=0.95))
    source = "MATCH (r:SemanticRelation) RETURN r.probability AS probability, r.source_bundle_id AS source"
    write_documents(graph, TENANT, [strong])
    write_documents(graph, TENANT, [weak])
    assert count(neo4j, "(:EvidenceBundle)-[:PROMOTED_TO]->(:SemanticRelation)") == 2
    assert neo4j.query(source) == [{"probability": 0.99, "source": strong.bundles[0].bundle_id}]
    assert relations(neo4j) == [("Kafka", "FEEDS", "Flink")]

    remove_documents(graph, TENANT, ["a"])
    assert neo4j.query(source) == [{"probability": 0.95, "source": weak.bundles[0].bundle_id}]
    assert relations(neo4j) == [("kafka", "FEEDS", "Flink")]

    remove_documents(graph, TENANT, ["b"])
    assert count(neo4j, "()") == 0


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_changes_gives_the_graph_of_a_clean_run(neo4j, graph, seed):
    chance = random.Random(seed)
    current = {}
    for _ in range(25):
        chosen = chance.sample("abcde", chance.randint(1, 3))
        if chance.random() < 0.25:
            remove_documents(graph, TENANT, chosen)
            current = {name: kept for name, kept in current.items() if name not in chosen}
        else:
            current |= {name: random_snapshot(chance, name) for name in chosen}
            write_documents(graph, TENANT, [current[name] for name in chosen])
    assert stored_digests(graph, TENANT) == {name: kept.digest for name, kept in current.items()}
    assert contents(neo4j) == clean_contents(neo4j, graph, current.values())


def test_writers_at_once_lose_and_double_nothing(neo4j, graph):
    final = [random_snapshot(random.Random(name), name) for name in "abcdef"]

    def write(seed):
        chance = random.Random(seed)
        with connect(Neo4jSettings()) as own:
            for kept in chance.sample(final, len(final)):
                write_documents(own, TENANT, [random_snapshot(chance, kept.document.document_id)])
                remove_documents(own, TENANT, [kept.document.document_id])
                write_documents(own, TENANT, [kept])

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, range(3)))
    assert contents(neo4j) == clean_contents(neo4j, graph, final)


def test_tenants_with_the_same_ids_stay_apart(neo4j, graph):
    write_documents(graph, "red", [snapshot("a", FEEDS, tenant="red")])
    alone = contents(neo4j)
    write_documents(graph, "blue", [snapshot("a", FEEDS, STORES, tenant="blue")])
    assert count(neo4j, "(a)--(b) WHERE a.tenant_id <> b.tenant_id") == 0
    assert (len(relations(neo4j, "red")), len(relations(neo4j, "blue"))) == (1, 2)
    remove_documents(graph, "blue", ["a"])
    assert contents(neo4j) == alone


def test_labels_and_ids_stay_text(neo4j, graph):
    snapshots = [snapshot(label[:40], claim(label, "feeds", "Flink")) for label in AWKWARD_LABELS]
    write_documents(graph, TENANT, snapshots)
    assert relations(neo4j) == sorted((label, "FEEDS", "Flink") for label in AWKWARD_LABELS)
    assert set(stored_digests(graph, TENANT)) == {label[:40] for label in AWKWARD_LABELS}


def test_a_refusal_quotes_no_text(neo4j, graph):
    neo4j.query("CREATE CONSTRAINT mine FOR (n:ProtoConcept) REQUIRE n.label IS UNIQUE")
    try:
        with pytest.raises(KnowbaseError, match=r"already exists .* property `label`$"):
            write_documents(graph, TENANT, [snapshot("a", FEEDS, FEEDS)])
    finally:
        neo4j.query("DROP CONSTRAINT mine")


def test_a_refused_document_keeps_its_earlier_state_and_holds_back_no_other(neo4j, graph):
    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    too_long_for_an_index = snapshot("a", claim("x" * 20_000, "feeds", "Flink"))
    with pytest.raises(KnowbaseError, match=r"^a: Neo4j answered .{0,400}$") as refusal:
        write_documents(graph, TENANT, [too_long_for_an_index, snapshot("b", STORES)])
    assert "xxx" not in str(refusal.value)
    assert relations(neo4j) == [("Kafka", "FEEDS", "Flink"), ("Redis", "STORES", "Sessions")]


def test_the_users_nodes_with_our_ids_are_linked_to_but_never_changed(neo4j, graph):
    add_users_document(neo4j, "a", "KAFKA feeds Flink.", ["KAFKA", "Flink"])
    neo4j.query("CREATE (:EvidenceBundle {tenant_id: 'default', document_id: 'a', bundle_id: 'theirs'})")
    theirs = contents(neo4j)
    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    assert users_contents(neo4j) == theirs
    assert count(neo4j, "(:CanonicalConcept)") == 2
    assert relations(neo4j) == [("KAFKA", "FEEDS", "Flink")]
    remove_documents(graph, TENANT, ["a"])
    assert contents(neo4j) == theirs


def test_a_document_from_the_graph_gets_only_bundles_and_relations(neo4j, graph):
    add_users_document(neo4j, "a", "Kafka feeds Flink.", ["Kafka", "Flink"])
    write_documents(graph, TENANT, [snapshot("a", FEEDS, from_graph=True)])
    assert relations(neo4j) == [("Kafka", "FEEDS", "Flink")]
    assert count(neo4j, "(:KnowbaseNode&(SectionContext|ProtoConcept|CanonicalConcept))") == 0


def test_a_relation_is_not_written_without_the_users_concept(neo4j, graph):
    with pytest.raises(KnowbaseError, match="a: Neo4j has no CanonicalConcept 'flink'"):
        write_documents(graph, TENANT, [snapshot("a", FEEDS, from_graph=True)])
    assert count(neo4j, "()") == 0


def test_what_the_user_attached_to_our_nodes_outlives_them(neo4j, graph):
    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    neo4j.query(
        """
        MATCH (relation:SemanticRelation), (concept:CanonicalConcept {label: 'Kafka'})
        CREATE (relation)<-[:ABOUT]-(:Note)-[:ABOUT]->(concept) SET relation.reviewed = true
        """
    )
    annotated = contents(neo4j)
    remove_documents(graph, TENANT, ["a"])
    assert count(neo4j, "(:SemanticRelation|EvidenceBundle)") == 0
    assert count(neo4j, "(:KnowbaseWithdrawn)<-[:ABOUT]-(:Note)-[:ABOUT]->(:CanonicalConcept)") == 1

    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    assert contents(neo4j) == annotated


def test_a_node_that_stays_for_the_users_edge_loses_its_text(neo4j, graph):
    def texts():
        return str(neo4j.query("MATCH (n:KnowbaseWithdrawn) RETURN properties(n)"))

    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    neo4j.query("MATCH (n:KnowbaseNode&!CanonicalConcept) CREATE (:Note)-[:ABOUT]->(n)")
    neo4j.query("MATCH (n:SemanticRelation) SET n.text = 'mine'")
    annotated = contents(neo4j)
    remove_documents(graph, TENANT, ["a"])
    assert count(neo4j, "(:KnowbaseWithdrawn)") == 6 and "mine" in texts()
    assert not [word for word in ("Kafka", "feeds", "FEEDS", "Flink") if word in texts()]

    # As an earlier release left it.
    neo4j.query("MATCH (n:KnowbaseWithdrawn) WHERE n.bundle_id IS NOT NULL SET n.sentence = 'Kafka'")
    remove_documents(graph, TENANT, ["b"])
    assert "Kafka" not in texts()

    write_documents(graph, TENANT, [snapshot("a", FEEDS)])
    assert contents(neo4j) == annotated


@pytest.mark.parametrize(
    "damage",
    [
        "MATCH (n:SemanticRelation {relation_type: 'FEEDS'}) DETACH DELETE n",
        "MATCH (n:CanonicalConcept {label: 'Kafka'}) DETACH DELETE n",
        "MATCH (n:EvidenceBundle {document_id: 'a'}) DETACH DELETE n",
        "MATCH (n:SectionContext {document_id: 'a'}) DETACH DELETE n",
        "MATCH (:EvidenceBundle {document_id: 'a'})-[edge:STATED_IN]->() DELETE edge",
        "MATCH (n:KnowbaseDocument {document_id: 'a'}) DELETE n",
    ],
)
def test_damage_shows_in_the_digest_and_is_mended_by_writing(neo4j, graph, damage):
    hurt, whole = snapshot("a", FEEDS), snapshot("b", STORES)
    write_documents(graph, TENANT, [hurt, whole])
    clean = contents(neo4j)
    neo4j.query(damage)
    digests = stored_digests(graph, TENANT)
    assert digests.get("a") != hurt.digest
    assert digests["b"] == whole.digest
    write_documents(graph, TENANT, [hurt])
    assert contents(neo4j) == clean


def test_our_concept_gives_way_to_one_that_the_user_makes_later(neo4j, graph):
    ours = snapshot("a", FEEDS)
    write_documents(graph, TENANT, [ours])
    neo4j.query("CREATE (:CanonicalConcept {tenant_id: 'default', canonical_id: 'kafka', label: 'Theirs'})")
    assert stored_digests(graph, TENANT) != {"a": ours.digest}
    write_documents(graph, TENANT, [ours])
    assert stored_digests(graph, TENANT) == {"a": ours.digest}
    assert relations(neo4j) == [("Theirs", "FEEDS", "Flink")]
    assert count(neo4j, "(:CanonicalConcept)") == 2


def test_the_work_of_a_write_does_not_grow_with_the_graph(neo4j, graph, monkeypatch):
    """Counted in the server's reads. Every document shares a relation and its concepts, the worst case."""

    def reads_to_add_and_remove_one():
        hits = []

        def profiled(self, query, **parameters):
            result = self.tx.run(f"PROFILE {query}", parameters, tenant_id=self.tenant_id)
            rows = result.data()
            hits.append(database_hits(result.consume().profile))
            return rows

        with monkeypatch.context() as patched:
            patched.setattr(Replacement, "_run", profiled)
            write_documents(graph, TENANT, [snapshot("new", FEEDS, STORES)])
            remove_documents(graph, TENANT, ["new"])
        return sum(hits)

    def documents(numbers):
        return [snapshot(str(number), FEEDS, claim(f"Tool {number}", "calls", "Kafka")) for number in numbers]

    # As in a first backfill, the server plans from the statistics of an empty graph.
    ensure_schema(graph)
    neo4j.query("CALL db.prepareForReplanning()")
    write_documents(graph, TENANT, documents(range(20)))
    small = reads_to_add_and_remove_one()
    for numbers in (range(20, 200), range(200, 1000)):
        write_documents(graph, TENANT, documents(numbers))
        assert 0 < reads_to_add_and_remove_one() <= 1.1 * small


def test_a_bundle_and_its_relation_have_the_tense(neo4j, graph):
    written = snapshot("a", FEEDS)
    written.bundles[0].tense = "past"
    write_documents(graph, TENANT, [written])
    rows = neo4j.query("MATCH (n:EvidenceBundle|SemanticRelation) RETURN n.tense AS tense")
    assert [row["tense"] for row in rows] == ["past", "past"]


def test_classes_are_labels_that_follow_the_documents_and_leave_the_users_alone(neo4j, graph):
    def write(document_id, name, target="Halden"):
        written = snapshot(document_id, claim("Norvik", "own", target))
        written.bundles[0].subject_class = written.bundles[0].object_class = name
        write_documents(graph, TENANT, [written])

    def labels(concept="norvik"):
        [row] = neo4j.query("MATCH (n {canonical_id: $id}) RETURN labels(n) AS labels", id=concept)
        return set(row["labels"]) - {"KnowbaseNode", "CanonicalConcept"}

    odd = "Ship`s yard: \\u0060 (Ö)"
    shown = odd.replace("\\", "/")
    add_users_document(neo4j, "theirs", "Tellus grew.", ["Tellus"])
    write("a", "Company", "Tellus")
    assert (labels(), labels("tellus")) == ({"Company"}, set())
    neo4j.query("MATCH (n {canonical_id: 'norvik'}) SET n:Customer")
    write("b", odd)
    assert labels() == {"Company", "Customer", shown}
    write("a", "Customer")
    assert labels() == {"Customer", shown}
    write("a", "SemanticRelation")
    remove_documents(graph, TENANT, ["b"])
    assert labels() == {"Customer"}
