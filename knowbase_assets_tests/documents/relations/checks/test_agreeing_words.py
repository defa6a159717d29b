"""The rules and labels that rest on agreement, in French and German."""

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
    ("number", "outcome"), [("Sing", "UNSURE_STRUCTURE"), ("Plur", "UNCLEAR_ANTECEDENT")]
)
def test_number_decides_between_two_antecedents(number, outcome):
    found = outcomes(
        f"[Berg]/PROPN/nsubj/2 voit/VERB/root/0/VerbForm=Fin|lemma=voir [bateau]/NOUN/obj/2/Number={number} "
        "des/ADP/case/5 [marins]/NOUN/nmod/3/Number=Plur qui/PRON/nsubj/7 "
        "habitent/VERB/acl:relcl/5/VerbForm=Fin|Number=Plur|lemma=habiter [Oslo]/PROPN/obj/7",
        "fr",
    )
    assert found["marins HABITER Oslo"] == outcome


def test_one_comma_parts_a_noun_from_the_verb():
    found = outcomes(
        "[Berg]/PROPN/nsubj/3 ,/PUNCT/punct/3 kauft/VERB/root/0/VerbForm=Fin|lemma=kaufen [Quill]/PROPN/obj/3",
        "de",
    )
    assert found == {"Berg KAUFEN Quill": "PARTED_SUBJECT"}
