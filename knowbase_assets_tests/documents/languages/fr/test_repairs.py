import pytest

from knowbase_assets_tests.documents.relations.trees import repaired


@pytest.mark.parametrize(
    ("noun", "parsed", "label"), [("dynastie", "nmod", "appos"), ("gouvernement", "appos", "compound")]
)
def test_only_some_nouns_say_what_the_name_after_them_is(noun, parsed, label):
    assert repaired(f"[{noun}]/NOUN/root/0 [Berg]/PROPN/{parsed}/1", "fr")["berg"] == (label, noun)


def test_a_noun_after_a_name_and_a_comma_describes_it():
    words = repaired("[Berg]/PROPN/root/0 ,/PUNCT/punct/1 [directrice]/NOUN/nmod/1", "fr")
    assert words["directrice"] == ("appos", "berg")


def test_a_passive_has_no_object():
    words = repaired(
        "[Orbit]/PROPN/nsubj:pass/3 est/AUX/aux:pass/3 composé/VERB/root/0 des/DET/det/5 [modules]/NOUN/obj/3",
        "fr",
    )
    assert (words["des"], words["modules"]) == (("case", "modules"), ("obl:arg", "composé"))


def test_two_words_before_the_object_are_a_particle():
    words = repaired(
        "[Orbit]/PROPN/nsubj/2 prend/VERB/root/0 en/ADP/case/4 charge/NOUN/obl/2 [Linux]/PROPN/obj/2", "fr"
    )
    assert words["en"] == words["charge"] == ("compound:prt", "prend")


def test_a_birth_between_commas_leaves_the_subject_to_the_main_clause():
    words = repaired(
        "[Berg]/PROPN/nsubj/3 ,/PUNCT/punct/3 née/VERB/root/0 et/CCONJ/cc/5 morte/VERB/conj/3 à/ADP/case/7 "
        "[Oslo]/PROPN/obl/3 ,/PUNCT/punct/3 est/AUX/cop/10/VerbForm=Fin [peintre]/NOUN/xcomp/3",
        "fr",
    )
    assert words["berg"] == ("nsubj", "peintre")
    assert words["née"] == ("acl", "berg")
    assert words["oslo"] == ("obl", "morte")
