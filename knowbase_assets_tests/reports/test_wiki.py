import shutil

import dagster as dg
import pytest

from knowbase_assets.definitions import build_definitions
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.quality.labels import EditLabel
from knowbase_assets.reports.status import project_status
from knowbase_assets.reports.wiki import write_wiki_report
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.benchmark.nightly_figures import stored_benchmark
from knowbase_assets.wikis.tables import APPROVABLE_REVISIONS
from knowbase_assets_tests.leftovers import files_holding
from knowbase_assets_tests.reports.projects import parsed, relation, rewrite_edits, store_only, words
from knowbase_assets_tests.wikis.histories import add_edit_labels

SWAP = "Norvane Systems ACQUIRE Quillon Labs (past) became Norvane Systems ACQUIRE Marrowby Toys (past)"


def report(project):
    return parsed(write_wiki_report(project, "sample"))


def last_written(project):
    return parsed(project.reports_folder / "wiki-sample.html")


def close_the_gate(project):
    wrong = approvals_of(project, "sample").revisions[:5]
    labels = [EditLabel(revid=row.revid, latest_revid=row.latest_revid, superseded=False) for row in wrong]
    add_edit_labels(project.store, "sample", labels)
    return wrong


def nightly_run(project, instance=None):
    job = build_definitions(project).resolve_job_def("wiki_benchmark")
    return job.execute_in_process(partition_key="sample", raise_on_error=False, instance=instance)


def test_every_edit_of_the_sample_is_either_queued_or_approvable(demo):
    page, benchmark = last_written(demo), stored_benchmark(demo, "sample")
    approvable = approvals_of(demo, "sample").revisions
    assert len(page.select("#approvable article")) == len(approvable) > 0
    assert len(page.select("#queue article")) == benchmark.statistics.total_tested - len(approvable)
    assert benchmark.recommendation.reason in words(page.select_one("#gate"))
    assert "provided the page is accepted at its latest revision" in words(page.select_one("#approvable"))


def test_the_queue_opens_with_the_swapped_fact_and_the_documents_that_state_it(demo):
    cards = last_written(demo).select("#queue article")
    assert SWAP in words(cards[0])
    assert "Quillon Labs" in words(cards[0].select_one(".fact li"))
    risks = [words(badge) for card in cards for badge in card.select(".assessment .badge")[:1]]
    assert risks == sorted(risks, reverse=True) and risks[0] > risks[-1]


def test_the_report_of_a_disabled_wiki_stops_quoting_a_deleted_document(demo, knowbase):
    witness = demo.documents_folder / "a.md"
    witness.write_text("Norvane Systems acquired Quillon Labs from Zyxwell in 2019.")
    knowbase("run")
    assert "Zyxwell" in words(last_written(demo))
    (demo.home / "knowbase.toml").write_text("")
    witness.unlink()
    knowbase("run")
    assert not files_holding(demo.home, "Zyxwell")


def test_the_edited_page_is_no_witness_for_its_own_fact(demo):
    removed = next(
        row
        for row in demo.store.rows(FACT_CHANGES, "sample")
        if (row.change, row.object, row.stands) == ("removed", "Quillon Labs", True)
    )
    places = ["sample:1", "sample:2", "notes.md"]
    store_only(
        demo, [relation("A", place, relation_id=removed.relation_id, document_id=place) for place in places]
    )
    witnesses = report(demo).select_one("#queue article").select("cite")
    assert [words(each) for each in witnesses] == ["Tidewatch (sample:2)", "notes.md"]


@pytest.mark.parametrize(
    ("notes", "said"),
    [({"edits_hash": "others"}, "Facts have not been read"), ({"skipped": ["No pipeline."]}, "No pipeline.")],
)
def test_missing_facts_are_explained(demo, notes, said):
    stored = demo.store.read(FACT_CHANGES, "sample")
    demo.store.write(FACT_CHANGES, "sample", Partition(stored.rows, stored.notes | notes))
    queue = words(report(demo).select_one("#queue"))
    assert said in queue
    assert (SWAP in queue) == ("skipped" in notes)


