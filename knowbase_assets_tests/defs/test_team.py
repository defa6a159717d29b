"""Knowbase merged into a team's own definitions, whose names collide with its own wherever they can."""

import subprocess
import sys

import dagster as dg
import pytest

from knowbase_assets import build_definitions
from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.cli.launch.server import _prepare_instance
from knowbase_assets.defs import runs
from knowbase_assets.defs.documents.partitions import DOCUMENT_PARTITIONS
from knowbase_assets_tests.defs.test_sensor import settle
from knowbase_assets_tests.project_folder import deals
from knowbase_assets_tests.wikis.histories import wiki_project

JOBS = ["wiki_benchmark", "update_documents", "document_chain", "publish_documents", "check_documents"]
THEIR_KEYS = ["contract-7", "contract-3"]


@dg.asset(group_name="wikis")
def intranet():
    raise dg.Failure("theirs")


@dg.asset(group_name="documents", partitions_def=dg.DynamicPartitionsDefinition(name="documents"))
def contracts(): ...


@dg.op
def invoice(): ...


@dg.job
def billing():
    invoice()


def their_check(asset):
    return dg.asset_check(asset=asset, name="theirs")(lambda: dg.AssetCheckResult(passed=True))


def merged(project, **options):
    team = dg.Definitions(
        assets=[intranet, contracts],
        asset_checks=[their_check(each) for each in ("intranet", "additions", "sections", "neo4j_graph")],
        jobs=[billing, dg.define_asset_job("crawl", [intranet])],
        **options,
    )
    return dg.Definitions.merge(build_definitions(project), team)


def tick_of_documents(definitions, instance):
    with dg.build_sensor_context(
        instance, definitions=definitions, resources=definitions.resources
    ) as context:
        return definitions.resolve_sensor_def("document_changes").evaluate_tick(context)


def add_runs(instance, names, status=dg.DagsterRunStatus.SUCCESS, tags=None):
    return {instance.add_run(dg.DagsterRun(job_name=name, status=status, tags=tags)).run_id for name in names}


@pytest.mark.parametrize("whose", ["the team's", "Knowbase's"])
def test_their_runs_and_partitions_outlast_the_sensors_ticks(folder, monkeypatch, whose):
    monkeypatch.setattr(runs, "KEPT_SECONDS", -10)
    monkeypatch.setattr(runs, "PRUNING_SECONDS", 600)
    folder.write("a.md", deals([0]))
    definitions = merged(folder.project)
    with dg.instance_for_test() if whose == "the team's" else open_instance(folder.project) as instance:
        instance.add_dynamic_partitions("documents", THEIR_KEYS)
        theirs = add_runs(instance, ["billing", "update_documents", "__ASSET_JOB"] * 3)
        ours = add_runs(instance, ["update_documents"] * 3, tags=runs.UI_TAG)

        assert settle(folder, instance, lambda: tick_of_documents(definitions, instance))

        left = set(instance.get_run_ids())
        assert theirs <= left
        assert len(ours & left) == (3 if whose == "the team's" else 1)
        assert instance.get_dynamic_partitions("documents") == THEIR_KEYS
        assert instance.get_dynamic_partitions(DOCUMENT_PARTITIONS.name) == ["a.md"]
    assert len(folder.relations()) == 1


def test_the_start_of_the_ui_fails_only_knowbases_own_runs(folder):
    with open_instance(folder.project) as instance:
        add_runs(instance, ["billing"], dg.DagsterRunStatus.STARTED, {"dagster/code_location": "team"})
        add_runs(instance, ["document_chain"], dg.DagsterRunStatus.STARTED, runs.UI_TAG)
        _prepare_instance(folder.project)
        assert {run.job_name: run.is_finished for run in instance.get_runs()} == {
            "billing": False,
            "document_chain": True,
        }


@pytest.mark.parametrize("executor", [None, dg.multiprocess_executor])
def test_their_jobs_keep_their_executor(folder, executor):
    definitions = merged(folder.project, executor=executor)
    for name in ("billing", "crawl", "__ASSET_JOB"):
        assert definitions.resolve_job_def(name).executor_def is (executor or dg.multi_or_in_process_executor)
    assert {definitions.resolve_job_def(name).executor_def.name for name in JOBS} == {"in_process"}


def test_knowbases_jobs_run_nothing_of_theirs(tmp_path):
    project = wiki_project(tmp_path)

    def steps(definitions):
        return {name: {node.name for node in definitions.resolve_job_def(name).nodes} for name in JOBS}

    alone = steps(build_definitions(project))
    assert steps(merged(project)) == alone
    assert "benchmark_report_wiki_precision_gate" in alone["wiki_benchmark"]
    assert "semantic_relations_language_precision_gate" in alone["document_chain"]


def test_the_failure_sensor_watches_none_of_their_jobs(folder):
    definitions = merged(folder.project)
    sensor = definitions.resolve_sensor_def("failed_wiki_runs")
    with dg.instance_for_test() as instance:

        def tick(cursor):
            with dg.build_sensor_context(instance, cursor, resources=definitions.resources) as context:
                return sensor.evaluate_tick(context)

        cursor = tick(None).cursor
        for name in ("crawl", "wiki_benchmark"):
            instance.report_run_failed(instance.add_run(dg.DagsterRun(name)))
        assert [each.dagster_run.job_name for each in tick(cursor).dagster_run_reactions] == [
            "wiki_benchmark"
        ]


def test_no_warning_is_given_or_hidden(folder):
    code = """
import warnings, dagster as dg
from knowbase_assets import Project, build_definitions
warnings.simplefilter("error", dg.BetaWarning)
build_definitions(Project.open()).get_repository_def()
print([each for each in warnings.filters if each[0] == "ignore" and each[2].__module__.startswith("dagster")])
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=folder.home, text=True) == "[]\n"


def test_documents_keep_the_history_that_they_had_in_the_set_named_documents(folder):
    folder.write("a.md", deals([0]))
    folder.update()
    earlier = dg.DynamicPartitionsDefinition(name="documents")
    sections = dg.asset(name="sections", partitions_def=earlier)(lambda: None)
    with open_instance(folder.project) as instance:
        instance.add_dynamic_partitions("documents", ["a.md"])
        dg.materialize([sections], instance=instance, partition_key="a.md")
        assert instance.get_status_by_partition(sections.key, ["a.md"], earlier)["a.md"]
        folder.run()
        status = instance.get_status_by_partition(sections.key, ["a.md"], DOCUMENT_PARTITIONS)
        assert len(instance.fetch_materializations(sections.key, limit=9).records) == 1
    assert status["a.md"].name == "MATERIALIZED"
