import pytest

from knowbase_assets.reports.excerpts import excerpt, folded
from knowbase_assets.wikis.supersession.verdict import Change

LONG = "ng " + "x" * 54 + " lo"
CASES = {
    "other lines are left out": (("one\ntwo ", "new", " three\nfour"), ("two ", "new", " three")),
    "no half words": ((LONG, "new", LONG), (f"… {LONG[3:]}", "new", f"{LONG[:-3]} …")),
    "a line of its own": (("one", "\nnew\n", "two"), ("", "new", "")),
    "whitespace is visible": (("one", " \n", "two"), ("one", "␣↵", "two")),
}


@pytest.mark.parametrize(("given", "expected"), CASES.values(), ids=CASES)
def test_excerpt(given, expected):
    before, text, after = given
    place = {"line": 1, "char_start": 0, "char_end": 1}
    change = Change(kind="addition", fate="kept", text=text, before=before, after=after, **place)
    assert excerpt(change) == expected


FOLDED = {
    "short": ("a " + "b" * 200, "a " + "b" * 200),
    "between words": ("seventy " * 200 + "end", "seventy " * 37 + "[…] " + "seventy " * 14 + "end"),
    "many short lines": ("\n".join(map(str, range(40))), "0\n1\n2 […] 37\n38\n39"),
    "without spaces": ("河" * 2000, f"{'河' * 300} […] {'河' * 120}"),
}


@pytest.mark.parametrize(("text", "expected"), FOLDED.values(), ids=FOLDED)
def test_folded(text, expected):
    assert folded(text) == expected
