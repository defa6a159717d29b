from knowbase_assets.wikis.backlog.replay import LONGEST_DISTANCE, against_latest, replay
from knowbase_assets.wikis.backlog.sampling import draw, draw_from_history
from knowbase_assets_tests.wikis.histories import revisions

LONG = revisions(*map(str, range(200)))


def replayed(history, *, seed=0, merge=False, judged_at=None):
    spans = replay(history, seed=seed, merge=merge, judged_at=judged_at or {})
    return sorted(spans, key=lambda span: span.key)


def test_each_edit_is_judged_a_few_revisions_later():
    spans = replayed(LONG)
    assert [span.pending.revid for span in spans] == list(range(2, 200))
    assert {span.latest.revid - span.pending.revid for span in spans} == set(range(1, LONGEST_DISTANCE + 1))


def test_no_edit_reaches_over_a_gap_or_into_another_page():
    history = revisions(*"abc") + revisions(*"def", first=10) + revisions(*"ghi", first=13, pageid=2)
    assert [span.key for span in replayed(history)] == [(2, 3), (11, 12), (14, 15)]


def test_an_edit_that_changed_nothing_is_left_out():
    assert [span.pending.revid for span in replayed(revisions(*"aabc"))] == [3]


def test_a_revert_counts_only_up_to_the_latest_revision():
    history = revisions(*"abcad")
    assert not replayed(history, judged_at={2: 3})[0].reverted
    assert replayed(history, judged_at={2: 5})[0].reverted


def test_hidden_texts_are_not_equal():
    history = revisions(None, "b", None)
    assert not replayed(history)[0].reverted
    assert not against_latest(history, merge=False)[0].reverted


def test_a_backlog_is_judged_against_its_last_revision():
    spans = against_latest(revisions(*"abac"), merge=False)
    assert [(span.key, span.reverted) for span in spans] == [((2, 4), True), ((3, 4), False), ((4, 4), False)]


def test_an_editors_run_is_one_change_that_leaves_out_the_reviewed_revision():
    history = revisions(*"abcaef", users=["A", "A", "A", "B", None, None])
    spans = against_latest(history, merge=True)
    assert [(span.parent.revid, span.revids) for span in spans] == [
        (1, (2, 3)),
        (3, (4,)),
        (4, (5,)),
        (5, (6,)),
    ]
    assert spans[0].reverted


def test_a_sample_depends_on_the_seed_alone():
    spans = replayed(LONG)
    assert draw(spans, 20, seed=1) == draw(reversed(spans), 30, seed=1)[:20] != draw(spans, 20, seed=2)


def test_a_labelled_edit_is_kept_whatever_the_draw():
    selection = draw_from_history(replayed(LONG), sample_size=1, history_size=0, seed=0, labelled={77})
    assert [span.pending.revid for span in selection.history] == [77]
