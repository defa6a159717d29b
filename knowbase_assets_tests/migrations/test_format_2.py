"""A project that a release built opens whole. Today's rules may add to it, so no totals are compared."""

import itertools
import json
import shutil

import pandas as pd
import pyarrow.parquet as pq
import pytest

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.migrations import format_2
from knowbase_assets.project.folder import Project
from knowbase_assets_tests.documents.neo4j.graphs import add_users_document, users_contents
from knowbase_assets_tests.migrations.releases import FIRST, LAST, Release
from knowbase_assets_tests.project_folder import FIRMS, deals

IRREPLACEABLE = (
    "relation_labels",
    "exported_claims",
    "audited_documents",
    "corrections",
    "edit_labels",
    "benchmark_report",
)
IN_GRAPH = """
    MATCH (subject)-[:HAS_RELATION]->(relation:SemanticRelation)-[:RELATES_TO]->(object)
    RETURN subject.label AS subject, relation.relation_type AS relation_type, object.label AS object"""
# The release makes corrections only on its pages, which call these.
CORRECT = """
from knowbase_assets import Project
from knowbase_assets.documents.chain.corrections import actions
from knowbase_assets.documents.chain.results import Results
from knowbase_assets.documents.concept_ids import concept_id
store = Project.open().store
def place(key, subject):
    return key, next(each.bundle_id for each in Results(store).bundles(key) if each.subject_label == subject)
"""
BEFORE_THE_RUN = """
actions.withdraw(store, *place("suits.txt", "Norcorp"))
actions.accept(store, *place("doubts.md", "Casvex"))
actions.merge(store, concept_id("Nortel"), into=concept_id("Nordex"))
"""
AFTER_THE_RUN = 'actions.split(store, concept_id("Normark"), "Normark", label="Normark (bank)")'
BUNDLES = """
import json
keys = ["deals.md", "doubts.md", "suits.txt"]
print(json.dumps([each.model_dump() for key in keys for each in Results(store).bundles(key)]))
"""


def triples(rows):
    return {(row["subject"], row["relation_type"], row["object"]) for row in rows}


def irreplaceable_rows(home):
    return {
        name: [
            row
            for path in sorted((home / ".knowbase/tables" / name).glob("*.parquet"))
            for row in pq.read_table(path).to_pylist()
        ]
        for name in IRREPLACEABLE
    }


def audit(folder):
    """Only the relation of the first firm is wrong."""
    answers = [row | {"correct": "no" if FIRMS[0] in json.dumps(row) else "yes"} for row in folder.export()]
    assert folder.answer(answers).exit_code == 0
    verdicts = [row | {"correct": "yes"} for row in folder.export("--wiki", "test", "--size", 3)]
    assert folder.answer(verdicts).exit_code == 0


def assert_kept(rows, home):
    for name, today in irreplaceable_rows(home).items():
        assert all(any(row.items() <= kept.items() for kept in today) for row in rows[name]), name


