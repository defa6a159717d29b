"""A gate of relations, as promotion asks it and as people are told of it. No document has a say in it."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Literal, NamedTuple

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.levels import (
    CLEAR_FAILURE,
    Answer,
    Level,
    Levels,
    has_ever_passed,
    judge_levels,
    reach,
)
from knowbase_assets.documents.gate.order import level_sizes
from knowbase_assets.documents.gate.trust import set_aside_figure, why_not_trusted
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.gate_names import TABLES, gate_option
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.settings import GateRule
from knowbase_assets.project.store import Store
from knowbase_assets.quality.gate import Gate
from knowbase_assets.quality.labels import ALL_DOCUMENTS, CLOSURES, RelationLabel, read_relation_labels
from knowbase_assets.quality.precision import Rate

OWN_LABELS = "your audits"


class Cut(NamedTuple):
    """What an open gate lets through."""

    least_probability: float
    state: Literal["passed", "provisional"]


class Audits:
    """The answers as they are stored at one moment."""

    def __init__(self, store: Store, labels: Sequence[RelationLabel] | None = None) -> None:
        self._store = store
        self.labels = read_relation_labels(store) if labels is None else labels
        self.cut = cache(self._cut)

    @cached_property
    def closures(self) -> dict[str, str]:
        return {each.gate_name: each.cause for each in self._store.rows(CLOSURES, ALL_DOCUMENTS)}

    def counted(self, name: str, settings: GateRule) -> list[RelationLabel]:
        return [each for each in self._of_types(name, settings) if settings.is_covered_by(each.drawn_among)]

    def _of_types(self, name: str, settings: GateRule) -> list[RelationLabel]:
        """Those about the types that the gate covers. One a claim, and of two the "no"."""
        own = [each for each in self.labels if each.gate_name == name and each.level and not why_lapsed(each)]
        if settings.types is not None:
            covered = set(map(content_id, settings.types))
            own = [each for each in own if each.type_id in covered]
        wrong = {each.claim_id: each for each in own if not each.correct}
        return list(({each.claim_id: each for each in own} | wrong).values())

    def levels(self, name: str, settings: GateRule, *, is_trusted: bool = True) -> Levels:
        must_pass = not is_trusted or bool(self.closure(name, settings))
        return judge_levels(name, _as_answers(self.counted(name, settings)), settings, must_pass=must_pass)

    def closure(self, name: str, settings: GateRule) -> str:
        """Why the gate was closed, unless a level has passed since."""
        cause = self.closures.get(name, "")
        # Answers about fewer types pass no level, but widening the schema must not undo a failure.
        fewer = [e for e in self._of_types(name, settings) if not settings.is_covered_by(e.drawn_among)]
        if any(each.state == "failed" for each in judge_levels(name, _as_answers(fewer), settings).all):
            cause = cause or "A level had failed under a schema of fewer types."
        return (
            ""
            if cause and has_ever_passed(name, _as_answers(self.counted(name, settings)), settings)
            else cause
        )

    def _cut(self, name: str, settings: GateRule, is_trusted: bool) -> Cut | None:
        if not (level := self.levels(name, settings, is_trusted=is_trusted).in_force):
            return None
        return Cut(level.least_probability, "passed" if level.state == "passed" else "provisional")


def _as_answers(labels: Sequence[RelationLabel]) -> list[Answer]:
    return [Answer(each.level or 0, each.probability or 0, each.correct) for each in labels]


def why_lapsed(label: RelationLabel) -> str:
    """Empty while it applies. One from no level never counts, but still confirms or withdraws its claim."""
    if label.level is None:
        return "" if label.withdraws_relation else label.change
    if reach(label.gate_name, label.probability) >= label.level:
        return ""
    if label.probability is not None:
        return "Its claim no longer reaches the level that it was drawn from."
    return label.change or "The rules no longer make that claim."


class RelationGate(Gate):
    """Its `precision` is that of the user's answers, at the level in force or else the one asked about."""

    name: str
    levels: Levels
    relations: list[int]  # in each level
    warning: str
    kinds: dict[str, Rate]
    mistakes: list[RelationLabel]  # the wrong answers that count
    lapsed: int  # answers that have stopped counting

    @property
    def next_step(self) -> str:
        return next_step(self.levels)

    @property
    def advice(self) -> str:
        if self.state == "passed":
            return ""
        return (
            f"{self.next_step} Answer on the audit page of `knowbase ui`, or with "
            f"`knowbase audit export FILE.csv --{gate_option(self.name)} {self.name}` "
            "and `knowbase audit import FILE.csv`."
        )

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind} {rate.hits} of {rate.total} right" for kind, rate in self.kinds.items())
        text = super().__str__()
        if kinds:
            text += f" By kind: {kinds}."
        if self.lapsed:
            text += f" Answers that no longer apply: {self.lapsed} (`knowbase corrections --lapsed`)."
        return text


