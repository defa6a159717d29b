import pytest

from knowbase_assets.reports.pieces import as_card_changes
from knowbase_assets.wikis.tables import Piece


def piece(kind, text, *, revid=5, before="Built in "):
    place = {"line": 1, "char_start": 9, "char_end": 13, "before": before, "after": "."}
    return Piece(kind=kind, fate="kept", text=text, revid=revid, user="Editor", diff_url=None, **place)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ({}, [["1871", "1999"]]),
        ({"revid": 6}, [["1871"], ["1999"]]),
        ({"before": "Sold in "}, [["1871"], ["1999"]]),
    ],
)
def test_a_replacement_is_one_change_if_one_edit_made_it_in_one_place(other, expected):
    changes = as_card_changes([piece("deletion", "1871"), piece("addition", "1999", **other)])
    assert [[excerpt.text for excerpt in change.excerpts] for change in changes] == expected
