"""A project that a release built opens whole. Today's rules may add to it, so no totals are compared."""

import itertools
import json
import shutil

import pandas as pd
import pyarrow.parquet as pq
import pytest

from knowbase_assets.cli.launch.instance import open_instance
from knowbase_assets.documents.graph.explaining.reasons import reasons_of
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.migrations import format_2
from knowbase_assets.project.folder import Project
from knowbase_assets_tests.documents.graph.correcting import score_by_adverb
from knowbase_assets_tests.documents.neo4j.graphs import add_users_document, users_contents
from knowbase_assets_tests.migrations.releases import FIRST, LAST, Release
from knowbase_assets_tests.project_folder import FIRMS, deals

IRREPLACEABLE = (
    "relation_labels",
    "exported_claims",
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


def is_within(old, new, lost=()):
    """Today's rows may have more fields, at any depth."""
    if isinstance(old, dict):
        return all(is_within(value, new[field]) for field, value in old.items() if field not in lost)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def assert_kept(rows, home, *lost):
    for name, today in irreplaceable_rows(home).items():
        assert all(any(is_within(row, kept, ("copy_key", *lost)) for kept in today) for row in rows[name]), (
            name
        )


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
    assert is_within(relations, folder.relations())
    results = Results(folder.project.store)
    today = (each for key in ("deals.md", "doubts.md", "suits.txt") for each in results.bundles(key))
    assert is_within(bundles, [each.model_dump() for each in today])
    assert (folder.gate().state, folder.gate().precision.total) == ("provisional", 0)
    assert not (tmp_path / ".knowbase/tables/audited_documents").exists()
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


# The release cuts each amount to its second number, drops "Whole" and "Mrs", and keeps "Spokesman".
MENDED = {
    "wrong.md": "Norvex paid between $5 and $7 million.\n\nBaltel raised between $2 and $3 million.",
    "away.md": "Casdex paid between $4 and $6 million.\n\nDorlux raised between $1 and $8 million.",
    "right.md": "Fenmark paid between $3 and $9 million.\n\nGaltron acquired Keldex.\n\nHalvex sued Keltel.",
    "doubts.md": "Casvex nominally owns Castron.",
    "names.md": (
        "Whole Grains bought Balmark.\n\nSpokesman Ivar Lund joined Norlux.\n\nVerlin Ltd. acquired Dordex.\n\n"
        "Mrs Aldren founded Fenlux.\n\nMr Aldren sued Galdex."
    ),
}
CORRECT_MENDED = """
def promoted(key, subject):
    bundles = (each for each in Results(store).bundles(key) if each.validation_status == "PROMOTED")
    return key, next(each.bundle_id for each in bundles if each.subject_label == subject)
actions.withdraw(store, *promoted("wrong.md", "Baltel"))
actions.withdraw(store, *promoted("away.md", "Dorlux"))
actions.withdraw(store, *promoted("names.md", "Grains"))
actions.merge(store, concept_id("Verlin Ltd."), into=concept_id("Spokesman Ivar Lund"))
actions.merge(store, concept_id("Aldren"), into=concept_id("Norvex"))
actions.accept(store, *place("doubts.md", "Casvex"))
actions.merge(store, concept_id("Halvex"), into=concept_id("Galtron"))
actions.split(store, concept_id("Keltel"), "Keltel", label="Keltel (bank)")
"""


def test_answers_and_corrections_follow_the_labels_that_change_with_the_upgrade(
    knowbase, tmp_path, tmp_path_factory, missing_server, monkeypatch
):
    score_by_adverb(monkeypatch)
    release = Release(LAST, tmp_path_factory.mktemp("release"), missing_server)
    folder = release.new_project(tmp_path)
    folder.configure('documents.glossary = "adds"')
    paths = {name: folder.write(name, text) for name, text in MENDED.items()}
    folder.knowbase("run")
    assert {("Norvex", "PAY", "$7 million"), ("Dorlux", "RAISE", "$8 million")} <= triples(folder.relations())
    answers = {
        "Norvex": "no",
        "Casdex": "no",
        "Fenmark": "yes",
        "Galtron": "yes",
        "Spokesman Ivar Lund": "yes",
    }
    folder.answer([row | {"correct": answers.get(row["subject"], "")} for row in folder.export()])
    release.python(tmp_path, "-c", CORRECT + CORRECT_MENDED).check_returncode()
    paths["away.md"].unlink()
    folder.knowbase("run")
    rows = irreplaceable_rows(tmp_path)

    folder.knowbase = knowbase
    folder.write("back.md", MENDED["away.md"])
    labels = {
        "Casvex": "Casvex Oy",
        "Galtron": "Galtron Marine",
        "Halvex": "Halvex Group",
        "Keltel": "Keltel AB",
    }
    glossary = (f"{labels[firm]},{firm}" if firm in labels else firm for firm in FIRMS)
    (tmp_path / "concepts.csv").write_text("\n".join(["label,aliases", *glossary]))
    folder.update()
    results = Results(folder.project.store)
    bundles = [each for key in results.versions() for each in results.bundles(key) if each.kind == "verb"]
    assert {
        (each.subject_label, each.object_label): (each.rejection_reason, each.corrected_by_person)
        for each in bundles
    } == {
        ("Norvex", "between $5 and $7 million"): ("MARKED_WRONG", []),
        ("Casdex", "between $4 and $6 million"): ("MARKED_WRONG", []),
        ("Baltel", "between $2 and $3 million"): ("WITHDRAWN_BY_PERSON", ["withdrawn"]),
        ("Dorlux", "between $1 and $8 million"): ("WITHDRAWN_BY_PERSON", ["withdrawn"]),
        ("Fenmark", "between $3 and $9 million"): (None, []),
        ("Galtron Marine", "Keldex"): (None, []),
        ("Galtron Marine", "Keltel (bank)"): (None, ["split", "merged"]),
        ("Casvex Oy", "Castron"): (None, ["accepted"]),
        ("Whole Grains", "Balmark"): ("WITHDRAWN_BY_PERSON", ["withdrawn"]),
        ("Ivar Lund", "Norlux"): (None, []),
        ("Ivar Lund", "Dordex"): (None, ["merged"]),
        ("Mrs Aldren", "Fenlux"): (None, []),
        ("Mr Aldren", "Galdex"): (None, []),
    }
    assert "had closed it before the upgrade" in folder.gate().reason
    assert {(row["subject"], row["gate"]) for row in folder.relations()} == {
        (subject, "person") for subject in ("Galtron Marine", "Casvex Oy", "Ivar Lund")
    }
    printed = knowbase("corrections", "--lapsed", "--format=jsonl").stdout
    reasons = {row["statement"]: row["reason"] for row in map(json.loads, printed.splitlines())}
    assert reasons.keys() == {"Aldren into Norvex", "Fenmark PAY $9 million"}
    assert "Mrs Aldren and Mr Aldren" in reasons["Aldren into Norvex"]
    assert "Fenmark PAY between $3 and $9 million" in reasons["Fenmark PAY $9 million"]
    assert_kept(rows, tmp_path, "statement", "subject", "object", "sentence")


def test_relations_and_doubts_that_are_gone_stay_until_a_run_scores_them(
    knowbase, tmp_path, tmp_path_factory, missing_server
):
    folder = Release(LAST, tmp_path_factory.mktemp("release"), missing_server).new_project(tmp_path)
    (tmp_path / "concepts.csv").unlink()
    folder.write("a.md", "Marlow hired Vantor and Tellus engineers.\n\nNorvik acquired Halden.")
    folder.knowbase("run")
    folder.knowbase = knowbase

    def state():
        [probability] = (row["probability"] for row in folder.relations() if row["subject"] == "Norvik")
        bundles = Results(folder.project.store).bundles("a.md")
        return probability is None, "UNSCORED" in {why.code for each in bundles for why in reasons_of(each)}

    settings = (tmp_path / "knowbase.toml").read_text()
    (tmp_path / "knowbase.toml").write_text(f'scoring.weights = "absent"\n{settings}')
    assert state() == (True, True)
    assert folder.run(status=1).stderr.count("the scoring model is not available") == 1
    assert state() == (True, True)
    assert "Not scored yet" in (tmp_path / "reports/documents.html").read_text()
    (tmp_path / "knowbase.toml").write_text(settings)
    folder.run()
    assert state() == (False, False)


def test_a_closed_gate_stays_closed_and_what_a_no_withdrew_stays_withdrawn(
    knowbase, tmp_path, tmp_path_factory, missing_server
):
    folder = Release(LAST, tmp_path_factory.mktemp("release"), missing_server).new_project(tmp_path)
    folder.configure("")
    gone = folder.write("gone.md", deals([50, 52]))
    folder.knowbase("run")
    folder.audit(size=2, wrong=2)
    gone.unlink()
    folder.configure('relation_types.ACQUIRE = "OWN"')
    folder.write("a.md", f"In 2019, {deals([50])}\n\n{deals(range(35))}")
    folder.knowbase("run")

    folder.knowbase = knowbase
    assert (folder.relations(), folder.gate().is_open) == ([], False)
    folder.run(status=1)
    assert folder.relations() == []
    rows = [row | {"correct": "yes"} for row in folder.export() if row["subject"] != FIRMS[50]]
    folder.answer(rows[:30])
    folder.run()
    assert {row["subject"] for row in folder.relations()} == set(FIRMS[:35])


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


def test_the_first_releases_answers_hold_though_their_documents_go_at_once(oldest, folder):
    home, relations = oldest
    shutil.copytree(home, folder.home, dirs_exist_ok=True)
    (folder.home / "documents/deals.md").unlink()
    assert triples(folder.relations()) == relations and len(relations) == 2
    folder.update()
    assert folder.relations() == []
    folder.write("back.md", deals([0, 2, 4]))
    folder.update()
    assert (triples(folder.relations()), {row["gate"] for row in folder.relations()}) == (
        relations,
        {"person"},
    )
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
