import re

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from knowbase_assets.documents.gate.reference import bundles_of_marked
from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.relations.bundles import compute_bundle_confidence, validate_bundles
from knowbase_assets.documents.relations.parsing.pairs import find_pairs
from knowbase_assets.documents.relations.predicates import find_predicates
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.settings import LANGUAGES
from knowbase_assets_tests.documents.relations.trees import EVERY_KIND

NOW = "2030-01-01T00:00:00+00:00"


@pytest.fixture(scope="module")
def bundles_of(pipelines):
    def run(
        text,
        names="X|Y|Z",
        *,
        language="en",
        confidence=1.0,
        tenant="default",
        allowed=EVERY_KIND,
        **section,
    ):
        sections = [Section(context_id="s", text=text, **section)]
        document = Document(document_id="d", language=language, sections=sections)
        mentions = [
            Mention(
                context_id="s",
                char_start=match.start(),
                char_end=match.end(),
                label=match.group(),
                concept_id=match.group(),
                confidence=confidence,
                method="given",
            )
            for match in re.finditer(names, text)
        ]
        pairs = find_pairs(document, mentions, allowed=allowed).pairs
        predicates = find_predicates(document, mentions, pairs, pipelines.load(language), allowed=allowed)
        return validate_bundles(document, mentions, predicates, tenant_id=tenant, created_at=NOW)

    return run


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("en", "X can integrate with Y", "MODAL"),
        ("fr", "X peut s'intégrer avec Y", "MODAL"),
        ("en", "X is designed to connect to Y", "INTENTIONAL"),
        ("en", "X is Y", "GENERIC_VERB"),
    ],
)
def test_the_specifications_rejections(bundles_of, language, text, reason):
    [bundle] = bundles_of(text, language=language)
    assert (bundle.validation_status, bundle.rejection_reason) == ("REJECTED", reason)
    assert bundle.checks_failed
    assert bundle.created_at == NOW


@pytest.mark.parametrize(
    ("language", "text", "relation_type", "words"),
    [
        ("en", "X integrates with Y", "INTEGRATE_WITH", ["integrates", "with"]),
        ("fr", "X s'intègre avec Y", "SE_INTÉGRER_AVEC", ["s'", "intègre", "avec"]),
    ],
)
def test_the_specifications_valid_predicates(bundles_of, language, text, relation_type, words):
    [bundle] = bundles_of(text, language=language)
    assert (bundle.subject_label, bundle.relation_type_candidate, bundle.object_label) == (
        "X",
        relation_type,
        "Y",
    )
    assert [fragment.text for fragment in bundle.evidence_predicate] == words
    assert (bundle.validation_status, bundle.confidence, bundle.is_promotable) == ("CANDIDATE", 0.8, True)


def test_confidence_is_that_of_the_weakest_fragment(bundles_of):
    [bundle] = bundles_of("X uses Y.")
    bundle.evidence_subject.confidence = 0.9
    bundle.evidence_object.confidence = 0.8
    bundle.evidence_predicate[0].confidence = 0.7
    assert compute_bundle_confidence(bundle) == 0.7


def test_an_unsure_mention_holds_a_sound_bundle(bundles_of):
    [bundle] = bundles_of("X uses Y.", confidence=0.5)
    assert (bundle.validation_status, bundle.confidence, bundle.hold_reason) == (
        "CANDIDATE",
        0.5,
        "UNSURE_MENTION",
    )


def test_a_pipeline_without_a_parser_is_refused():
    with pytest.raises(KnowbaseError, match="has no parser"):
        bundles_of_marked(["[X] uses [Y]."], "en", spacy.blank("en"))


def test_ids_come_from_content_and_tenant(bundles_of):
    first, again, other = (bundles_of("X uses Y.", tenant=tenant)[0] for tenant in ("a", "a", "b"))
    assert first == again
    assert first.bundle_id != other.bundle_id
    assert first.evidence_subject.fragment_id != other.evidence_subject.fragment_id


def test_a_bundle_knows_its_place(bundles_of):
    [bundle] = bundles_of("It works. X uses Y.", path=["Intro"], first_page=3, page_breaks=[16])
    assert (bundle.sentence, bundle.sentence_start, bundle.section_path) == ("X uses Y.", 10, ["Intro"])
    assert (bundle.evidence_subject.source_page, bundle.evidence_object.source_page) == (3, 4)


def test_the_line_before_is_no_part_of_a_name(bundles_of):
    assert [bundle.is_promotable for bundle in bundles_of("X uses Y.\nY uses Z.")] == [True, True]


def test_only_safe_mode_rejects_neighbours_for_sharing_no_clause(bundles_of):
    names = ", ".join(f"N{number}" for number in range(20))
    assert bundles_of(f"We thank {names}.", r"N\d+") == []
    bundles = bundles_of(f"We thank {names}.", r"N\d+", allowed=["verb"])
    assert [bundle.rejection_reason for bundle in bundles] == ["NO_SHARED_CLAUSE"] * 19


PIECES = [
    *("X", "Y", "Z", "X uses Y", "a racheté", "kauft", "osti", "köpte", "is", "and", "which", "not", "by"),
    *(",", ".", ":", ";", "?", "(", ")", '"', "«", "-", "'s", "l’", "\r\n", "\n", "\t", "\u00a0"),
    *("👩‍👩‍👧", "e\u0301", "İ", "ß", "95"),
]


@pytest.mark.parametrize("language", LANGUAGES)
@settings(max_examples=60, deadline=None)
@given(pieces=st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=16))
def test_offsets_cut_out_each_fragments_text(bundles_of, language, pieces):
    text = "".join(piece + gap for piece, gap in pieces) + " X uses Y."
    bundles = bundles_of(text, language=language)
    assert len({bundle.bundle_id for bundle in bundles}) == len(bundles)
    for bundle in bundles:
        assert text[bundle.sentence_start :].startswith(bundle.sentence)
        assert bundle.evidence_link or bundle.evidence_subject.text.lower() == bundle.subject_label.lower()
        for fragment in (bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object):
            assert text[fragment.char_start : fragment.char_end] == fragment.text != ""
