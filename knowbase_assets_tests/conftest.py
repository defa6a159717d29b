import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from knowbase_assets.cli.main import main
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets_tests.project_folder import ProjectFolder

pytest_plugins = [
    "knowbase_assets_tests.servers.fixtures",
    "knowbase_assets_tests.servers.mediawiki_fixtures",
]
SETUP_VARIABLES = ("KNOWBASE_HOME", "KNOWBASE_CONTACT", "KNOWBASE_CELERY_BROKER", "DAGSTER_HOME")
# Every server and browser fixture asks for `missing_server`.
SLOW_FIXTURES = {"missing_server", "folder", "finished_demo", "first_night", "planted"}
SLOW_PATHS = (
    "cli/",
    "defs/",
    "doctor/",
    "documents/concepts/test_mentions.py",
    "documents/graph/test_conflicts.py",
    "documents/graph/test_corrections.py",
    "documents/graph/test_reasons.py",
    "documents/gate/test_reference.py",
    "documents/languages/test_pipeline_download.py",
    "documents/scoring/",
    "reports/served/",
    "test_definitions.py",
    "wikis/backlog/test_judging.py",
    "project/test_workers.py",
    "wikis/mediawiki/test_dump.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        path = item.path.relative_to(Path(__file__).parent).as_posix()
        if SLOW_FIXTURES.isdisjoint(item.fixturenames) and not path.startswith(SLOW_PATHS):
            item.add_marker("quick")


@pytest.fixture(autouse=True)
def apart_from_the_users_setup(monkeypatch):
    for name in list(os.environ):
        if name in SETUP_VARIABLES or name.startswith(("NEO4J_", "KNOWBASE_USER_", "KNOWBASE_PASSWORD_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DAGSTER_DISABLE_TELEMETRY", "1")


@pytest.fixture(scope="session")
def pipelines():
    return Pipelines()


@pytest.fixture
def knowbase(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)


@pytest.fixture(scope="session")
def missing_server():
    """Skips a test whose server is not on this machine. CI has them all, so there it fails."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def folder(knowbase, tmp_path):
    return ProjectFolder(knowbase, tmp_path)
