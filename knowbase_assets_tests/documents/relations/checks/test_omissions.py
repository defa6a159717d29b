"""Sentences that are not all there, on the real English pipeline."""

import json

import pytest

from knowbase_assets import extract

DEAL = "Tellus acquired Vantor."


@pytest.fixture
def outcomes(tmp_path):
    """By object: the hold reason, or else the status."""

    def of(source, name="a.md"):
        (tmp_path / name).write_text(source)
        bundles = extract(tmp_path / name, language="en")
        return {each.object_label: each.hold_reason or each.validation_status for each in bundles}

    return of


@pytest.mark.parametrize(
    ("source", "outcome"),
    [
        ("Tellus acquired Vantor ~~in a dream~~.", "MISSING_WORDS"),
        ("Tellus (![sound](a.png)) acquired Vantor.", "PROMOTED"),
        (f"Ostra ~~never~~ grew. {DEAL}", "PROMOTED"),
        ("Tellus is a company. It acquired Vantor ~~in a dream~~.", "MISSING_WORDS"),
        (f"There is no proof that\n\n| a |\n|---|\n| b |\n\n{DEAL}", "CUT_SENTENCE"),
        (f"There is no proof that\n\nFigure 1: The port is busy.\n\n{DEAL}", "CUT_SENTENCE"),
        (f"Nobody believes\n\n{DEAL}", "CUT_SENTENCE"),
        (f"There is no proof that\n\n- Ostra grew.\n- {DEAL}", "CUT_SENTENCE"),
        (f"It rained.\n\nand so {DEAL}", "CUT_SENTENCE"),
        ("Tellus acquired Vantor\n\nonly in a novel.", "CUT_SENTENCE"),
        (f"There is no proof that\n\nOstra grew. {DEAL}", "PROMOTED"),
        (f"Company history\n\n{DEAL}", "PROMOTED"),
        (f"- Ostra grew, and\n- {DEAL}", "PROMOTED"),
    ],
)
def test_a_sentence_that_lacks_a_part_is_held(outcomes, source, outcome):
    assert outcomes(source)["Vantor"] == outcome


def test_a_gap_holds_its_own_list_item_alone(outcomes):
    found = outcomes("Tellus supports these databases:\n\n- Redis – a ~~planned~~ cache\n- MySQL")
    assert (found["Redis"], found["MySQL"]) == ("MISSING_WORDS", "PROMOTED")


def test_no_pronoun_is_linked_into_a_sentence_with_a_gap(outcomes):
    assert outcomes("~~A rival of~~ Tellus owns a mill. It acquired Vantor.")["Vantor"] == "UNCLEAR_LINK"


@pytest.mark.parametrize(
    ("text", "subject", "outcome"),
    [
        ("Tellus uses Redis […].", "Tellus", "MISSING_WORDS"),
        ("It rained.\nkube-proxy uses Redis.", "kube-proxy", "PROMOTED"),
        ("Storage\netcd uses Redis.", "etcd", "PROMOTED"),
        ("It rained.\ncurl uses Redis.", "curl", "PROMOTED"),
        ("and Tellus uses Redis", "Tellus", "UNLIKELY"),
    ],
)
def test_given_mentions(outcomes, text, subject, outcome):
    mentions = [
        {"label": label, "char_start": text.index(label), "char_end": text.index(label) + len(label)}
        for label in (subject, "Redis")
    ]
    document = {"document_id": "d", "sections": [{"text": text, "mentions": mentions}]}
    assert outcomes(json.dumps(document), "a.jsonl")["Redis"] == outcome
