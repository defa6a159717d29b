"""The gate on relations, and every way round it."""

from collections import Counter
from operator import itemgetter

import dagster as dg
import pytest

from knowbase_assets.definitions import build_definitions
from knowbase_assets.defs.documents.partitions import range_tags, register_documents
from knowbase_assets.documents.gate import trust
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.tables import STEP_NAMES
from knowbase_assets_tests.project_folder import deals


@pytest.fixture
def audited(folder):
    folder.write("old.md", deals(range(40)))
    printed = folder.run().stdout
    assert "not audited. Judged on text set aside" in printed and "100" not in printed.partition("Reports")[0]
    return folder


@pytest.fixture
def closed(audited):
    audited.rows = audited.audit(size=40, wrong=8)
    audited.write("new1.md", deals([45]))
    audited.write("new2.md", deals([47]))
    return audited


def documents_with_relations(folder):
    """Other than those that a person confirmed."""
    return {row["document_id"] for row in folder.relations() if row["gate"] != "person"}


def materialize(folder, steps, keys, *, with_checks=True):
    selection = dg.AssetSelection.assets(*steps)
    job = dg.define_asset_job("attempt", selection if with_checks else selection.without_checks())
    definitions = dg.Definitions.merge(build_definitions(folder.project), dg.Definitions(jobs=[job]))
    with dg.DagsterInstance.ephemeral() as instance:
        register_documents(instance, keys)
        return definitions.resolve_job_def("attempt").execute_in_process(
            instance=instance, tags=range_tags(keys), raise_on_error=False
        )


def test_eight_wrong_of_forty_close_the_gate_until_the_labels_pass(closed):
    result = closed.run(status=1)
    assert "32 of 40 right, -120 points" in result.stderr
    assert "knowbase audit export" in result.stderr
    assert (documents_with_relations(closed), len(closed.relations())) == (set(), 32)
    (held,) = Results(closed.project.store).bundles("new1.md")
    assert (held.validation_status, held.hold_reason) == ("CANDIDATE", "GATE_CLOSED")
    assert {row["document_id"] for row in closed.export()} == {"new1.md", "new2.md"}

    closed.answer([row | {"correct": "yes"} for row in closed.rows[1:]])
    assert "not yet passed (39 of 40 right, 20 points)" in closed.run().stdout
    assert len(closed.relations()) == 41


@pytest.mark.parametrize("keys", [["new1.md"], ["new1.md", "new2.md", "old.md"]], ids=["single", "batched"])
def test_no_selection_goes_round_a_closed_gate(closed, keys):
    assert materialize(closed, STEP_NAMES[:-1], keys, with_checks=False).success
    assert materialize(closed, STEP_NAMES[-1:], keys, with_checks=False).success
    result = materialize(closed, STEP_NAMES, keys)
    checks = {check.check_name: check.passed for check in result.get_asset_check_evaluations()}
    assert (result.success, checks["language_precision_gate"]) == (False, False)
    assert not documents_with_relations(closed)
    [check] = (e for e in result.get_asset_check_evaluations() if e.check_name == "language_precision_gate")
    assert closed.gate().next_step in check.description
    assert check.metadata["audit en"].value.endswith("/audit?language=en")


def test_a_held_document_says_that_the_gate_holds_it(closed):
    result = materialize(closed, STEP_NAMES, ["new1.md"], with_checks=False)
    (made,) = [
        event.materialization
        for event in result.get_asset_materialization_events()
        if event.asset_key == dg.AssetKey("semantic_relations")
    ]
    assert made.metadata["held"].value.startswith("The gate for en relations holds 1 of")


def test_a_backfill_in_batches_does_not_go_round_it(closed):
    closed.configure('documents.batch_size = 1\nrelation_types.BUY = "ACQUIRE"')
    closed.run("--backfill", status=1)
    assert not documents_with_relations(closed)


def test_answers_on_outdated_documents_still_close_the_gate(closed):
    closed.configure('relation_types.BUY = "ACQUIRE"')
    materialize(closed, STEP_NAMES, ["new1.md"], with_checks=False)
    assert not documents_with_relations(closed)


