"""The few sentences of a document that merges and splits can change, for readers that keep the rest."""

from collections.abc import Collection
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from knowbase_assets.documents.graph.results import Results, promoted_statements
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, VALIDATED_BUNDLES, SemanticRelation

Place = tuple[str, int]  # a section's context id, and where a sentence starts in it


class Restated(NamedTuple):
    places: set[Place]
    statements: list[SemanticRelation]  # all that stand in those places


def corrected_concepts(results: Results, key: str) -> list[str] | None:
    """The ids, as the rules found them, that merges and splits change here. None if any sentence may change."""
    notes = VALIDATED_BUNDLES.notes(results.store, key)
    if notes is None or notes.fingerprints is None:
        return None
    concerning = results.corrector.concerning(notes)
    if any(each.action not in ("merge", "split") for each in concerning):
        return None
    changed = {concept for each in concerning for concept in (each.subject_id, *each.merged_ids)}
    return sorted({source for concept in changed for source in results.corrector.concepts.sources(concept)})


def restate(results: Results, key: str, concepts: Collection[str]) -> Restated | None:
    """The sentences that name these concepts, as `Results.statements` has them. None while a run is at work."""
    store = results.store
    columns = store.columns(VALIDATED_BUNDLES, key)
    decided, notes = SEMANTIC_RELATIONS.notes(store, key), VALIDATED_BUNDLES.notes(store, key)
    if not (decided and notes and notes.content_hash == decided.made_from[VALIDATED_BUNDLES.name]):
        return None
    places = list(
        zip(
            pc.struct_field(columns["evidence_subject"], "source_context_id").to_pylist(),
            columns["sentence_start"].to_pylist(),
            strict=True,
        )
    )
    ends = columns.select(["subject_concept_id", "object_concept_id", "qualifiers", "validation_status"])
    sound = {
        number: row for number, row in enumerate(ends.to_pylist()) if row["validation_status"] != "REJECTED"
    }
    chosen = {
        places[number]
        for number, row in sound.items()
        if row["subject_concept_id"] in concepts
        or row["object_concept_id"] in concepts
        or any(each["concept_id"] in concepts for each in row["qualifiers"])
    }
    rows = columns.take(pa.array([number for number in sound if places[number] in chosen], pa.int64()))
    bundles = [EvidenceBundle.model_validate(row) for row in rows.to_pylist()]
    return Restated(chosen, promoted_statements(results.with_status(bundles, decided, audited=False)))
