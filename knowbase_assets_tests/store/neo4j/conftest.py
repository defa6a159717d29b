import pytest

from knowbase_assets.store.neo4j import connect
from knowbase_assets.store.neo4j.settings import Neo4jSettings


@pytest.fixture
def graph(neo4j):
    with connect(Neo4jSettings()) as connected:
        yield connected
