from knowbase_assets_tests.documents.relations.trees import repaired


def test_a_year_after_a_verb_dates_it():
    words = repaired(
        "[Norvik]/PROPN/nsubj:pass/2 grundades/VERB/root/0 [1921]/NUM/nummod/2/method=date", "sv"
    )
    assert words["1921"] == ("obl", "grundades")


def test_a_year_gives_up_the_noun_and_the_preposition_before_it():
    words = repaired(
        "[Berg]/PROPN/nsubj:pass/2 valdes/VERB/root/0 till/ADP/case/5 [ordförande]/NOUN/nmod/5 "
        "[2001]/NUM/obl/2/method=date",
        "sv",
    )
    assert (words["ordförande"], words["till"]) == (("obl", "valdes"), ("case", "ordförande"))


def test_a_noun_before_a_name_describes_it_with_its_adjectives():
    words = repaired("breda/ADJ/amod/3 [floden]/NOUN/nmod/3 [Ume]/PROPN/nsubj/4 fryser/VERB/root/0", "sv")
    assert (words["floden"], words["breda"]) == (("appos", "ume"), ("amod", "floden"))


def test_a_genitive_before_a_name_stays_its_owner():
    words = repaired("[yhtiön]/NOUN/nmod/2/Case=Gen [Orbit]/PROPN/nsubj/3 toimii/VERB/root/0", "fi")
    assert words["yhtiön"] == ("nmod", "orbit")


def test_a_noun_and_a_name_after_the_verb_may_be_subject_and_object():
    words = repaired("Då/ADV/advmod/2 köpte/VERB/root/0 [bolaget]/NOUN/nmod/4 [Quill]/PROPN/nsubj/2", "sv")
    assert words["bolaget"] == ("nmod", "quill")


def test_a_name_without_a_preposition_goes_with_the_definite_noun_before_it():
    words = repaired(
        "[Berg]/PROPN/nsubj/2 bor/VERB/root/0 vid/ADP/case/4 [floden]/NOUN/obl/2/Definite=Def [Ume]/PROPN/obl/2",
        "sv",
    )
    assert words["ume"] == ("appos", "floden")


def test_a_noun_between_commas_after_the_subject_is_no_second_subject():
    words = repaired(
        "[Berg]/PROPN/nsubj/5 ,/PUNCT/punct/3 [perustaja]/NOUN/conj/1 ,/PUNCT/punct/1 muutti/VERB/root/0/VerbForm=Fin",
        "fi",
    )
    assert words["perustaja"] == ("appos", "berg")


def test_a_noun_between_and_and_a_verb_opens_the_next_clause():
    words = repaired(
        "[Norvik]/PROPN/nsubj/2 köpte/VERB/root/0/VerbForm=Fin [Orbit]/PROPN/obj/2 och/CCONJ/cc/5 "
        "[Tellus]/PROPN/conj/3 sålde/VERB/obl/2/VerbForm=Fin [Quill]/PROPN/obj/6",
        "sv",
    )
    assert (words["tellus"], words["sålde"]) == (("nsubj", "sålde"), ("conj", "köpte"))
