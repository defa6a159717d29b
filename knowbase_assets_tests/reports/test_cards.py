from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from knowbase_assets import judge_edit
from knowbase_assets.reports.cards import MOST_CHANGES
from knowbase_assets.reports.excerpts import LONGEST_SHOWN
from knowbase_assets.reports.templating import environment
from knowbase_assets_tests.reports.projects import words

PAGE = "The river is long.\nIt floods in spring.\nTwo towns lie on it.\nA ferry joins them."


def card(parent, pending, latest):
    edit = SimpleNamespace(parent=parent, pending=pending, latest=latest)
    judged = SimpleNamespace(edit=edit, verdicts={"trace": judge_edit(parent, pending, latest)})
    return BeautifulSoup(environment().get_template("edits.html").module.changes(judged), "lxml")


def said(element, selector):
    return [words(each) for each in element.select(selector)]


def lakes(count, changed=()):
    return "\n".join(
        f"Lake{number} near Town{number} is {'dry' if number in changed else 'deep'}{number} at Point{number}."
        for number in range(count)
    )


def test_a_replacement_is_one_change_among_others_in_page_order():
    pending = "The river is very long.\nIt floods in winter.\nTwo towns lie on it."
    shown = card(PAGE, pending, pending)
    assert said(shown, ".fate") == [
        "Added at line 1: still stands",
        "Replaced at line 2: still stands",
        "Deleted at line 4: still missing",
    ]
    assert said(shown.select(".change")[1], "del, ins") == ["spring", "winter"]


@pytest.mark.parametrize(
    ("latest", "fate"),
    [
        (PAGE, "since undone"),
        (PAGE.replace(" in spring", " in"), "old text still missing; new text since removed"),
    ],
)
def test_the_halves_of_a_replacement_keep_their_own_fates(latest, fate):
    assert said(card(PAGE, PAGE.replace("spring", "winter"), latest), ".fate") == [
        f"Replaced at line 2: {fate}"
    ]


def test_a_deletion_whose_line_has_shifted_says_which_text_is_counted():
    pending = "Preface\n\n" + PAGE.replace(" in spring", "")
    assert said(card(PAGE, pending, pending), ".fate")[1].startswith("Deleted at line 2 of the earlier text")


def test_a_reworded_addition_is_shown_whole_and_in_its_line():
    pending = PAGE.replace("spring.", "spring, when the snow on the northern hils melts.")
    shown = card(PAGE, pending, "Preface\n" + pending.replace("hils", "hills"))
    assert "Now, at line 3: It floods in spring, when the snow on the northern hills melts." in words(shown)
    assert said(shown, "mark") == [", when the snow on the northern hills melts"]


def test_a_change_that_stands_is_not_folded_behind_undone_ones():
    shown = card(lakes(20), lakes(20, range(20)), lakes(20, [12]))
    assert said(shown, "body > .change .fate")[-1] == "Replaced at line 13: still stands"
    assert said(shown, "summary") == ["10 more changes, since undone", "7 more changes, since undone"]
    assert [fate.split()[3] for fate in said(shown, ".fate")] == [f"{line}:" for line in range(1, 21)]


def test_changes_that_are_left_out_are_counted():
    count = MOST_CHANGES + 25
    pending = lakes(count, range(count))
    shown = card(lakes(count), pending, pending)
    assert len(shown.select("del")) == len(shown.select("ins")) == MOST_CHANGES
    assert "Not shown here: 25 more changes, still standing." in words(shown)


def test_a_long_text_unfolds():
    added = lakes(40)
    shown = card(PAGE, f"{PAGE}\n{added}", f"{PAGE}\n{added}")
    short, whole = shown.select("ins")
    assert "[…]" in short.text and not short.find_parent("details")
    assert whole.text == added and whole.find_parent("details")


def test_a_huge_text_says_how_much_of_it_is_left_out():
    page = lakes(1000)
    whole = card(page, "lol", "lol").select_one("details del").text
    assert f"{len(page) - LONGEST_SHOWN:,} characters are left out" in whole


@pytest.mark.parametrize(("latest", "cause"), [("", "is blank"), (None, "is hidden")])
def test_without_a_latest_text_the_edit_is_shown_but_no_fate(latest, cause):
    shown = card(PAGE, PAGE.replace("spring", "winter"), latest)
    assert f"latest revision {cause}. This is what the edit did:" in words(shown)
    assert said(shown, ".fate, del, ins") == ["Replaced at line 2", "spring", "winter"]


def test_an_edit_without_its_text_gives_the_cause():
    assert words(card(PAGE, None, PAGE)) == "Not judged: the text of the pending revision is hidden."


@pytest.mark.parametrize(
    ("pending", "around", "place"),
    [
        (PAGE.replace("spring", "winter"), "It floods in spring.", "spring"),
        (PAGE.replace("\nTwo", "\nPigs fly over it.\nTwo"), "in spring. Two towns", ""),
        ("lol", "A ferry joins them.", " ".join(PAGE.split())),
    ],
)
def test_an_approved_edit_shows_how_its_place_reads_now(pending, around, place):
    [mark] = card(PAGE, pending, PAGE).select("mark.place")
    assert words(mark) == place and around in words(mark.parent)
