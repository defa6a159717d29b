import json
import logging

import pytest
import spacy

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.neo4j.connection import connect
from knowbase_assets.documents.neo4j.reader import read_graph_document
from knowbase_assets.documents.neo4j.resolver import EvidenceBundleResolver, process_pass35_evidence_bundles
from knowbase_assets.documents.neo4j.sync import sync_graph
from knowbase_assets.documents.neo4j.writer import write_documents
from knowbase_assets.documents.steps.planning import withdraw_deleted
from knowbase_assets.documents.store.tables import SECTIONS
from knowbase_assets.facts.page_sources import list_documents
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.quality.labels import RelationLabel, add_relation_labels
from knowbase_assets_tests.documents.neo4j.graphs import (
    TENANT,
    add_users_document,
    claim,
    contents,
    count,
    relations,
    snapshot,
    users_contents,
)
from knowbase_assets_tests.documents.neo4j.projects import COMPANIES, make_project, run

TEXT = "Google acquired YouTube in the autumn of that year. Kafka can integrate with Flink."
LABELS = ["Google", "YouTube", "Kafka", "Flink"]
ACQUIRED = ("Google", "ACQUIRE", "YouTube")


@pytest.fixture(autouse=True)
def outside_any_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def deal(neo4j):
    add_users_document(neo4j, "deal", TEXT, LABELS)


def audit(home, document_id, verdicts):
    """Labels the document's promotable claims, in their order."""
    project = Project.open(home)
    with connect(project.settings.neo4j) as graph:
        found = read_graph_document(graph, TENANT, document_id, language="en")
    bundles = [bundle for bundle in Extractor(project).extract(found.read()).bundles if bundle.is_promotable]
    labels = [
        RelationLabel(
            claim_id=bundle.claim_id,
            relation_id=bundle.relation_id,
            correct=correct,
            language="en",
            level=1,
            level_sizes=[50] * 3,
            probability=bundle.probability,
        )
        for bundle, correct in zip(bundles, verdicts, strict=False)
    ]
    assert len(labels) == len(verdicts)
    add_relation_labels(project.store, labels)


def test_intra_section_bundle_creation(neo4j, deal, tmp_path):
    add_users_document(neo4j, "other", "Oracle sued Google.", ["Oracle", "Google"])
    neo4j.query("MATCH (n {document_id: 'other'}) SET n.document_id = 'deal'")
    theirs = contents(neo4j)
    result = process_pass35_evidence_bundles("deal", TENANT)
    assert (result.pairs_found, result.bundles_created) == (3, 3)
    for row in neo4j.query("MATCH (n:EvidenceBundle {document_id: 'deal'}) RETURN n.fragments AS fragments"):
        assert len({fragment["source_context_id"] for fragment in json.loads(row["fragments"])}) == 1
    assert count(neo4j, "(:EvidenceBundle)") == 3
    assert users_contents(neo4j) == theirs
    assert not list(tmp_path.iterdir())


def test_bundle_promotion_to_relation(neo4j, deal):
    assert process_pass35_evidence_bundles("deal", TENANT).bundles_promoted == 1
    assert relations(neo4j) == [ACQUIRED]
    promoted = """(bundle:EvidenceBundle {validation_status: 'PROMOTED'})
        -[:PROMOTED_TO]->(:SemanticRelation {source_bundle_id: bundle.bundle_id, confidence: 0.8})"""
    assert count(neo4j, promoted) == 1
    [row] = neo4j.query(
        "MATCH (b)-[:PROMOTED_TO]->(r) RETURN b.probability AS bundle, r.probability AS relation"
    )
    assert 0.5 < row["bundle"] == row["relation"] <= 1


def test_without_the_scoring_model_nothing_is_written(neo4j, tmp_path):
    add_users_document(neo4j, "deal", "Google outwitted YouTube.", LABELS[:2], language="en")
    (tmp_path / "knowbase.toml").write_text('scoring.weights = "absent"')
    with pytest.raises(KnowbaseError, match="the scoring model is not available"):
        process_pass35_evidence_bundles("deal", TENANT)
    assert count(neo4j, "(:EvidenceBundle)") == 0


def test_rejection_logged_correctly(neo4j, deal, caplog):
    with caplog.at_level(logging.INFO, logger="knowbase_assets"):
        process_pass35_evidence_bundles("deal", TENANT)
    assert (
        "[OSMOSE:Pass3.5] Document deal: pairs_found=2, bundles_created=2, bundles_rejected=1, "
        "bundles_promoted=1, rejection_reasons={'MODAL': 1}"
    ) in caplog.messages
    [row] = neo4j.query("MATCH (bundle:EvidenceBundle {validation_status: 'REJECTED'}) RETURN bundle")
    assert row["bundle"]["rejection_reason"] == "MODAL"
    assert row["bundle"]["created_at"].year >= 2025
    assert json.loads(row["bundle"]["fragments"])[0]["text"] == "Kafka"


def test_the_callers_driver_and_pipeline_for_any_tenant_twice(neo4j, deal, pipelines, monkeypatch):
    add_users_document(neo4j, "deal", "Oracle sued Nokia.", ["Oracle", "Nokia"], tenant="acme")
    monkeypatch.delenv("NEO4J_URI")
    with neo4j.driver() as driver:
        resolver = EvidenceBundleResolver(driver, pipelines.load("en"))
        resolver.process_document("deal", "acme")
        once = contents(neo4j)
        resolver.process_document("deal", "acme")
        driver.verify_connectivity()
    assert contents(neo4j) == once
    assert (relations(neo4j, "acme"), relations(neo4j)) == ([("Oracle", "SUE", "Nokia")], [])