def relation_gate(extractor: Extractor, name: str) -> RelationGate:
    store, settings = extractor.project.store, extractor.project.settings.gate_rule
    audits, distrust = Audits(store), why_not_trusted(extractor, name)
    levels, counted = audits.levels(name, settings, is_trusted=not distrust), audits.counted(name, settings)
    level, sizes = levels.in_force or levels.asked, level_sizes(store, name)
    at_level = [e for e in counted if (e.level or 0) <= level.number <= reach(name, e.probability)]
    has_failed = any(each.state == "failed" or each.points <= CLEAR_FAILURE for each in levels.all)
    is_provisional = levels.in_force and level.state == "provisional"
    return RelationGate(
        subject=subject_of(name),
        state=level.state if levels.in_force else "failed" if has_failed else "unproven",
        precision=level.answers,
        basis=set_aside_figure(name) if is_provisional else OWN_LABELS,
        reason=_reason(levels, audits.closure(name, settings) or distrust),
        name=name,
        levels=levels,
        relations=sizes,
        warning=_growth(name, level.number, at_level, sizes),
        kinds={
            kind: Rate.of(each.correct for each in at_level if each.kind == kind)
            for kind in sorted({each.kind for each in at_level})
        },
        mistakes=[each for each in counted if not each.correct],
        lapsed=sum(e.gate_name == name and bool(e.level and why_lapsed(e)) for e in audits.labels),
    )


def subject_of(name: str) -> str:
    return f"{'table' if name == TABLES else name} relations"


def gates_of(project: Project, *, without_documents: bool = True) -> list[RelationGate]:
    """Of the stored documents. One that has answers and no documents is shown, but holds nothing."""
    names = gate_names(project.store, without_documents=without_documents)
    extractor = Extractor(project)
    return [relation_gate(extractor, name) for name in names]


def gate_names(store: Store, *, without_documents: bool = True) -> list[str]:
    named = {each for notes in VALIDATED_BUNDLES.all_notes(store).values() for each in notes.gate_names}
    named.update(label.gate_name for label in read_relation_labels(store) if without_documents)
    return sorted(filter(None, named))


def _reason(levels: Levels, other_cause: str) -> str:
    failed = [f"Level {e.number} has failed ({_score(e)})." for e in levels.all if e.state == "failed"]
    if level := levels.in_force:
        passed = "which has passed" if level.state == "passed" else "not yet passed"
        score = f"{passed} ({_score(level)})" if level.answers.total else "not audited"
        return " ".join([*failed, f"The graph holds level {level.number} of {len(levels.all)}, {score}."])
    return " ".join(filter(None, [*failed, other_cause, "Relations are held until a level passes."]))


def _score(level: Level) -> str:
    return f"{level.answers.hits} of {level.answers.total} right, {round(level.points, 1):g} points"


def next_step(levels: Levels) -> str:
    level = levels.asked
    if level.missing is None:
        return "No level can pass under the settings in [gate]: lower them, or use `knowbase audit restart`."
    if not level.missing:
        return f"Level {level.number} has passed. More answers keep it checked."
    step = f"It takes {level.missing} more right answer{'s' * (level.missing != 1)} to pass level {level.number}."
    if level.state == "failed":
        return f"{step} If you have mended the cause, `knowbase audit restart` begins again."
    return step


def _growth(name: str, number: int, answers: Sequence[RelationLabel], sizes: Sequence[int]) -> str:
    """A warning, if the answers were drawn from much less than the level now holds."""
    then, now = answers[-1].level_sizes[number - 1] if answers else 0, sizes[number - 1]
    if not answers or now <= 2 * then:
        return ""
    return f"Level {number} of {name} has grown from {then} to {now} relations since its last answer; audit more."
