import pytest

from knowbase_assets.documents.formats.reading import document_from_wikitext


def section_of(source):
    return document_from_wikitext(source, document_id="w", language="en").sections[0]


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{{w|Tide mill|mills}}", "mills"),
        ("{{ill|Ann Roe|de|Anna Roe|lt=Roe}}", "Roe"),
        ("{{Lien|langue=en|trad=Tide mill|fr=Moulin}}", "Moulin"),
        ("{{nihongo|Kyoto|京都|Kyōto}}", "Kyoto (京都, Kyōto)"),
        ("{{nihongo||京都|Kyōto}}", "Kyōto (京都)"),
        ("{{lang-fr|moulin}}", "moulin"),
        ("{{enS|mill}}", "mill"),
        ("{{convert|3|to|5|km|mi}}", "3 to 5 km"),
        ("{{convert|3|-|5|C|0}}", "3–5 °C"),
        ("{{convert|6|ft|2|in|m}}", "6 ft 2 in"),
        ("{{cvt|2|e6km2}}", "2 million km²"),
        ("{{convert|many}}", "[…]"),
        ("{{birth date and age|1950|03|07}}", "March 7, 1950"),
        ("{{death date and age|df=y|2001|12|1|1950|3|7}}", "1 December 2001"),
        ("{{death year and age|2001|1950}}", "2001"),
        ("{{date de naissance|7|3|1950|à Nantes}}", "7 mars 1950"),
        ("{{date||mai|1950}}", "mai 1950"),
        ("{{as of|2020|5|lc=y}}", "as of May 2020"),
        ("{{circa}} 1900", "c. 1900"),
        ("{{frac|2|1|4}}", "2 1/4"),
        ("{{GBP|5 million}}", "£5 million"),
        ("{{unité|12|km|2}}", "12 km²"),
        ("{{formatnum:1200}}", "1200"),
        ("{{s-|XIX}}", "XIXe siècle"),
        ("{{HMS|Tern|1899}}", "HMS Tern"),
        ("Roe ({{IPAc-en|r|oʊ}}; born 1950)", "Roe (born 1950)"),
        ("Roe ({{IPA|rou}}, {{respell|ROH}})", "Roe"),
    ],
)
def test_words(template, words):
    assert section_of(f"It is {template} now.").text == f"It is {words} now."


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{odd}} Acme won.", "[…] Acme won."),
        ("It rained. {{odd}} Acme won.", "It rained. […] Acme won."),
        ("Nobody says\n{{odd}}\nAcme won.", "Nobody says […] Acme won."),
        ("{{odd}}\nAcme won. {{odd}}", "Acme won."),
        ("{{Odd box\n|a=b\n}}Acme won.", "Acme won."),
    ],
)
def test_an_unknown_template_leaves_a_gap_where_it_may_be_a_word(source, text):
    assert section_of(source).text == text


def test_a_ship_links_to_its_page():
    assert [link.target for link in section_of("{{USS|Tern|AM-1}} sank.").links] == ["USS Tern (AM-1)"]