@pytest.mark.parametrize(
    ("address", "linked"),
    [("https://wiki.example/?diff=2", True), ("javascript:alert(1)", False), ("//x", False), (None, False)],
)
def test_only_web_addresses_become_links(demo, address, linked):
    rewrite_edits(demo, diff_url=address)
    assert {link["href"] for link in report(demo).select("article a")} == ({address} if linked else set())


def test_a_night_with_a_closed_gate_still_writes_the_report(demo):
    wrong = close_the_gate(demo)
    result = nightly_run(demo)
    (made,) = result.asset_materializations_for_node("wiki_report")
    page = last_written(demo)
    assert not result.success and made.metadata["path"].value == str(demo.reports_folder / "wiki-sample.html")
    assert "The gate is closed" in words(page.select_one("#gate")) and not page.select("#approvable article")
    assert "looks superseded, but the gate is closed" in words(page.select_one("#queue"))
    first = page.select("#disputes article")[: len(wrong)]
    assert all("trace" in card["data-tags"] and "from your audit" in words(card) for card in first)
    assert len({words(cell) for cell in page.select("#nights tbody tr")}) >= 4


def test_a_wiki_that_cannot_be_read_loses_its_old_report(demo, knowbase):
    (demo.home / "wiki-history.xml").write_text("<mediawiki>")
    assert knowbase("run").exit_code == 1
    page = last_written(demo)
    assert "No current results" in words(page) and not page.select("article")


def test_so_it_does_after_a_scheduled_run(demo):
    (demo.home / "wiki-history.xml").unlink()
    with dg.instance_for_test() as instance:
        result = nightly_run(demo, instance)
        assert last_written(demo).select("article")
        failed_wiki_runs = build_definitions(demo).resolve_sensor_def("failed_wiki_runs")
        context = dg.build_run_status_sensor_context(
            sensor_name=failed_wiki_runs.name,
            dagster_event=result.get_run_failure_event(),
            dagster_instance=instance,
            dagster_run=result.dagster_run,
            partition_key="sample",
            resources={"project": ProjectResource(home=str(demo.home))},
        )
        with context.for_run_failure() as failure:
            failed_wiki_runs(failure)
    notice = words(last_written(demo))
    assert "No current results" in notice and "wiki-history.xml: cannot be read" in notice
    assert "has not finished" not in notice


def set_for_the_wiki(project, line):
    settings = project.home / "knowbase.toml"
    settings.write_text(settings.read_text().replace("[wikis.sample]", f"[wikis.sample]\n{line}"))


def test_results_of_other_settings_are_not_shown(demo):
    set_for_the_wiki(demo, "threshold = 0.4")
    assert "No current results" in words(report(Project.open(demo.home)))


@pytest.mark.parametrize("typo", ["treshold = 0.4", 'method = "trase"', "threshold ="])
def test_refused_settings_withdraw_the_report_but_not_a_copy_of_it(demo, knowbase, typo):
    copy = shutil.copy(demo.reports_folder / "wiki-sample.html", demo.reports_folder / "wiki-sample-may.html")
    set_for_the_wiki(demo, typo)
    result = knowbase("run")
    notice = words(last_written(demo))
    assert result.exit_code == 1 and "No current results" in notice
    assert result.stderr.strip().partition("knowbase.toml")[2] in notice
    assert parsed(copy).select("article")


def test_a_run_that_skips_the_wikis_reports_on_todays_method(demo, knowbase):
    set_for_the_wiki(demo, 'method = "similarity"')
    assert knowbase("run", "--skip-wikis").exit_code == 1
    page = last_written(demo)
    assert "The gate is closed for similarity" in words(page.select_one("#gate"))
    assert not page.select("#approvable article") and not demo.store.rows(APPROVABLE_REVISIONS, "sample")


def test_the_report_of_a_disabled_wiki_is_not_listed_as_todays(demo):
    set_for_the_wiki(demo, "enabled = false")
    listed = [line for line in project_status(Project.open(demo.home)).lines if line.endswith(".html")]
    assert listed == [f"  {demo.reports_folder / 'documents.html'}"]
