"""The wiki chain in Dagster, and every way round its gate."""

import json
import re
import shutil
from datetime import UTC, datetime

import dagster as dg
import pytest

from knowbase_assets.definitions import build_definitions
from knowbase_assets.project.folder import Project
from knowbase_assets.quality.audit_ids import AuditedVerdict, parse_audit_id
from knowbase_assets.quality.labels import EditLabel
from knowbase_assets.wikis.backlog.answers import record_answers, remove_answer
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.benchmark.audit import draw_verdicts
from knowbase_assets.wikis.benchmark.nightly_figures import stored_benchmark
from knowbase_assets.wikis.benchmark.results import stored_results
from knowbase_assets.wikis.tables import (
    APPROVABLE_REVISIONS,
    BENCHMARK_REPORT,
    PENDING_REVISIONS,
    TABLES,
    WIKI_PAGES,
)
from knowbase_assets_tests.wikis.histories import SAMPLE_HISTORY, add_edit_labels, wiki_project

DOCUMENTS = "documents = { from_source = true }"
EVERYTHING = dg.AssetSelection.groups("wikis") - dg.AssetSelection.assets("fact_changes", "wiki_report")
DOWNSTREAM_ONLY = dg.AssetSelection.assets("approvable_revisions")


def definitions(project, *jobs):
    return dg.Definitions.merge(build_definitions(project), dg.Definitions(jobs=jobs))


def run(project, selection=EVERYTHING, **how):
    job = definitions(project, dg.define_asset_job("test", selection)).resolve_job_def("test")
    return job.execute_in_process(raise_on_error=False, **(how or {"partition_key": "test"}))


def listed(project):
    return project.store.rows(APPROVABLE_REVISIONS, "test")


def mark_wrong(project, count):
    labels = [
        EditLabel(revid=row.revid, latest_revid=row.latest_revid, superseded=False) for row in listed(project)
    ]
    add_edit_labels(project.store, "test", labels[:count])


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    project = wiki_project(tmp_path_factory.mktemp("night"), more=DOCUMENTS)
    return project, run(project)


@pytest.fixture
def project(first_night, tmp_path):
    """After a night on which the gate was open."""
    shutil.copytree(first_night[0].home, tmp_path, dirs_exist_ok=True)
    project = Project.open(tmp_path)
    assert listed(project)
    return project


@pytest.mark.parametrize("content", [b"", b"PAR1 and no more"])
def test_damaged_tables_are_rebuilt(project, content):
    before = listed(project)
    for table in TABLES:
        if not table.irreplaceable:
            project.store.path(table, "test").write_bytes(content)
    assert run(project).success
    assert listed(project) == before


def test_a_night_materializes_every_asset_with_a_count_and_a_preview(first_night):
    _, result = first_night
    made = [event.materialization for event in result.get_asset_materialization_events()]
    assert result.success and len(made) == 10
    empty = [each.asset_key.path for each in made if not each.metadata["dagster/partition_row_count"].value]
    assert empty == [["backlog_verdicts"]]  # a dump has no backlog
    assert all(each.metadata["preview"] for each in made)
    checks = {check.check_name: check for check in result.get_asset_check_evaluations()}
    assert checks["wiki_precision_gate"].passed and checks["wiki_precision_gate"].partition == "test"
    assert checks["methods_agree"].severity == dg.AssetCheckSeverity.WARN
    assert checks["methods_agree"].description.startswith("Wiki test: the methods agree on ")
    assert checks["wiki_precision_gate"].description.startswith(
        "Gate for trace on test: passed. Precision is"
    )
    values = [entry.value for each in (*made, *checks.values()) for entry in each.metadata.values()]
    figures = [value for value in values if isinstance(value, float)]
    assert figures and figures == [round(figure, 3) for figure in figures]
    assert all(each.tags["dagster/code_version"] != result.run_id for each in made)


def test_only_the_sample_is_listed_and_with_its_condition(project):
    edits = {row.revid: row for row in project.store.rows(PENDING_REVISIONS, "test")}
    assert any(row.history_label == "revert" and not row.in_sample for row in edits.values())
    for row in listed(project):
        assert edits[row.revid].in_sample and row.accept_revid is None  # no page of a dump is clear
        assert (
            f"provided the page is accepted at its latest revision {edits[row.revid].latest_revid}"
            in row.condition
        )


