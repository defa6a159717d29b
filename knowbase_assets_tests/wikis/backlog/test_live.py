"""The chain on a real wiki, with a backlog that the stand-in reports."""

from types import SimpleNamespace

import pytest

from knowbase_assets.quality.labels import EditLabel
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.backlog.verdicts import fresh_results, judge_all
from knowbase_assets.wikis.benchmark.comparison import build_benchmark
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply
from knowbase_assets_tests.wikis.histories import add_edit_labels, wiki_project

OPENING = "Väinäjoki on pitkä joki, joka laskee mereen kaupungin eteläpuolella."
PAGE = f"{OPENING}\n\nJoessa elää lohta ja siikaa.\n\nRannalla on vanha mylly.\n\n[[Luokka:Joet]]"
JUNK = PAGE.replace("siikaa.", "siikaa. Öykkärit pöllivät kyläläisten 自行车 öisin!")
GOOD = "Sillan yli kulkee päivittäin tuhansia pyöräilijöitä."


@pytest.fixture(scope="module")
def river(mediawiki):
    def edit(text, visitor=False):
        return mediawiki.edit("Väinäjoki", text, visitor=visitor)

    edit(PAGE)
    return SimpleNamespace(
        old_junk=edit(f"{PAGE} hölynpölyä", visitor=True),
        stable=edit(PAGE),
        junk=edit(JUNK, visitor=True),
        more_junk=edit(f"{JUNK} höpö höpö", visitor=True),
        revert=edit(PAGE),
        good=edit(f"{GOOD}\n\n{PAGE}", visitor=True),
        move=edit(f"{PAGE}\n\n{GOOD}"),
    )


@pytest.fixture
def wiki_with(tmp_path, stand_in, river):
    stand_in.reviewed["Väinäjoki"] = river.stable

    def wiki_with(history_size=2, **settings):  # more would come from the pages of other tests
        return Wiki.of(
            wiki_project(tmp_path, url=stand_in.url, history_size=history_size, **settings), "test"
        )

    return wiki_with


def benchmark_of(wiki):
    return build_benchmark(fresh_results(wiki, read_edits(wiki)))


def test_pending_edits_are_judged_against_the_latest_revision(wiki_with, river, stand_in):
    benchmark = benchmark_of(wiki_with())
    results = {result.revid: result for result in benchmark.results}
    assert list(results) == [river.junk, river.more_junk, river.revert, river.good, river.move]
    assert {(each.latest_revid, each.wordlevel_diff) for each in results.values()} == {(river.move, "wiki")}
    junk, moved, latest = results[river.junk], results[river.good], results[river.move]
    assert (junk.trace_superseded, junk.wordlevel_superseded, junk.label_source) == (True, True, "revert")
    assert (moved.trace_superseded, moved.wordlevel_superseded, moved.label) == (False, False, False)
    assert not (latest.trace_superseded or latest.wordlevel_superseded or latest.similarity_superseded)
    assert junk.diff_url == stand_in.url.replace(
        "api.php", f"index.php?diff={river.junk}&oldid={river.stable}"
    )


def test_earlier_edits_are_replayed_apart_from_the_sample(wiki_with, river):
    rows = read_edits(wiki_with()).rows
    assert [row.revid for row in rows if not row.in_sample] == [river.old_junk, river.stable]


def test_a_second_run_fetches_no_text_or_diff(wiki_with, stand_in):
    first = benchmark_of(wiki_with())
    assert stand_in.asked("content") and stand_in.asked("compare")
    stand_in.requests.clear()
    assert benchmark_of(wiki_with()).results == first.results
    assert stand_in.asked("content") + stand_in.asked("compare") == []


def test_consecutive_edits_can_be_one_change(wiki_with, river):
    change = read_edits(wiki_with(merge_consecutive=True)).rows[0]
    assert (change.revids, change.parent_revid) == ([river.junk, river.more_junk], river.stable)
    assert (change.parent, change.pending) == (PAGE, f"{JUNK} höpö höpö")


