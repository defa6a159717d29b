"""A live wiki's gate from night to night, while its pages are reviewed."""

import json
from itertools import count

import pytest

from knowbase_assets.reports.status import project_status
from knowbase_assets.reports.wiki import write_wiki_report
from knowbase_assets.wikis.backlog.approvals import approvals_of, read_anew
from knowbase_assets.wikis.backlog.kept_labels import kept_labels, worth_keeping
from knowbase_assets.wikis.tables import KeptLabel
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.defs.wikis.test_wiki_gate import run
from knowbase_assets_tests.reports.projects import parsed, words
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply
from knowbase_assets_tests.wikis.histories import export, revisions, wiki_project

PAGE = "Majakka seisoo ulkoluodolla.\n\nSen valo näkyy kauas merelle."
NUMBERS = count(9000)


def with_junk(number):
    return f"{PAGE} Örkit{number} syövät lyhtyjä!"


VANDALISED = [text for number in range(5) for text in (with_junk(number), PAGE)]
IMPROVED = [with_junk(1), PAGE, f"Torni valmistui vuonna 1887.\n\n{PAGE}"]


@pytest.fixture
def pending(mediawiki, stand_in):
    """Adds reviewed pages, each with these pending texts, and gives their revisions by title."""

    def pending(*pages):
        histories = [revisions(PAGE, *texts, pageid=next(NUMBERS)) for texts in pages]
        mediawiki.load(export([revision for history in histories for revision in history]))
        revids = {each[0].page.title: list(mediawiki.history(each[0].page.title)) for each in histories}
        stand_in.reviewed |= {title: ids[0] for title, ids in revids.items()}
        return revids

    return pending


def reverts(wiki):
    return {row.revid for row in read_anew(wiki).rows if row.history_label == "revert"}


def test_the_gate_stays_open_while_the_clear_pages_are_accepted(tmp_path, stand_in, pending, knowbase):
    project, counts = wiki_project(tmp_path, url=stand_in.url, sample_size=60, history_size=0), []
    for vandalised, improved in [(6, 0), (1, 1), (1, 0)]:
        pages = pending(*[VANDALISED] * vandalised, *[IMPROVED] * improved)
        assert run(project).success
        rows = map(json.loads, knowbase("approvable", "--format=jsonl").stdout.splitlines())
        accepted = {row["page_title"]: row["accept_revid"] for row in rows if row["accept_revid"]}
        assert accepted == {title: pages[title][-1] for title in list(pages)[:vandalised]}
        stand_in.reviewed |= accepted
        gate = approvals_of(project, "test").gate
        counts.append((gate.state, gate.precision.total))
    assert counts == [("passed", 30), ("passed", 36), ("passed", 41)]
    stand_in.reviewed.clear()
    assert run(project).success and approvals_of(project, "test").gate.precision.total == 41
    for said in (" ".join(project_status(project).lines), words(parsed(write_wiki_report(project, "test")))):
        assert "The backlog is empty" in said and "41 of 41" in said


def test_a_kept_edit_outlasts_a_failed_request_but_not_the_hiding_of_its_text(
    tmp_path, stand_in, mediawiki, pending
):
    [(title, revids)] = pending(VANDALISED).items()
    junk, latest = revids[1::2], revids[-1]
    wiki = Wiki.of(wiki_project(tmp_path, url=stand_in.url, history_size=0), "test")
    assert reverts(wiki) == set(junk)
    stand_in.reviewed[title] = latest
    for cached in wiki.project.cache_folder.rglob("*.json.gz"):
        cached.unlink()
    stand_in.fail(Reply(503), where="content")
    assert reverts(wiki) == set()
    stand_in.faults.clear()
    assert reverts(wiki) == set(junk)
    mediawiki.hide_text(junk[-1])
    assert reverts(wiki) == set(junk[:-1])
    assert junk[-1] not in {label.revid for label in kept_labels(wiki)}
    assert (
        kept_labels(Wiki.of(wiki_project(tmp_path, url=stand_in.url, merge_consecutive=True), "test")) == []
    )


def test_an_edit_counts_once_though_its_page_moves_on(tmp_path, stand_in, mediawiki, pending):
    [(title, revids)] = pending(VANDALISED).items()
    junk = revids[1::2]
    wiki = Wiki.of(wiki_project(tmp_path, url=stand_in.url, history_size=20), "test")
    read_anew(wiki)
    latest = mediawiki.edit(title, f"Uusi alku.\n\nToinen kappale.\n\n{PAGE}")
    for reviewed in (stand_in.reviewed[title], latest):
        stand_in.reviewed[title] = reviewed
        rows = [row for row in read_anew(wiki).rows if row.revid in junk and row.history_label]
        assert sorted((row.revid, row.history_label) for row in rows) == [(each, "revert") for each in junk]


def test_history_comes_from_reviewed_pages_too_and_says_when_it_is_used_up(tmp_path, stand_in, pending):
    [(title, (_, junk, latest))] = pending((with_junk(1), PAGE)).items()
    stand_in.reviewed[title] = latest
    edits = read_anew(Wiki.of(wiki_project(tmp_path, url=stand_in.url, history_size=100_000), "test"))
    assert {row.revid: row.history_label for row in edits.rows}[junk] == "revert"
    assert not edits.retrieval.has_more_reverts
    pending(VANDALISED, VANDALISED)
    stand_in.reviewed.clear()
    stand_in.requests.clear()
    edits = read_anew(Wiki.of(wiki_project(tmp_path, url=stand_in.url, history_size=1), "test"))
    assert edits.retrieval.has_more_reverts and len(stand_in.asked("rvlimit")) == 1


@pytest.mark.parametrize(
    ("labels", "kept"),
    [("srsr", "srsr"), ("rssrsrs", "rsrs"), ("r" + "s" * 30, "r" + "s" * 19)],
    ids=["too few reverts to lose one", "the oldest leave", "the newest find no room"],
)
def test_the_kept_labels_are_one_bounded_run(labels, kept):
    names = {"r": "revert", "s": "survival"}
    rows = [
        KeptLabel(revid=n, latest_revid=n + 1, parent_revid=n - 1, revids=[n], history_label=names[each])
        for n, each in enumerate(labels, start=1)
    ]
    assert "".join(row.history_label[0] for row in worth_keeping(rows, reverts=2)) == kept
