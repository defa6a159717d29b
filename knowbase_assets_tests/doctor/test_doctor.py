import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import spacy

from knowbase_assets.doctor import graph, wikis
from knowbase_assets.doctor.folder import check_folder
from knowbase_assets.project.files import write_bytes
from knowbase_assets.project.folder import Project
from knowbase_assets.project.scaffold import create_project, sample_project
from knowbase_assets.project.settings import Settings
from knowbase_assets.project.store import FORMAT_VERSION
from knowbase_assets_tests.documents.neo4j.graphs import add_users_document, contents
from knowbase_assets_tests.documents.neo4j.projects import make_project
from knowbase_assets_tests.servers.ports import free_port

PRE_FLIGHT = [
    "No list of verbs (en)",
    "Character spans",
    "Section text",
    "Neo4j schema",
    "spaCy pipeline (en)",
]
FOLDER_FAULTS = [
    ("knowbase.toml", "tenant = ", "Settings", "not valid TOML"),
    ("knowbase.toml", '[pipelines]\nen = "./absent"', "spaCy pipeline (en)", "[pipelines]"),
    ("knowbase.toml", 'scoring.weights = "absent"', "Scoring model", "scoring.weights"),
    ("knowbase.toml", "wikis.a = {dumps = ['a.xml'], method = 'magic'}", "Wiki a", "called 'magic'"),
    ("concepts.csv", "name\nKafka", "Glossary", "label"),
    ("documents/cut.jsonl", '{"document_id', "Documents", "cut.jsonl"),
    (".knowbase/tables/FORMAT", "99", "Store", "upgrade"),
    (".knowbase/tables/relation_labels/all.parquet", "", "Store", "backup"),
]
GRAPH_FAULTS = [
    ("MATCH (n:ProtoConcept) REMOVE n.char_start", "Character spans", "ProtoConcept.char_start"),
    ("MATCH (n:ProtoConcept) SET n.char_end = n.char_end + 900", "Character spans", "section's own text"),
    ("MATCH (n:SectionContext) REMOVE n.text", "Section text", "SectionContext.text"),
    ("MATCH (n:SectionContext) DELETE n", "Section text", "no SectionContext"),
    ("MATCH (n) SET n.doc_id = n.document_id REMOVE n.document_id", "Property names", '= "doc_id"'),
    (
        "MATCH (a {label: 'Google'}), (b {label: 'YouTube'}) CREATE (a)-[:RELATES_TO]->(b)",
        "Neo4j schema",
        "rename",
    ),
    ("UNWIND [1, 2] AS twice CREATE (:EvidenceBundle {bundle_id: 'b'})", "Neo4j schema", "merge them"),
    ("CREATE INDEX theirs FOR (n:EvidenceBundle) ON n.bundle_id", "Neo4j schema", "index theirs"),
]


def lines_in(result, state):
    lines = [line.split(maxsplit=1) for line in result.stdout.splitlines()]
    return dict(text.split(": ", 1) for found, text in lines if found == state)


def drop_schema(neo4j):
    for kind, rows in (("CONSTRAINT", "SHOW CONSTRAINTS"), ("INDEX", "SHOW RANGE INDEXES")):
        for row in neo4j.query(rows):
            neo4j.query(f"DROP {kind} {row['name']}")


@pytest.fixture
def users_graph(neo4j):
    """As Knowbase first meets it, without any of our indexes."""
    drop_schema(neo4j)
    add_users_document(neo4j, "deal", "Google acquired YouTube.", ["Google", "YouTube"], language="en")
    yield neo4j
    neo4j.query("DROP INDEX theirs IF EXISTS")


def test_a_sound_project_passes_the_five_checks_and_nothing_changes(knowbase, tmp_path, users_graph):
    make_project(tmp_path, {"a.txt": "Text."})
    before = contents(users_graph), sorted(tmp_path.rglob("*"))
    result = knowbase("doctor")
    assert result.exit_code == 0
    assert set(PRE_FLIGHT) <= lines_in(result, "ok").keys()
    assert (contents(users_graph), sorted(tmp_path.rglob("*"))) == before
    assert users_graph.query("SHOW RANGE INDEXES") == []


