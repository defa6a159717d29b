"""Dagster's pages, as `knowbase ui` serves them for the demo and a second wiki whose method is unsafe."""

import re

import pytest
from playwright.sync_api import expect

from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.wikis.tables import APPROVABLE_REVISIONS
from knowbase_assets_tests.reports.projects import copy_of, parsed, words
from knowbase_assets_tests.servers.ports import wait_until
from knowbase_assets_tests.servers.ui import Ui

UNSAFE_WIKI = '\n[wikis.unsafe]\ndumps = ["wiki-history.xml"]\nmethod = "similarity"\nthreshold = 0.9\n'


@pytest.fixture(scope="module")
def project(finished_demo, tmp_path_factory):
    project = copy_of(finished_demo, tmp_path_factory.mktemp("ui"))
    with (project.home / "knowbase.toml").open("a") as settings:
        settings.write(UNSAFE_WIKI)
    return project


@pytest.fixture(scope="module")
def ui(browser, project):
    with Ui(project.home) as ui:
        ui.wait_for("The UI is ready")
        wait_until(ui.runs, what="the sensor to register the documents")
        yield ui


@pytest.fixture(autouse=True)
def only_this_server(page, ui):
    page.route(lambda url: not url.startswith((f"{ui.url}/", f"{ui.pages}/")), lambda route: route.abort())


def launch(page, ui, job, partition=None):
    """Materializes one partition or all, and follows the link to the run or the backfill."""
    page.goto(f"{ui.url}/locations/knowbase_assets.definitions/jobs/{job}")
    page.get_by_role("button", name="Materialize all").click()
    # Dagster asks first while an asset of the other chain has no history, as in this copy.
    confirm = page.get_by_role("button", name="Confirm")
    expect(confirm.or_(page.get_by_text("Launch runs to materialize"))).to_be_visible()
    if confirm.is_visible():
        confirm.click()
    if partition:
        page.get_by_text("Select a partition or create one").click()
        page.get_by_role("menuitem").filter(has_text=partition).click()
        page.get_by_text("Launch runs to materialize").click()  # closes the menu
    else:
        page.get_by_role("button", name="All", exact=True).click()
    page.get_by_role("button", name=re.compile("^Launch")).click()
    page.get_by_role("link", name="View", exact=True).click()


def written_at(project, table, keys):
    return [project.store.path(table, key).stat().st_mtime_ns for key in keys]


def test_no_welcome_dialog_covers_the_page(ui):
    assert ui.query("{shouldShowNux}") == {"shouldShowNux": False}


def test_the_guard_blocks_nothing_that_the_lineage_needs(page, ui):
    blocked = []
    page.on("console", lambda message: "Content Security" in message.text and blocked.append(message.text))
    page.on("response", lambda response: response.status == 403 and blocked.append(response.url))
    page.goto(f"{ui.url}/asset-groups")
    expect(page.get_by_text("documents", exact=True).first).to_be_visible()
    page.goto(f"{ui.url}/locations/knowbase_assets.definitions/jobs/wiki_benchmark")
    expect(page.get_by_text("pending_revisions").first).to_be_visible()
    assert not blocked


def test_a_wiki_is_materialized_while_its_log_follows_and_its_report_link_opens(page, ui, project):
    project.store.delete(APPROVABLE_REVISIONS, "sample")
    launch(page, ui, "wiki_benchmark", "sample")
    expect(page.get_by_text("Started", exact=True).first).to_be_visible()
    expect(page.get_by_text("RUN_SUCCESS")).to_be_visible()
    assert project.store.rows(APPROVABLE_REVISIONS, "sample")
    page.goto(f"{ui.url}/assets/wiki_report")
    with page.expect_popup() as opened:
        page.get_by_role("link", name=f"{ui.pages}/reports/wiki-sample.html").first.click()
    expect(opened.value.get_by_role("heading", name="Review queue")).to_be_visible()


def test_a_document_is_materialized(page, ui, project):
    keys = project.store.keys(SEMANTIC_RELATIONS)
    before = written_at(project, SEMANTIC_RELATIONS, keys)
    launch(page, ui, "document_chain", "platform-overview.md")
    expect(page.get_by_text("RUN_SUCCESS")).to_be_visible()
    after = written_at(project, SEMANTIC_RELATIONS, keys)
    assert [key for key, old, new in zip(keys, before, after, strict=True) if new > old] == [
        "platform-overview.md"
    ]


def test_a_backfill_completes(page, ui, project):
    keys = project.store.keys(SEMANTIC_RELATIONS)
    before = written_at(project, SEMANTIC_RELATIONS, keys)
    launch(page, ui, "document_chain")
    expect(page.locator("body")).to_contain_text(re.compile(r"Status\s*Succeeded"))
    assert min(written_at(project, SEMANTIC_RELATIONS, keys)) > max(before)


def test_a_failed_gate_is_visible(page, ui, project):
    launch(page, ui, "wiki_benchmark", "unsafe")
    expect(page.get_by_text("RUN_FAILURE")).to_be_visible()
    page.goto(f"{ui.url}/assets/benchmark_report?view=checks&checkDetail=wiki_precision_gate")
    expect(page.get_by_text(re.compile("Gate for similarity on unsafe: failed")).first).to_be_visible()
    assert "The gate is closed" in words(parsed(project.reports_folder / "wiki-unsafe.html"))


def test_a_broken_pdf_is_red_in_a_backfill(page, ui, project):
    good = project.store.keys(SEMANTIC_RELATIONS)
    (project.documents_folder / "broken.pdf").write_text("%PDF-1.7 and no more")
    counts = """{assetNodeOrError(assetKey: {path: ["%s"]}) {
        ... on AssetNode {partitionStats {numMaterialized numFailed}}}}"""

    def stats(asset):
        return tuple(ui.query(counts % asset)["assetNodeOrError"]["partitionStats"].values())

    wait_until(lambda: stats("sections")[1] == 1, what="the sensor to try the file")
    launch(page, ui, "document_chain")
    expect(page.locator("body")).to_contain_text(re.compile(r"Status\s*Failed"))
    assert stats("sections") == stats("semantic_relations") == (len(good), 1)
