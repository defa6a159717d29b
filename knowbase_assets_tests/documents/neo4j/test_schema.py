import pytest

from knowbase_assets.documents.neo4j.writer import write_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets_tests.documents.neo4j.graphs import TENANT, claim, relations, snapshot
from knowbase_assets_tests.servers.ports import wait_until

FEEDS = snapshot("a", claim("Kafka", "feeds", "Flink"))
TOO_LONG_TO_INDEX = "x" * 20_000


@pytest.fixture
def users_index(neo4j):
    """Creates one, as if before our first write, and waits for its state."""

    def create(definition, state):
        neo4j.query("DROP INDEX bundle_status IF EXISTS")
        neo4j.query(f"CREATE INDEX theirs FOR {definition}")
        reached = "SHOW INDEXES YIELD name, state WHERE name = 'theirs' AND state = $state"
        wait_until(lambda: neo4j.query(reached, state=state), what="the index")

    yield create
    neo4j.query("DROP INDEX theirs IF EXISTS")


def test_a_users_failed_index_does_not_stop_the_first_write(neo4j, graph, users_index):
    neo4j.query("CREATE (:Note {text: $text})", text=TOO_LONG_TO_INDEX)
    users_index("(n:Note) ON (n.text)", "FAILED")
    write_documents(graph, TENANT, [FEEDS])
    assert relations(neo4j) == [("Kafka", "FEEDS", "Flink")]


def test_a_users_equal_index_serves_in_place_of_ours(neo4j, graph, users_index):
    users_index("(n:EvidenceBundle) ON (n.tenant_id, n.validation_status)", "ONLINE")
    write_documents(graph, TENANT, [FEEDS])
    assert relations(neo4j) == [("Kafka", "FEEDS", "Flink")]


def test_a_failed_index_that_is_needed_is_named(neo4j, graph, users_index):
    neo4j.query("DROP INDEX bundle_status IF EXISTS")
    neo4j.query("CREATE (:EvidenceBundle {tenant_id: 'x', validation_status: $text})", text=TOO_LONG_TO_INDEX)
    users_index("(n:EvidenceBundle) ON (n.tenant_id, n.validation_status)", "FAILED")
    with pytest.raises(KnowbaseError, match="index theirs is needed"):
        write_documents(graph, TENANT, [FEEDS])
