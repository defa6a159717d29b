"""Where the scoring model comes from, and what happens without it."""

import hashlib
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest

from knowbase_assets.documents.scoring import cache, scorer, weights
from knowbase_assets.documents.scoring.weights import REVISION, SHA256, ScorerUnavailableError, fetch_weights
from knowbase_assets_tests.project_folder import deals

NO_MODEL = "the scoring model is not available"
RUN_AND_LIST_IMPORTS = """
import sys
from knowbase_assets.cli.main import main
main(["run"], standalone_mode=False)
print(*sys.modules)
"""
# With a tiny model, and a scorer that fails if another is at work in its folder.
LOAD = """
import hashlib, time
from knowbase_assets.documents.scoring import cache, scorer, weights
weights.SHA256.update(dict.fromkeys(weights.SHA256, hashlib.sha256(b"tiny").hexdigest()))
def build(_, folder):
    (folder / "busy").mkdir()
    time.sleep(1)
    (folder / "busy").rmdir()
scorer.Scorer = build
cache.load_scorer(None)
"""


@pytest.fixture
def hub(tmp_path_factory):
    """Serves its `content` as every file, or else refuses. Keeps each request's method and path."""

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append((self.command, self.path))
            self.send_response(200 if server.content else 403)
            headers = {"X-Repo-Commit": REVISION, "ETag": '"1"', "Content-Length": len(server.content)}
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            time.sleep(1)  # until the other process wants the file too
            self.wfile.write(server.content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.content = [], b""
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


def test_two_workers_fetch_each_file_once_and_build_in_turn(hub, tmp_path):
    hub.content, variables = b"tiny", hub.variables | {"KNOWBASE_MODELS": str(tmp_path)}
    with ThreadPoolExecutor() as threads:
        done = list(threads.map(lambda _: python("-c", LOAD, **variables), range(2)))
    assert [each.returncode for each in done] == [0, 0], done
    assert [path.rpartition("/")[2] for method, path in hub.asked if method == "GET"] == [*SHA256]


def test_a_download_shows_its_progress_and_is_checked(knowbase, hub, tmp_path):
    hub.content = b"tiny"
    as_on_a_terminal = hub.variables | {"TQDM_POSITION": "-1", "KNOWBASE_MODELS": str(tmp_path)}
    done = python("-m", "knowbase_assets", "models", "download", **as_on_a_terminal)
    assert "tokenizer.json: 100%|" in done.stderr and "\\r" not in done.stderr
    assert (done.returncode, "another model's; delete it" in done.stderr) == (1, True)


def test_a_refused_download_stops_a_run_with_one_line(folder, hub, pipelines, tmp_path_factory):
    folder.configure(f"pipelines.en = '{pipelines.fetch('en')}'")
    folder.write("a.md", deals([0]))
    folder.write("b.md", deals([2]))
    empty = str(tmp_path_factory.mktemp("models"))
    done = python("-m", "knowbase_assets", "run", KNOWBASE_MODELS=empty, **hub.variables)
    [error] = errors_of(done)
    assert NO_MODEL in error and "knowbase models download" in error
    assert (done.returncode, folder.relations()) == (1, [])
    assert hub.asked and all(f"/resolve/{REVISION}/" in path for _, path in hub.asked)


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
    with pytest.raises(ScorerUnavailableError, match=f"{name} is damaged or another model's"):
        fetch_weights(tmp_path)


def test_a_file_is_hashed_again_only_when_it_changes_or_on_request(tmp_path, monkeypatch):
    monkeypatch.setenv("KNOWBASE_MODELS", str(tmp_path))
    monkeypatch.setattr(weights, "SHA256", {"model": hashlib.sha256(b"tiny").hexdigest()})
    monkeypatch.setattr(hashlib, "file_digest", hashing := Mock(wraps=hashlib.file_digest))
    (tmp_path / "model").write_text("tiny")
    for recheck, count in ((False, 1), (False, 1), (True, 2)):
        assert (fetch_weights(tmp_path, recheck=recheck), hashing.call_count) == (tmp_path, count)
    (tmp_path / "other").write_text("tinY")
    (tmp_path / "other").replace(tmp_path / "model")
    with pytest.raises(ScorerUnavailableError, match="damaged"):
        fetch_weights(tmp_path)


def test_a_graph_that_does_not_load_is_no_documents_fault(monkeypatch):
    monkeypatch.setattr(scorer, "Scorer", Mock(side_effect=RuntimeError("INVALID_PROTOBUF\nat line 1")))
    with pytest.raises(ScorerUnavailableError, match=r"\(INVALID_PROTOBUF\); delete .*scorer,"):
        cache.load_scorer.__wrapped__(None)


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
