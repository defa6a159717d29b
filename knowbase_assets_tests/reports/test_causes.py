"""A live wiki whose methods cannot be measured: the run, the checks and the report name the true cause."""

import json

import pytest

from knowbase_assets.definitions import build_definitions
from knowbase_assets_tests.reports.projects import parsed, words
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply
from knowbase_assets_tests.wikis.histories import wiki_project

WRONG_CAUSES = ("labelled decisions needed", "history_size", "more labels", "add labels", "has not finished")


@pytest.fixture
def project(tmp_path, stand_in):
    (tmp_path / "documents").mkdir()
    return wiki_project(tmp_path, url=stand_in.url, history_size=0)


def report_of(project):
    return parsed(project.reports_folder / "wiki-test.html")


def test_an_empty_backlog_is_no_failure(knowbase, project):
    run, listing, page = knowbase("run"), knowbase("approvable"), report_of(project)
    assert (run.exit_code, listing.exit_code, listing.stdout) == (0, 0, "")
    for said in (run.stdout, listing.stderr, words(page)):
        assert "The backlog is empty" in said
        assert not [cause for cause in WRONG_CAUSES if cause in said]
    assert not page.select(".bad")
    night = (
        build_definitions(project).resolve_job_def("wiki_benchmark").execute_in_process(partition_key="test")
    )
    assert [check.passed for check in night.get_asset_check_evaluations()] == [True, True]


def test_refused_texts_are_not_blamed_on_labels(knowbase, project, mediawiki, stand_in):
    revids = [mediawiki.edit("Refused texts", f"The mill has {count} wheels.") for count in range(3)]
    stand_in.reviewed["Refused texts"] = revids[0]
    refusal = {"error": {"code": "accessdenied", "info": "You are not allowed to view this page."}}
    stand_in.fail(Reply(body=json.dumps(refusal)), where="content")
    run = knowbase("run")
    assert run.exit_code == 1
    for said in (run.output, words(report_of(project))):
        assert "2 of 2 edits could not be judged" in said and "You are not allowed" in said
        assert not [cause for cause in WRONG_CAUSES if cause in said]