def test_bundles_of_earlier_settings_are_not_promoted(audited):
    audited.configure('relation_types.BUY = "ACQUIRE"')
    assert not materialize(audited, STEP_NAMES[-1:], ["old.md"]).success


def test_confirmed_relations_stay_behind_a_closed_gate_through_edits_and_renames(closed):
    path = closed.write("old.md", deals([50, *range(40)]))
    closed.run(status=1)
    path.rename(path.with_name("renamed.md"))
    closed.run(status=1)
    assert [row["document_id"] for row in closed.relations()] == ["renamed.md"] * 32


def test_each_section_is_under_the_gate_of_its_own_language(folder):
    (folder.home / "knowbase.toml").write_text("")
    german = "Norvex kaufte Baltel. Baltel verkaufte Dorvex."
    folder.write("both.md", f"# Deals\n\n{deals(range(5))}\n\n# Käufe\n\n{german}")
    assert "de relations" in folder.run().stdout
    assert Counter(row["language"] for row in folder.relations()) == {"en": 5, "de": 2}
    rows = folder.export("--language", "de")
    assert [row["relation_type"] for row in sorted(rows, key=itemgetter("relation_type"))] == [
        "KAUFEN",
        "VERKAUFEN",
    ]

    folder.answer([row | {"correct": "no"} for row in rows])
    folder.write("both.md", f"# Deals\n\n{deals(range(6))}\n\n# Käufe\n\n{german} Galdex kaufte Casvex.")
    assert "the gate for de relations is closed" in folder.run(status=1).stderr
    assert Counter(row["language"] for row in folder.relations()) == {"en": 6}

    folder.answer([row | {"correct": "yes"} for row in rows])
    folder.update()
    assert Counter(row["language"] for row in folder.relations()) == {"en": 6, "de": 3}


def test_one_language_does_not_hold_another(closed):
    closed.write(
        "fr.jsonl",
        '{"document_id": "fr", "language": "fr", "sections": [{"text": "Norvex a racheté Baltel."}]}',
    )
    closed.run(status=1)
    assert documents_with_relations(closed) == {"fr"}


def test_rewriting_the_audited_document_leaves_the_gate_closed(closed):
    closed.write("old.md", deals(range(40), verb="bought"))
    assert "32 of 40 right, -120 points" in closed.run(status=1).stderr
    assert closed.relations() == []


def test_a_wrong_claim_stays_withdrawn_under_a_new_type(audited):
    (wrong,) = audited.audit(size=1, wrong=1)
    audited.configure('relation_types.ACQUIRE = "OWNS"')
    audited.run()
    assert wrong["subject"] not in {relation["subject"] for relation in audited.relations()}
    assert audited.gate().levels.all[0].points == -19


def test_a_bar_above_the_figure_on_text_set_aside_needs_an_audit(folder):
    folder.configure("gate.min_precision = 0.99")
    folder.write("a.md", deals(range(31)))
    assert "read true, which is under your 99%" in folder.run(status=1).stderr
    assert folder.relations() == []
    folder.audit(size=30, wrong=0)
    assert Counter(row["gate"] for row in folder.relations()) == {"person": 30, "passed": 1}


def test_a_pipeline_that_fails_the_reference_set_promotes_nothing(folder, monkeypatch):
    monkeypatch.setattr(trust, "_outcomes_on_pipeline", lambda *_: [True] * 45 + [False] * 5)
    folder.write("a.md", deals([0]))
    assert "50 relations in the reference sentences, and gets 5 wrong" in folder.run(status=1).stderr
    assert folder.relations() == []


def test_a_damaged_file_cannot_hide_the_labels_that_close_the_gate(closed):
    closed.run(status=1)
    for table in ("sections", "validated_bundles"):
        path = closed.home / ".knowbase/tables" / table / "old.md.parquet"
        content = path.read_bytes()
        path.write_bytes(b"")
        assert not closed.gate().is_open
        path.write_bytes(content)
    path.write_bytes(b"")
    assert "32 of 40 right, -120 points" in closed.run(status=1).stderr
    assert not documents_with_relations(closed)
