"""Whether a language's relations may be promoted.

The gate follows from the answers, the rules, the glossary and the settings. No document has a say in it.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import filterfalse

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.reference import reference_outcomes
from knowbase_assets.documents.gate.replay import Replay
from knowbase_assets.documents.scoring.weights import named_weights
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.settings import GateSettings
from knowbase_assets.quality.gate import Gate, GateState, decide_gate, must_pass_on_audits
from knowbase_assets.quality.labels import RelationLabel, read_relation_labels
from knowbase_assets.quality.precision import Rate

OWN_LABELS = "your audits"
REFERENCE_SET = "the bundled, model-labelled reference set: a regression check, not your corpus"
OWN_LABELS_DECIDE_FROM = 30

_outcomes_on_pipeline = lru_cache(maxsize=8)(reference_outcomes)


class LanguageGate(Gate):
    """Its `precision` is always that of the user's answers, never the reference set's."""

    language: str
    needed: int  # answers
    kinds: dict[str, Rate]
    mistakes: list[RelationLabel]  # the wrong answers that count
    lapsed: int  # answers on what the rules do not promote now

    @property
    def missing(self) -> int:
        return max(0, self.needed - self.precision.total)

    @property
    def progress(self) -> str:
        return f"not audited, {self.precision.total} of {self.needed} answers, {self.missing} missing"

    def __str__(self) -> str:
        text = super().__str__()
        if self.kinds:
            figures = (
                f"{kind} {rate.hits} of {rate.total} right" + ("" if self.missing else f" ({rate.value:.1%})")
                for kind, rate in self.kinds.items()
            )
            text += f" By kind: {', '.join(figures)}."
        if self.lapsed:
            text += f" Answers that no longer apply: {self.lapsed} (`knowbase corrections --lapsed`)."
        return text


def language_gate(extractor: Extractor, language: str, labels: Sequence[RelationLabel]) -> LanguageGate:
    project, settings = extractor.project, extractor.project.settings.gate
    answers = _answers_in(language, labels)
    counted = list(filterfalse(Replay(project, labels).why_lapsed, answers)) if answers else []
    audits = decide_gate(_outcomes(counted), settings, subject=f"{language} relations", basis=OWN_LABELS)
    gate = LanguageGate(
        **dict(audits),
        language=language,
        needed=settings.min_labels,
        kinds={
            kind: Rate.of(label.correct for label in counted if label.kind == kind)
            for kind in sorted({label.kind for label in counted})
        },
        mistakes=[label for label in counted if not label.correct],
        lapsed=len(answers) - len(counted),
    )
    if gate.missing:
        if len(counted) >= OWN_LABELS_DECIDE_FROM or _was_closed(_outcomes(answers), settings):
            gate.state, why = _awaiting_audits(gate, settings)
        else:
            gate.basis = REFERENCE_SET
            gate.state, why = _on_reference_set(_reference_outcomes(extractor, language), settings)
        gate.reason = f"The language is {gate.progress}. {why}"
    return gate


def gates_of(project: Project, *, without_documents: bool = True) -> list[LanguageGate]:
    """Of the stored documents' languages. One that has answers and no documents is shown, but holds nothing."""
    labels, extractor = read_relation_labels(project.store), Extractor(project)
    named = {
        each for notes in VALIDATED_BUNDLES.all_notes(project.store).values() for each in notes.languages
    }
    named.update(label.language for label in labels if without_documents)
    return [language_gate(extractor, language, labels) for language in sorted(named) if language]


def what_to_do(gate: Gate) -> str:
    """Advice for a closed gate."""
    return (
        "Nothing new is promoted in this language; earlier relations stay. "
        + ("Mend the cause (concepts.csv, the pipeline), or label" if gate.state == "failed" else "Label")
        + " more relations with `knowbase audit export FILE.csv` and `knowbase audit import FILE.csv`, "
        "then `knowbase run`. Editing or deleting documents does not open the gate."
    )


def _answers_in(language: str, labels: Sequence[RelationLabel]) -> list[RelationLabel]:
    """One a claim, and of two the "no". A "no" of unknown language counts in every one."""
    own = [each for each in labels if each.language == language or not (each.language or each.correct)]
    return list({each.claim_id: each for each in sorted(own, key=lambda each: not each.correct)}.values())


def _outcomes(labels: Iterable[RelationLabel]) -> list[bool]:
    return [label.correct for label in labels]


def _was_closed(answers: Sequence[bool], settings: GateSettings) -> bool:
    """Lapsed answers are among these, so that no change of rules hands the gate back to the reference set."""
    if must_pass_on_audits(answers):
        return True
    is_audited = len(answers) >= OWN_LABELS_DECIDE_FROM
    return is_audited and not decide_gate(answers, settings, subject="", basis="").is_open


def _awaiting_audits(gate: LanguageGate, settings: GateSettings) -> tuple[GateState, str]:
    rule = f"it opens on {gate.needed} or more answers, {settings.min_precision * 100:g}% of them right."
    wrong = len(gate.mistakes)
    if must_pass_on_audits(_outcomes(gate.mistakes)):
        return "failed", f"{wrong} answers are wrong, which closes the gate; {rule}"
    return "unproven", f"Your audits have closed the gate; {rule}"


def _on_reference_set(outcomes: Sequence[bool], settings: GateSettings) -> tuple[GateState, str]:
    # It is no sample of any text, so its interval would mean nothing.
    check = decide_gate(outcomes, settings.model_copy(update={"strict": False}), subject="", basis="")
    if check.is_open:
        return "provisional", "Two wrong answers close the gate."
    if check.state == "failed":
        return (
            "failed",
            f"The pipeline gets {outcomes.count(False)} of {len(outcomes)} reference relations wrong.",
        )
    return "unproven", "The reference set is too small for the settings under [gate]."


def _reference_outcomes(extractor: Extractor, language: str) -> list[bool]:
    """Kept for each version of the rules, pipeline and scorer, so that an idle run loads no model."""
    project, weights = extractor.project, named_weights(extractor.project)
    if extractor.own_pipeline(language) or not project.state_folder.exists():
        return _outcomes_on_pipeline(language, extractor.pipeline(language), weights)
    conditions = content_id(
        language,
        extractor.scoring_conditions(language),
        extractor.pipeline_identity(language),
    )
    path = project.cache_folder / "reference" / f"{conditions}.json"
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    outcomes = _outcomes_on_pipeline(language, extractor.pipeline(language), weights)
    write_text(path, json.dumps(outcomes))
    return outcomes
