"""A project that the last release built opens whole. Today's rules may add to it, so no totals are compared."""

import io
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.quality.labels import EDIT_LABELS, RELATION_LABELS
from knowbase_assets.wikis.tables import BENCHMARK_REPORT
from knowbase_assets_tests.documents.neo4j.graphs import add_users_document, users_contents
from knowbase_assets_tests.documents.neo4j.projects import KNOWBASE
from knowbase_assets_tests.project_folder import FIRMS, ProjectFolder, deals

RELEASE = "12dd00d"
WIKI = '[wikis.test]\ndumps = ["wiki-history.xml"]\nsample_size = 20'
IN_GRAPH = """
    MATCH (subject)-[:HAS_RELATION]->(relation:SemanticRelation)-[:RELATES_TO]->(object)
    RETURN subject.label AS subject, relation.relation_type AS relation_type, object.label AS object"""


@pytest.fixture
def release(tmp_path_factory, missing_server):
    """The release's source, from the history of this checkout."""
    command = ["git", "archive", "--format=zip", RELEASE, "knowbase_assets"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=False)
    if archive.returncode:
        missing_server(f"needs a clone whose history has the commit {RELEASE}")
    source = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(source)
    return source


def command_of(source, home):
    def knowbase(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(source)}
        command = [*KNOWBASE, *map(str, arguments)]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True, check=False)
        done.exit_code, done.output = done.returncode, done.stdout + done.stderr
        return done

    return knowbase


def triples(rows):
    return {(row["subject"], row["relation_type"], row["object"]) for row in rows}


def irreplaceable_rows(home):
    return {
        table.name: [
            row
            for path in (home / ".knowbase/tables" / table.name).glob("*.parquet")
            for row in pq.read_table(path).to_pylist()
        ]
        for table in (RELATION_LABELS, EDIT_LABELS, BENCHMARK_REPORT)
    }


def test_nothing_is_lost_and_a_wrong_relation_stays_gone(release, neo4j, knowbase, tmp_path):
    folder = ProjectFolder(command_of(release, tmp_path), tmp_path)
    shutil.copy(release / "knowbase_assets/sample/wiki-history.xml", tmp_path)
    folder.configure(WIKI)
    folder.write("deals.md", deals([0, 2, 4]))
    folder.write("suits.txt", deals([6, 8], verb="sued"))
    add_users_document(neo4j, "theirs", "Google acquired YouTube.", ["Google", "YouTube"], language="en")
    first_night = folder.knowbase("run")
    stated = triples(folder.relations())
    assert len(stated) >= 5, first_night.output
    answers = [row | {"correct": "no" if FIRMS[0] in json.dumps(row) else "yes"} for row in folder.export()]
    assert folder.answer(answers).exit_code == 0
    verdicts = [row | {"correct": "yes"} for row in folder.export("--wiki", "test", "--size", 3)]
    assert folder.answer(verdicts).exit_code == 0
    second_night = folder.knowbase("run")

    relations, rows, theirs = triples(folder.relations()), irreplaceable_rows(tmp_path), users_contents(neo4j)
    (wrong,) = stated - relations
    assert triples(neo4j.query(IN_GRAPH)) == relations
    assert all(rows.values()) and len({row["read_at"] for row in rows[BENCHMARK_REPORT.name]}) == 2
    runs = {path.stem for path in tmp_path.glob(".knowbase/dagster/history/runs/*-*.db")}
    config = tmp_path / ".knowbase/dagster/dagster.yaml"
    assert runs and "PooledEventLogStorage" in config.read_text()
    config.write_text(config.read_text().replace("max_concurrent_runs: 2", "max_concurrent_runs: 1  # mine"))

    folder.knowbase = knowbase
    assert triples(folder.relations()) == relations
    assert folder.run(status=second_night.exit_code).stderr.count("Error") <= second_night.stderr.count(
        "Error"
    )
    for found in (triples(folder.relations()), triples(neo4j.query(IN_GRAPH))):
        assert relations <= found and wrong not in found
    assert users_contents(neo4j) == theirs
    for name, today in irreplaceable_rows(tmp_path).items():
        assert all(any(row.items() <= kept.items() for kept in today) for row in rows[name]), name
    assert "max_concurrent_runs: 1  # mine" in config.read_text()
    with open_instance(folder.project) as instance:
        assert all(instance.get_run_by_id(run_id) and instance.all_logs(run_id) for run_id in runs)
