"""The clock stands still here, so each wait is the time from the start to a request's turn."""

import subprocess
import sys

import pytest

from knowbase_assets.wikis.mediawiki import pace
from knowbase_assets.wikis.mediawiki.pace import Pace
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import wiki_project

TAKE_TURNS = """
import sys
from pathlib import Path
from knowbase_assets.wikis.mediawiki import pace

pace.time, pace.sleep, pace.pace_folder = lambda: 1000, print, lambda: Path(sys.argv[1])
for _ in range(100):
    pace.Pace("op@example.org", requests_per_minute=60).wait_for_turn()
"""


@pytest.fixture
def turns(waits, monkeypatch):
    monkeypatch.setattr(pace, "time", lambda: 1000)
    return waits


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
    own = Pace("op@example.org", requests_per_minute=60)
    own.wait_for_turn()
    monkeypatch.setattr(pace, "time", lambda: 10)
    own.wait_for_turn()
    for path in pace.pace_folder().iterdir():
        path.write_bytes(b"\xff")
    own.wait_for_turn()
    assert turns == [0, 0, 0]
