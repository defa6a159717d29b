import dagster as dg
import pytest

from knowbase_assets.cli.launch.instance import close_abandoned_runs, open_instance
from knowbase_assets.definitions import build_definitions
from knowbase_assets.defs.runs import UI_TAG, run_lock
from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.graph.corrections.actions import split, undo
from knowbase_assets.documents.graph.corrections.table import read_corrections
from knowbase_assets_tests.documents.graph.correcting import update
from knowbase_assets_tests.project_folder import FIRMS, deals


@pytest.fixture
def instance(folder):
    with open_instance(folder.project) as opened:
        yield opened


@pytest.fixture
def tick(folder, instance):
    def evaluate(cursor=None):
        definitions = build_definitions(folder.project)
        context = dg.build_sensor_context(
            instance=instance, cursor=cursor, definitions=definitions, resources=definitions.resources
        )
        with context:
            return definitions.resolve_sensor_def("document_changes").evaluate_tick(context)

    return evaluate


def settle(folder, instance, tick):
    """Executes what the sensor asks for until it rests, and returns the jobs' names."""
    jobs = []
    while (requests := tick().run_requests) and len(jobs) < 10:
        for request in requests:
            jobs.append(request.job_name)
            build_definitions(folder.project).resolve_job_def(request.job_name).execute_in_process(
                instance=instance,
                tags=request.tags,
                run_config=request.run_config,
                asset_selection=request.asset_selection,
                raise_on_error=False,
            )
    return jobs


def test_new_broken_and_deleted_documents_are_each_handled_once(folder, instance, tick):
    path = folder.write("a.md", deals([0]))
    folder.write("broken.md", "%PDF-1.7")
    assert settle(folder, instance, tick) == [
        "update_documents",
        "document_chain",
        "publish_documents",
        "check_documents",
    ]
    assert len(folder.relations()) == 1
    path.unlink()
    assert settle(folder, instance, tick) == ["publish_documents", "check_documents"]
    assert (folder.relations(), instance.get_dynamic_partitions("knowbase_documents")) == ([], ["broken.md"])


def test_it_rests_after_a_run_and_while_one_is_at_work(folder, tick):
    folder.write("a.md", deals([0]))
    with run_lock(folder.project):
        assert "at work" in tick().skip_message
    folder.run()
    assert tick().skip_message == "Nothing to do."


def test_it_waits_before_it_repeats_a_request(folder, tick):
    folder.write("a.md", deals([0]))
    first = tick()
    assert (len(first.run_requests), tick(first.cursor).run_requests) == (1, [])


def test_a_killed_run_does_not_hold_it_up_for_ever(folder, instance, tick):
    instance.add_run(
        dg.DagsterRun(job_name="document_chain", tags=UI_TAG, status=dg.DagsterRunStatus.STARTED)
    )
    assert "not finished" in tick().skip_message
    close_abandoned_runs(instance, UI_TAG)
    assert tick().run_requests


def test_a_correction_asks_for_the_promotion_of_its_document_alone(folder, tick):
    folder.write("a.md", deals([0]))
    folder.write("b.md", deals([5]))
    update(folder.project)
    store, cursor = folder.project.store, None
    # The second asks for the same run as the first, which must not be taken for a failure.
    for label in ("One", "Other"):
        split(store, concept_id(FIRMS[0]), FIRMS[0], label=label)
        result = tick(cursor)
        (request,) = result.run_requests
        assert request.run_config["ops"]["update_batch"]["config"]["first_steps"] == {
            "a.md": "semantic_relations"
        }
        undo(store, read_corrections(store)[0].correction_id)
        cursor = result.cursor
