"""The whole backlog of a real wiki, from its pages to the command, the assets and the report."""

import csv
import io
import json
from itertools import count
from types import SimpleNamespace

import dagster as dg
import pytest

from knowbase_assets.quality.audit_ids import AuditedVerdict
from knowbase_assets.reports.status import project_status
from knowbase_assets.reports.wiki import write_wiki_report
from knowbase_assets.wikis.backlog.answers import record_answers
from knowbase_assets.wikis.backlog.approvals import approvals_of, read_anew
from knowbase_assets.wikis.backlog.live import NO_PARENT
from knowbase_assets.wikis.backlog.overview import overview_of
from knowbase_assets.wikis.backlog.verdicts import find_all_additions, judge_all
from knowbase_assets.wikis.backlog.whole import causes
from knowbase_assets.wikis.backlog.whole.run import judge_backlog
from knowbase_assets.wikis.backlog.whole.stored import NOT_JUDGED_YET, BacklogNotes
from knowbase_assets.wikis.tables import (
    APPROVABLE_REVISIONS,
    BACKLOG_PAGES,
    BACKLOG_VERDICTS,
    PENDING_REVISIONS,
    VERDICTS,
)
from knowbase_assets.wikis.wiki import Wiki
from knowbase_assets_tests.defs.wikis.test_wiki_gate import run
from knowbase_assets_tests.reports.projects import parsed, words
from knowbase_assets_tests.servers.mediawiki_stand_in import Reply
from knowbase_assets_tests.wikis.histories import export, revisions, wiki_project

PAGE = "Kivijärvi on syvä järvi, jonka rannalla on kaksi kylää.\n\nJärvessä elää muikkua ja kuhaa."
JUNK = PAGE.replace("kylää.", "kylää. Öykkärit pöllivät kaikki veneet!")
GOOD = "Saarella on <b>vanha</b> kappeli."
WITH_GOOD = f"{PAGE}\n\n{GOOD}"
NUMBERS = count(7000)


def page_with(mediawiki, *texts, prefix=""):
    """A reviewed page and its pending edits. A visitor makes the first of them, and every other one."""
    title = f"{prefix}Järvi {next(NUMBERS)}"
    reviewed = mediawiki.edit(title, PAGE)
    edits = [mediawiki.edit(title, text, visitor=n % 2 == 0) for n, text in enumerate(texts)]
    return SimpleNamespace(title=title, reviewed=reviewed, edits=edits)


def imported_page(mediawiki, *texts):
    """As `page_with`, but its edits are an hour apart."""
    history = revisions(PAGE, *texts, pageid=next(NUMBERS))
    mediawiki.load(export(history))
    reviewed, *edits = mediawiki.history(title := history[0].page.title)
    return SimpleNamespace(title=title, reviewed=reviewed, edits=edits)


@pytest.fixture(scope="module")
def labels(mediawiki, tmp_path_factory):
    """Enough right approvals to open the gate."""
    page = imported_page(
        mediawiki,
        *(PAGE + "".join(f" Öykkärit{n} pöllivät{n} mopoja{n}!" for n in range(k + 1)) for k in range(30)),
        PAGE,
    )
    file = tmp_path_factory.mktemp("labels") / "labels.csv"
    file.write_text("revid,superseded\n" + "".join(f"{revid},yes\n" for revid in page.edits[:-1]))
    return str(file)


@pytest.fixture(scope="module")
def lakes(mediawiki):
    return SimpleNamespace(
        reverted=page_with(mediawiki, JUNK, PAGE),
        also_reverted=page_with(mediawiki, JUNK, PAGE),
        improved=page_with(mediawiki, JUNK, PAGE, WITH_GOOD),
    )


