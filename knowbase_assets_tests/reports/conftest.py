"""The demo, run once for all tests that read its reports."""

import pytest

from knowbase_assets.project.scaffold import sample_project
from knowbase_assets_tests.documents.neo4j.projects import run
from knowbase_assets_tests.reports.projects import copy_of


@pytest.fixture(scope="session")
def finished_demo(tmp_path_factory):
    project = sample_project(tmp_path_factory.mktemp("demo"))
    run(project.home, NEO4J_URI="", KNOWBASE_CELERY_BROKER="")
    return project


@pytest.fixture
def demo(finished_demo, tmp_path):
    """A copy that the test may change, in the folder where `knowbase` runs."""
    return copy_of(finished_demo, tmp_path)
