"""Whatever happens to a run, the next leaves Neo4j equal to the embedded store."""

import shutil
from contextlib import contextmanager

import pytest

from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.neo4j.sync import read_snapshot
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.tables import MENTIONS
from knowbase_assets.project.folder import Project
from knowbase_assets_tests.documents.graph.correcting import statements
from knowbase_assets_tests.documents.neo4j.graphs import (
    add_users_document,
    contents,
    count,
    relations,
    users_contents,
)
from knowbase_assets_tests.documents.neo4j.projects import (
    document,
    finish,
    make_project,
    numbered_documents,
    run,
    start,
)
from knowbase_assets_tests.servers.ports import wait_until

DOCUMENTS = numbered_documents(4)
IN_GRAPH = {
    "sections": "MATCH (n:SectionContext:KnowbaseNode {tenant_id: $tenant}) RETURN n.document_id, n.text",
    "mentions": """
        MATCH (n:ProtoConcept:KnowbaseNode {tenant_id: $tenant}) OPTIONAL MATCH (n)-[:INSTANCE_OF]->(concept)
        RETURN n.context_id, n.char_start, concept.canonical_id""",
    "bundles": """
        MATCH (n:EvidenceBundle {tenant_id: $tenant})
        RETURN n.bundle_id, n.validation_status, n.rejection_reason""",
    "relations": """
        MATCH (n:SemanticRelation {tenant_id: $tenant})
        OPTIONAL MATCH (subject)-[:HAS_RELATION]->(n)-[:RELATES_TO]->(object), (bundle)-[:PROMOTED_TO]->(n)
        RETURN n.relation_id, subject.canonical_id, n.relation_type, object.canonical_id, bundle.bundle_id""",
}


def in_store(store):
    snapshots = [read_snapshot(each, Results(store)) for each in StoredDocument.all(store).values()]
    files = [each for each in snapshots if not each.from_graph]
    return {
        "sections": [(each.document.document_id, s.text) for each in files for s in each.document.sections],
        "mentions": [(m.context_id, m.char_start, m.concept_id) for each in files for m in each.mentions],
        "bundles": [
            (b.bundle_id, b.validation_status, b.rejection_reason) for each in snapshots for b in each.bundles
        ],
        "relations": [
            (r.relation_id, r.subject_concept_id, r.relation_type, r.object_concept_id, r.source_bundle_id)
            for r in statements(store)
        ],
    }


def assert_graph_equals_store(neo4j, home):
    project = Project.open(home)
    for kind, stored in in_store(project.store).items():
        found = [tuple(row.values()) for row in neo4j.query(IN_GRAPH[kind], tenant=project.settings.tenant)]
        assert sorted(found, key=str) == sorted(stored, key=str), kind
    assert count(neo4j, "(n:CanonicalConcept:KnowbaseNode) WHERE NOT (n)--()") == 0


@pytest.fixture(scope="module")
def clean_run(neo4j_server, tmp_path_factory):
    """A project after one undisturbed run, and the graph that it made."""
    home = make_project(tmp_path_factory.mktemp("clean"), DOCUMENTS)
    neo4j_server.start()
    neo4j_server.clear()
    run(home, **neo4j_server.environment)
    assert_graph_equals_store(neo4j_server, home)
    assert ("Google", "ACQUIRE", "YouTube") in relations(neo4j_server)
    assert count(neo4j_server, "(:EvidenceBundle {rejection_reason: 'MODAL'})") == len(DOCUMENTS)
    return home, contents(neo4j_server)


@pytest.fixture
def home(clean_run, neo4j, tmp_path):
    """A copy of that project, with an empty graph."""
    return shutil.copytree(clean_run[0], tmp_path / "project")


@contextmanager
def held_in_mid_write(neo4j, home):
    """A run whose transaction has rewritten a document but for its bundles, and waits for our lock on those."""
    run(home)
    with (home / "documents" / "d0.jsonl").open("w") as file:
        file.write(DOCUMENTS["d0.jsonl"].replace("YouTube", "Keyhole"))
    with neo4j.driver() as driver:
        holder = driver.session().begin_transaction()
        holder.run("MATCH (n:EvidenceBundle {validation_status: 'REJECTED'}) SET n.held = true").consume()
        process = start(home)
        blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"
        wait_until(lambda: neo4j.query(blocked) or process.poll() is not None, what="the run to write")
        assert process.poll() is None, process.stdout.read()
        yield process