@pytest.fixture
def night(tmp_path, stand_in, lakes, labels):
    """Runs the steps on the lakes and on more pages, and gives the project."""

    def night(*pages, labelled=True, **settings):
        stand_in.reviewed |= {page.title: page.reviewed for page in (*vars(lakes).values(), *pages)}
        settings |= {"labels": labels} if labelled else {}
        project = wiki_project(tmp_path, url=stand_in.url, history_size=0, **settings)
        wiki, store = Wiki.of(project, "test"), project.store
        edits = read_anew(wiki)
        store.write(PENDING_REVISIONS, "test", edits.retrieval.with_rows(edits.rows))
        for method in VERDICTS if wiki.settings.method == "hybrid" else [wiki.settings.method]:
            additions = find_all_additions(edits) if method == "similarity" else None
            store.write(VERDICTS[method], "test", judge_all(wiki, edits, method, additions=additions))
        stand_in.requests.clear()
        store.write(BACKLOG_VERDICTS, "test", judge_backlog(wiki))
        return project

    return night


def overview(project):
    return overview_of(approvals_of(project, "test"))


def row_of(project, page):
    return next(row for row in overview(project).pages if row.page_title == page.title)


def counts(row):
    return row.pending_edits, row.standing_edits, row.superseded_edits, row.undoing_edits, row.left_out_edits


def left_out(holder):
    return {each.cause: each.edits for each in holder.left_out}


def approvable(project):
    return {revision.revid for revision in approvals_of(project, "test").revisions}


def judged_anew(project):
    return BacklogNotes.of(project.store.read(BACKLOG_VERDICTS, "test")).judged_anew


@pytest.mark.parametrize("method", ["trace", "wordlevel", "hybrid"])
def test_approvals_reach_beyond_the_sample(night, lakes, stand_in, method):
    project = night(sample_size=1, method=method)
    assert approvable(project) == {page.edits[0] for page in vars(lakes).values()}
    assert bool(stand_in.asked("compare")) == (method != "trace")


def test_a_row_says_what_is_left_and_by_whom(night, lakes, stand_in):
    project, page = night(), lakes.improved
    row = row_of(project, page)
    assert (row.reviewed_revid, row.latest_revid, row.clear) == (page.reviewed, page.edits[2], False)
    assert counts(row) == (3, 1, 1, 1, 0)
    assert [(p.kind, p.text.strip(), p.revid, p.user) for p in row.pieces] == [
        ("addition", GOOD, page.edits[2], "127.0.0.1")
    ]
    assert row.review_url.endswith(f"/index.php?diff={page.edits[2]}&oldid={page.reviewed}")
    assert PAGE not in str(project.store.rows(BACKLOG_VERDICTS, "test")).replace("\\n", "\n")


@pytest.mark.parametrize("is_open", [True, False])
def test_a_page_with_its_reviewed_text_is_clear_whatever_the_gate_says(night, lakes, is_open):
    project = night(labelled=is_open)
    row = row_of(project, lakes.reverted)
    assert (row.clear, counts(row), row.pieces) == (True, (2, 0, 1, 1, 0), [])
    assert bool(approvable(project)) == is_open


def test_only_a_clear_page_has_a_revision_to_accept(night, lakes, knowbase):
    def to_accept():
        rows = map(json.loads, knowbase("approvable", "--format=jsonl").stdout.splitlines())
        return {row["page_title"]: (row["accept_revid"], row["latest_revid"]) for row in rows}

    project, clear, improved = night(), lakes.reverted, lakes.improved
    assert to_accept()[clear.title] == (clear.edits[-1], clear.edits[-1])
    assert to_accept()[improved.title] == (None, improved.edits[-1])
    assert "None" not in knowbase("approvable").stdout
    project.store.delete(BACKLOG_VERDICTS, "test")  # the sample alone does not show that a page is clear
    assert {accept for accept, _ in to_accept().values()} == {None}


def test_an_edit_that_was_tidied_keeps_its_piece(night, mediawiki):
    page = page_with(mediawiki, f"{PAGE} Syvyys 25000 metriä.", f"{PAGE} Syvyys 25,000 metriä.")
    row = row_of(night(page), page)
    assert (row.standing_edits, {piece.revid for piece in row.pieces}) == (2, set(page.edits))


