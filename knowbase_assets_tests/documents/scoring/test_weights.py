"""Where the scoring model comes from, and what happens without it. Each command has a process of its own."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from knowbase_assets.documents.scoring.weights import SHA256, ScorerUnavailableError, fetch_weights
from knowbase_assets_tests.project_folder import deals

NO_MODEL = "the scoring model is not available"
RUN_AND_LIST_IMPORTS = """
import sys
from knowbase_assets.cli.main import main
main(["run"], standalone_mode=False)
print(*sys.modules)
"""


@pytest.fixture
def hub(tmp_path_factory):
    """Refuses each request, and keeps its path."""

    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(403)

        do_HEAD = do_GET  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        server.asked = []
        server.variables = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path_factory.mktemp("hub")),
            "NO_PROXY": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def python(*arguments, **variables):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


def errors_of(done):
    return [line for line in done.stderr.splitlines() if line.startswith(("Error", "Traceback"))]


def test_weights_that_are_there_need_no_request(knowbase, hub):
    folder = fetch_weights(None)
    done = python("-m", "knowbase_assets", "models", "download", **hub.variables)
    assert (done.stdout, hub.asked) == (f"scoring: {folder}\n", [])


def test_a_refused_download_stops_a_run_with_one_line(folder, hub, pipelines, tmp_path_factory):
    folder.configure(f"pipelines.en = '{pipelines.fetch('en')}'")
    folder.write("a.md", deals([0]))
    folder.write("b.md", deals([2]))
    empty = str(tmp_path_factory.mktemp("models"))
    done = python("-m", "knowbase_assets", "run", KNOWBASE_MODELS=empty, **hub.variables)
    [error] = errors_of(done)
    assert NO_MODEL in error and "knowbase models download" in error
    assert (done.returncode, folder.relations()) == (1, [])
    assert hub.asked and all("/resolve/b5113eb" in path for path in hub.asked)


def test_a_named_folder_serves_in_place_of_a_download(folder):
    (folder.home / "mine").symlink_to(fetch_weights(None))
    folder.configure('scoring.weights = "mine"')
    assert folder.knowbase("models", "download").stdout == f"scoring: {folder.home / 'mine'}\n"
    assert f"Scoring model: {folder.home / 'mine'}" in folder.knowbase("doctor").stdout


@pytest.mark.parametrize("name", SHA256)
def test_other_weights_are_refused(tmp_path, name):
    for each in SHA256.keys() - {name}:
        (tmp_path / each).symlink_to(fetch_weights(None) / each)
    (tmp_path / name).write_text("{}")
    with pytest.raises(ScorerUnavailableError, match=f"{name}: .*another model's"):
        fetch_weights(tmp_path)


@pytest.mark.parametrize(
    "command",
    [("run",), ("extract", "documents/a.md", "documents/b.md"), ("judge", "cases.jsonl", "--facts")],
)
def test_without_weights_a_command_stops_with_one_line(folder, command):
    folder.configure('scoring.weights = "absent"')
    for name in ("a.md", "b.md"):
        folder.write(name, deals([40], verb="outwitted"))
    page = deals([40], verb="outwitted")
    case = f'{{"id": "a", "parent": "", "pending": "{page}", "latest": "{page}"}}\n'
    (folder.home / "cases.jsonl").write_text(case)
    done = folder.knowbase(*command)
    [error] = errors_of(done)
    assert (done.exit_code, NO_MODEL in error, "OUTWIT" in done.stdout) == (1, True, False)
    assert folder.relations() == []


def test_a_run_with_nothing_changed_needs_no_model(folder):
    folder.write("a.md", deals([0]))
    folder.run()
    folder.configure('scoring.weights = "absent"')
    done = python("-c", RUN_AND_LIST_IMPORTS)
    assert (done.returncode, "dagster" in done.stdout.split()) == (0, True), done.stderr
    assert {"onnxruntime", "huggingface_hub", "spacy"}.isdisjoint(done.stdout.split())
