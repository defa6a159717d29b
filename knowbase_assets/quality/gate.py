"""The precision gate that both chains ask before they approve or promote."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import BaseModel

from knowbase_assets.project.settings import GateSettings
from knowbase_assets.quality.precision import Rate

GateState = Literal["passed", "provisional", "failed", "unproven"]

WRONG_ANSWERS_THAT_CLOSE = 2


class Gate(BaseModel):
    subject: str  # what is judged, such as "trace on fi" or "en relations"
    state: GateState
    precision: Rate
    basis: str  # whose labels
    reason: str  # one sentence: the figure against the bar

    @property
    def is_open(self) -> bool:
        return self.state in ("passed", "provisional")

    def __str__(self) -> str:
        return f"Gate for {self.subject}: {self.state}. {self.reason} Judged on {self.basis}."


def decide_gate(outcomes: Iterable[bool], settings: GateSettings, *, subject: str, basis: str) -> Gate:
    """`outcomes` says, of each labelled approval or promotion, whether it was right."""
    precision = Rate.of(outcomes)
    state, reason = _judge(precision, settings)
    return Gate(subject=subject, state=state, precision=precision, basis=basis, reason=reason)


def must_pass_on_audits(answers: Sequence[bool]) -> bool:
    """Whether so many answers are wrong that no other kind of label may hold the gate open."""
    return answers.count(False) >= WRONG_ANSWERS_THAT_CLOSE


def _judge(precision: Rate, settings: GateSettings) -> tuple[GateState, str]:
    bar = f"{settings.min_precision * 100:g}%"
    if precision.value is None or precision.low is None or precision.total < settings.min_labels:
        return "unproven", f"Only {precision.total} of the {settings.min_labels} labelled decisions needed."
    if precision.value < settings.min_precision:
        return "failed", f"Precision is {precision}, below {bar}."
    if settings.strict and precision.low < settings.min_precision:
        return "unproven", f"Precision is {precision}; strict mode needs the interval to start at {bar}."
    return "passed", f"Precision is {precision}, which meets {bar}."
