import pytest

from knowbase_assets.documents.places.quotations import SearchedText
from knowbase_assets.quality.places import Place, Span

QUOTED = "The trial ended in May. Each tablet of Verlin holds 50 mg. It is taken twice a day."


@pytest.mark.parametrize(
    ("text", "is_edited", "found"),
    [
        (f"A new first line. {QUOTED}", True, ["Verlin", "50 mg"]),
        (QUOTED.replace("holds", "now\nholds"), True, ["Verlin", "50 mg"]),
        (QUOTED.replace("mg", "µg"), False, ["Verlin", "50 µg"]),
        (QUOTED.replace("mg", "µg"), True, None),
        ("Verlin is sold in packs. A rival has 50 mg.", True, None),
        ("", False, None),
    ],
    ids=["moved", "a word more", "read anew", "an end edited", "other text", "empty"],
)
def test_a_quotation_is_found_again_only_where_its_words_are(text, is_edited, found):
    spans = [
        Span(start=QUOTED.index(each), end=QUOTED.index(each) + len(each)) for each in ("Verlin", "50 mg")
    ]
    place = Place(document_id="a.md", source_hash="", text=QUOTED, start=0, spans=spans)
    now = SearchedText(text).find(place, is_edited=is_edited)
    assert (now and [text[each.start : each.end] for each in now]) == found
