"""Gives bundles the user's types and their concepts' classes, and holds those that the schema does not allow."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from knowbase_assets.documents.languages.thesaurus import kinds_of
from knowbase_assets.documents.relations.model import (
    AGAINST_SCHEMA,
    NOT_IN_SCHEMA,
    VALUE_METHODS,
    EvidenceBundle,
    EvidenceFragment,
)
from knowbase_assets.documents.schema.classes import ConceptClass
from knowbase_assets.project.settings import Settings, TypeSchema, split_type

_NO_LIMITS = TypeSchema()


def fit_to_schema(
    bundles: Sequence[EvidenceBundle], classes: Mapping[str, Sequence[ConceptClass]], settings: Settings
) -> list[EvidenceBundle]:
    own_types = settings.own_types if settings.relations.only_schema else None
    named = {each.casefold() for each in settings.own_classes}
    fitted = []
    for found in bundles:
        bundle = _renamed(found, settings.relation_types)
        schema = settings.type_schemas.get(bundle.relation_type_candidate, _NO_LIMITS)
        changes: dict[str, Any] = {}
        against: list[str] = []
        for side, end, concept, wanted in (
            ("subject", bundle.evidence_subject, bundle.subject_concept_id, schema.subject),
            ("object", bundle.evidence_object, bundle.object_concept_id, schema.object),
        ):
            own = () if end.extraction_method in VALUE_METHODS else classes.get(concept, ())
            if own:
                best = next((each for each in own if each.name.casefold() in named), own[0])
                changes |= {f"{side}_class": best.name, f"{side}_class_claim": best.claim_id}
            if wanted and _breaks(end, own, wanted):
                against += [each.claim_id for each in own] or [""]
        is_outside = own_types is not None and bundle.relation_type_candidate not in own_types
        if (is_outside or against) and bundle.validation_status != "REJECTED":
            changes |= {"schema_hold": NOT_IN_SCHEMA if is_outside else AGAINST_SCHEMA}
            changes["schema_hold_claims"] = [""] if is_outside else against
            changes["hold_reason"] = bundle.hold_reason or changes["schema_hold"]
        fitted.append(bundle.model_copy(update=changes) if changes else bundle)
    return fitted


def _renamed(bundle: EvidenceBundle, types: Mapping[str, str]) -> EvidenceBundle:
    """A date or a number is never a subject, so its bundle keeps the rules' type where that is to be turned."""
    if (found := bundle.relation_type_candidate) not in types:
        return bundle
    name, is_turned = split_type(types[found])
    if is_turned and bundle.evidence_object.extraction_method in VALUE_METHODS:
        return bundle
    renamed = bundle.model_copy(update={"relation_type_candidate": name, "found_type": found})
    return renamed.turned() if is_turned else renamed


def _breaks(end: EvidenceFragment, classes: Sequence[ConceptClass], wanted: Sequence[str]) -> bool:
    if end.extraction_method == "date":
        classes = [ConceptClass("Date", "en")]
    return bool(classes) and all(
        _differs(each.name, each.language, one) for each in classes for one in wanted
    )


@lru_cache(maxsize=10_000)
def _differs(name: str, language: str | None, wanted: str) -> bool:
    """Two of the user's own classes differ, but a Company is an Organization.

    A word of the text differs only if both are known as other kinds of thing: a shipyard may be a Company.
    """
    if name.casefold() == wanted.casefold():
        return False
    kinds, wanted_kinds = kinds_of(name, language), kinds_of(wanted)
    if language is None:
        return wanted.capitalize().replace("isation", "ization") not in kinds
    return bool(kinds and wanted_kinds) and kinds.isdisjoint(wanted_kinds)


def misspelled_classes(settings: Settings, given: Mapping[str, str]) -> Iterator[str]:
    """A warning for each class of the schema that is nearly one of the glossary's."""
    known = {each.casefold(): each for each in given.values()}
    for name in sorted(settings.own_classes):
        if name.casefold() not in known and (close := get_close_matches(name.casefold(), known, 1, 0.75)):
            yield f"[schema] names the class {name}, which no listed concept has; did you mean {known[close[0]]}?"