def test_every_night_is_kept_once(project):
    run(project)
    run(project, dg.AssetSelection.assets("benchmark_report"))
    rows = project.store.rows(BENCHMARK_REPORT, "test")
    assert (len(rows), len({row.read_at for row in rows})) == (8, 2)


@pytest.mark.parametrize(
    ("selection", "how", "succeeds"),
    [
        (EVERYTHING, {}, False),
        (EVERYTHING.without_checks(), {}, True),
        (DOWNSTREAM_ONLY, {}, True),
        (
            dg.AssetSelection.checks_for_assets("benchmark_report"),
            {"tags": {"dagster/partition": "test"}},
            False,
        ),
        (DOWNSTREAM_ONLY, {"tags": {"dagster/partition": "test", "dagster/backfill": "abc"}}, True),
    ],
    ids=["blocked", "checks left out", "downstream only", "checks only", "a backfill's run"],
)
def test_a_closed_gate_leaves_nothing_listed(project, selection, how, succeeds):
    mark_wrong(project, 5)
    assert run(project, selection, **how).success == succeeds
    assert approvals_of(project, "test").gate.state == "failed"
    assert listed(project) == []


def test_an_edit_known_to_stand_is_not_listed_under_an_open_gate(project):
    before = listed(project)
    mark_wrong(project, 1)
    run(project, DOWNSTREAM_ONLY)
    assert listed(project) == before[1:]


def answer(project, rows, correct):
    items = [AuditedVerdict("test", row.revid, row.latest_revid, approved=True) for row in rows]
    record_answers(project, dict.fromkeys(items, correct))
    return items


def test_history_does_not_outweigh_two_wrong_answers_but_an_undo_counts(project):
    before = listed(project)
    unlabelled = next(
        each.edit
        for each in stored_results(project, "test").edits
        if each.verdicts["trace"].superseded and not each.label
    )
    record_answers(project, {AuditedVerdict("test", *unlabelled.key, approved=True): True})
    answer(project, before[:1], False)
    assert listed(project) == before[1:]
    (slip,) = answer(project, before[1:2], False)
    gate = approvals_of(project, "test").gate
    assert stored_benchmark(project, "test").methods["trace"].precision.value >= 0.95
    assert gate.precision.total == 3 and "audits found 2 of 3 approvals wrong" in gate.reason
    assert (gate.state, listed(project)) == ("failed", [])
    remove_answer(project, slip)
    assert approvals_of(project, "test").gate.is_open


def test_enough_right_answers_reopen_the_gate(project):
    approvals = [parse_audit_id(row["audit_id"]) for row in draw_verdicts(project, "test", size=1000, seed=0)]
    record_answers(project, {item: n >= 2 for n, item in enumerate(approvals[:39])})
    assert not approvals_of(project, "test").gate.is_open
    record_answers(project, {approvals[39]: True})
    assert approvals_of(project, "test").gate.is_open


@pytest.mark.parametrize("of_the_release", [False, True])
def test_wrong_approvals_count_after_their_pages_are_deleted(project, of_the_release):
    wrong = listed(project)[:2]
    mark_wrong(project, 2) if of_the_release else answer(project, wrong, False)
    dump = project.home / "pruned.xml"
    titles = [f"<title>{row.page_title}</title>" for row in wrong]
    dump.write_text(
        re.sub(
            "(?s)<page>.*?</page>",
            lambda page: "" if any(title in page[0] for title in titles) else page[0],
            SAMPLE_HISTORY.read_text(),
        )
    )
    run(project := wiki_project(project.home, dumps=[dump.name]))
    assert wrong[0].revid not in {row.revid for row in project.store.rows(PENDING_REVISIONS, "test")}
    gate = approvals_of(project, "test").gate
    assert (gate.state, listed(project)) == ("failed", [])
    assert "cannot be judged again (2)" in gate.basis


