"""What is scored, how often, and what a score decides."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from knowbase_assets import extract
from knowbase_assets.documents import extraction
from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.reference import bundles_of_marked
from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.scoring import cache
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.scoring.scorer import Scorer
from knowbase_assets.documents.store.tables import SCORES
from knowbase_assets.facts.changes import changed_facts
from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets_tests.project_folder import FIRMS, deals

LEVEL = levels_of("en")[0]


@pytest.fixture
def scored(folder, monkeypatch):
    """Gives the texts that the model reads during an action, as if that were in a new process."""
    folder.gate()  # scores the reference set
    texts, score = [], Scorer.probabilities

    def watched(self, claims):
        texts.extend(claim.text for claim in claims)
        return score(self, claims)

    def during(action):
        texts.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Scorer, "probabilities", watched)
            patch.setattr(cache, "_known", {})
            action()
        return sorted(texts)

    folder.project.state_folder.mkdir(exist_ok=True)
    return during


def bundles(folder):
    return Results(folder.project.store).bundles("a.md")


def test_only_what_could_be_promoted_is_scored(folder, scored):
    sound, denied, held = deals([0]), deals([2], "never acquired"), "Norlux acquired Nortel in […]."
    folder.write("a.md", f"{sound}\n\n{denied}\n\n{held}")
    folder.write("copy.md", sound)
    assert scored(folder.update) == [sound]
    found = {each.rejection_reason or each.hold_reason: each.probability for each in bundles(folder)}
    assert LEVEL <= found.pop(None) <= 1
    assert found == {"NEGATED": None, "MISSING_WORDS": None}


def test_a_claim_is_scored_once(folder, scored):
    folder.write("a.md", deals([0, 2]))
    (folder.home / "concepts.csv").write_text("label\n" + "\n".join(FIRMS[:2]))
    assert scored(folder.update) == [deals([0])]
    (folder.home / "concepts.csv").write_text("label\n" + "\n".join(FIRMS))
    assert scored(folder.update) == [deals([2])]
    folder.configure('relation_types.acquire = "OWNS"')
    assert scored(folder.update) == scored(lambda: extract("documents/a.md")) == []
    assert [each.relation_type_candidate for each in bundles(folder)] == ["OWNS", "OWNS"]
    for path in (folder.project.cache_folder / "scores.sqlite", folder.project.store.path(SCORES, "a.md")):
        assert b"Norvex" not in path.read_bytes()


def change_the_numbers(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE scores SET probability = 0.0001")


@pytest.mark.parametrize("damage", [change_the_numbers, lambda path: path.write_text("no database" * 99)])
def test_a_damaged_cache_is_made_again(folder, scored, damage):
    folder.write("a.md", deals([0]))
    scored(folder.update)
    damage(folder.project.cache_folder / "scores.sqlite")
    assert [scored(lambda: extract("documents/a.md")) for _ in range(2)] == [[deals([0])], []]


def test_a_new_head_parses_nothing_again(folder, monkeypatch):
    folder.write("a.md", deals([0]))
    folder.update()
    monkeypatch.setattr(extraction, "scoring_version", lambda: "next")
    assert {table for table, _ in folder.redone_by(folder.update)} - {"semantic_relations"} == {
        "scores",
        "validated_bundles",
    }


def test_a_claim_under_its_level_is_held_and_not_audited_but_can_be_accepted(folder):
    folder.write("a.md", deals([0]))
    folder.write("b.md", deals([2]))
    folder.update()
    folder.score("a.md", LEVEL - 0.0001)
    folder.score("b.md", LEVEL)
    [held] = bundles(folder)
    assert (held.validation_status, held.hold_reason, held.is_promotable) == ("CANDIDATE", "UNLIKELY", False)
    assert (held.probability, held.confidence >= 0.7) == (LEVEL - 0.0001, True)
    assert [(row["subject"], row["probability"]) for row in folder.relations()] == [("Normark", LEVEL)]
    assert [row["subject"] for row in folder.export()] == ["Normark"]
    actions.accept(folder.project.store, "a.md", held.bundle_id)
    assert [row["probability"] for row in folder.relations()] == [held.probability, LEVEL]


@pytest.mark.parametrize("mode", ["full", "safe"])
def test_extract_the_facts_of_edits_and_the_reference_set_go_by_the_score(folder, monkeypatch, mode):
    folder.configure(f'relations.mode = "{mode}"')
    path, text = folder.write("a.md", deals([0])), deals([0])

    def outcomes():
        [bundle], extractor = extract(path), Extractor(folder.project)
        facts = changed_facts(extractor, Edit("", text, text), language="en")
        [[marked]] = bundles_of_marked(["[Norvik] acquired [Halden]."], "en", extractor.pipeline("en"))
        return bundle.validation_status, len(facts), marked.is_promotable

    assert outcomes() == ("PROMOTED", 1, True)
    monkeypatch.setattr(cache.CachedScorer, "probabilities", lambda _, claims: [0.01] * len(claims))
    assert outcomes() == ("CANDIDATE", 0, False)


def test_rejected_says_why_in_plain_words(folder, monkeypatch):
    monkeypatch.setattr(cache.CachedScorer, "probabilities", lambda _, claims: [0.0123] * len(claims))
    printed = folder.knowbase("extract", folder.write("a.md", deals([0])), "--rejected").stdout
    assert "0.0123" in printed and "probability is too low" in printed


def test_every_export_has_the_probability_but_the_audit_sheet(folder):
    folder.write("a.md", deals([0]))
    folder.update()
    folder.score("a.md", 0.9987)
    for name in ("table", "csv", "jsonl", "graphml", "turtle"):
        printed = folder.knowbase("relations", "--format", name).stdout
        assert "probability" in printed and ("0.9987" in printed or "9.987e-01" in printed), name
    [row] = csv.DictReader(io.StringIO(folder.knowbase("extract", "documents/a.md", "--format=csv").stdout))
    assert LEVEL <= float(row["probability"]) <= 1
    sheet = json.dumps(folder.export())
    assert "probability" not in sheet and "0.9987" not in sheet
