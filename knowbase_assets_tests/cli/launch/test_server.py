"""`knowbase ui` as a process. The browser tests use its pages."""

import signal
import socket

import dagster as dg
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from knowbase_assets.cli.launch import server
from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.defs.runs import UI_TAG
from knowbase_assets.reports.served.port import pages_port, remember_port
from knowbase_assets_tests.project_folder import deals
from knowbase_assets_tests.reports.served.visits import get, request
from knowbase_assets_tests.servers.ports import free_port, wait_until
from knowbase_assets_tests.servers.ui import Ui


def assert_stops_whole(ui, how):
    assert len(ui.processes()) > 1
    assert ui.stop(how) == 0
    wait_until(lambda: not ui.processes(), what="the last process to end", seconds=10)


def test_a_session_on_loopback_notices_a_document_and_keeps_its_history(folder):
    with Ui(folder.home) as ui:
        ui.wait_for("The UI is ready")
        listening = {
            tuple(connection.laddr)
            for connection in psutil.net_connections()
            if connection.status == psutil.CONN_LISTEN and connection.pid in {p.pid for p in ui.processes()}
        }
        assert listening == {("127.0.0.1", ui.port), ("127.0.0.1", pages_port(folder.project))}
        assert "No documents have been read" in get(pages := ui.pages).text
        assert "already running" in folder.knowbase("ui", "--port", free_port()).stderr

        folder.write("new.txt", deals([0]))
        report = folder.project.reports_folder / "documents.html"
        wait_until(
            lambda: report.exists() and b"Norvex" in report.read_bytes(), what="the sensor", seconds=400
        )
        with open_instance(folder.project) as instance:
            assert instance.get_runs_count(dg.RunsFilter(tags=UI_TAG))
        earlier = {run["id"] for run in ui.runs()}
        assert_stops_whole(ui, signal.SIGINT)
    with Ui(folder.home) as ui:
        ui.wait_for("The UI is ready")
        assert ui.pages == pages
        assert "Norvex" in get(f"{pages}/search").main.text
        assert earlier and earlier <= {run["id"] for run in ui.runs()}
        assert_stops_whole(ui, signal.SIGTERM)
        assert "Traceback" not in ui.log.read_text()
    socket.create_server(("127.0.0.1", pages_port(folder.project))).close()  # free again


def test_dagsters_ui_answers_no_other_site_and_nothing_outlives_a_kill(folder):
    query = {"query": "{version}"}
    with Ui(folder.home) as ui:
        ui.wait_for("The UI is ready")
        graphql = f"{ui.url}/graphql"

        def status(**headers):
            return request("POST", graphql, json=query, headers=headers).status_code

        def open_websocket(origin):
            address = graphql.replace("http", "ws")
            with connect(address, origin=origin, subprotocols=["graphql-ws"], proxy=None) as websocket:
                websocket.send('{"type": "connection_init"}')
                assert "connection_ack" in websocket.recv(60)

        assert status(Origin=ui.url) == status() == 200
        open_websocket(ui.url)
        for origin in ("null", "http://other.test", ui.pages):
            assert status(Origin=origin) == 403
            with pytest.raises(InvalidStatus, match="403"):
                open_websocket(origin)
        assert status(Host="other.test", Origin="http://other.test") == 403
        assert request("GET", ui.url, headers={"Host": f"other.test:{ui.port}"}).status_code == 403
        assert request("GET", graphql, params=query).status_code == 400
        assert request("GET", ui.url).headers["X-Frame-Options"] == "DENY"

        ui.stop(signal.SIGKILL)
        wait_until(lambda: not ui.processes(), what="the last process to end")


def test_it_can_be_stopped_while_it_starts(folder):
    with Ui(folder.home) as ui:
        wait_until(lambda: len(ui.processes()) > 2, what="Dagster's first child")
        assert_stops_whole(ui, signal.SIGTERM)


def test_a_port_in_use_is_named(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = folder.knowbase("ui", "--port", port)
    assert result.exit_code == 1 and f"port {port} cannot be used" in result.stderr


def test_the_pages_move_from_a_port_in_use_unless_it_was_asked_for(folder, monkeypatch):
    def visit(project, _):
        assert get(f"http://127.0.0.1:{pages_port(project)}").h1

    monkeypatch.setattr(server, "_run_dagster", visit)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = folder.knowbase("ui", "--port", free_port(), "--pages-port", port)
        remember_port(folder.project, port)
        moved = folder.knowbase("ui", "--port", free_port())
    assert refused.exit_code == 1 and "try --pages-port" in refused.stderr
    assert moved.exit_code == 0 and f"Port {port} is in use, so the pages move" in moved.stderr