def test_outside_a_project_and_without_neo4j(knowbase):
    result = knowbase("doctor")
    assert result.exit_code == 0
    assert "knowbase init" in lines_in(result, "warning")["Settings"]
    assert {"Neo4j", "Character spans", "Wikis"} <= lines_in(result, "skipped").keys()


@pytest.mark.parametrize(("file", "text", "check", "advice"), FOLDER_FAULTS)
def test_a_fault_in_the_folder(knowbase, tmp_path, file, text, check, advice):
    make_project(tmp_path, {})
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(text)
    result = knowbase("doctor")
    assert result.exit_code == 1
    assert list(lines_in(result, "failed")) == [check]
    assert advice in lines_in(result, "failed")[check]


def test_a_pipeline_without_a_parser(knowbase, tmp_path):
    make_project(tmp_path, {})
    spacy.blank("en").to_disk(tmp_path / "blank")
    (tmp_path / "knowbase.toml").write_text('[pipelines]\nen = "./blank"')
    assert "does not parse en" in lines_in(knowbase("doctor"), "failed")["spaCy pipeline (en)"]


def test_neo4j_that_is_down(knowbase, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{free_port()}")
    result = knowbase("doctor")
    assert result.exit_code == 1
    assert "start it" in lines_in(result, "failed")["Neo4j"]


def findings(check, project, state):
    return {finding.name: finding.detail for finding in check(project) if finding.state == state}


@pytest.mark.parametrize(("damage", "check", "advice"), GRAPH_FAULTS)
def test_a_fault_in_the_graph(users_graph, tmp_path, damage, check, advice):
    users_graph.query(damage)
    assert advice in findings(graph.check_graph, Project(tmp_path, Settings()), "failed")[check]


def test_documents_of_another_tenant_only(users_graph, tmp_path):
    warnings = findings(graph.check_graph, Project(tmp_path, Settings(tenant="acme")), "warning")
    assert "documents of 'default', but none of 'acme'" in warnings["Property names"]


@pytest.fixture
def wiki_without_flagged_revs():
    class Api(BaseHTTPRequestHandler):
        def do_GET(self):
            site = {"general": {"sitename": "Plain", "lang": "en"}, "namespaces": {}, "namespacealiases": []}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"query": site}).encode())

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/api.php"
        server.shutdown()


def test_wikis(tmp_path, wiki_without_flagged_revs):
    [sample] = sample_project(tmp_path / "sample").settings.enabled_wikis.values()
    live = {"url": wiki_without_flagged_revs}
    settings = {
        "recent": live | {"source": "recent_changes"},
        "dump": {"dumps": [tmp_path / "sample" / dump for dump in sample.dumps]},
        "pending": live,
        "lost": {"dumps": ["lost.xml"]},
        "labelled": live | {"labels": "lost.csv"},
    }
    project = Project(tmp_path, Settings(contact="tests@example.org", wikis=settings))
    assert list(findings(wikis.check_wikis, project, "ok")) == ["Wiki recent", "Wiki dump"]
    failed = findings(wikis.check_wikis, project, "failed")
    assert "recent_changes" in failed["Wiki pending"]
    assert "lost.xml" in failed["Wiki lost"]
    assert "lost.csv" in failed["Wiki labelled"]


@pytest.mark.parametrize("table", ["corrections", "history_labels", "benchmark_report", "relation_labels"])
def test_damage_that_no_run_can_mend_fails(tmp_path, table):
    project = create_project(tmp_path)
    project.store.set_format_version(FORMAT_VERSION)
    write_bytes(project.store.folder / table / "all.parquet", b"")
    assert "restore it from a backup" in findings(check_folder, project, "failed")["Store"]
