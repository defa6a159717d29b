"""The demo's pages, served. `site` is shared and only read; `own_site` serves `demo`, which a test may change."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from knowbase_assets.reports.served.server import serving
from knowbase_assets_tests.reports.projects import copy_of

PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def site(finished_demo, tmp_path_factory):
    with serving(copy_of(finished_demo, tmp_path_factory.mktemp("site"))) as address:
        yield address


@pytest.fixture
def serve():
    """Serves a project until the test ends, and gives its address."""
    with ExitStack() as servers:
        yield lambda project: servers.enter_context(serving(project))


@pytest.fixture
def own_site(demo, serve):
    return serve(demo)


@pytest.fixture
def page(page):
    """A script's error, or anything that the policy blocks, fails the test."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    yield page
    assert faults == []


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page
