import pytest

from knowbase_assets import extract
from knowbase_assets.documents.concepts.values import find_values, iso_date
from knowbase_assets.documents.languages.lexicon import lexicon_of


@pytest.mark.parametrize(
    ("language", "written", "value"),
    [
        ("en", "1921", "1921"),
        ("en", "May 2019", "2019-05"),
        ("en", "March 3rd, 1921", "1921-03-03"),
        ("en", "1921–2004", "1921/2004"),
        ("en", "2020-04-03", "2020-04-03"),
        ("en", "03/04/2020", None),
        ("en", "February 30, 2001", None),
        ("en", "3 to 9 May 2019", None),
        ("en", "19th century", None),
        ("fr", "1er août 1914", "1914-08-01"),
        ("de", "3. März 1921", "1921-03-03"),
        ("de", "3.4.1921", "1921-04-03"),
        ("de", "2020-03-04", "2020-03-04"),
        ("fi", "5. toukokuuta 2019", "2019-05-05"),
        ("sv", "5 maj 2019", "2019-05-05"),
        ("de", "3. Jänner 1921", "1921-01-03"),
        ("fi", "syyskuusta 2017", "2017-09"),
        ("fi", "syyskuuhun 2017", "2017-09"),
        ("en", "AD 79", "0079"),
        ("de", "1066 n. Chr.", "1066"),
        ("en", "2018-14-02", None),
        ("de", "2.14.2018", None),
        ("en", "1333 B.C.", None),
        ("en", "15 March 44 BC", None),
        ("en", "1400 to 1333 BCE", None),
        ("de", "1333 v.Chr.", None),
        ("de", "5. Jahrhundert v. Chr.", None),
        ("fr", "1333 av. J.-C.", None),
        ("sv", "1333 f.Kr.", None),
        ("fi", "1333 eaa.", None),
        ("en", "c.1611", None),
        ("en", "around May 1611", None),
        ("de", "um das Jahr 1611", None),
        ("fr", "vers 1611", None),
        ("sv", "omkring 1611", None),
        ("fi", "noin vuonna 1611", None),
        ("fi", "vuoden 1611 tienoilla", None),
    ],
)
def test_a_date_is_found_whole_and_is_as_precise_as_written(language, written, value):
    lexicon = lexicon_of(language)
    [date] = find_values(f"x {written} y", lexicon)
    assert (date.method, date.label, iso_date(date.label, lexicon)) == ("date", written, value)


@pytest.mark.parametrize("written", ["$4 million", "€1,500", "12.5%", "4 GB", "2000 dollars"])
def test_an_amount_is_no_date(written):
    assert [(each.method, each.label) for each in find_values(f"for {written} more", lexicon_of("en"))] == [
        ("amount", written)
    ]


@pytest.mark.parametrize(
    ("language", "text", "labels"),
    [
        ("en", "fell to −3.5% and then -$2 million", ["−3.5%", "-$2 million"]),
        ("en", "weighs ~8 kg, or 8 ± 2 kg", ["~8 kg", "8 ± 2 kg"]),
        ("en", "costs between $15 and $19", ["between $15 and $19"]),
        ("en", "has just over 900 beds and 30 or more rooms", ["just over 900", "30 or more"]),
        ("en", "has 900 beds - 30 of them new", []),
        ("en", "took over 9 mills", []),
        ("en", "grew 8% to $3 million", ["8%", "$3 million"]),
        ("en", "grew in 2011 to 3 million", ["2011", "3 million"]),
        ("en", "ran from 1900 to 2000", ["1900", "2000"]),
        ("en", "Between 1941 and 1950 it ran", ["1941 and 1950"]),
        ("de", "stieg um 5 Prozent auf über 900 Betten", ["5 Prozent", "über 900"]),
        ("de", "weil es über 900 Betten verfügt", []),
        ("fr", "en 2011 300 euros et plus d’un million", ["2011", "300 euros", "plus d'un million"]),
        ("sv", "har drygt 7\u202f400 elever", ["drygt 7 400"]),
        ("fi", "on 5–7 km ja alle 900 asukasta", ["5–7 km", "alle 900"]),
    ],
)
def test_a_value_holds_what_changes_its_number_and_no_more(language, text, labels):
    assert [each.label for each in find_values(text, lexicon_of(language))] == labels


@pytest.mark.parametrize(
    ("language", "before", "label", "after"),
    [
        ("en", "Vantor owns", ">30 mills", "."),
        ("en", "Vantor owns", "no more than thirty mills", "."),
        ("en", "Vantor employs", "about 1500 people", "."),
        ("en", "Vantor paid", "between $15 and $19", "."),
        ("en", "Vantor was founded in", "c. 1611", "."),
        ("de", "Norvik verkaufte", "rund 7 400 Autos", "."),
        ("de", "Norvik wurde", "1333 v. Chr.", " gegründet."),
        ("fr", "Vantor possède", "plus de 7 400 camions", "."),
        ("sv", "Volvo äger", "cirka 7 400 butiker", "."),
        ("fi", "Nokia omistaa", "yli 7 400 kauppaa", "."),
    ],
)
def test_the_whole_value_is_in_the_label(language, before, label, after):
    [bundle] = extract(text=f"{before} {label}{after}", language=language)
    assert (bundle.object_label, bundle.object_value) == (label, None)
    assert bundle.probability is not None


def test_a_finnish_date_keeps_the_case_that_means_since():
    [bundle] = extract(text="Nokia on toiminut syyskuusta 2017.", language="fi")
    assert (bundle.relation_type_candidate, bundle.object_value) == ("TOIMIA_ELATIVE", "2017-09")
