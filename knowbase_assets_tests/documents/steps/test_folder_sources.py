"""Whatever links lead there, Knowbase does not read what it wrote."""

import shutil

import pytest

from knowbase_assets.documents.steps.catalog import scan_catalog
from knowbase_assets.project.scaffold import create_project
from knowbase_assets_tests.project_folder import deals

PAGE = "<p>Oracle sued Google.</p>"


@pytest.fixture
def project(tmp_path):
    project = create_project(tmp_path / "work" / "project")
    for name in ("documents/news.html", "reports/documents.html", ".knowbase/cache/kept.html"):
        (project.home / name).parent.mkdir(parents=True, exist_ok=True)
        (project.home / name).write_text(PAGE)
    return project


def listed(project):
    """The ids of the documents, and the origins that are skipped as output."""
    catalog = scan_catalog(project, [])
    assert not catalog.unavailable
    output = [each.origin for each in catalog.skipped if "own output" in each.why]
    return [each.document_id for each in catalog.sources.values()], output


@pytest.mark.parametrize(
    ("target", "skipped"),
    [
        ("..", "/reports"),
        ("../..", "/project/reports"),
        ("../reports", ""),
        ("../reports/documents.html", ""),
        ("../reports/not-written-yet.html", ""),
        ("../.knowbase", ""),
        ("../.knowbase/cache/kept.html", ""),
    ],
)
def test_a_link_to_the_output_is_skipped(project, target, skipped):
    (project.documents_folder / "link.html").symlink_to(target)
    assert listed(project) == (["news.html"], [f"documents/link.html{skipped}"])


@pytest.mark.parametrize(
    ("target", "expected"), [(".", (["news.html"], ["documents/reports"])), ("reports", ([], ["documents"]))]
)
def test_the_documents_folder_is_itself_a_link(project, target, expected):
    (project.documents_folder / "news.html").rename(project.home / "news.html")
    project.documents_folder.rmdir()
    project.documents_folder.symlink_to(target)
    assert listed(project) == expected


def test_the_reports_folder_is_a_link_into_the_documents(project):
    project.reports_folder.rename(project.documents_folder / "site")
    project.reports_folder.symlink_to("documents/site")
    assert listed(project) == (["news.html"], ["documents/site"])


def test_another_projects_reports_are_skipped_but_a_users_own_are_read(project, tmp_path):
    shutil.copytree(project.reports_folder, create_project(tmp_path / "other").reports_folder)
    shutil.copytree(project.reports_folder, project.documents_folder / "reports")
    (project.documents_folder / "other").symlink_to(tmp_path / "other")
    assert listed(project) == (["news.html", "reports/documents.html"], ["documents/other/reports"])


def test_links_that_form_a_loop_are_named(project):
    (project.documents_folder / "loop").symlink_to("loop")
    assert [each.origin for each in scan_catalog(project, []).unavailable] == ["documents/loop"]


def test_a_run_promotes_nothing_from_its_report_and_says_so(folder):
    folder.write("deals.md", deals([0]))
    (folder.home / "documents" / "all").symlink_to(folder.home)
    folder.run()
    assert "Skipped documents/all/reports: Knowbase does not read its own output" in folder.run().stderr
    assert [statement[0] for statement in folder.statements()] == ["deals.md"]
