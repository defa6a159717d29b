import pytest

from knowbase_assets.documents.neo4j.connection import connect
from knowbase_assets.project.neo4j_settings import Neo4jSettings


@pytest.fixture
def graph(neo4j):
    with connect(Neo4jSettings()) as connected:
        yield connected
