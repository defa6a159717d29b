import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowbase_assets import judge_edit
from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.supersession.edit import Edit

HISTORY = "The first pier was of oak, and it stood until a storm broke it up."
PAGE = f"""{{{{Infobox harbour
| berths = 1,200
| master = Ada Lunn<ref>{{{{cite web|url=https://port.example/staff|date=2019}}}}</ref>
}}}}
[[File:Pier.jpg|thumb|200px|The pier at dusk]]
Sildvik is a harbour in [[Norland]], opened in 1931. It serves the [[herring fleet|fleet]] in winter.

== History ==
{HISTORY}

== Traffic ==
Ferries leave for the islands every morning, and return before dark.
{{| class="wikitable"
|-
| Spring || 40
|}}
* [[Skarholm]]

[[Category:Harbours]]
[[sv:Sildvik]]"""
CASES = {
    "a word": ("in winter", "in summer", "wording"),
    "two words run together": ("every morning", "everymorning", "wording"),
    "a caption": ("at dusk", "at dawn", "wording"),
    "a year": ("1931", "1981", "number"),
    "a cell": ("|| 40", "|| 4.0", "number"),
    "a value of an infobox": ("1,200", "1,900", "template number"),
    "a name in an infobox": ("Ada Lunn", "Bo Ek", "template"),
    "a picture in an infobox": ("1,200\n", "1,200\n| map = Pier 2.svg\n", "template"),
    "a year that moves with its words": (
        "harbour in [[Norland]], opened in 1931",
        "port of 1931 at [[Norland]]",
        "wording",
    ),
    "a dated tag": ("winter.", "winter.{{Fact|date=May 2020}}", "template"),
    "a reference": ("1931.", "1931.<ref>[[Ada Lunn]], ''Piers'', 1990, https://b.example</ref>", "reference"),
    "a date in a reference in a template": ("2019", "2020", "reference"),
    "a category": ("Harbours]]", "Harbours]]\n[[Kategorie:Häfen 1931]]", "category"),
    "a word made a link": ("the islands", "the [[islands]]", "link"),
    "a link's target": ("herring fleet|", "cod fleet|", "link"),
    "a target behind the same word": ("[[Norland]]", "[[Norland (county)|Norland]]", "link"),
    "another linked word": ("[[Norland]]", "[[Sudland]]", "link wording"),
    "a picture's size": ("200px", "250px", "link"),
    "a list of links": ("* [[Skarholm]]", "* [[Skarholm]]\n* [https://c.example Pier 2]", "link"),
    "a gallery": (
        "* [[Skarholm]]",
        "* [[Skarholm]]\n<gallery>\nPier 2.jpg|At dawn\n</gallery>",
        "link wording",
    ),
    "another language": ("[[sv:", "[[fi:Sildvik]]\n[[sv:", "link"),
    "bold": ("Sildvik is", "'''Sildvik''' is", "formatting"),
    "a heading's level": ("== Traffic ==", "=== Traffic ===", "formatting"),
    "a table's style": ("|-\n", '|- style="width:20em"\n', "formatting"),
    "a comment": ("winter.", "winter.<!-- checked 2020 -->", "formatting"),
    "words hidden in a comment": (HISTORY, f"<!--{HISTORY}-->", "wording"),
    "a sentence with all in it": (
        "dark.",
        "dark. [[Tugs]] came in 1950.<ref>Lunn</ref>",
        "reference link wording number",
    ),
    "a section's text": (f"{HISTORY}\n", "", "blanking"),
    "a section": (f"== History ==\n{HISTORY}\n\n", "", "blanking"),
    "half a sentence": (", and it stood until a storm broke it up", "", "wording"),
    "a shorter heading": ("== History ==", "== Past ==", "wording"),
    "the page": (PAGE, "lol", "wording blanking"),
}


def kinds(verdict):
    return {kind for change in verdict.changes for kind in change.kinds}


@pytest.mark.parametrize(("old", "new", "expected"), CASES.values(), ids=CASES)
def test_the_kinds_of_an_edit(old, new, expected):
    pending = PAGE.replace(old, new)
    assert kinds(judge_edit(PAGE, pending, pending)) == set(expected.split())


def test_each_change_has_its_own_kinds():
    pending = PAGE.replace("1931", "1981").replace("Ferries", "[[Ferries]]").replace("Harbours", "Ports")
    found = {change.text: change.kinds for change in judge_edit(PAGE, pending, PAGE).changes}
    assert (found["1981"], found["[["], found["Ports"]) == (["number"], ["link"], ["category"])


@pytest.mark.parametrize(
    ("parent", "pending", "expected"),
    [
        ("Open from 1931 until 1981.", "Open from 1981 until 1931.", "number"),
        ("It has 12 berths and 3 cranes.", "It has 1 berths and 23 cranes.", "number"),
        (
            "It was built 1931 and then closed for good.",
            "It was built and then closed for good 1931.",
            "number",
        ),
        (
            "It is old.<ref>Lunn</ref> It is very long and deep.",
            "It is old. It is very long and deep.<ref>Lunn</ref>",
            "reference",
        ),
        ("{{Port|map=Pier 2.svg}}", "{{Port|map=Pier 3.svg}}", "template"),
    ],
)
def test_what_counts_as_a_changed_number(parent, pending, expected):
    assert expected in kinds(verdict := judge_edit(parent, pending, pending))
    assert ("number" in kinds(verdict)) == (expected == "number")


def test_the_wikis_own_name_for_categories_counts():
    pending = f"{PAGE}\n[[Flokkur:Hafnir]]"
    (verdict,) = judge_edits([Edit(PAGE, pending, pending, category_namespaces=("Flokkur",))], "trace")
    assert kinds(verdict) == {"category"}


MARKUP = st.lists(
    st.sampled_from(["{{", "}}", "[[", "]]", "|", "<ref>", "</ref>", "\n==", "''", " a", "7", "\0"])
)


@given(MARKUP, MARKUP)
def test_every_change_has_a_kind_whatever_the_markup(old, new):
    parent, pending = ("Text" + "".join(each) for each in (old, new))
    assert all(change.kinds for change in judge_edit(parent, pending, pending).changes)
