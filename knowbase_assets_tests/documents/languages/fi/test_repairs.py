from knowbase_assets_tests.documents.relations.trees import repaired


def test_the_name_without_an_ending_is_the_subject():
    words = repaired(
        "[Quillin]/PROPN/nsubj/2/Case=Gen osti/VERB/root/0/Voice=Act [Norvik]/PROPN/obj/2/Case=Nom", "fi"
    )
    assert (words["quillin"][0], words["norvik"][0]) == ("obj", "nsubj")


def test_a_genitive_before_the_recipient_is_the_object():
    words = repaired(
        "[Norvik]/PROPN/nsubj/2 myi/VERB/root/0 [Quillin]/PROPN/nmod:poss/4/Case=Gen [Nokialle]/PROPN/obl/2/Case=All",
        "fi",
    )
    assert words["quillin"] == ("obj", "myi")


def test_a_passive_speaks_of_the_name_before_it():
    words = repaired("[Norvik]/PROPN/obj/2/Case=Nom perustettiin/VERB/root/0/Voice=Pass", "fi")
    assert words["norvik"] == ("nsubj:pass", "perustettiin")


def test_the_owner_of_toimesta_is_the_agent():
    words = repaired(
        "[Quill]/PROPN/obj/2 ostettiin/VERB/root/0 [Norvikin]/PROPN/nmod:poss/4/Case=Gen toimesta/NOUN/obl/2",
        "fi",
    )
    assert (words["quill"][0], words["toimesta"]) == ("nsubj:pass", ("case", "norvikin"))


def test_the_genitive_before_an_agent_participle_is_the_agent():
    words = repaired(
        "[Quill]/PROPN/nsubj/4 on/AUX/cop/4 [Norvikin]/PROPN/nsubj/4/Case=Gen tekemä/VERB/root/0/PartForm=Agt",
        "fi",
    )
    assert words["norvikin"] == ("obl:agent", "tekemä")
