"""The clock stands still here, so each wait is the time from the start to a request's turn."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from knowbase_assets.wikis.mediawiki import pace
from knowbase_assets.wikis.mediawiki.pace import Pace
from knowbase_assets.wikis.mediawiki.transport import RequestError
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply, standing_in
from knowbase_assets_tests.wikis.histories import wiki_project

TAKE_TURNS = """
import sys
from pathlib import Path
from knowbase_assets.wikis.mediawiki import pace

pace.time, pace.sleep, pace.pace_folder = lambda: 1000, print, lambda: Path(sys.argv[1])
for _ in range(100):
    with pace.Pace("op@example.org", requests_per_minute=60).turn():
        pass
"""


@pytest.fixture
def turns(waits, monkeypatch):
    monkeypatch.setattr(pace, "time", lambda: 1000)
    return waits


def take_turn(during=lambda: None):
    with Pace("op@example.org", requests_per_minute=60).turn():
        return during()


def test_no_two_processes_get_the_same_turn(tmp_path):
    command = [sys.executable, "-c", TAKE_TURNS, tmp_path]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert sorted(float(wait) for run in runs for wait in run.communicate()[0].split()) == list(range(300))


def test_wikis_of_any_project_share_the_pace_of_their_contact(tmp_path_factory, stand_in, turns):
    for contact in ("op@example.org", "Operator <OP@example.org>", "other@example.org", "op@example.org"):
        project = wiki_project(tmp_path_factory.mktemp("project"), url=stand_in.url, requests_per_minute=30)
        with Wiki(project, "test", project.settings.wikis["test"], contact).connect() as client:
            client.site()
    assert turns == [0, 2, 0, 4]


def test_neither_a_clock_set_back_nor_a_damaged_file_holds_requests_up(turns, monkeypatch):
    take_turn()
    monkeypatch.setattr(pace, "time", lambda: 10)
    take_turn()
    for path in pace.pace_folder().iterdir():
        path.write_bytes(b"\xff")
    take_turn()
    assert turns == [0, 0, 0]


def test_requests_never_overlap(waits):
    def request():
        start = time.monotonic()
        time.sleep(0.02)
        return start, time.monotonic()

    with ThreadPoolExecutor(3) as pool:
        spans = sorted(pool.map(take_turn, [request] * 9))
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


@pytest.mark.parametrize(("seconds", "wait"), [(0.75, 0.25), (1.5, 5)])
def test_a_slow_request_makes_every_wiki_pause(turns, monkeypatch, seconds, wait):
    take_turn(lambda: monkeypatch.setattr(pace, "time", lambda: 1000 + seconds))
    take_turn()
    assert turns == [0, wait]


@pytest.mark.parametrize(("status", "is_shared"), [(429, True), (503, False)])
def test_a_limit_of_the_rate_holds_for_every_wiki(tmp_path, stand_in, mediawiki, waits, status, is_shared):
    def ask(url):
        with Wiki.of(wiki_project(tmp_path, url=url), "test").connect() as client:
            return client.site()

    stand_in.fail(Reply(status, headers={"Retry-After": "600"}))
    with pytest.raises(RequestError, match="wait 600 seconds"):
        ask(stand_in.url)
    with standing_in(mediawiki) as other:
        if is_shared:
            with pytest.raises(RequestError, match=r"not asked; .* wait \d+ seconds more"):
                ask(other.url)
            assert other.requests == []
            waits.append(400)
        ask(other.url)
    assert (100 < waits[-1] <= 200) == is_shared
