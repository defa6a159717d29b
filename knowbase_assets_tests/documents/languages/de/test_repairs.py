from knowbase_assets_tests.documents.relations.trees import repaired

FINITE = "VerbForm=Fin"


def test_a_relative_pronoun_is_no_article():
    words = repaired(
        f"[Norvik]/PROPN/root/0 ,/PUNCT/punct/1 die/DET/det/4 [Fähren]/NOUN/obj/5 baut/VERB/acl:relcl/1/{FINITE}",
        "de",
    )
    assert words["die"] == ("nsubj", "baut")


def test_an_accusative_article_marks_the_object():
    words = repaired(
        f"Den/DET/det/2 [Server]/NOUN/nsubj/3 wartet/VERB/root/0/{FINITE} [Norvik]/PROPN/obj/3", "de"
    )
    assert (words["server"][0], words["norvik"][0]) == ("obj", "nsubj")


def test_only_one_phrase_stands_before_the_verb():
    words = repaired(
        f"[Werften]/NOUN/nsubj/4 in/ADP/case/3 [Oslo]/PROPN/obl/4 wachsen/VERB/root/0/{FINITE}", "de"
    )
    assert words["oslo"] == ("nmod", "werften")


def test_the_second_of_two_subjects_is_the_object():
    words = repaired(
        f"[Berg]/PROPN/nsubj/2 lud/VERB/root/0/{FINITE} die/DET/det/4 [Karte]/NOUN/nsubj/2", "de"
    )
    assert (words["berg"][0], words["karte"][0]) == ("nsubj", "obj")


def test_the_indefinite_noun_is_the_attribute():
    words = repaired(
        f"[Halden]/NOUN/attr/2 ist/AUX/root/0/{FINITE} eine/DET/det/4 [Werft]/NOUN/nsubj/2", "de"
    )
    assert (words["halden"][0], words["werft"][0]) == ("nsubj", "attr")


def test_an_adjective_with_a_subject_and_an_object_is_a_verb():
    words = repaired(
        "[Berg]/PROPN/nsubj/2 kaufte/ADJ/root/0 der/DET/det/4 [Rat]/NOUN/obj/2/Gender=Masc", "de"
    )
    assert words["rat"] == ("nsubj", "kaufte")


def test_a_closing_participle_is_the_main_verb():
    words = repaired(
        f"[Quill]/PROPN/nsubj/2 wurde/AUX/root/0/{FINITE}|lemma=werden verkauft/VERB/advcl/2/VerbForm=Part",
        "de",
    )
    assert (words["quill"], words["wurde"]) == (("nsubj", "verkauft"), ("aux", "verkauft"))
