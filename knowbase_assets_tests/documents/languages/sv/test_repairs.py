from knowbase_assets_tests.documents.relations.trees import repaired


def test_after_an_opening_adverb_the_subject_follows_the_verb():
    words = repaired(
        "Sedan/ADV/advmod/2 köpte/VERB/root/0/VerbForm=Fin [Norvik]/PROPN/iobj/2 [varvet]/NOUN/obj/2", "sv"
    )
    assert words["norvik"] == ("nsubj", "köpte")


def test_a_name_without_an_ending_is_no_owner():
    words = repaired(
        "Sedan/ADV/advmod/2 köpte/VERB/root/0/VerbForm=Fin [Norvik]/PROPN/nmod/4 [varvet]/NOUN/nsubj/2/Definite=Def",
        "sv",
    )
    assert (words["norvik"], words["varvet"]) == (("nsubj", "köpte"), ("obj", "köpte"))


def test_the_phrase_after_a_predicate_noun_completes_it():
    words = repaired(
        "[Quill]/PROPN/nsubj/4 är/AUX/cop/4 ett/DET/det/4 [dotterbolag]/NOUN/root/0 "
        "till/ADP/case/6 [Norvik]/PROPN/obl/4",
        "sv",
    )
    assert words["norvik"] == ("nmod", "dotterbolag")


def test_a_participle_after_a_predicate_noun_describes_it():
    words = repaired(
        "[Orbit]/PROPN/nsubj/3 är/AUX/cop/3 [server]/NOUN/aux:pass/4 skriven/ADJ/root/0/VerbForm=Part", "sv"
    )
    assert (words["server"], words["skriven"]) == (("root", None), ("acl", "server"))


def test_a_second_subject_before_a_participle_is_the_predicate_noun():
    words = repaired(
        "[Norvik]/PROPN/nsubj/4 är/AUX/cop/4 [bolag]/NOUN/nsubj/4 grundat/ADJ/root/0/VerbForm=Part", "sv"
    )
    assert (words["norvik"], words["grundat"]) == (("nsubj", "bolag"), ("acl", "bolag"))
