import pytest

from knowbase_assets.documents.formats.reading import document_from_wikitext
from knowbase_assets.project.errors import KnowbaseError

CASES = [
    ("'''Acme''' uses ''[[Globex Inc.|Globex]]''.", "Acme uses Globex."),
    ("A uses B.<ref name=a>{{cite web|title=C}}</ref><ref name=a/>{{cn}}<!-- D -->", "A uses B."),
    ("{{Infobox\n | name = A\n}}\nA uses\nB.\n\nC too.", "A uses B.\nC too."),
    ("{{Infobox|name=A}}'''A''' uses B.{{unheard of}} C too.", "A uses B. C too."),
    ("A {{unheard of}} uses B.", "A […] uses B."),
    ("{{boat|Acme}} sank B.", "[…] sank B."),
    ("A uses B{{sfn|C|2001}}, {{convert|3|km}} from {{lang|fr|Paris}}.", "A uses B, 3 km from Paris."),
    ("{{quote|A uses B.}}", "“A uses B.”"),
    ("{{quote|text=A uses B.}}\nText.", "Text."),
    ("[[File:a.png|thumb|A uses [[B]].]]Text.[[Category:C]][[fi:Teksti]]", "Text."),
    ("[[Ofbild:a.png|A uses B.]]Text.", "Text."),
    ("Text.\n a uses b", "Text."),
    ("| owner = A uses B\n}}\nText.", "Text."),
    ("* A uses B\n*# C uses D\nText.", "A uses B\nC uses D\nText."),
    ("A uses <s>B</s> [http://example.org C]&nbsp;now.[http://example.org]", "A uses […] C now."),
    ("A uses\n<!-- note -->\nB.", "A uses B."),
    ("Text.<ref>A uses B.", "Text."),
    ("#REDIRECT [[Acme]]", ""),
    ("#Weiterleitung [[Acme]]", ""),
    ("#Install [[Acme]]", "Install Acme"),
    ("", ""),
]


def page(text):
    return document_from_wikitext(
        text, document_id="w:1", language="en", namespaces=["Ofbild"], revision_id=7
    )


@pytest.mark.parametrize(("source", "text"), CASES)
def test_prose(source, text):
    assert "\n".join(section.text for section in page(source).sections) == text


def test_links_keep_their_place_and_trail():
    document = page("== Use ==\n  \n{{a}}\nSome [[rocket]]s<ref>x</ref>  burn [[liquid_oxygen|LOX]].")
    (section,) = document.sections
    assert (section.path, document.revision_id) == (["Use"], 7)
    assert [(section.text[link.char_start : link.char_end], link.target) for link in section.links] == [
        ("rockets", "Rocket"),
        ("LOX", "Liquid oxygen"),
    ]


@pytest.mark.parametrize("opening", ["{{a|", "[[a|", "<b>", "<b ", "\n{|", "[http://a "])
def test_markup_that_would_stall_the_parser_is_refused(opening):
    with pytest.raises(KnowbaseError, match=r"w:1: .*never closed"):
        page(opening * 50_000)


def test_a_file_of_wikitext(outline):
    assert outline("a.wiki", "==A==\r\nText.\r\n==See also==\r\n* [[B]]") == [(["A"], "Text.")]
