"""After the run that follows a deletion or an edit, no file that Knowbase keeps holds the removed text."""

import json
import re
import sqlite3
import uuid
from contextlib import closing

import dagster as dg
import pytest

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.extraction import Extraction
from knowbase_assets.documents.graph.corrections.actions import accept, merge, split, withdraw
from knowbase_assets.migrations import previews
from knowbase_assets.project import files
from knowbase_assets_tests.documents.graph.correcting import place, score_by_adverb
from knowbase_assets_tests.leftovers import files_holding
from knowbase_assets_tests.migrations.releases import LAST, Release
from knowbase_assets_tests.project_folder import deals

SECRET = "# Quorblat notes\n\nZyxwell Corporation acquired Plimtorix Corporation."
WORDS = ("Quorblat", "Zyxwell", "Plimtorix")
# A backfill stores its events by another route than `knowbase run`.
RUN_AND_BACKFILL = """
from knowbase_assets import Project, build_definitions
from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.cli.main import main
main(["run"], standalone_mode=False)
project = Project.open()
job = build_definitions(project).resolve_job_def("document_chain")
job.execute_in_process(instance=open_instance(project), partition_key="a.md")
"""


@pytest.fixture(autouse=True)
def without_secure_delete(monkeypatch):
    """Debian's SQLite overwrites deleted rows unasked, and most others do not."""
    connect = sqlite3.connect

    def connect_plainly(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_plainly)


@pytest.fixture
def folder(folder):
    """Without a glossary, so that all names come from the documents."""
    (folder.home / "concepts.csv").unlink()
    return folder


def holders(folder, words=WORDS):
    found = {path for word in words for path in files_holding(folder.home, word)}
    return {path.relative_to(folder.home).as_posix() for path in found}


def test_a_deletion_an_edit_and_the_deletion_of_the_last_document(folder):
    deleted = folder.write("a.md", SECRET)
    kept = "Wumbrell Corporation acquired Norvex."
    edited = folder.write("b.md", f"# Frobnitz notes\n\nGlarptek Corporation acquired Nortron.\n\n{kept}")
    folder.run()
    assert holders(folder) >= {
        ".knowbase/cache/concepts.sqlite",
        ".knowbase/tables/sections/.index",
        ".knowbase/tables/semantic_relations/a.md.parquet",
        "reports/documents.html",
    }
    assert not [path for path in holders(folder) if "dagster" in path]

    deleted.unlink()
    folder.run()
    assert not holders(folder)

    assert holders(folder, ["Frobnitz"]) and holders(folder, ["Glarptek"])
    edited.write_text(kept)
    folder.run()
    assert not holders(folder, ["Frobnitz", "Glarptek"])

    assert ".knowbase/cache/concepts.sqlite" in holders(folder, ["Wumbrell"])
    edited.unlink()
    folder.run()
    assert not holders(folder, ["Wumbrell"])


DECIDED = (
    "Zyxwell Corporation acquired Plimtorix Corporation.\n\nQuorblat Ltd sued Norvex Corporation.\n\n"
    "Glarptek Corporation nominally owns Frobnitz Corporation.\n\nWumbrell Corporation hired Snorkvald Corporation.\n\n"
    "Vexlombe Corporation founded Drazzle Corporation.\n\nKlimbor Corporation bought Yarrowick Corporation."
)
NAMES = set(re.findall(r"(\w+) (?:Corporation|Ltd)", DECIDED)) - {"Norvex"}


@pytest.fixture
def decided(folder, monkeypatch):
    """With a "yes", a "no", exported rows without an answer, and each kind of correction."""
    score_by_adverb(monkeypatch)
    folder.write("a.md", DECIDED)
    folder.write("other.md", "Norvex Corporation acquired Nortron Corporation.")
    folder.update()
    store, answers = folder.project.store, {"ACQUIRE": "no", "SUE": "yes"}
    rows = (row for row in folder.export() if row["document_id"] == "a.md")
    folder.answer([row | {"correct": answers.get(row["relation_type"], "")} for row in rows])
    (folder.home / "audit.csv").unlink()
    accept(store, *place(store, "Glarptek Corporation OWN Frobnitz Corporation"))
    withdraw(store, *place(store, "Wumbrell Corporation HIRE Snorkvald Corporation"))
    merge(store, concept_id("Vexlombe Corporation"), into=concept_id("Klimbor Corporation"))
    split(store, concept_id("Drazzle Corporation"), "Drazzle Corporation", label="The bank")
    folder.run()
    return folder


def decisions(folder):
    listed = map(json.loads, folder.knowbase("corrections", "--format=jsonl").stdout.splitlines())
    graph = sorted(
        (row["subject"], row["relation_type"], row["object"], row["gate"]) for row in folder.relations()
    )
    return graph, [(row["statement"], row["sentence"], row["reason"]) for row in listed]


