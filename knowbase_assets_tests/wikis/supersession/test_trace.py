import pytest

from knowbase_assets.project.wiki_settings import DEFAULT_THRESHOLD
from knowbase_assets.wikis.supersession import trace
from knowbase_assets.wikis.supersession.edit import Edit, Undecidable

INTRO = "The mill at Oakford was built in 1820 beside the river.\n\n"
MIDDLE = "Its wheel drove two pairs of stones, and later a saw.\n\n"
END = "The building is now a museum of farming tools.\n"
PAGE = INTRO + MIDDLE + END
LATER = "\nA footbridge was added behind it last year.\n"
LONG_TEXT = "".join(f"Sack number {number} came from farm {number * 7}. " for number in range(200))

EDITS = {
    "under 50 characters": PAGE.replace("mill", "ugly mill"),
    "over 5,000 characters": INTRO + LONG_TEXT + "\n\n" + MIDDLE + END,
    "formatting only": PAGE.replace("Oakford", "'''Oakford'''"),
    "block move": MIDDLE + INTRO + END,
    "template": "{{Advert}}\n" + PAGE,
    "reference": PAGE.replace("river.", "river.<ref>https://shop.example/</ref>"),
    "link target": PAGE.replace("Oakford", "[[Casino|Oakford]]"),
    "category": PAGE + "[[Category:Hoaxes]]\n",
    "redirect": "#REDIRECT [[Elsewhere]]\n" + PAGE,
    "comment": PAGE.replace("saw.", "saw.<!-- call me -->"),
    "one digit": PAGE.replace("1820", "1920"),
    "one letter": PAGE.replace("is now", "is not"),
    "a word that the page has elsewhere": PAGE.replace("a saw", "a museum"),
    "doubled text": INTRO + MIDDLE + MIDDLE + END,
    "swapped words": PAGE.replace("wheel drove two pairs of stones", "stones drove two pairs of wheel"),
    "deletion": INTRO + END,
}


def judge(parent, pending, latest):
    return trace.judge(Edit(parent, pending, latest), DEFAULT_THRESHOLD)


def fates(verdict):
    return {(change.kind, change.fate) for change in verdict.changes}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_stands_until_it_is_undone(name):
    pending = EDITS[name]
    assert not judge(PAGE, pending, pending).superseded
    assert not judge(PAGE, pending, pending + LATER).superseded
    assert judge(PAGE, pending, PAGE.replace("of farming", "of old farming")).superseded


def test_one_standing_addition_of_two_means_review():
    half = PAGE.replace("a saw", "a huge saw")
    verdict = judge(PAGE, half + "Visit the best casino in the whole county.\n", half)
    assert not verdict.superseded
    assert fates(verdict) == {("addition", "kept"), ("addition", "removed")}
    assert 0 < verdict.retention < 0.5


def test_removed_junk_does_not_bring_back_what_it_replaced():
    verdict = judge(PAGE, INTRO + "qqq zzz\n\n" + END, INTRO + END)
    assert not verdict.superseded
    assert ("deletion", "kept") in fates(verdict)


def test_a_mended_typo_still_stands_and_shows_what_it_became():
    verdict = judge(PAGE, PAGE.replace("a saw", "a cirkular saw"), PAGE.replace("a saw", "a circular saw"))
    [change] = verdict.changes
    assert (verdict.superseded, change.fate, change.latest_text.strip()) == (False, "refined", "circular")


def test_a_moved_addition_still_stands_and_shows_where_it_went():
    added = "A flood carried off the sluice gate one winter.\n\n"
    [change] = judge(PAGE, INTRO + added + MIDDLE + END, INTRO + MIDDLE + added + END).changes
    assert (change.fate, change.line, change.latest_line) == ("moved", 3, 5)


def test_each_change_gives_its_text_and_place():
    pending = PAGE.replace("two", "six")
    verdict = judge(PAGE, pending, PAGE)
    assert [(c.kind, c.fate, c.text, c.line) for c in verdict.changes] == [
        ("deletion", "restored", "two", 3),
        ("addition", "removed", "six", 3),
    ]
    assert pending[verdict.changes[1].char_start : verdict.changes[1].char_end] == "six"


