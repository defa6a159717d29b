"""One step of the chain for many documents. A document that fails is left out, and the others go on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from knowbase_assets.documents.chain.catalog import scan_catalog
from knowbase_assets.documents.chain.extraction import Extractor
from knowbase_assets.documents.chain.failures import Attempt, recording
from knowbase_assets.documents.chain.promotion import Promoter
from knowbase_assets.documents.chain.steps import Inputs, Step, first_outdated, read_sections
from knowbase_assets.documents.chain.tables import SECTIONS, SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition

Partitions = Mapping[str, Partition[Any]]  # by document key


@dataclass
class Outcome:
    made: dict[str, Partition[Any]] = field(default_factory=dict)
    causes: dict[str, str] = field(default_factory=dict)  # why each other key was left as it was


def read_batch(project: Project, keys: Sequence[str]) -> Outcome:
    catalog = scan_catalog(project, only=keys)
    outcome = Outcome()
    for key in keys:
        if source := catalog.sources.get(key):
            attempt = Attempt(source.document_id, SECTIONS.name, source.stamp)
            with recording(project.store, key, attempt):
                outcome.made[key] = read_sections(source)
            if attempt.cause:
                outcome.causes[key] = attempt.cause
        else:
            outcome.causes[key] = catalog.why_missing(key)
    return outcome


def step_batch(project: Project, step: Step, keys: Sequence[str], **upstream: Partitions) -> Outcome:
    extractor = Extractor(project)

    def make(key: str, attempt: Attempt, inputs: Inputs) -> Partition[Any]:
        attempt.stamp = step.stamp(extractor, key)
        return step.run(extractor, inputs)

    return _for_each(extractor, step.table.name, keys, upstream, make, before=step)


def promote_batch(project: Project, keys: Sequence[str], validated_bundles: Partitions) -> Outcome:
    extractor = Extractor(project)
    promoter = Promoter(extractor)

    def make(key: str, attempt: Attempt, inputs: Inputs) -> Partition[Any]:
        attempt.stamp = promoter.stamp(key)
        return promoter.promote(key, inputs[VALIDATED_BUNDLES.name])

    upstream = {VALIDATED_BUNDLES.name: validated_bundles}
    return _for_each(extractor, SEMANTIC_RELATIONS.name, keys, upstream, make, before=None)


def _for_each(
    extractor: Extractor,
    name: str,
    keys: Sequence[str],
    upstream: Mapping[str, Partitions],
    make: Callable[[str, Attempt, Inputs], Partition[Any]],
    *,
    before: Step | None,
) -> Outcome:
    outcome = Outcome()
    for key in keys:
        inputs = {table: partitions[key] for table, partitions in upstream.items() if key in partitions}
        # Offsets from one version of a text must never be read against another.
        if (
            len(inputs) < len(upstream)
            or not _fit_together(inputs)
            or first_outdated(extractor, key, before=before)
        ):
            outcome.causes[key] = f"{key}: an earlier step failed or is out of date; materialize that first"
            continue
        attempt = Attempt(next(iter(inputs.values())).notes["document_id"], name, stamp="")
        with recording(extractor.project.store, key, attempt):
            outcome.made[key] = make(key, attempt, inputs)
        if attempt.cause:
            outcome.causes[key] = attempt.cause
    return outcome


def _fit_together(inputs: Inputs) -> bool:
    return all(
        inputs[name].notes["digest"] == digest
        for partition in inputs.values()
        for name, digest in partition.notes.get("made_from", {}).items()
        if name in inputs
    )
