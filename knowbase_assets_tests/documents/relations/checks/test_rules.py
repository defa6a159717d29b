"""Checks and repairs on hand-built trees."""

import pytest

from knowbase_assets_tests.documents.relations.trees import outcomes, repaired

PAST = "Tense=Past|VerbForm=Fin"
PART = "Tense=Past|VerbForm=Part"
IS = "is/AUX/root/0/Tense=Pres|VerbForm=Fin|lemma=be"
BOUGHT = f"bought/VERB/root/0/{PAST}|lemma=buy"


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (f"[Ax]/PROPN/nsubj/2 {BOUGHT} [Bx]/PROPN/obj/2", {"Ax BUY Bx": "sound"}),
        (f"[Ax]/PROPN/nsubj/3 never/ADV/advmod/3 {BOUGHT} [Bx]/PROPN/obj/3", {"Ax BUY Bx": "negation"}),
        (f"[Ax]/PROPN/nsubj/2 {IS} [Bx]/PROPN/attr/2", {"Ax BE Bx": "auxiliary"}),
        (f"[Ax]/PROPN/nsubj/2 {IS} a/DET/det/4 [mill]/NOUN/attr/2", {"Ax IS_A mill": "sound"}),
        (
            f"[Ax]/PROPN/nsubj/2 {IS} not/PART/advmod/2 a/DET/det/5 [mill]/NOUN/attr/2",
            {"Ax IS_A mill": "negation"},
        ),
        (
            f"[Ax]/PROPN/nsubj/2 {IS} a/DET/det/4 rival/NOUN/attr/2 of/ADP/case/6 [Bx]/PROPN/nmod/4",
            {"Ax RIVAL_OF Bx": "sound"},
        ),
        (
            f"[Ax]/PROPN/nsubj/2 {BOUGHT} [Bx]/PROPN/obj/2 ,/PUNCT/punct/3 a/DET/det/6 [mill]/NOUN/appos/3",
            {"Ax BUY Bx": "sound", "Bx IS_A mill": "sound"},
        ),
        (
            f"[Ax]/PROPN/nsubj:pass/3 was/AUX/aux:pass/3/{PAST}|lemma=be caught/VERB/root/0/{PART} and/CCONJ/cc/5 "
            f"jailed/VERB/conj/3/{PAST}|lemma=jail in/ADP/case/7 [Bx]/PROPN/obl/5",
            {"Ax BE_JAILED_IN Bx": "sound"},
        ),
        (
            f"[Ax]/PROPN/nsubj/4 and/CCONJ/cc/3 [Bx]/PROPN/conj/1 {BOUGHT} [Cx]/PROPN/obj/4 and/CCONJ/cc/7 "
            "[Dx]/PROPN/conj/5 respectively/ADV/advmod/4",
            {"Ax BUY Cx": "sound", "Bx BUY Dx": "sound"},
        ),
        (
            f"In/ADP/case/2 [Cx]/PROPN/obl/5 ,/PUNCT/punct/5 [Ax]/PROPN/nsubj/5 grew/VERB/root/0/{PAST}|lemma=grow "
            "from/ADP/case/7 [Bx]/PROPN/obl/5",
            {"Ax GROW_FROM Bx": "sound"},
        ),
    ],
)
def test_a_tree_gives_its_statements(tree, expected):
    assert outcomes(tree) == expected


def test_a_clause_joined_by_and_is_not_reported():
    tree = (
        f"[Ax]/PROPN/nsubj/2 sold/VERB/ccomp/6/{PAST} [Bx]/PROPN/obj/2 and/CCONJ/cc/2 [Cx]/PROPN/nsubj/6 {BOUGHT} "
        "[Dx]/PROPN/obj/6"
    )
    assert repaired(tree)["sold"] == ("conj", "bought")


def test_a_clause_before_and_someone_says_stays_reported():
    tree = f"[Ax]/PROPN/nsubj/2 sold/VERB/ccomp/6/{PAST} [Bx]/PROPN/obj/2 and/CCONJ/cc/2 "
    tree += f"[Cx]/PROPN/nsubj/6 said/VERB/root/0/{PAST}"
    assert repaired(tree)["sold"] == ("ccomp", "said")


def test_a_phrase_after_joined_nouns_goes_to_the_last():
    tree = "actor/NOUN/root/0 and/CCONJ/cc/3 winner/NOUN/conj/1 of/ADP/case/5 [Ax]/PROPN/nmod/1"
    assert repaired(tree)["ax"] == ("nmod", "winner")


def test_a_noun_between_and_and_a_verb_is_its_subject():
    tree = (
        f"[Ax]/PROPN/nsubj/2 {BOUGHT} [Bx]/PROPN/obj/2 and/CCONJ/cc/5 [Cx]/PROPN/conj/3 sold/VERB/conj/2/{PAST} "
        "[Dx]/PROPN/obj/6"
    )
    assert repaired(tree)["cx"] == ("nsubj", "sold")
    assert repaired(tree.replace("lemma=buy", "lemma=say"))["cx"] == ("conj", "bx")


def test_a_clause_without_its_verb_is_cut_off():
    tree = (
        f"[Ax]/PROPN/nsubj/2 sold/VERB/root/0/{PAST} [Bx]/PROPN/obj/2 to/ADP/case/5 [Cx]/PROPN/obl/2 and/CCONJ/cc/7 "
        "[Dx]/PROPN/conj/5 to/ADP/case/9 [Ex]/PROPN/obl/2"
    )
    assert [repaired(tree)[word] for word in ("dx", "ex")] == [("orphan", "sold"), ("orphan", "dx")]
