"""The Finnish and Swedish doubts, each beside the tree that it lets through."""

import pytest

from knowbase_assets_tests.documents.relations.trees import outcomes

FINITE = "VerbForm=Fin|Tense=Past|Voice=Act"
NORVIK = "[Norvik]/PROPN/nsubj/2/Case=Nom"


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        ("[Quillin]/PROPN/obj/2/Case=Gen", "sound"),
        ("ostavansa/NOUN/obl/2 [Quillin]/PROPN/obj/2/Case=Gen", "LEFTOVER_WORDS"),
    ],
)
def test_a_claim_that_lies_in_another_finnish_verb_is_held(rest, outcome):
    found = outcomes(f"{NORVIK} valitsi/VERB/root/0/{FINITE}|lemma=valita {rest}", "fi")
    assert found["Norvik VALITA Quillin"] == outcome


@pytest.mark.parametrize(
    ("owner", "outcome"), [("Case=Gen|Number=Plur", "sound"), ("Case=Gen", "UNCLEAR_ENDINGS")]
)
def test_a_genitive_apart_from_its_noun_may_be_the_object(owner, outcome):
    found = outcomes(
        f"{NORVIK} muutti/VERB/root/0/{FINITE}|lemma=muuttaa [tehtaan]/NOUN/nmod:poss/5/{owner} "
        "uuteen/ADJ/amod/5/Case=Ill [halliin]/NOUN/obl/2/Case=Ill",
        "fi",
    )
    assert found["Norvik MUUTTAA_ILLATIVE halliin"] == outcome


@pytest.mark.parametrize(("preposition", "outcome"), [("i", "sound"), ("av", "MISPLACED_PHRASE")])
def test_a_swedish_agent_may_hide_behind_a_noun(preposition, outcome):
    found = outcomes(
        f"[Berg]/PROPN/nsubj:pass/2 dömdes/VERB/root/0/{FINITE}|lemma=döma för/ADP/case/4 "
        f"[brott]/NOUN/obl/2/method=noun|Number=Plur {preposition}/ADP/case/6 [Norvik]/PROPN/nmod/4",
        "sv",
    )
    assert list(found.values()) == [outcome]
