"""The rules and labels that rest on agreement, in German and Finnish."""

import pytest

from knowbase_assets.documents.languages.dictionary import infinitive_of
from knowbase_assets.documents.relations.statements.phrases import whole_phrase
from knowbase_assets_tests.documents.relations.trees import outcomes, tree


@pytest.mark.parametrize(
    ("adjective", "features", "label"),
    [
        ("elektrischen", "Gender=Masc|Number=Sing", "elektrischer Antrieb"),
        ("elektrische", "Gender=Masc|Number=Sing", "elektrischer Antrieb"),
    ],
)
def test_a_german_label_is_in_the_nominative(adjective, features, label):
    reading = tree(f"{adjective}/ADJ/amod/2 [Antrieb]/NOUN/root/0/{features}|method=noun", "de")
    assert whole_phrase(reading.words[1], reading.sentence).label == label


def test_an_auxiliary_keeps_its_own_infinitive():
    assert infinitive_of("hatte", "haben", "de") == "haben"


@pytest.mark.parametrize(("adverb", "outcome"), [("wertlos", "LEFTOVER_WORDS"), ("erneut", "sound")])
def test_a_result_is_part_of_the_claim(adverb, outcome):
    found = outcomes(
        f"[Norvik]/PROPN/nsubj/2 macht/VERB/root/0/VerbForm=Fin|lemma=machen [Quill]/PROPN/obj/2 {adverb}/ADV/advmod/2",
        "de",
    )
    assert found == {"Norvik MACHEN Quill": outcome}


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        ("[Quillin]/PROPN/obj/2/Case=Gen", "sound"),
        ("ostavansa/NOUN/obl/2 [Quillin]/PROPN/obj/2/Case=Gen", "LEFTOVER_WORDS"),
    ],
)
def test_a_claim_that_lies_in_another_finnish_verb_is_held(rest, outcome):
    verb = "valitsi/VERB/root/0/VerbForm=Fin|Tense=Past|Voice=Act|lemma=valita"
    found = outcomes(f"[Norvik]/PROPN/nsubj/2/Case=Nom {verb} {rest}", "fi")
    assert found["Norvik VALITA Quillin"] == outcome