def test_an_audited_edit_is_read_again_after_it_has_left_the_backlog(wiki_with, river, stand_in, caplog):
    wiki = wiki_with()
    label = EditLabel(revid=river.junk, latest_revid=river.revert, superseded=True)
    add_edit_labels(wiki.project.store, "test", [label])
    stand_in.reviewed["Väinäjoki"] = river.move
    benchmark = benchmark_of(wiki)
    assert (benchmark.results, benchmark.labels.by_source["audit"]) == ([], 1)
    assert "The backlog is empty" in caplog.text


def test_a_later_audit_of_an_edit_does_not_displace_the_earlier(wiki_with, river, stand_in):
    wiki = wiki_with()
    labels = [
        EditLabel(revid=river.junk, latest_revid=latest, superseded=latest == river.revert)
        for latest in (river.more_junk, river.revert)
    ]
    add_edit_labels(wiki.project.store, "test", labels)
    stand_in.reviewed["Väinäjoki"] = river.move
    assert benchmark_of(wiki).labels.by_source["audit"] == 2


def test_recent_changes_need_no_flagged_revs(tmp_path, mediawiki, river, waits):
    project = wiki_project(tmp_path, url=mediawiki.url, source="recent_changes", sample_size=500)
    rows = {row.revid: row for row in read_edits(Wiki.of(project, "test")).rows}
    assert (rows[river.junk].pending, rows[river.junk].latest_revid) == (JUNK, river.move)


def test_a_revert_is_known_among_the_recent_changes(tmp_path, mediawiki, waits):
    _, blanking, revert = (mediawiki.edit("Palautettu", text) for text in (PAGE, "", PAGE))
    project = wiki_project(
        tmp_path, url=mediawiki.url, source="recent_changes", sample_size=500, history_size=0
    )
    reverts = {row.revid: row.reverts for row in read_edits(Wiki.of(project, "test")).rows}
    assert (reverts[blanking], reverts[revert]) == (False, True)


def test_a_hidden_text_is_an_error_and_no_approval(wiki_with, mediawiki, stand_in):
    revids = [mediawiki.edit("Salattu", text) for text in (PAGE, JUNK, PAGE)]
    mediawiki.hide_text(revids[1])
    stand_in.reviewed = {"Salattu": revids[0]}
    benchmark = benchmark_of(wiki_with(history_size=0))
    assert {each.error for each in benchmark.results} == {
        f"the text of revision {revids[1]} is hidden or deleted"
    }
    assert [figures.approvals for figures in benchmark.methods.values()] == [0, 0, 0, 0]


@pytest.mark.parametrize(("where", "errors"), [("content", 5), ("rvlimit", 1)])
def test_failed_requests_are_errors_and_no_approvals(wiki_with, stand_in, where, errors):
    stand_in.fail(Reply(503), where=where)
    benchmark = benchmark_of(wiki_with())
    assert (benchmark.statistics.errors, benchmark.statistics.valid_results) == (errors, 0)
    assert all("503" in result.error for result in benchmark.results)
    assert not any(figures.approvals for figures in benchmark.methods.values())


def test_a_failed_diff_is_an_error_of_that_edit_alone(wiki_with, stand_in, river):
    stand_in.fail(Reply(503), where=f"compare/{river.junk}")
    wiki = wiki_with(history_size=0)
    verdicts = judge_all(wiki, read_edits(wiki), "wordlevel").rows
    assert [(each.revid, each.superseded) for each in verdicts if each.error] == [(river.junk, False)]


def test_a_wiki_without_a_diff_engine_gets_the_local_diff(wiki_with, stand_in):
    stand_in.fail(
        Reply(500, '{"messageTranslations": {"en": "Wikidiff2 is not installed"}}'), where="compare"
    )
    wiki = wiki_with()
    assert {each.diff_source for each in judge_all(wiki, read_edits(wiki), "wordlevel").rows} == {"local"}
    assert len(stand_in.asked("compare")) == 1
