"""Whether a language's relations may be promoted."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from knowbase_assets.documents.chain.extraction import Extractor
from knowbase_assets.documents.chain.failures import FAILURES
from knowbase_assets.documents.chain.reference import reference_outcomes
from knowbase_assets.documents.chain.steps import DICTIONARIES, RELATION_RULES, bundles_are_current
from knowbase_assets.documents.chain.tables import SECTIONS, VALIDATED_BUNDLES, notes_of_document
from knowbase_assets.project.files import write_text
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.quality.gate import Gate, decide_gate
from knowbase_assets.quality.labels import RelationLabel

OWN_LABELS = "your audits"
REFERENCE_SET = "the bundled, model-labelled reference set: a regression check, not your corpus"
OWN_LABELS_DECIDE_FROM = 30

_outcomes_on_pipeline = lru_cache(maxsize=8)(reference_outcomes)


def language_gate(
    extractor: Extractor,
    language: str,
    labels: Sequence[RelationLabel],
    *,
    unstored_claims: Iterable[str] = (),
) -> Gate:
    """Judged on the labels of what the rules promote now, or on the reference set while those are few."""
    settings, subject = extractor.project.settings.gate, f"{language} relations"
    correct = {label.claim_id: label.correct for label in labels}
    if len(correct) >= OWN_LABELS_DECIDE_FROM:
        current, outdated = _labelled_claims(extractor, language, set(correct))
        current |= correct.keys() & set(unstored_claims)
        # A damaged file may be the one that holds the claims marked wrong.
        store = extractor.project.store
        if correct.keys() - current and (SECTIONS.has_damage(store) or VALIDATED_BUNDLES.has_damage(store)):
            outdated |= correct.keys() - current
        if len(current | outdated) >= OWN_LABELS_DECIDE_FROM:
            gate = decide_gate(
                (correct[claim] for claim in current), settings, subject=subject, basis=OWN_LABELS
            )
            if outdated - current:
                gate.state = "unproven"
                gate.reason = "Some audited documents are out of date, so their labels cannot be matched yet."
            return gate
    return decide_gate(
        _reference_outcomes(extractor, language), settings, subject=subject, basis=REFERENCE_SET
    )


def what_to_do(gate: Gate) -> str:
    """Advice for a closed gate."""
    return (
        "Nothing new is promoted in this language; earlier relations stay. "
        + ("Mend the cause (concepts.csv, the pipeline), or label" if gate.state == "failed" else "Label")
        + " more relations with `knowbase audit export FILE.csv` and `knowbase audit import FILE.csv`, "
        "then `knowbase run`."
    )


def _labelled_claims(extractor: Extractor, language: str, labelled: set[str]) -> tuple[set[str], set[str]]:
    """The labelled claims that are promotable: in up-to-date documents, and in those that wait to be redone."""
    store = extractor.project.store
    failed = set(store.keys(FAILURES))
    current: set[str] = set()
    outdated: set[str] = set()
    for key, notes in VALIDATED_BUNDLES.all_notes(store).items():
        claims = {claim for claim, _ in notes.promotable} & labelled
        if claims and notes.language == language and store.path(SECTIONS, key).exists():
            waits = key not in failed and not bundles_are_current(extractor, notes_of_document(store, key))
            (outdated if waits else current).update(claims)
    return current, outdated


def _reference_outcomes(extractor: Extractor, language: str) -> list[bool]:
    """Kept for each version of the rules and pipeline, so that an idle run need not load spaCy."""
    project = extractor.project
    if extractor.has_own_pipeline or not project.state_folder.exists():
        return _outcomes_on_pipeline(language, extractor.pipeline(language))
    conditions = content_id(
        language,
        rule_version(*RELATION_RULES, libraries=DICTIONARIES),
        extractor.pipeline_identity(language),
    )
    path = project.cache_folder / "reference" / f"{conditions}.json"
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    outcomes = _outcomes_on_pipeline(language, extractor.pipeline(language))
    write_text(path, json.dumps(outcomes))
    return outcomes
