"""What an audit asks, and what a closed gate advises, on dumps with a known number of approvals."""

import csv

import pytest

from knowbase_assets.quality.audit_ids import parse_audit_id
from knowbase_assets.wikis.backlog.answers import record_answers
from knowbase_assets.wikis.backlog.approvals import approvals_of, read_anew
from knowbase_assets.wikis.backlog.verdicts import judge_all
from knowbase_assets.wikis.benchmark.audit import draw_verdicts
from knowbase_assets.wikis.tables import PENDING_REVISIONS, VERDICTS
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.wikis.histories import export, revisions, wiki_project

PAGE = "The mill stands by the lower bridge.\n\nIt ground rye until the flood.\n\nToday it is a museum."
JUNK = PAGE.replace("flood.", "flood. Ghosts juggle turnips nightly!")
REVERTED = (PAGE, JUNK, PAGE)
UNDONE_BY_HAND = (
    PAGE,
    JUNK,
    f"{PAGE}\n\nEntry is free.",
)  # no text comes back, so the history gives no label
STANDING = (PAGE, JUNK, f"{JUNK}\n\nEntry is free.")


@pytest.fixture
def judged(tmp_path):
    """A project on a dump in which each page has one edit to replay."""

    def judged(*, reverted, by_hand, **settings):
        pages = [REVERTED] * reverted + [UNDONE_BY_HAND] * by_hand + [STANDING] * 10
        history = [
            each for n, texts in enumerate(pages, 1) for each in revisions(*texts, pageid=n, first=3 * n)
        ]
        (tmp_path / "mills.xml").write_bytes(export(history))
        project = wiki_project(tmp_path, dumps=["mills.xml"], **settings)
        edits = read_anew(wiki := Wiki.of(project, "test"))
        project.store.write(PENDING_REVISIONS, "test", edits.retrieval.with_rows(edits.rows))
        project.store.write(VERDICTS["trace"], "test", judge_all(wiki, edits, "trace"))
        return project

    return judged


def questions(project):
    return [parse_audit_id(row["audit_id"]) for row in draw_verdicts(project, "test", size=1000, seed=0)]


def test_each_answer_adds_to_an_unproven_gate_until_it_opens(judged):
    project = judged(reverted=26, by_hand=4)
    approvals = approvals_of(project, "test")
    assert approvals.audit_shortfall is None
    assert "audit its approvals" in approvals.advice and "history_size" not in approvals.advice
    for count, item in enumerate(questions(project), start=27):
        record_answers(project, {item: True})
        gate = approvals_of(project, "test").gate
        assert (gate.precision.total, gate.is_open) == (count, count == 30)
    assert gate.is_open and len(questions(project)) == 26  # a no on any of these can now close it


def test_a_dump_that_is_used_up_says_how_far_an_audit_gets(judged, knowbase, tmp_path):
    project = judged(reverted=20, by_hand=3)
    assert approvals_of(project, "test").advice == "To open the gate, add a dump with more edits."
    assert (
        "it can reach 23 of the 30 labels needed"
        in knowbase("audit", "export", "a.csv", "--wiki=test").stdout
    )
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as sheet:
        assert ["until the flood.⟦⟧ Today" in row["now"] for row in csv.DictReader(sheet)] == [True] * 3
    record_answers(project, dict.fromkeys(questions(project), True))
    assert "no approval left" in knowbase("audit", "export", "b.csv", "--wiki=test").stderr


def test_more_history_is_advised_while_it_would_add_labels(judged):
    project = judged(reverted=30, by_hand=0, sample_size=10, history_size=10)
    assert approvals_of(project, "test").advice == "To open the gate, raise `history_size`."
    approvals = approvals_of(judged(reverted=30, by_hand=0, sample_size=10, history_size=30), "test")
    assert (approvals.gate.is_open, approvals.advice) == (True, "")


@pytest.mark.parametrize(
    ("reverted", "advice"), [(38, "audit its approvals"), (37, "add a dump with more edits")]
)
def test_after_two_wrong_answers_every_approval_is_asked(judged, reverted, advice):
    project = judged(reverted=reverted, by_hand=2)
    record_answers(project, dict.fromkeys(questions(project)[:2], False))
    approvals = approvals_of(project, "test")
    assert advice in approvals.advice and len(questions(project)) == reverted
    record_answers(project, dict.fromkeys(questions(project), True))
    assert approvals_of(project, "test").gate.is_open == (approvals.audit_shortfall is None)
