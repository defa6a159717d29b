"""Fetching a pipeline from a channel on loopback, which can stall."""

import asyncio
import hashlib
import io
import json
import random
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from knowbase_assets.documents.languages import pipelines
from knowbase_assets.project.errors import KnowbaseError

NAME = "en_tiny"
ARCHIVE = f"spacy-model-{NAME}-3.8.0-0.tar.bz2"
CONFIG = random.Random(0).randbytes(2_000_000)
PIECE = 150_000


def channel_files():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2", compresslevel=1) as archive:
        entry = tarfile.TarInfo(f"site-packages/{NAME}/config.cfg")
        entry.size = len(CONFIG)
        archive.addfile(entry, io.BytesIO(CONFIG))
    record = {"name": f"spacy-model-{NAME}", "version": "3.8.0", "build": "0", "build_number": 0}
    record |= {"subdir": "noarch", "depends": [], "sha256": hashlib.sha256(buffer.getvalue()).hexdigest()}
    return {"repodata.json": json.dumps({"packages": {ARCHIVE: record}}).encode(), ARCHIVE: buffer.getvalue()}


class Channel(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.rpartition("/")[2]
        if server.is_silent:
            server.ended.wait()
            return
        body = server.files.get(name, b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        server.downloads += name == ARCHIVE
        for start in range(0, len(body) if self.command == "GET" else 0, PIECE):
            self.wfile.write(body[start : start + PIECE])
            stalls = name == ARCHIVE and server.downloads <= server.stalls
            if server.ended.wait(None if stalls else server.pause):
                return

    do_HEAD = do_CONNECT = do_GET  # noqa: N815


@pytest.fixture
def channel(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        vars(server).update(files=channel_files(), ended=threading.Event(), is_silent=False)
        vars(server).update(downloads=0, stalls=0, pause=0, url=f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("KNOWBASE_MODELS", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(pipelines, "CHANNEL", f"{server.url}/channel")
        monkeypatch.setattr(pipelines, "STALL_SECONDS", 1.5)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


def fetch(name=NAME):
    return (pipelines.Pipelines({"en": name}).fetch("en") / "config.cfg").read_bytes()


def test_a_stalled_proxy_ends_in_an_error_and_leaves_nothing(channel, monkeypatch, tmp_path):
    channel.is_silent = True
    monkeypatch.setenv("NO_PROXY", "")
    monkeypatch.setenv("HTTPS_PROXY", channel.url)
    monkeypatch.setattr(pipelines, "CHANNEL", pipelines.CHANNEL.replace("http:", "https:"))
    with pytest.raises(KnowbaseError, match=r"en_tiny: could not be fetched \(no data came .*proxy"):
        fetch()
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_a_download_that_stalls_midway_is_tried_again(channel):
    channel.stalls = 1
    assert (fetch(), channel.downloads) == (CONFIG, 2)


def test_a_slow_download_is_left_to_finish(channel):
    channel.pause = 0.3
    assert (fetch(), channel.downloads) == (CONFIG, 1)


def test_it_is_fetched_inside_a_running_event_loop(channel):
    async def notebook_cell():
        return fetch()

    assert (asyncio.run(notebook_cell()), channel.downloads) == (CONFIG, 1)


def test_an_unknown_pipeline_is_named(channel):
    with pytest.raises(KnowbaseError, match=r"en_other: .*has no such pipeline"):
        fetch("en_other")