@pytest.mark.parametrize("rest", [None, "It rained all day."], ids=["deleted", "edited"])
def test_answers_and_corrections_lose_their_text_and_hold_again_when_it_returns(decided, rest):
    before, levels, path = decisions(decided), decided.gate().levels, decided.home / "documents/a.md"
    tables = ("relation_labels", "exported_claims", "corrections")
    assert {f".knowbase/tables/{name}/all.parquet" for name in tables} <= holders(decided, NAMES)
    path.write_text(rest) if rest else path.unlink()
    decided.run()
    assert not holders(decided, NAMES)
    assert [row[:2] for row in decisions(decided)[1]] == [("(its text is gone)", "")] * 6
    assert decided.gate().levels == levels
    decided.write("a.md", f"Prices rose.\n\n{DECIDED}")
    decided.update()
    assert (decisions(decided), decided.gate().levels) == (before, levels)


def test_what_stood_beside_a_decided_sentence_goes_and_the_rest_stays(decided):
    graph, listed = decisions(decided)
    decided.write("a.md", DECIDED.replace("Quorblat Ltd sued Norvex Corporation.", ""))
    decided.run()
    assert not holders(decided, ["Quorblat"])
    assert decisions(decided)[0] == [row for row in graph if row[1] != "SUE"]
    assert set(listed) - set(decisions(decided)[1]) == {row for row in listed if "Quorblat" in row[0]}


def test_a_full_name_goes_from_a_merge_though_the_surname_stays(folder):
    rest = "Berg acquired Halden Corporation. Norvex Corporation sued Halden Corporation."
    folder.write("a.md", f"Anna Quorblat Berg founded Nortron Corporation. {rest}")
    folder.update()
    merge(folder.project.store, concept_id("Norvex Corporation"), into=concept_id("Anna Quorblat Berg"))
    folder.write("a.md", rest)
    folder.run()
    assert not holders(folder)


def test_a_document_that_only_a_killed_run_has_seen(folder, monkeypatch):
    monkeypatch.setattr(files, "WRITING_SECONDS", 0)
    folder.write("b.md", deals([0]))
    folder.run()
    deleted = folder.write("a.md", SECRET)
    folder.update()
    folder.relations()
    for name in ("reports", ".knowbase/tables/sections"):
        (folder.home / name / f".{uuid.uuid4().hex}.tmp").write_text(SECRET)
    (folder.home / "reports/.mine.tmp").write_text(SECRET)
    assert ".knowbase/cache/concepts.sqlite" in holders(folder)
    deleted.unlink()
    folder.run()
    assert holders(folder) == {"reports/.mine.tmp"}


def test_the_cause_of_a_failure_quotes_no_text(folder, monkeypatch):
    monkeypatch.setattr(Extraction, "mentions", property(lambda _: {}[SECRET]))
    section = {"text": "Short.", "mentions": [{"label": "Zyxwell", "char_start": 0, "char_end": 7}]}
    folder.write("a.md", SECRET)
    folder.write("b.jsonl", json.dumps({"document_id": "b", "sections": [section]}))
    errors = folder.run(status=1).stderr
    assert "KeyError in test_forgetting.py, line" in errors and "of mention 1 mark nothing" in errors
    own = {"tables/sections/.index", "tables/sections/a.md.parquet", "cache/concepts.sqlite"}
    assert holders(folder) == {f".knowbase/{each}" for each in own}
    (folder.project.documents_folder / "a.md").unlink()
    folder.run(status=1)
    assert holders(folder) == set()


def test_a_project_that_the_release_built(knowbase, tmp_path, tmp_path_factory, missing_server, monkeypatch):
    release = Release(LAST, tmp_path_factory.mktemp("release"), missing_server)
    folder = release.new_project(tmp_path)
    folder.configure("")
    (tmp_path / "concepts.csv").unlink()
    deleted = folder.write("a.md", SECRET)
    release.python(tmp_path, "-c", RUN_AND_BACKFILL).check_returncode()
    folder.audit(size=1, wrong=1)
    (tmp_path / "audit.csv").unlink()
    runs = tmp_path / ".knowbase/dagster/history/runs"
    assert len([path for path in files_holding(tmp_path, "Zyxwell") if path.parent == runs]) == 3

    def history(instance):
        return {
            run.run_id: [each.message for each in instance.all_logs(run.run_id)]
            for run in instance.get_runs()
        }

    with dg.DagsterInstance.from_config(str(runs.parents[1])) as instance:
        for asset, more in (("sections", {}), ("mine", {"document": "", "from": ""})):
            instance.report_runless_asset_event(
                dg.AssetMaterialization(asset, metadata={"preview": "Mine"} | more)
            )
        before = history(instance)

    # A file that is busy, like one that a kill came before, is left for the next time.
    monkeypatch.setattr(previews, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(runs / "index.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        previews.remove_previews(folder.project)
    assert [path.name for path in files_holding(tmp_path, "Zyxwell") if path.parent == runs] == ["index.db"]

    deleted.unlink()
    folder.knowbase = knowbase
    folder.run()
    assert not holders(folder)
    with open_instance(folder.project) as instance:
        assert before.items() <= history(instance).items()

        def latest(asset):
            return instance.get_latest_materialization_event(
                dg.AssetKey(asset)
            ).asset_materialization.metadata

        assert latest("semantic_relations")["dagster/partition_row_count"].value == 1
        assert latest("sections")["preview"].value == latest("mine")["preview"].value == "Mine"
