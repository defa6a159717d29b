import dagster as dg
import pytest

from knowbase_assets import KnowbaseError, Neo4jResource, Project, build_definitions
from knowbase_assets.defs.documents.partitions import DOCUMENT_PARTITIONS
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.neo4j.connection import connect
from knowbase_assets.documents.neo4j.ownership import project_name
from knowbase_assets.documents.neo4j.sync import describe_last_sync
from knowbase_assets.documents.neo4j.writer import write_documents
from knowbase_assets_tests.documents.neo4j.graphs import TENANT, add_users_document, claim, count, snapshot
from knowbase_assets_tests.documents.neo4j.projects import make_project
from knowbase_assets_tests.servers.neo4j_server import PASSWORD


@pytest.fixture
def project(tmp_path):
    return Project.open(make_project(tmp_path, {}))


def publish(definitions, instance=None):
    job = definitions.resolve_job_def("publish_documents")
    result = job.execute_in_process(asset_selection=[dg.AssetKey("neo4j_graph")], instance=instance)
    return {
        name: each.value
        for name, each in result.asset_materializations_for_node("neo4j_graph")[0].metadata.items()
    }


@pytest.mark.parametrize("own_folder", [False, True])
def test_an_override_is_read_from_and_written_to(neo4j, project, monkeypatch, own_folder):
    with connect(project.settings.neo4j) as graph:
        graph.project = project_name(project)
        write_documents(graph, TENANT, [snapshot("gone", claim("Kafka", "feeds", "Flink"))])
    add_users_document(neo4j, "theirs", "Redis holds keys.", ["Redis"])
    for name in neo4j.environment:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OTHER_PASSWORD", PASSWORD)
    resources = {"neo4j": Neo4jResource(uri=neo4j.uri, password_variable="OTHER_PASSWORD")}
    if own_folder:
        resources["project"] = ProjectResource(home=str(project.home))
    definitions = build_definitions(project, resources=resources)

    with dg.instance_for_test() as instance:
        metadata = publish(definitions, instance)
        assert (metadata["database"], metadata["documents_removed"]) == (f"{neo4j.uri}, database neo4j", 1)
        assert count(neo4j, "(:SemanticRelation)") == 0

        repository = definitions.get_repository_def()
        with dg.build_sensor_context(
            instance, repository_def=repository, resources=definitions.resources
        ) as context:
            assert repository.get_sensor_def("document_changes").evaluate_tick(context).run_requests
        assert instance.get_dynamic_partitions(DOCUMENT_PARTITIONS.name) == ["theirs"]

        [run] = instance.get_runs()
        stored = [run, instance.get_job_snapshot(run.job_snapshot_id), instance.all_logs(run.run_id)]
        assert "OTHER_PASSWORD" in str(stored)
        assert PASSWORD not in str(stored)


def test_an_empty_address_turns_neo4j_off(neo4j, project):
    assert publish(build_definitions(project))["documents_written"] == 0
    assert describe_last_sync(project)
    assert publish(build_definitions(project, resources={"neo4j": Neo4jResource(uri="")})) == {
        "configured": False
    }
    assert not describe_last_sync(project)


def test_a_login_in_the_address_is_refused_without_being_shown():
    with pytest.raises(KnowbaseError, match="must not hold a login") as caught:
        Neo4jResource(uri=f"bolt://neo4j:{PASSWORD}@127.0.0.1")
    assert PASSWORD not in str(caught.value)
