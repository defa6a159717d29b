import pytest

from knowbase_assets.documents.relations.parsing.sentences import split_sentences

# A bar stands where a sentence ends.
CASES = [
    ("en", "X uses Redis.| It is fast!| Is it?| Yes."),
    ("en", "A heading|\nX uses Y|\r\n\r\nand more"),
    ("en", "Dr. Holt and J. R. Smith met, e.g. in the U.S. Senate."),
    ("en", "It moved to the U.S.| The rest stayed."),
    ("en", "X bought Acme Inc. and Y.| It sold Beta Inc.| The end came."),
    ("en", "X did not buy Yahoo! Japan in 2016."),
    ("en", "Version 2.1 came... Then nothing did."),
    ("en", '"All is well. X owns Y. We are glad," she wrote.| Nobody agreed.'),
    ("en", '"X owns Y!" Smith shouted.'),
    ("en", 'He wrote: "X owns Y."| Nobody agreed.'),
    ("en", "“An unclosed quotation. X owns Y."),
    ("en", "The users' files stay.| It's the owners' wish."),
    ("en", "X grew (or not. Y fell.) in May.| Z rose."),
    ("fr", "« Tout va bien. X possède Y. »| Voilà ce que dit M. Morel.| Fin."),
    ("de", "Am 3. Mai kaufte X z. B. Y.| Die Firma wuchs 1998.| Dann nicht mehr."),
    ("de", "„Alles läuft. X besitzt Y“, schrieb sie.| Niemand las es."),
    ("sv", "X köpte t.ex. Volvo.| ”Bra. Mycket bra”, sade hon."),
    ("sv", "– X äger Volvo. Det är bra, säger Lind."),
    ("sv", "X köpte Zeta.| Styrelsen avgick."),
    ("fi", "X osti Halvik Oy:n.| Dornau osti Orlen Oy.| Pesko kasvoi."),
    ("fi", "Hän tuli 3. Helsingin kokoukseen.| Se päättyi."),
]


@pytest.mark.parametrize(("language", "barred"), CASES)
def test_sentences_end_at_the_bars(language, barred):
    text = barred.replace("|", "")
    found = [text[start:end] for start, end in split_sentences(text, language)]
    assert found == [sentence.strip() for sentence in barred.split("|")]


def test_blank_text_has_no_sentence():
    assert split_sentences(" \n\t", "en") == []