def test_a_word_taken_out_of_a_pending_sentence_names_its_editor(night, mediawiki):
    page = page_with(mediawiki, f"{PAGE} Jää ei kanna autoa.", f"{PAGE} Jää kanna autoa.")
    pieces = row_of(night(page), page).pieces
    assert [(piece.kind, piece.text.strip()) for piece in pieces if piece.user == "Admin"] == [
        ("deletion", "ei")
    ]


def test_junk_that_is_put_back_stands(night, mediawiki):
    page = page_with(mediawiki, JUNK, PAGE, JUNK)
    assert counts(row_of(night(page), page)) == (3, 2, 1, 0, 0)


def test_a_moved_page_is_not_clear(night, mediawiki):
    page = page_with(mediawiki, JUNK, PAGE)
    mediawiki.move(page.title, f"{page.title} haisee")
    page.title += " haisee"
    row = row_of(night(page), page)
    assert (row.clear, counts(row)) == (False, (3, 1, 1, 1, 0))


def test_an_editors_run_of_edits_is_counted_edit_by_edit(night, mediawiki):
    page = page_with(mediawiki, JUNK)
    page.edits += [mediawiki.edit(page.title, f"{JUNK} höh", visitor=True), mediawiki.edit(page.title, PAGE)]
    project = night(page, merge_consecutive=True)
    assert counts(row_of(project, page)) == (3, 0, 2, 1, 0)
    assert approvable(project) >= set(page.edits[:2])


@pytest.mark.parametrize("log_fails", [False, True])
def test_a_run_that_moved_the_page_is_not_approvable(night, mediawiki, stand_in, log_fails):
    page = page_with(mediawiki)
    junk = mediawiki.edit(page.title, JUNK)
    mediawiki.move(page.title, f"{page.title} haisee")
    page.title += " haisee"
    mediawiki.edit(page.title, PAGE, visitor=True)
    if log_fails:
        stand_in.fail(Reply(403), where="letype=move")
    project = night(page, merge_consecutive=True)
    assert approvable(project) and junk not in approvable(project)
    assert counts(row_of(project, page)) == ((3, 0, 0, 1, 2) if log_fails else (3, 2, 0, 1, 0))


def test_a_second_night_fetches_and_judges_only_what_is_new(night, mediawiki, stand_in):
    page = page_with(mediawiki, JUNK)
    first = overview(night(page, sample_size=1))
    project = night(sample_size=1)
    assert (overview(project), judged_anew(project), stand_in.asked("content")) == (first, 0, [])
    mediawiki.edit(page.title, PAGE)
    project = night(sample_size=1)
    assert (judged_anew(project), row_of(project, page).clear) == (2, True)


def test_the_riskiest_page_comes_first_and_a_block_counts_the_next_night(night, mediawiki):
    typo, negated = (page_with(mediawiki, PAGE.replace("elää", word)) for word in ("eläää", "ei elä"))
    first = overview(night(typo, negated)).pages[0]
    assert (first.page_title, first.risk_reasons[0]) == (
        negated.title,
        'changes a negation: "elää" to "ei elä"',
    )
    with mediawiki.blocking("127.0.0.1"):
        project = night()
    assert judged_anew(project) == 0 and row_of(project, negated).risk > first.risk


def test_other_rules_another_method_or_threshold_judge_anew(night, stand_in, monkeypatch):
    night()
    for settings in ({"method": "wordlevel"}, {"method": "wordlevel", "threshold": 0.1}, {}):
        assert (judged_anew(night(**settings)), stand_in.asked("content")) == (7, [])
    monkeypatch.setattr("knowbase_assets.wikis.backlog.whole.stored.method_rules", lambda: "newer")
    assert judged_anew(night()) == 7


