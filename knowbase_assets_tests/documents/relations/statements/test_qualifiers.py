from knowbase_assets.documents.relations.statements.kinds import find_statements
from knowbase_assets_tests.documents.relations.trees import tree


def test_qualifiers_of_one_word_keep_the_order_in_which_they_were_found():
    """In a set, their order changed with the seed of Python's hashes."""
    reading = tree(
        "[Norvik]/PROPN/nsubj/5/Case=Nom on/AUX/cop/5/VerbForm=Fin|lemma=olla "
        "[vuoden]/NOUN/nmod:poss/5/Case=Gen|lemma=vuosi|method=noun paras/ADJ/amod/5 "
        "[telakka]/NOUN/root/0/Case=Nom|method=noun",
        "fi",
    )
    [statement] = find_statements(reading)
    assert [each.role for each in statement.qualifiers] == ["time", "GENITIVE"]