def test_an_emptied_graph_is_filled_and_a_second_run_changes_nothing(clean_run, neo4j, home):
    stamps = "MATCH (n) RETURN elementId(n), n.created_at ORDER BY elementId(n)"
    summary = run(home)
    assert (
        f"Neo4j ({neo4j.uri}, database neo4j, tenant default)\n  Documents: 4 written, 0 removed" in summary
    )
    assert neo4j.environment["NEO4J_PASSWORD"] not in summary
    first = neo4j.query(stamps)
    assert "0 written, 0 removed, 4 unchanged" in run(home)
    assert neo4j.query(stamps) == first
    assert contents(neo4j) == clean_run[1]


def test_a_run_killed_between_steps(clean_run, neo4j, tmp_path):
    home = make_project(tmp_path, DOCUMENTS, batch_size=2)
    process = start(home)
    wait_until(lambda: Project.open(home).store.keys(MENTIONS), what="the first mentions")
    process.kill()
    finish(process, status=-9)
    run(home)
    assert_graph_equals_store(neo4j, home)
    assert contents(neo4j) == clean_run[1]


def test_a_run_killed_in_mid_write(clean_run, neo4j, home):
    with held_in_mid_write(neo4j, home) as process:
        process.kill()
        finish(process, status=-9)
    assert contents(neo4j) == clean_run[1]
    run(home)
    assert_graph_equals_store(neo4j, home)
    assert ("Google", "ACQUIRE", "Keyhole") in relations(neo4j)


def test_neo4j_stopped_in_mid_write_is_caught_up(clean_run, neo4j, home):
    with held_in_mid_write(neo4j, home) as process:
        neo4j.kill()
        assert "Neo4j cannot be reached" in finish(process, status=1)
    neo4j.start()
    assert contents(neo4j) == clean_run[1]
    run(home)
    assert_graph_equals_store(neo4j, home)
    assert ("Google", "ACQUIRE", "Keyhole") in relations(neo4j)


def test_two_runs_at_once(clean_run, neo4j, tmp_path):
    home = make_project(tmp_path, DOCUMENTS)
    for process in [start(home), start(home)]:
        finish(process)
    assert_graph_equals_store(neo4j, home)
    assert contents(neo4j) == clean_run[1]


def test_two_tenants_with_the_same_ids(clean_run, neo4j, home, tmp_path):
    other = make_project(tmp_path / "other", DOCUMENTS, tenant="other")
    for process in [start(home), start(other)]:
        finish(process)
    assert_graph_equals_store(neo4j, other)
    assert relations(neo4j, "other") == relations(neo4j)
    for name in DOCUMENTS:
        (other / "documents" / name).unlink()
    run(other)
    assert contents(neo4j) == clean_run[1]


def test_changed_renamed_and_deleted_documents_and_awkward_labels(neo4j, home, tmp_path):
    folder = home / "documents"
    (folder / "news.txt").write_text("Microsoft acquired GitHub in 2018.")
    run(home)
    assert ("Microsoft", "ACQUIRE", "GitHub") in relations(neo4j)

    (folder / "news.txt").rename(folder / "it's `new`.txt")
    (folder / "d0.jsonl").unlink()
    awkward = document("d1", ("Google", "acquired", "Keyhole"))
    (folder / "d1.jsonl").write_text(awkward.replace('"label": "Keyhole"', '"label": "Keyhole\'s `\\"K\\"`"'))
    run(home)
    assert_graph_equals_store(neo4j, home)
    assert ("Google", "ACQUIRE", 'Keyhole\'s `"K"`') in relations(neo4j)
    assert count(neo4j, "(n) WHERE n.document_id IN ['d0', 'news.txt']") == 0

    changed = contents(neo4j)
    neo4j.clear()
    run(make_project(tmp_path / "fresh", {file.name: file.read_text() for file in folder.iterdir()}))
    assert contents(neo4j) == changed


def test_a_users_graph_as_the_source(neo4j, tmp_path):
    home = make_project(tmp_path, {})
    add_users_document(neo4j, "deal", "Google acquired YouTube.", ["Google", "YouTube"])
    add_users_document(neo4j, "suit", "Oracle sued Google.", ["Oracle", "Google"])
    add_users_document(neo4j, "blank", "Intel sued Nokia.", ["Intel", "Nokia"])
    neo4j.query("MATCH (section:SectionContext {document_id: 'blank'}) REMOVE section.text")
    theirs = contents(neo4j)
    assert "blank (in Neo4j)" in run(home, status=1)
    assert relations(neo4j) == [("Google", "ACQUIRE", "YouTube"), ("Oracle", "SUE", "Google")]
    assert users_contents(neo4j) == theirs
    assert_graph_equals_store(neo4j, home)

    neo4j.query("MATCH (n:SectionContext|ProtoConcept) WHERE n.document_id <> 'deal' DETACH DELETE n")
    run(home)
    assert relations(neo4j) == [("Google", "ACQUIRE", "YouTube")]
    assert_graph_equals_store(neo4j, home)