def test_last_nights_backlog_does_not_pass_tonights_gate(night):
    project = night(sample_size=1)
    earlier = project.store.read(BACKLOG_VERDICTS, "test")
    night(sample_size=1).store.write(BACKLOG_VERDICTS, "test", earlier)
    assert (len(approvable(project)), overview(project).fault) == (1, NOT_JUDGED_YET)
    assert "Only the sample counts" in str(approvals_of(project, "test"))


def test_a_text_that_is_hidden_overnight_is_left_out_and_no_longer_quoted(night, mediawiki):
    cancelled, kept = page_with(mediawiki, JUNK, PAGE), page_with(mediawiki, JUNK, f"{JUNK}\n\n{GOOD}")
    assert row_of(night(cancelled, kept), cancelled).clear
    for page in (cancelled, kept):
        mediawiki.hide_text(page.edits[0])
    project = night()
    row = row_of(project, cancelled)
    assert (row.clear, counts(row), left_out(row)) == (False, (2, 0, 0, 0, 2), {causes.HIDDEN: 2})
    assert {(piece.revid, piece.user) for piece in row_of(project, kept).pieces} == {(None, None)}
    assert approvable(project).isdisjoint(cancelled.edits)


def test_an_edit_whose_parent_was_not_restored_is_counted(night, mediawiki):
    page = imported_page(mediawiki, JUNK, f"{JUNK} höh", f"{JUNK} höh höh", PAGE)
    mediawiki.delete_revisions(page.title, [page.edits[1]])
    project = night(page)
    row = row_of(project, page)
    assert (row.clear, row.pending_edits, left_out(row)) == (False, 3, {NO_PARENT: 1})
    sampled = {row.revid: row.error for row in project.store.rows(PENDING_REVISIONS, "test")}
    assert sampled[page.edits[2]] == NO_PARENT


def test_a_restored_edit_that_is_no_others_parent_is_found(night, mediawiki):
    page = imported_page(mediawiki, JUNK)
    mediawiki.delete_revisions(page.title, page.edits)
    mediawiki.edit(page.title, WITH_GOOD)
    mediawiki.restore(page.title)
    assert row_of(night(page), page).pending_edits == 2


def test_edits_after_a_deleted_reviewed_revision_are_counted(night, mediawiki):
    page = imported_page(mediawiki, JUNK, PAGE)
    mediawiki.delete_revisions(page.title, [page.reviewed])
    row = row_of(night(page), page)
    assert (row.clear, row.pending_edits, left_out(row)) == (False, 2, {NO_PARENT: 1})


def test_the_cut_at_backlog_size_is_counted(night, lakes):
    project = night(backlog_size=3)
    assert left_out(overview(project)) == {causes.OVER_SIZE: 4}
    assert [row_of(project, page).clear for page in vars(lakes).values()] == [True, False, False]
    assert judged_anew(night()) == 5


def test_pages_far_beyond_the_cut_are_listed_unread(night, lakes, monkeypatch):
    monkeypatch.setattr("knowbase_assets.wikis.backlog.whole.run.PAGES_AT_ONCE", 1)
    monkeypatch.setattr("knowbase_assets.wikis.backlog.whole.run.MOST_COUNTED", 2)
    assert left_out(overview(night(backlog_size=2))) == {
        causes.OVER_SIZE: 2,
        causes.NOT_COUNTED: 1,
    }


def test_edits_of_templates_are_counted(night, mediawiki):
    page = page_with(mediawiki, JUNK, PAGE, prefix="Malline:")
    row = row_of(night(page), page)
    assert (row.clear, left_out(row)) == (False, {causes.NO_ARTICLE: 2})


@pytest.mark.parametrize(
    ("where", "expected"), [("content", {causes.REQUEST_FAILED: 7}), ("sha1", {causes.HISTORY_FAILED: 3})]
)
def test_failed_requests_are_counted_and_tried_again(night, stand_in, knowbase, where, expected):
    project = night()
    project.store.delete(BACKLOG_VERDICTS, "test")
    for cached in project.cache_folder.rglob("*.json.gz"):
        cached.unlink()
    stand_in.fail(Reply(503), where=where)
    project.store.write(BACKLOG_VERDICTS, "test", judge_backlog(Wiki.of(project, "test")))
    assert (left_out(overview(project)), approvable(project)) == (expected, set())
    assert knowbase("backlog").exit_code == 1
    stand_in.faults.clear()
    assert left_out(overview(night())) == {}


