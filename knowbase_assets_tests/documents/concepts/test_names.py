import pytest

from knowbase_assets.documents.concepts.mentions import find_mentions
from knowbase_assets.documents.model import Document, Section

# A language, a text, and labels that it must give.
LABELS = [
    # Spelling
    ("en", "The reef shelters one species and many children.", ["species", "child"]),
    ("en", "The prize went to Frans.", ["Frans"]),
    ("fr", "Ils parlaient du murus.", ["murus"]),
    ("de", "Später hat Frans Hollberg mit den Ärzten gesprochen.", ["Frans Hollberg", "Arzt"]),
    ("sv", "En tekniker tar emot en order.", ["tekniker", "order"]),
    ("sv", "Priset gick till Frans.", ["Frans"]),
    ("fi", "Hän poimi kukkia Helsingissä.", ["kukka", "Helsinki"]),
    ("fi", "Kirja kertoo Marie Quenetten elämästä.", ["Marie Quenetten"]),
    ("en", "Quillers bought a shop.", ["Quillers"]),
    ("fr", "Jonas a fondé une école.", ["Jonas"]),
    ("de", "Sie gründete eine Sekte.", ["Sekte"]),
    ("fi", "Yhtiö käyttää Linuxia.", ["Linux"]),
    ("fi", "Yhtiö osti Alcatelin ja palkkasi Matti Puhakaisen.", ["Alcatel", "Matti Puhakainen"]),
    ("fi", "Hän syntyi Ostendessä ja kuoli Tbilisissä.", ["Ostende", "Tbilisissä"]),
    ("fi", "Hän osti Fimean. Hän on töissä Fimeassa.", ["Fimea", "Fimea"]),
    # Legal forms
    (
        "de",
        "Die Halvik AG kauft die Dornau GmbH. Die Orlen KG beliefert die Pesko AG.",
        ["Halvik AG", "Dornau GmbH", "Orlen KG", "Pesko AG"],
    ),
    ("de", "Sie gründete die Dornau GmbH & Co. KG.", ["Dornau GmbH & Co. KG"]),
    ("fr", "Halvik SA a racheté Dornau SARL.", ["Halvik SA", "Dornau SARL"]),
    ("sv", "Halvik AB köpte Dornau AB.", ["Halvik AB", "Dornau AB"]),
    ("fi", "Halvik Oy osti Dornau Oyj:n.", ["Halvik Oy", "Dornau Oyj"]),
    ("en", "We sued Halvik (UK) Ltd and Dornau N.V. last year.", ["Halvik (UK) Ltd", "Dornau N.V."]),
    ("de", "Halvik kaufte die Dornau S.A. Die Firma wuchs.", ["Dornau S.A."]),
    # Whole
    (
        "en",
        "August Holm wrote to Jan Lund. In May Peter Holt left.",
        ["August Holm", "Jan Lund", "Peter Holt"],
    ),
    ("en", "Whole Foods opened a shop.", ["Whole Foods"]),
    ("fr", "Le général Paul de Marre de Vassigny crée une école.", ["Paul de Marre de Vassigny"]),
    ("de", "Er traf den Dichter Lothar von Dornau.", ["Lothar von Dornau"]),
    ("de", "Die Firma senkt die Wasser- und Stromkosten.", ["Wasser- und Stromkosten"]),
    ("sv", "Hon leder en plan- och byggavdelning.", ["plan- och byggavdelning"]),
    ("fi", "Aiheena oli vero- ja talouspolitiikka.", ["vero- ja talouspolitiikka"]),
    ("en", "We hired Edgar T. (Ted) Holm.", ["Edgar T. (Ted) Holm"]),
    ("en", "The crown passed to Olav I. Magnus then returned to Bergen.", ["Olav I", "Magnus"]),
    ("en", "She said Peter I. Lund founded a school.", ["Peter I. Lund"]),
    ("en", "We hired Maria Holt, Senior Editor.", ["Maria Holt"]),
    # Without a neighbour or a role
    ("fr", "Le maire de Lyon Pierre Vasseur a parlé.", ["Lyon", "Pierre Vasseur"]),
    (
        "fi",
        "Asiasta kertoi professori Liisa Halonen Oulun yliopistosta.",
        ["Liisa Halonen", "Oulun yliopisto"],
    ),
    ("en", "Chief Executive Maria Holt met General Peter Lund.", ["Maria Holt", "Peter Lund"]),
    ("en", "We sued General Motors.", ["General Motors"]),
    ("de", "Gestern sprach Bundeskanzlerin Maria Holt.", ["Maria Holt"]),
    ("sv", "Statsminister Maria Holt avgick.", ["Maria Holt"]),
]
# A language, a text, and two ways in which it writes one thing.
ONE = [
    ("en", "Halvik Ltd. makes pumps. We sued Halvik Ltd in May.", "Halvik Ltd.", "Halvik Ltd"),
    ("en", "Halvik Limited makes pumps. We sued Halvik Ltd in May.", "Halvik Limited", "Halvik Ltd"),
    ("en", "Dornau, Inc. makes pumps. We sued Dornau Incorporated.", "Dornau, Inc.", "Dornau Incorporated"),
    ("en", "Dornau Corp. makes pumps. We sued Dornau Corporation.", "Dornau Corp.", "Dornau Corporation"),
    (
        "de",
        "Die Halvik Aktiengesellschaft wächst. Wir kennen die Halvik AG.",
        "Halvik Aktiengesellschaft",
        "Halvik AG",
    ),
    ("de", "Die Zentrix AG wächst. Wir haben Zentrix verklagt.", "Zentrix AG", "Zentrix"),
    ("en", "We met Mr. Peter Lund. Later Mr Lund left.", "Peter Lund", "Mr Lund"),
    ("en", "We met Peter Lund. Later Ambassador Lund left.", "Peter Lund", "Lund"),
    ("en", "We met Peter Lund, Jr. in May. Later Peter Lund Jr left.", "Peter Lund, Jr.", "Peter Lund Jr"),
    ("en", "Halvik Pty. Ltd. makes pumps. We sued Halvik Pty Ltd.", "Halvik Pty. Ltd.", "Halvik Pty Ltd."),
    ("en", "Lund Bros. makes pumps. We sued Lund Bros in May.", "Lund Bros.", "Lund Bros"),
]
TWO = [
    ("en", "Mr. van Holt sold the farm. Mrs. van Holt left.", "Mr. van Holt", "Mrs. van Holt"),
    (
        "en",
        "Mr. Vaughan Holt sold the farm. Mrs. Vaughan Holt left.",
        "Mr. Vaughan Holt",
        "Mrs. Vaughan Holt",
    ),
    ("de", "Herr Dr. Lund verkaufte den Hof. Frau Dr. Lund blieb.", "Herr Dr. Lund", "Frau Dr. Lund"),
    ("fr", "M. Le Marre a vendu la ferme. Mme Le Marre est partie.", "M. Le Marre", "Mme Le Marre"),
    ("en", "Peter Lund (junior) left. Peter Lund stayed.", "Peter Lund (junior)", "Peter Lund"),
    ("en", "Peter Lund, III, left. Peter Lund stayed.", "Peter Lund, III", "Peter Lund"),
    (
        "en",
        "Peter Lund, Junior, left. Peter Lund, Senior, stayed.",
        "Peter Lund, Junior",
        "Peter Lund, Senior",
    ),
    ("en", "Peter Lund the Elder left. Peter Lund stayed.", "Peter Lund the Elder", "Peter Lund"),
    (
        "fr",
        "Paul Vasseur fils a vendu la ferme. Paul Vasseur est parti.",
        "Paul Vasseur fils",
        "Paul Vasseur",
    ),
    ("sv", "Erik Lund den yngre sålde gården. Erik Lund dog.", "Erik Lund den yngre", "Erik Lund"),
    ("en", "Union Sawmills (US) makes planks. We left the US.", "Union Sawmills", "US"),
    ("en", "Mr. Lund sold the farm. Mrs. Lund bought a shop.", "Mr. Lund", "Mrs. Lund"),
    ("en", "Peter Lund sold the farm. Mrs Lund bought a shop.", "Peter Lund", "Mrs Lund"),
    ("de", "Herr Lund verkaufte den Hof. Frau Lund kaufte einen Laden.", "Herr Lund", "Frau Lund"),
    ("fr", "M. Vasseur a vendu la ferme. Mme Vasseur a acheté un café.", "M. Vasseur", "Mme Vasseur"),
    ("sv", "Herr Lund sålde gården. Fru Lund köpte en butik.", "Herr Lund", "Fru Lund"),
    ("fi", "Herra Halonen myi tilan. Rouva Halonen osti kaupan.", "Herra Halonen", "Rouva Halonen"),
    ("en", "Peter Lund Jr. bought a shop. Peter Lund sold the farm.", "Peter Lund Jr.", "Peter Lund"),
    ("en", "Peter Lund Sr. sold the farm. Peter Lund Jr. bought a shop.", "Peter Lund Sr.", "Peter Lund Jr."),
    ("en", "Peter Lund III bought a shop. Peter Lund sold the farm.", "Peter Lund III", "Peter Lund"),
    ("en", "Peter Lund sold the farm. Then Peter bought a shop.", "Peter Lund", "Peter"),
    ("en", "Anna James met James Holt. Then James left.", "Anna James", "James"),
    (
        "fr",
        "Jean-Paul Vasseur est né ici. Son oncle Paul Vasseur est parti.",
        "Jean-Paul Vasseur",
        "Paul Vasseur",
    ),
    ("en", "Halvik AB makes pumps. Halvik Oy sells them.", "Halvik AB", "Halvik Oy"),
    ("en", "Udall Kemp (UK) makes pumps. We left the UK.", "Udall Kemp", "UK"),
    ("en", "United Steel (US) makes pumps. We left the US.", "United Steel", "US"),
    ("de", "Dornau Elektrik (DE) baut Pumpen. Wir liefern nach DE.", "Dornau Elektrik", "DE"),
]


def by_text(text, language, pipelines):
    document = Document(document_id="d", language=language, sections=[Section(context_id="c", text=text)])
    mentions = find_mentions(document, glossary=None, load_pipeline=lambda: pipelines.load(language))
    return {text[mention.char_start : mention.char_end]: mention for mention in mentions}


@pytest.mark.parametrize(("language", "text", "expected"), LABELS)
def test_a_label_is_whole_and_spelt_as_written(pipelines, language, text, expected):
    found = [mention.label for mention in by_text(text, language, pipelines).values()]
    assert [label for label in found if label in expected] == expected, found


@pytest.mark.parametrize(("language", "text", "first", "second"), ONE)
def test_two_spellings_are_one_concept(pipelines, language, text, first, second):
    found = by_text(text, language, pipelines)
    assert found[first].concept_id == found[second].concept_id


@pytest.mark.parametrize(("language", "text", "first", "second"), TWO)
def test_names_stay_apart_unless_the_text_joins_them(pipelines, language, text, first, second):
    found = by_text(text, language, pipelines)
    assert found[first].concept_id != found[second].concept_id
