"""Fixtures for the servers that tests of several folders need."""

import pytest

from knowbase_assets_tests.servers.neo4j_server import Neo4jServer, missing_programs


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory, missing_server):
    if missing := missing_programs():
        missing_server(f"Neo4j is started with Java 17 and Maven; not found: {', '.join(missing)}")
    with Neo4jServer(tmp_path_factory.mktemp("neo4j")) as server:
        yield server


@pytest.fixture
def neo4j(neo4j_server, monkeypatch):
    """A running server with an empty graph, named in the environment."""
    neo4j_server.start()
    neo4j_server.clear()
    for name, value in neo4j_server.environment.items():
        monkeypatch.setenv(name, value)
    return neo4j_server