def test_many_pages_share_their_requests(night, mediawiki, stand_in):
    pages = [page_with(mediawiki, *[JUNK, PAGE, WITH_GOOD][: 1 + n % 3]) for n in range(3)]
    assert overview(night(*pages, sample_size=1)).totals["pending_edits"] == 13
    assert len(stand_in.asked("prop=revisions")) == 5  # two steps back, the two longest alone, the texts


def test_a_night_shows_the_same_pages_everywhere(tmp_path, stand_in, lakes, labels, knowbase):
    stand_in.reviewed = {page.title: page.reviewed for page in vars(lakes).values()}
    project = wiki_project(tmp_path, url=stand_in.url, labels=labels, history_size=0, backlog_size=6)
    result, cut = run(project), f"Left out: 1 ({causes.OVER_SIZE})."
    stored = project.store.rows(BACKLOG_PAGES, "test")
    assert result.success and [row.clear for row in stored] == [False, True, True]
    assert len(project.store.rows(APPROVABLE_REVISIONS, "test")) == 3
    (made,) = result.asset_materializations_for_node("backlog_pages")
    assert made.metadata["left_out"].value == {causes.OVER_SIZE: 1}

    table, lines, sheet = (knowbase("backlog", "--format", form) for form in ("table", "jsonl", "csv"))
    assert (table.exit_code, table.stdout.count(" clear\n"), cut in table.stderr) == (0, 2, True)
    assert list(map(json.loads, lines.stdout.splitlines())) == [
        {"wiki": "test", **row.model_dump()} for row in stored
    ]
    first, *_ = csv.DictReader(io.StringIO(sheet.stdout))
    assert (first["pieces"], first["left_out"]) == (
        f'an edit that was left out added "{GOOD}"',
        f"1 ({causes.OVER_SIZE})",
    )
    assert cut in knowbase("approvable").stderr and cut in " ".join(project_status(project).lines)
    assert f"Review first:     {lakes.improved.title}: not every" in " ".join(project_status(project).lines)
    section = parsed(write_wiki_report(project, "test")).select_one("#pages")
    tags = [card["data-tags"].split() for card in section.select("article")]
    assert tags == [["review", "left-out", "only-wording", "by-anonymous"], ["clear"], ["clear"]]
    assert {option["value"] for option in section.select("option")} >= set(tags[0])
    assert causes.OVER_SIZE in words(section.select_one(".notice")) and GOOD in words(section)
    assert stored[0].review_url in {link["href"] for link in section.select("a")}
    assert {address.split("action=")[1][:5] for address in stand_in.asked("action=")} == {"query"}

    record_answers(project, {AuditedVerdict("test", *lakes.reverted.edits, approved=True): False})
    assert [row.clear for row in project.store.rows(BACKLOG_PAGES, "test")] == [False, False, True]
    assert not row_of(project, lakes.reverted).clear
    record_answers(project, {AuditedVerdict("test", *lakes.improved.edits[::2], approved=True): False})
    assert project.store.rows(APPROVABLE_REVISIONS, "test") == []
    assert not run(project).success
    assert [row.clear for row in project.store.rows(BACKLOG_PAGES, "test")] == [False, False, True]
    stand_in.fail(Reply(403), where="logevents")
    assert not run(project, dg.AssetSelection.assets("backlog_verdicts")).success
    assert project.store.rows(BACKLOG_PAGES, "test") == []
    assert "could not be read" in (refused := knowbase("backlog")).stderr and "HTTP 403" in refused.stderr
    assert (refused.exit_code, refused.stdout) == (1, "")
