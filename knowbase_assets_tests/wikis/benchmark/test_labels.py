import pytest

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.quality.labels import EditLabel
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.benchmark.labels import GivenLabels, Label, history_label, read_label_file
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import add_edit_labels, wiki_project

FIRST, SECOND, LAST = "The river is long.", "It floods in spring.", "Two towns lie on it."
PAGE = f"{FIRST} {SECOND} {LAST}"
JUNK = f"{FIRST} Buy cheap pills. {SECOND} {LAST}"
CASES = {  # pending, latest, reverted, label
    "reverted": (JUNK, PAGE, True, "revert"),
    "reverted, then edited elsewhere": (JUNK, f"{PAGE} Both are old.", True, "revert"),
    "reverted and made again": (JUNK, JUNK, True, "survival"),
    "reverted and half made again": (JUNK, JUNK.replace("pills", "hats"), True, None),
    "kept": (JUNK, f"{JUNK} More.", False, "survival"),
    "partly kept": (JUNK, JUNK.replace(" pills", ""), False, "survival"),
    "deletion kept": (f"{FIRST} {LAST}", f"{FIRST} {LAST} More.", False, "survival"),
    "junk removed but the text not restored": (f"{FIRST} lol {LAST}", f"{FIRST} {LAST}", False, "survival"),
    "move kept": (f"{SECOND} {FIRST} {LAST}", f"{SECOND} {FIRST} {LAST} More.", False, "survival"),
    "removed without a revert": (JUNK, f"{PAGE} More.", False, None),
}


@pytest.mark.parametrize("case", CASES)
def test_what_the_history_says(case):
    pending, latest, reverted, label = CASES[case]
    assert history_label(PAGE, pending, latest, reverted=reverted) == label


RUN_TOGETHER = {  # what follows "It floods in" in the parent, pending and latest text; label
    "parted, then removed": ("spring.lol", "spring. lol more", "spring.", None),
    "parted, and left so": ("spring.lol", "spring. lol more", "spring. lol", "survival"),
    "deleted, then put back apart": ("spring.Ice too.", "spring.", "spring. Ice too.", None),
    "deleted, and left so": ("spring.Ice too.", "spring.", "spring.", "survival"),
    "a letter taken off": ("springs", "spring", "spring", "survival"),
}


@pytest.mark.parametrize("case", RUN_TOGETHER)
def test_words_that_were_only_run_together_are_not_the_edits_own(case):
    *endings, label = RUN_TOGETHER[case]
    assert (
        history_label(*(f"{FIRST} It floods in {each} {LAST}" for each in endings), reverted=False) == label
    )


def test_a_label_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text(
        "Checked in May\r\nRevid;Latest revid;Superseded\r\n5;;Yes\r\n\r\n6;9.0;NO\r\n7;;\r\n", "utf-8-sig"
    )
    assert read_label_file(path) == {(5, None): True, (6, 9): False}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("5,maybe", "row 2: superseded"),
        ("1.2E+08,yes", "row 2: revid"),
        ("5,yes\n5,no", "row 3: .* opposite"),
    ],
)
def test_an_unclear_row_is_named(tmp_path, rows, cause):
    (tmp_path / "labels.csv").write_text(f"revid,superseded\n{rows}\n")
    with pytest.raises(KnowbaseError, match=cause):
        read_label_file(tmp_path / "labels.csv")


def test_an_audit_wins_over_the_operator_who_wins_over_the_history(tmp_path):
    (tmp_path / "labels.csv").write_text("revid,superseded\n1002,no\n")
    wiki = Wiki.of(wiki_project(tmp_path, labels="labels.csv", sample_size=1, history_size=0), "test")
    [edit] = [row for row in read_edits(wiki).rows if row.revid == 1002]
    assert GivenLabels({}, {}).label_of(edit) == Label(True, "revert")
    assert GivenLabels.of(wiki).label_of(edit) == Label(False, "operator")
    for latest, expected in ((9999, Label(False, "operator")), (edit.latest_revid, Label(True, "audit"))):
        add_edit_labels(
            wiki.project.store, "test", [EditLabel(revid=1002, latest_revid=latest, superseded=True)]
        )
        assert GivenLabels.of(wiki).label_of(edit) == expected
