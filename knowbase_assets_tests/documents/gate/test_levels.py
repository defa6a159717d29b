"""The rule of points."""

import pytest

from knowbase_assets.documents.gate.levels import Answer, judge_levels
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.project.settings import GateSettings
from knowbase_assets.quality.precision import Rate


def answers(right, wrong=0, *, drawn=1, reach=1):
    return [
        Answer(drawn, levels_of("en")[reach - 1], correct) for correct in [True] * right + [False] * wrong
    ]


def judged(given, must_pass=False, **settings):
    return judge_levels("en", given, GateSettings(**settings), must_pass=must_pass)


@pytest.mark.parametrize(
    ("right", "wrong", "points", "state", "missing"),
    [
        (0, 0, 0, "provisional", 30),
        (30, 0, 30, "passed", 0),
        (29, 1, 10, "provisional", 20),
        (49, 1, 30, "passed", 0),
        (0, 1, -19, "provisional", 49),
        (28, 2, -10, "failed", 40),
        (38, 2, 0, "provisional", 30),
    ],
)
def test_a_wrong_answer_costs_nineteen(right, wrong, points, state, missing):
    level = judged(answers(right, wrong)).all[0]
    assert (level.points, level.state, level.missing) == (points, state, missing)


def test_an_answer_counts_where_it_was_drawn_and_at_stricter_levels_that_it_reaches():
    levels = judged(
        answers(1) + answers(2, reach=3) + answers(4, drawn=2, reach=2) + answers(8, drawn=3, reach=3)
    )
    assert [each.points for each in levels.all] == [3, 6, 10]


@pytest.mark.parametrize(
    ("given", "in_force", "asked"),
    [
        (answers(28, 2), 2, 2),
        (answers(28, 2, reach=2), 3, 3),
        (answers(17, 4), 2, 2),
        (answers(16, 4), None, 2),
        (answers(16, 4) + answers(30, drawn=2, reach=2), 2, 2),
        (answers(5) + answers(0, 2, reach=3), None, 1),
        (answers(0, 1) + answers(0, 2, reach=3) + answers(3, drawn=3, reach=3), None, 3),
    ],
)
def test_the_graph_holds_the_loosest_level_that_will_do(given, in_force, asked):
    levels = judged(given)
    assert (levels.in_force and levels.in_force.number, levels.asked.number) == (in_force, asked)


def test_a_closed_gate_takes_a_level_that_has_passed():
    assert [bool(judged(answers(right), must_pass=True).in_force) for right in (29, 30)] == [False, True]


@pytest.mark.parametrize(
    ("settings", "missing"),
    [({"min_precision": 0.98}, 69), ({"min_labels": 50}, 59), ({"min_precision": 1}, None)],
)
def test_the_settings_raise_the_cost_and_the_mark(settings, missing):
    assert judged(answers(10, 1), **settings).all[0].missing == missing


@pytest.mark.parametrize("wrong", [0, 1, 5])
def test_strict_mode_asks_for_as_many_answers_as_lift_the_interval(wrong):
    right = judged(answers(0, wrong), strict=True).all[0].missing
    for count, has_passed in ((right - 1, False), (right, True)):
        assert (Rate.of([True] * count + [False] * wrong).low >= 0.95) == has_passed
        assert (judged(answers(count, wrong), strict=True).all[0].state == "passed") == has_passed
