import logging
import re
import socket
import subprocess
import sys
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from neo4j import GraphDatabase
from pydantic import ValidationError

from knowbase_assets.documents.neo4j import connection, digests, reader, statements
from knowbase_assets.documents.neo4j.connection import connect
from knowbase_assets.documents.neo4j.digests import stored_digests
from knowbase_assets.documents.neo4j.schema import ensure_schema
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.neo4j_settings import Neo4jSettings
from knowbase_assets_tests.servers.neo4j_server import PASSWORD
from knowbase_assets_tests.servers.ports import free_port

SECRET = "s3cret-word"


def failure(monkeypatch, **environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(KnowbaseError) as caught, connect(Neo4jSettings()) as graph:
        stored_digests(graph, "default")
    assert SECRET not in "".join(traceback.format_exception(caught.value))
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_without_an_address_there_is_no_graph_and_no_driver():
    program = """
import sys
from knowbase_assets.project.settings import Settings
from knowbase_assets.documents.neo4j.connection import connect
with connect(Settings().neo4j) as graph:
    print(graph, "neo4j" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "None False\n"


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down(monkeypatch, scheme):
    message = failure(monkeypatch, NEO4J_URI=f"{scheme}://127.0.0.1:{free_port()}", NEO4J_PASSWORD=SECRET)
    assert message.startswith("Neo4j cannot be reached")


def test_a_server_that_never_answers(monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        message = failure(monkeypatch, NEO4J_URI=f"bolt://127.0.0.1:{silent.getsockname()[1]}")
    assert message.startswith("Neo4j cannot be reached")


def resolve_cluster(monkeypatch, ports):
    """Stands in for DNS: the name `cluster` has these ports on loopback, and without any it is unknown."""
    real = socket.getaddrinfo

    def resolve(host, *arguments, **options):
        if host != "cluster":
            return real(host, *arguments, **options)
        if not ports:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port)) for port in ports]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unknown_host(monkeypatch, scheme):
    resolve_cluster(monkeypatch, [])
    assert failure(monkeypatch, NEO4J_URI=f"{scheme}://cluster").startswith("Neo4j cannot be reached")


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_silent_member_of_a_cluster_is_passed_over(neo4j, monkeypatch, scheme):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 2)
    monkeypatch.setenv("NEO4J_URI", f"{scheme}://cluster")
    # Once a port's queue is full, it drops packets as a lost machine does.
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as silent,
        socket.create_connection(silent.getsockname()),
    ):
        resolve_cluster(monkeypatch, [silent.getsockname()[1], neo4j.port])
        with connect(Neo4jSettings()) as graph:
            assert graph.read("RETURN 1 AS one") == [{"one": 1}]


def test_the_browsers_port_instead_of_bolts(monkeypatch):
    class Browser(BaseHTTPRequestHandler):
        def handle(self):
            self.request.recv(100)
            self.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with HTTPServer(("127.0.0.1", 0), Browser) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert "check NEO4J_URI" in failure(monkeypatch, NEO4J_URI=f"bolt://127.0.0.1:{server.server_port}")


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1:{port}", "http://127.0.0.1:{port}", "bolt://neo4j:{secret}@127.0.0.1:{port}", "bolt://[::1"],
)
def test_a_malformed_address(monkeypatch, address):
    message = failure(monkeypatch, NEO4J_URI=address.format(port=free_port(), secret=SECRET))
    assert message.startswith("NEO4J_URI: not an address")


@pytest.mark.parametrize("password", [SECRET, ""])
def test_a_wrong_or_missing_password(neo4j, monkeypatch, password):
    assert "NEO4J_PASSWORD" in failure(monkeypatch, NEO4J_PASSWORD=password)


def test_an_unknown_database(neo4j, monkeypatch):
    assert "NEO4J_DATABASE" in failure(monkeypatch, NEO4J_DATABASE="other")


def test_the_user_may_be_named_by_neo4j_user(neo4j, monkeypatch):
    monkeypatch.delenv("NEO4J_USERNAME")
    assert "refused the login" in failure(monkeypatch, NEO4J_USER="nobody")


def test_a_routing_address_and_a_named_database(neo4j, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", neo4j.uri.replace("bolt", "neo4j"))
    monkeypatch.setenv("NEO4J_DATABASE", "neo4j")
    with connect(Neo4jSettings()) as graph:
        assert stored_digests(graph, "default") == {}


@pytest.mark.parametrize("mapping", [{"label": "a` RETURN 1 //"}, {"label": "\\u0060"}, {"doc_id": "id"}])
def test_a_mapping_takes_only_our_names_and_plain_ones(mapping):
    with pytest.raises(ValidationError):
        Neo4jSettings(properties=mapping)


def test_the_first_read_asks_the_leader_and_later_ones_send_the_last_bookmark(graph, caplog):
    with caplog.at_level(logging.DEBUG, logger="neo4j"):
        graph.read("RETURN 1")
        graph.write("CREATE (:Note)")
        graph.read("MATCH (n:Note) RETURN n")
    first, _, last = [line for line in caplog.messages if "C: BEGIN" in line]
    written = re.findall(r"S: SUCCESS .*'bookmark': '([^']+)'", caplog.text)[1]
    assert "'mode': 'r'" not in first
    assert "'mode': 'r'" in last
    assert written in last


def test_the_server_finds_nothing_deprecated_in_the_queries(neo4j, graph):
    ensure_schema(graph)
    queries = {
        name: graph.mapped(query) if isinstance(query, connection.Cypher) else query
        for module in (statements, digests, reader)
        for name, query in vars(module).items()
        if name[0].isupper() and "$" in str(getattr(query, "template", query))
    }
    assert {"DOCUMENTS", "FIND_CONCEPTS", "UPDATE_RELATIONS"} <= queries.keys()
    with GraphDatabase.driver(neo4j.uri, auth=("neo4j", PASSWORD)) as driver:
        for name, query in queries.items():
            notifications = driver.execute_query(f"EXPLAIN {query}").summary.metadata
            assert "deprecated" not in str(notifications).lower(), name