def test_the_callers_pipeline_is_not_used_for_another_language(neo4j, pipelines):
    text = "Google a racheté YouTube. Cette histoire est connue de tout le monde."
    add_users_document(neo4j, "achat", text, ["Google", "YouTube"])
    EvidenceBundleResolver(nlp_model=pipelines.load("en")).process_document("achat", TENANT)
    assert relations(neo4j) == [("Google", "RACHETER", "YouTube")]


def test_the_callers_pipeline_is_not_used_for_an_unknown_language(neo4j, pipelines):
    text = "Google compró YouTube en el otoño de aquel año, y todos los periódicos hablaron de ello. " * 5
    add_users_document(neo4j, "compra", text, ["Google", "YouTube"])
    with pytest.raises(KnowbaseError, match="no pipeline for its language"):
        EvidenceBundleResolver(nlp_model=pipelines.load("en")).process_document("compra", TENANT)


def test_a_document_that_is_gone_is_withdrawn(neo4j, deal):
    process_pass35_evidence_bundles("deal", TENANT)
    neo4j.query("MATCH (n:ProtoConcept) DETACH DELETE n")
    assert process_pass35_evidence_bundles("deal", TENANT).bundles_created == 0
    assert count(neo4j, "(:KnowbaseNode)") == 0


def test_a_relation_marked_wrong_is_withdrawn(neo4j, deal, tmp_path):
    make_project(tmp_path, {})
    process_pass35_evidence_bundles("deal", TENANT)
    audit(tmp_path, "deal", [False])
    assert process_pass35_evidence_bundles("deal", TENANT).rejection_reasons["MARKED_WRONG"] == 1
    assert relations(neo4j) == []


def test_the_pass_applies_the_gate_when_it_is_called(neo4j, tmp_path):
    make_project(tmp_path, {})
    suits = [(a, b) for a in COMPANIES for b in COMPANIES if a != b]
    for number, (a, b) in enumerate(suits):
        add_users_document(neo4j, number, f"{a} sued {b}.", [a, b])
    neo4j.query("MATCH (n:SectionContext|ProtoConcept) SET n.document_id = 'suits'")
    run(tmp_path)
    audit(tmp_path, "suits", [False] * 8 + [True] * 32)

    add_users_document(neo4j, "deal", TEXT, LABELS)
    assert process_pass35_evidence_bundles("deal", TENANT).bundles_promoted == 0
    assert count(neo4j, "(:EvidenceBundle {validation_status: 'CANDIDATE', hold_reason: 'GATE_CLOSED'})") == 1
    process_pass35_evidence_bundles("suits", TENANT)
    assert len(relations(neo4j)) == count(neo4j, "(:SemanticRelation {gate: 'person'})") == 32

    neo4j.query("MATCH (n:SectionContext|ProtoConcept {document_id: 'suits'}) DETACH DELETE n")
    withdraw_deleted(Project.open().store, list_documents(Project.open()))
    assert not SECTIONS.notes(Project.open().store, "suits")
    assert process_pass35_evidence_bundles("deal", TENANT).bundles_promoted == 0


def test_a_run_and_the_pass_agree(neo4j, deal, tmp_path):
    make_project(tmp_path, {})
    process_pass35_evidence_bundles("deal", TENANT)
    by_the_pass = contents(neo4j, where="NOT n:KnowbaseDocument")
    assert sync_graph(Project.open()).removed == 0
    run(tmp_path)
    assert contents(neo4j, where="NOT n:KnowbaseDocument") == by_the_pass


def test_a_run_withdraws_the_passes_results_once_their_document_is_gone(neo4j, deal, tmp_path):
    make_project(tmp_path, {})
    process_pass35_evidence_bundles("deal", TENANT)
    neo4j.query("MATCH (n:ProtoConcept) DETACH DELETE n")
    sync_graph(Project.open())
    assert count(neo4j, "(:KnowbaseNode)") == 0


def test_a_document_from_a_file_is_left_to_the_run(neo4j):
    with connect(Project.open_or_defaults().settings.neo4j) as graph:
        write_documents(graph, TENANT, [snapshot("notes.md", claim("Kafka", "feeds", "Flink"))])
    with pytest.raises(KnowbaseError, match="knowbase run"):
        process_pass35_evidence_bundles("notes.md", TENANT)
    assert relations(neo4j) == [("Kafka", "FEEDS", "Flink")]


@pytest.mark.parametrize(("ours", "theirs"), [("document_id", "doc_id"), ("label", "canonical_name")])
def test_a_graph_with_other_names_is_told_the_mapping(neo4j, deal, ours, theirs):
    neo4j.query(f"MATCH (n) SET n.{theirs} = n.{ours} REMOVE n.{ours}")
    with pytest.raises(KnowbaseError, match=f'{ours} = "{theirs}"'):
        process_pass35_evidence_bundles("deal", TENANT)


def test_without_a_database_or_a_parser():
    with pytest.raises(KnowbaseError, match="NEO4J_URI"):
        process_pass35_evidence_bundles("deal", TENANT)
    with pytest.raises(KnowbaseError, match="no parser"):
        EvidenceBundleResolver(nlp_model=spacy.blank("en"))
