"""The rule of a gate of relations: from answers to points, and to the level that the graph holds."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Literal, NamedTuple

from pydantic import BaseModel

from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.project.gate_names import TABLES
from knowbase_assets.project.settings import GateSettings
from knowbase_assets.quality.gate import WRONG_ANSWERS_THAT_CLOSE
from knowbase_assets.quality.precision import Rate, right_answers_for

CLEAR_FAILURE = -60  # points


class Answer(NamedTuple):
    drawn_from: int  # a level's number
    probability: float
    correct: bool


class Level(BaseModel):
    number: int  # from 1, the loosest
    least_probability: float
    answers: Rate
    points: float
    state: Literal["passed", "provisional", "failed"]
    missing: int | None  # right answers that would pass it; None if no number would


class Levels(BaseModel):
    all: list[Level]
    must_pass: bool  # only a level that has passed will do

    @property
    def in_force(self) -> Level | None:
        """None while the gate is closed."""
        states = ("passed",) if self.must_pass else ("passed", "provisional")
        return next((each for each in self.all if each.state in states), None)

    @property
    def asked(self) -> Level:
        """The one that the audit draws from."""
        standing = (each for each in self.all if each.state != "failed")
        return next(standing, max(self.all, key=lambda each: each.points))


def judge_levels(
    gate: str, answers: Sequence[Answer], settings: GateSettings, *, must_pass: bool = False
) -> Levels:
    levels = [
        _level(number, least, Rate.of(outcomes), settings)
        for number, least, outcomes in _by_level(gate, answers)
    ]
    return Levels(all=levels, must_pass=must_pass or any(each.points <= CLEAR_FAILURE for each in levels))


def has_ever_passed(gate: str, answers: Sequence[Answer], settings: GateSettings) -> bool:
    """Whether a level did at some point, with the answers in their order."""
    return any(
        _level(number, least, Rate.of_counts(right, total), settings).state == "passed"
        for number, least, outcomes in _by_level(gate, answers)
        for total, right in enumerate(accumulate(map(int, outcomes)), 1)
    )


def _by_level(gate: str, answers: Sequence[Answer]) -> Iterator[tuple[int, float, list[bool]]]:
    """An answer counts where it was drawn, and at each stricter level that its claim reaches."""
    for number, least in enumerate(least_scores(gate), 1):
        yield number, least, [e.correct for e in answers if e.drawn_from <= number and e.probability >= least]


def reach(gate: str, probability: float | None) -> int:
    """The number of the strictest level that a claim is in, or 0."""
    return 0 if probability is None else sum(least <= probability for least in least_scores(gate))


def least_scores(gate: str) -> Sequence[float]:
    """Of each level. Tables have one, which holds all."""
    return [0.0] if gate == TABLES else levels_of(gate)


def cost_of_wrong(settings: GateSettings) -> float:
    """So that a level gains points exactly while it is truer than the bar."""
    bar = Fraction(str(settings.min_precision))  # as a float, 0.95 would cost 18.999…
    return float(bar / (1 - bar)) if bar < 1 else math.inf


def _level(number: int, least: float, answers: Rate, settings: GateSettings) -> Level:
    wrong = answers.total - answers.hits
    points = answers.hits - (wrong * cost_of_wrong(settings) if wrong else 0)
    needs = [settings.min_labels - points, 0]
    if settings.strict:
        needs.append(right_answers_for(answers, settings.min_precision))
    missing = math.ceil(max(needs)) if math.isfinite(max(needs)) else None
    has_failed = wrong >= WRONG_ANSWERS_THAT_CLOSE and points < 0
    return Level(
        number=number,
        least_probability=least,
        answers=answers,
        points=points,
        state="failed" if has_failed else "passed" if missing == 0 else "provisional",
        missing=missing,
    )
