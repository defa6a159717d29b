"""Every language's table of sentences, on its real pipeline."""

from functools import cache

import pytest

from knowbase_assets.documents.gate.reference import (
    as_labelled,
    bundles_of_marked,
    reference_examples,
    reference_outcomes,
)
from knowbase_assets.documents.languages.pipelines import Pipelines
from knowbase_assets.documents.relations.checks import CHECKS
from knowbase_assets.project.settings import LANGUAGES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

REASONS_OF_EVERY_LANGUAGE = {check.reason for check in CHECKS} - {
    "COMMAND",  # these have no subject, and so mostly no statement
    "QUESTION",
    "INCOMPLETE",
    "DROPS_OBJECT",
    "PARTIAL_MENTION",
}


@cache
def results(language):
    examples = reference_examples(language)
    found = bundles_of_marked([example.marked for example in examples], language, Pipelines().load(language))
    return list(zip(examples, found, strict=True))


def promoted(bundles):
    return {as_labelled(bundle) for bundle in bundles if bundle.is_promotable}


def test_nothing_is_promoted_that_a_check_should_reject(language):
    traps = [each for each in results(language) if not each[0].relations and each[0].expected != "NONE"]
    assert [example.marked for example, found in traps if promoted(found)] == []


def test_three_in_four_true_relations_are_promoted(language):
    hits = [
        relation in promoted(found) for example, found in results(language) for relation in example.relations
    ]
    assert sum(hits) / len(hits) >= 0.75


def test_each_trap_is_rejected_for_its_own_reason(language):
    misjudged = [
        (example.marked, example.expected)
        for example, found in results(language)
        if found
        and not example.relations
        and example.expected != "NONE"
        and example.expected not in {bundle.rejection_reason for bundle in found}
    ]
    assert misjudged == []


def test_the_table_covers_the_reasons(language):
    assert REASONS_OF_EVERY_LANGUAGE - {example.expected for example in reference_examples(language)} == set()


def test_the_reference_set_opens_the_gate_with_room_to_spare(language, pipelines):
    outcomes = reference_outcomes(language, pipelines.load(language))
    assert outcomes.count(True) / len(outcomes) >= 0.97
