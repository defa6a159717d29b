"""Fixtures for the tests that need a live wiki."""

import pytest

from knowbase_assets_tests.servers.mediawiki_server import is_installed, running_mediawiki
from knowbase_assets_tests.servers.mediawiki_stand_in import standing_in


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory, missing_server):
    if not is_installed():
        missing_server("needs Debian's mediawiki, php-cli, php-sqlite3 and php-wikidiff2")
    with running_mediawiki(tmp_path_factory.mktemp("mediawiki")) as wiki:
        yield wiki


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the wiki client would have slept."""
    slept = []
    monkeypatch.setattr("knowbase_assets.wikis.mediawiki.transport.sleep", slept.append)
    return slept


@pytest.fixture
def stand_in(mediawiki, waits):
    with standing_in(mediawiki) as server:
        yield server
