import pytest

from knowbase_assets.documents.neo4j.connection import Graph
from knowbase_assets.documents.steps.catalog import scan_catalog
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.project.folder import Project
from knowbase_assets_tests.documents.neo4j.graphs import add_users_document
from knowbase_assets_tests.documents.neo4j.projects import make_project


@pytest.mark.parametrize(("wanted", "ids_read"), [("b", {"b"}), ("Last one", {"a", "b", "Last one"})])
def test_a_batch_fetches_only_its_documents(neo4j, tmp_path, monkeypatch, wanted, ids_read):
    for name in ("a", "b", "Last one"):
        add_users_document(neo4j, name, "Kafka feeds Flink.", ["Kafka", "Flink"])
    rows, read = [], Graph.read

    def recorded(*arguments, **parameters):
        rows.extend(found := read(*arguments, **parameters))
        return found

    monkeypatch.setattr(Graph, "read", recorded)
    key = document_key(wanted)
    assert list(scan_catalog(Project.open(make_project(tmp_path, {})), [], only=[key]).sources) == [key]
    assert [row["document_id"] for row in rows if "texts" in row] == [wanted]
    assert {row["document_id"] for row in rows if "document_id" in row} == ids_read
