"""Where a negation ends, and what offers a choice, on the real pipelines. The sentences are model-labelled."""

import pytest

from knowbase_assets import extract


def outcomes(text, language="en"):
    bundles = extract(text=text, language=language)
    return [each.rejection_reason or each.validation_status for each in bundles]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Vantor did not buy Redis, but sold Tellus."),
        ("en", "Vantor is not a bank but owns Tellus."),
        ("en", "Vantor was not founded by Redis but acquired by Tellus."),
        ("de", "Siemens hat Redis nicht gekauft, sondern Tellus verklagt."),
        ("de", "Siemens kaufte Redis nicht, verklagte aber Tellus."),
        ("fr", "Renault n'a pas racheté Redis, mais a vendu Tellus."),
        ("sv", "Volvo köpte inte Scania men sålde Saab."),
        ("fi", "Nokia ei käytä Linuxia vaan omistaa Microsoftin."),
    ],
)
def test_a_negation_ends_at_but(language, text):
    assert [each.rejection_reason for each in extract(text=text, language=language)] == ["NEGATED", None]


def test_the_swedish_without_is_also_but():
    first, second = extract(text="Volvo köpte inte Scania, utan sålde Saab.", language="sv")
    assert (first.rejection_reason, second.rejection_reason) == ("NEGATED", None)


@pytest.mark.parametrize(
    "text",
    [
        "Vantor does not use Redis but never sold Tellus.",
        "No bank uses Redis but depends on Tellus.",
        "Vantor does not say that Halvik uses Redis but depends on Tellus.",
        "Vantor does not want to use Redis but depend on Tellus.",
    ],
)
def test_a_negation_of_both_verbs_does_not(text):
    assert outcomes(text) == ["NEGATED", "NEGATED"]


def outcome_of_first(*items):
    return outcomes("Tellus supports:\n\n" + "".join(f"- {item}\n" for item in items))[0]


@pytest.mark.parametrize("name", ["Halvik OR", "Salem, OR", "Côte d'Or"])
def test_or_at_the_end_of_a_name_offers_no_choice(name):
    assert outcome_of_first("Redis", name, "Kafka") == "PROMOTED"


def test_nor_does_a_german_river():
    text = "Siemens beliefert die folgenden Städte:\n\n- Hamburg\n- Schwedt an der Oder\n- Bremen"
    assert {"PROMOTED", "ALTERNATIVE"}.intersection(outcomes(text, "de")) == {"PROMOTED"}


@pytest.mark.parametrize(
    "items",
    [
        ("Redis", "Halvik, or", "Kafka"),
        ("Redis", "OR", "Kafka"),
        ("Redis", "OR Kafka"),
        ("Redis OR", "Halvik OR", "Kafka"),
        ("Redis", *[f"Halvik {'x' * 400}"] * 10, "or Kafka"),
    ],
)
def test_or_between_items_does(items):
    assert outcome_of_first(*items) == "ALTERNATIVE"
