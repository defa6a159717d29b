import pytest
from pydantic import ValidationError

from knowbase_assets.project.settings import GateSettings
from knowbase_assets.quality.gate import decide_gate
from knowbase_assets.quality.precision import Rate


def test_the_interval_is_wilsons():
    rate = Rate.of([True] * 81 + [False] * 182)  # Newcombe (1998) gives 0.2553 to 0.3662
    assert (round(rate.low, 4), round(rate.high, 4)) == (0.2553, 0.3662)
    assert Rate.of([]).value is None


@pytest.mark.parametrize(
    ("right", "wrong", "strict", "state"),
    [
        (0, 0, False, "unproven"),
        (29, 0, False, "unproven"),
        (30, 0, False, "passed"),
        (38, 2, False, "passed"),
        (37, 2, False, "failed"),
        (72, 0, True, "unproven"),
        (73, 0, True, "passed"),
        (90, 10, True, "failed"),
    ],
)
def test_states(right, wrong, strict, state):
    gate = decide_gate([True] * right + [False] * wrong, GateSettings(strict=strict), subject="s", basis="b")
    assert (gate.state, gate.is_open) == (state, state == "passed")


@pytest.mark.parametrize("setting", [{"min_precision": 0.9}, {"min_labels": 29}])
def test_the_bar_cannot_be_lowered(setting):
    with pytest.raises(ValidationError):
        GateSettings(**setting)
