"""Writing to a real Neo4j: against one statement a bundle, and on a graph ten times as large.

A document from the user's graph needs only its bundles and relations; one from a file also its sections,
mentions and concepts. Each baseline writes what ours does, but neither replaces earlier results nor keeps
the best evidence. It is timed in the driver's retrying transactions, as ours is, and without them.

The documents are made up. A few concepts and relations occur in most of them, since shared nodes are what
would slow a growing graph. DATA is not used.
"""

import random
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median

from benchmarks.timing import timed
from knowbase_assets.documents.neo4j.connection import Graph, Row
from knowbase_assets.documents.neo4j.nodes import concept_prefix, document_nodes
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.neo4j.writer import remove_documents, write_documents
from knowbase_assets.project.neo4j_settings import Neo4jSettings
from knowbase_assets_tests.documents.neo4j.graphs import TENANT, claim, snapshot
from knowbase_assets_tests.servers.neo4j_server import Neo4jServer

BUNDLES_A_DOCUMENT = 20
WARM_UP_ROUNDS = 6  # the JVM goes on compiling for about five
ROUNDS = 5
CONCEPTS = 5000
SMALL_GRAPH = 400  # documents

BUNDLE = """
CREATE (bundle:KnowbaseNode:EvidenceBundle {knowbase_key: $bundle.key, tenant_id: $tenant_id})
SET bundle += $bundle.properties, bundle.created_at = datetime()
"""
MENTIONS = """
MERGE (section:KnowbaseNode {knowbase_key: $section.key})
ON CREATE SET section:SectionContext, section += $section.properties, section.tenant_id = $tenant_id
FOREACH (row IN $mentions |
  MERGE (concept:KnowbaseNode {knowbase_key: $prefix + row.concept_id})
  ON CREATE SET concept:CanonicalConcept, concept.tenant_id = $tenant_id,
                concept.canonical_id = row.concept_id, concept.label = row.properties.label
  CREATE (mention:KnowbaseNode:ProtoConcept {knowbase_key: row.key, tenant_id: $tenant_id})
  SET mention += row.properties
  CREATE (mention)-[:INSTANCE_OF {knowbase: true}]->(concept))
"""
RELATION = """
WITH bundle, $bundle.relation AS row
MATCH (subject:CanonicalConcept {tenant_id: $tenant_id, canonical_id: row.subject_id})
USING INDEX SEEK subject:CanonicalConcept(tenant_id, canonical_id)
MATCH (object:CanonicalConcept {tenant_id: $tenant_id, canonical_id: row.object_id})
USING INDEX SEEK object:CanonicalConcept(tenant_id, canonical_id)
MERGE (relation:KnowbaseNode {knowbase_key: row.key})
ON CREATE SET relation:SemanticRelation, relation.relation_id = row.relation_id,
              relation.tenant_id = $tenant_id, relation.relation_type = row.relation_type,
              relation.confidence = bundle.confidence, relation.source_bundle_id = bundle.bundle_id
MERGE (subject)-[:HAS_RELATION {knowbase: true}]->(relation)
MERGE (relation)-[:RELATES_TO {knowbase: true}]->(object)
CREATE (bundle)-[:PROMOTED_TO {knowbase: true}]->(relation)
"""
USERS_CONCEPTS = """
UNWIND range(1, $count) AS number
CREATE (:CanonicalConcept {tenant_id: $tenant_id, canonical_id: 'concept ' + number})
"""

Snapshots = Sequence[DocumentSnapshot]


def made_up(number: int, *, from_graph: bool) -> DocumentSnapshot:
    chance = random.Random(number)
    claims = [
        claim(
            f"Concept {int(CONCEPTS ** chance.random())}",
            chance.choice(["uses", "feeds", "calls"]),
            f"Concept {int(CONCEPTS ** chance.random())}",
            status="PROMOTED" if chance.random() < 0.3 else "REJECTED",
        )
        for _ in range(BUNDLES_A_DOCUMENT)
    ]
    return snapshot(f"document-{number}", *claims, claims_a_section=5, from_graph=from_graph)


def statements_of(snapshots: Snapshots) -> Iterator[tuple[str, Row]]:
    for nodes in (document_nodes(TENANT, document) for document in snapshots):
        sections = {row["properties"]["context_id"]: row for row in nodes.sections}
        for number, bundle in enumerate(nodes.bundles):
            yield (
                BUNDLE + (MENTIONS if sections else "") + (RELATION if bundle["relation"] else ""),
                {
                    "tenant_id": TENANT,
                    "prefix": concept_prefix(TENANT),
                    "bundle": bundle,
                    "section": sections.get(bundle["properties"]["context_id"]),
                    "mentions": nodes.mentions[2 * number : 2 * number + 2],
                },
            )


def write_ours(graph: Graph, snapshots: Snapshots) -> None:
    write_documents(graph, TENANT, snapshots)


def write_with_retries(graph: Graph, snapshots: Snapshots) -> None:
    for statement, parameters in statements_of(snapshots):
        graph.driver.execute_query(statement, parameters, database_="neo4j")


def write_auto_committed(graph: Graph, snapshots: Snapshots) -> None:
    with graph.driver.session(database="neo4j") as session:
        for statement, parameters in statements_of(snapshots):
            session.run(statement, parameters).consume()


@contextmanager
def filled_graph(size: int, *, from_graph: bool) -> Iterator[Graph]:
    with (
        tempfile.TemporaryDirectory() as home,
        Neo4jServer(Path(home), java_options=["-XX:+UseParallelGC"]) as server,
        server.driver() as driver,
    ):
        graph = Graph(driver, Neo4jSettings(), "neo4j")
        graph.write(USERS_CONCEPTS, tenant_id=TENANT, count=CONCEPTS if from_graph else 0)
        write_documents(graph, TENANT, (made_up(-number, from_graph=from_graph) for number in range(size)))
        yield graph


def compare(*, from_graph: bool) -> dict[str, float]:
    documents = map(partial(made_up, from_graph=from_graph), count(1))

    def bundles_a_second(write: Callable[[Graph, Snapshots], None], graph: Graph, size: int) -> float:
        batch = list(islice(documents, size))
        seconds, _ = timed(partial(write, graph, batch))
        remove_documents(graph, TENANT, [each.document.document_id for each in batch])
        return size * BUNDLES_A_DOCUMENT / seconds

    with (
        filled_graph(SMALL_GRAPH, from_graph=from_graph) as small_graph,
        filled_graph(10 * SMALL_GRAPH, from_graph=from_graph) as large_graph,
    ):
        # They take turns, so that whatever else the machine does weighs on all alike.
        turns = [
            (write_ours, small_graph, 250),
            (write_ours, large_graph, 250),
            (write_with_retries, small_graph, 50),
            (write_auto_committed, small_graph, 50),
        ]
        rounds = [[bundles_a_second(*turn) for turn in turns] for _ in range(WARM_UP_ROUNDS + ROUNDS)]
    small, large, with_retries, auto_committed = map(median, zip(*rounds[WARM_UP_ROUNDS:], strict=True))
    return {
        "bundles a second": round(small),
        "times faster than one retrying transaction a bundle": round(small / with_retries, 1),
        "times faster than one auto-committed statement a bundle": round(small / auto_committed, 1),
        "time on a graph ten times as large, as a ratio": round(small / large, 2),
    }


def measure(data: Path) -> dict[str, object]:
    return {
        f"{origin}: {figure}": value
        for origin, from_graph in (("from a graph", True), ("from files", False))
        for figure, value in compare(from_graph=from_graph).items()
    }