def test_every_answer_correction_and_night_is_found_again(
    neo4j, knowbase, tmp_path, tmp_path_factory, missing_server
):
    release = Release(LAST, tmp_path_factory.mktemp("release"), missing_server)
    folder = release.new_project(tmp_path)
    folder.write("deals.md", deals([0, 2, 4]))
    folder.write("suits.txt", deals([6, 8], verb="sued"))
    folder.write("doubts.md", "Casvex nominally owns Castron.")
    add_users_document(neo4j, "theirs", "Google acquired YouTube.", ["Google", "YouTube"], language="en")
    first_night = folder.knowbase("run")
    assert (FIRMS[0], "ACQUIRE", FIRMS[1]) in triples(folder.relations()), first_night.output
    audit(folder)
    release.python(tmp_path, "-c", CORRECT + BEFORE_THE_RUN).check_returncode()
    second_night = folder.knowbase("run")
    release.python(tmp_path, "-c", CORRECT + AFTER_THE_RUN).check_returncode()

    relations, rows, theirs = folder.relations(), irreplaceable_rows(tmp_path), users_contents(neo4j)
    bundles = json.loads(release.python(tmp_path, "-c", CORRECT + BUNDLES).stdout)
    corrected = {
        ("Normark (bank)", "ACQUIRE", "Nordex"),
        ("Norlux", "ACQUIRE", "Nordex"),
        ("Casvex", "OWN", "Castron"),
    }
    gone = {(FIRMS[0], "ACQUIRE", FIRMS[1]), ("Norcorp", "SUE", "Balvex")}
    assert corrected <= triples(relations) and not gone & triples(relations)
    assert all(rows.values()) and len({row["read_at"] for row in rows["benchmark_report"]}) == 2
    runs = {path.stem for path in tmp_path.glob(".knowbase/dagster/history/runs/*-*.db")}
    config = tmp_path / ".knowbase/dagster/dagster.yaml"
    config.write_text(config.read_text().replace("max_concurrent_runs: 2", "max_concurrent_runs: 1  # mine"))

    folder.knowbase = knowbase
    assert folder.relations() == relations
    results = Results(folder.project.store)
    assert [
        b.model_dump() for key in ("deals.md", "doubts.md", "suits.txt") for b in results.bundles(key)
    ] == bundles
    assert (folder.gate().precision.hits, folder.gate().precision.total) == (5, 6)
    assert "newer" in release.python(tmp_path, "-m", "knowbase_assets", "relations").stderr
    assert all(len(pd.read_parquet(folder.project.store.folder / name)) == len(rows[name]) for name in rows)

    errors = folder.run(status=second_night.exit_code).stderr.count("Error")
    assert errors <= second_night.stderr.count("Error")
    for found in (triples(folder.relations()), triples(neo4j.query(IN_GRAPH))):
        assert triples(relations) <= found and not gone & found
    assert users_contents(neo4j) == theirs
    assert_kept(rows, tmp_path)
    assert "max_concurrent_runs: 1  # mine" in config.read_text()
    with open_instance(folder.project) as instance:
        assert runs and all(instance.get_run_by_id(run_id) and instance.all_logs(run_id) for run_id in runs)


@pytest.fixture(scope="module")
def oldest(tmp_path_factory, missing_server):
    """Built by the first release, whose labels hold two ids alone. Gives its folder and its relations."""
    release = Release(FIRST, tmp_path_factory.mktemp("release"), missing_server)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("KNOWBASE_HOME", "NEO4J_URI", "DAGSTER_HOME"):
            patch.delenv(name, raising=False)
        folder = release.new_project(tmp_path_factory.mktemp("oldest"))
        folder.write("deals.md", deals([0, 2, 4]))
        folder.knowbase("run")
        audit(folder)
        folder.knowbase("run")
        return folder.home, triples(folder.relations())


def test_the_first_releases_answers_count_though_their_documents_go_at_once(oldest, folder):
    home, relations = oldest
    shutil.copytree(home, folder.home, dirs_exist_ok=True)
    (folder.home / "documents/deals.md").unlink()
    assert triples(folder.relations()) == relations and len(relations) == 2
    folder.update()
    assert (folder.relations(), folder.gate().precision.hits, folder.gate().precision.total) == ([], 2, 3)
    assert_kept(irreplaceable_rows(home), folder.home)


def test_a_migration_that_is_killed_at_any_file_is_finished_by_the_next(oldest, tmp_path, monkeypatch):
    def contents(home):
        tables = Project.open(home).store.folder
        # An index is a cache, and holds the files' times.
        files = (
            path
            for path in tables.rglob("*")
            if path.is_file() and not path.name.endswith((".lock", ".index"))
        )
        return {path.relative_to(tables): path.read_bytes() for path in files}

    def copy(name):
        return shutil.copytree(oldest[0], tmp_path / name, ignore=shutil.ignore_patterns("dagster"))

    whole, write = contents(copy("whole")), format_2.write_bytes
    for written in itertools.count():
        home, left = copy(str(written)), iter(range(written))

        def write_or_die(*arguments, left=left, **options):
            if next(left, None) is None:
                raise KeyboardInterrupt
            write(*arguments, **options)

        with monkeypatch.context() as patch:
            patch.setattr(format_2, "write_bytes", write_or_die)
            try:
                contents(home)
                break
            except KeyboardInterrupt:
                assert (home / ".knowbase/tables/FORMAT").read_text() == "1\n"
        assert contents(home) == whole
    assert written > 10
