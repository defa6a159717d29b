"""The demo, run once for all tests that read its reports, and a browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from knowbase_assets.project.scaffold import sample_project
from knowbase_assets_tests.documents.neo4j.projects import run
from knowbase_assets_tests.reports.projects import copy_of

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Without these, Chromium itself tries to reach its maker.
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 180_000


@pytest.fixture(scope="session")
def finished_demo(tmp_path_factory):
    project = sample_project(tmp_path_factory.mktemp("demo"))
    run(project.home, NEO4J_URI="", KNOWBASE_CELERY_BROKER="")
    return project


@pytest.fixture
def demo(finished_demo, tmp_path):
    """A copy that the test may change, in the folder where `knowbase` runs."""
    return copy_of(finished_demo, tmp_path)


@pytest.fixture(scope="module")
def browser(missing_server):
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        missing_server(f"no browser on PATH; looked for {', '.join(BROWSERS)}")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()
