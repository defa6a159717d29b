import pytest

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
