"""Fixtures for the tests that need a live wiki."""

import time

import pytest

from knowbase_assets.wikis.mediawiki import pace
from knowbase_assets_tests.servers.mediawiki_server import is_installed, running_mediawiki
from knowbase_assets_tests.servers.mediawiki_stand_in import standing_in


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory, missing_server):
    if not is_installed():
        missing_server("needs Debian's mediawiki, php-cli, php-sqlite3 and php-wikidiff2")
    with running_mediawiki(tmp_path_factory.mktemp("mediawiki")) as wiki:
        yield wiki


@pytest.fixture
def private_wiki(mediawiki, waits):
    """The wiki, closed to anonymous readers."""
    with mediawiki.configured("$wgGroupPermissions['*']['read'] = false;"):
        yield mediawiki


@pytest.fixture
def waits(monkeypatch, tmp_path_factory):
    """The seconds that the wiki client would have slept. Its clock moves on by them."""
    slept, folder = [], tmp_path_factory.mktemp("pace")
    monkeypatch.setattr(pace, "sleep", slept.append)
    monkeypatch.setattr(pace, "time", lambda: time.time() + sum(slept))
    monkeypatch.setattr(pace, "pace_folder", lambda: folder)
    return slept


@pytest.fixture
def stand_in(mediawiki, waits):
    with standing_in(mediawiki) as server:
        yield server