@pytest.mark.parametrize(
    ("parent", "pending"),
    [("這座橋可以通車。", "這座橋不可以通車。"), ("สะพานนี้เปิดให้รถผ่าน", "สะพานนี้ไม่เปิดให้รถผ่าน")],
)
def test_scripts_without_spaces(parent, pending):
    assert not judge(parent, pending, pending + LATER).superseded
    assert judge(parent, pending, parent + LATER).superseded


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ((PAGE, PAGE + "junk", " \n"), "blank"),
        ((PAGE, PAGE, PAGE + LATER), "changed no text"),
        (("", "zzz", PAGE), "began the page"),
    ],
)
def test_doubt_means_review(texts, reason):
    verdict = judge(*texts)
    assert not verdict.superseded
    assert reason in verdict.reason


def test_a_hidden_text_cannot_be_judged():
    with pytest.raises(Undecidable, match="latest revision is hidden"):
        judge(PAGE, PAGE + "junk", None)


def test_nor_can_a_text_over_the_limit():
    with pytest.raises(Undecidable, match="over the limit of 10 MB"):
        judge(PAGE, "a" * 10_000_001, PAGE)


def test_a_reworded_addition_is_shown_whole():
    parent = "The mill has a saw. Floods are rare."
    pending = "The mill has a saw. Bram ran it, Oakford Hall paid, Ada cooked. Floods are rare."
    latest = "The mill has a saw. Floods are rare, as Bram ran it; Oakford paid and Ada cooked."
    [change] = judge(parent, pending, latest).changes
    assert "Bram ran it; Oakford paid and Ada cooked" in change.latest_text

    added = "The first race was dug by hand.\n\nThe second race was cut by steam.\n\n"
    apart = added.replace("by hand.\n\n", "[[by hand]].\n\n" + MIDDLE).replace("steam", "[[steam]]")
    [change] = judge(PAGE, INTRO + added + MIDDLE + END, INTRO + apart + END).changes
    assert "The first race" in change.latest_text
    assert "[[steam]]" in change.latest_text


def test_text_that_begins_with_line_breaks_is_at_the_line_of_its_first_word():
    parent = "The mill.\nIts wheel."
    [change] = judge(parent, parent + "\n\nA cirkular saw.", parent + "\n\n\nA circular saw.").changes
    assert (change.line, change.latest_line) == (4, 5)


@pytest.mark.parametrize(
    ("now", "superseded"),
    [
        ("He was not fined -8 [[marks]] in 1871, the rolls say.", True),
        ("He was not charged -8 [[marks]] in 1871.", True),
        ("He was fined -8 [[marks]] in 1871.", False),
        ("He was not fined 8 [[marks]] in 1871.", False),
        ("He was not fined -8 marks in 1871.", False),
        ("He was not fined -8 crowns in 1871.", False),
        ("He paid.", False),
    ],
)
@pytest.mark.parametrize("pending", ["", "lol", "#REDIRECT [[Nowhere]]"])
def test_a_blanked_page_is_back_with_other_words_but_not_with_fewer(pending, now, superseded):
    parent = f"{LONG_TEXT}\nHe was not fined -8 [[marks]] in 1871.\n{PAGE}"
    latest = f"{LONG_TEXT.replace('number 9 came', 'number 9 also came')}\n{now}\n{PAGE}"
    assert judge(parent, pending, latest).superseded == superseded


@pytest.mark.parametrize(
    "note", ["<ref>Parish rolls.</ref>", '<ref name="a" />', "{{dubious|date=May 2019}}"]
)
def test_a_note_may_be_new_beside_restored_text_but_not_in_the_place_of_an_insertion(note):
    latest = PAGE.replace("1820", "1820" + note)
    assert judge(PAGE, PAGE.replace("1820", "1555"), latest).superseded
    assert not judge(PAGE, PAGE.replace("1820", "1820 (or so he lied)"), latest).superseded


@pytest.mark.parametrize(("word", "superseded"), [("wheel", False), ("drove", False), ("two", True)])
def test_the_place_of_an_addition_ends_two_words_away(word, superseded):
    latest = PAGE.replace(word, f"new {word}")
    assert judge(PAGE, PAGE.replace("Its", "Its bad"), latest).superseded == superseded


def test_an_addition_goes_with_a_long_text_that_was_cut_around_it():
    parent = f"{INTRO}{LONG_TEXT}\n\n{END}"
    pending = parent.replace("number 99 came", "number 99 never came")
    assert judge(parent, pending, f"{INTRO}See the ledger.\n\n{END}").superseded
    assert not judge(
        parent, pending, parent.replace("Sack number 99 came from farm 693", "One got lost")
    ).superseded