def test_a_failed_retrieval_keeps_the_data_but_not_the_list(project, tmp_path):
    pages = project.store.rows(WIKI_PAGES, "test")
    assert not run(wiki_project(tmp_path, dumps=["gone.xml"], more=DOCUMENTS)).success
    assert listed(project) == []
    assert project.store.rows(WIKI_PAGES, "test") == pages
    assert project.store.rows(PENDING_REVISIONS, "test")
    run(project := wiki_project(tmp_path), DOWNSTREAM_ONLY)
    assert (listed(project), approvals_of(project, "test").gate.state) == ([], "unproven")
    assert run(project).success and listed(project)


@pytest.mark.parametrize(
    ("settings", "state"),
    [
        ({"method": "similarity"}, "failed"),
        ({"method": "similarity", "threshold": 0.1}, "unproven"),
        ({"threshold": 0.1}, "passed"),  # trace has none
        ({"merge_consecutive": True}, "unproven"),
        ({"more": "[gate]\nstrict = true"}, "unproven"),
    ],
)
def test_the_gate_follows_todays_settings(project, tmp_path, settings, state):
    approvals = approvals_of(wiki_project(tmp_path, **settings), "test")
    assert (approvals.gate.state, bool(approvals.revisions)) == (state, state == "passed")


def test_verdicts_of_older_rules_do_not_count(project, monkeypatch):
    monkeypatch.setattr("knowbase_assets.wikis.notes.method_rules", lambda: "newer")
    assert approvals_of(project, "test").gate.state == "unproven"


def test_verdicts_of_other_edits_do_not_count(project, tmp_path):
    project = wiki_project(tmp_path, seed=1)
    run(project, dg.AssetSelection.assets("pending_revisions", "approvable_revisions"))
    assert (listed(project), approvals_of(project, "test").gate.state) == ([], "unproven")


def test_the_command_asks_the_gate_too(project, knowbase):
    lines = knowbase("approvable", "--format=jsonl").stdout.splitlines()
    assert [json.loads(line)["revid"] for line in lines] == [row.revid for row in listed(project)]
    assert "provided the page is accepted at its latest revision" in knowbase("approvable").stdout
    assert knowbase("approvable", "--format=csv").stdout.startswith("wiki,revid,")
    assert "no wiki called 'fi'" in knowbase("approvable", "--wiki=fi").stderr
    mark_wrong(project, 5)
    closed = knowbase("approvable")
    assert (closed.exit_code, closed.stdout) == (1, "")
    assert "below 95%" in closed.stderr


def test_a_dump_lists_the_pages_of_its_sample_and_none_as_clear(project, knowbase):
    result = knowbase("backlog", "--format=jsonl")
    pages = [json.loads(line) for line in result.stdout.splitlines()]
    sample = [judged.edit for judged in stored_results(project, "test").sample]
    assert result.exit_code == 0 and "Nothing is pending in a dump" in result.stderr
    assert "Revisions not replayed: 6 (first of its page)." in result.stderr
    assert sorted(page["pageid"] for page in pages) == sorted({edit.pageid for edit in sample})
    assert [page["risk"] for page in pages] == sorted((page["risk"] for page in pages), reverse=True)
    assert sum(page["pending_edits"] for page in pages) == len(sample)
    assert sum(page["superseded_edits"] for page in pages) == len(listed(project))
    assert {(page["clear"], page["reviewed_revid"]) for page in pages} == {(False, None)}


def test_each_enabled_wiki_has_a_running_schedule(tmp_path):
    other = "[wikis.other]\nenabled = false"
    built = definitions(wiki_project(tmp_path, schedule="30 2 * * *", timezone="Europe/Helsinki", more=other))
    [schedule] = built.get_repository_def().schedule_defs
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("30 2 * * *", "Europe/Helsinki")
    assert schedule.default_status == dg.DefaultScheduleStatus.RUNNING
    tick = dg.build_schedule_context(
        scheduled_execution_time=datetime(2025, 1, 1, 0, 30, tzinfo=UTC),
        repository_def=built.get_repository_def(),
    )
    assert [request.partition_key for request in schedule.evaluate_tick(tick).run_requests] == ["test"]


def test_a_project_without_a_wiki_loads(tmp_path):
    built = definitions(wiki_project(tmp_path, enabled=False))
    assert built.resolve_job_def("wiki_benchmark").partitions_def.get_partition_keys() == []
