"""What Dagster shows of each document."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

import dagster as dg

from knowbase_assets.defs.metadata import row_metadata
from knowbase_assets.documents.steps.batches import Failed, Written
from knowbase_assets.documents.store.notes import RelationNotes, SectionNotes

PREVIEWS = {
    "sections": ["path", "text"],
    "mentions": ["label", "method", "char_start", "char_end"],
    "section_pairs": ["first_concept_id", "second_concept_id", "sentence_start"],
    "predicates": ["relation_type", "structure", "rejection_reason"],
    "scores": ["claim_key", "probability"],
    "validated_bundles": [
        "subject_label",
        "relation_type_candidate",
        "object_label",
        "probability",
        "rejection_reason",
        "sentence",
    ],
    "semantic_relations": ["subject", "relation_type", "object", "probability", "sentence"],
}


def _metadata_of(written: Written) -> dict[str, Any]:
    notes = written.notes
    metadata: dict[str, Any] = {"document": notes.document_id, "from": written.origin}
    if isinstance(notes, SectionNotes) and (coverage := notes.coverage):
        metadata["share_read"] = round(coverage.share, 3)
        metadata["characters_read"] = coverage.prose
        metadata["characters_left_out"] = dg.MetadataValue.json(coverage.left_out)
        if coverage.needs_warning:
            metadata["warning"] = coverage.describe()
    if isinstance(notes, RelationNotes) and notes.held:
        metadata["held"] = (
            f"The gate for {' or '.join(notes.languages)} relations holds {len(notes.held)} of this "
            "document's bundles. The check language_precision_gate says why."
        )
    return metadata | row_metadata(written.rows, PREVIEWS[written.step])


def materializations(
    log: logging.Logger, results: Iterable[Written | Failed]
) -> Iterator[dg.AssetMaterialization]:
    """Of all that was written. If anything failed, the step fails after them."""
    causes = []
    for result in results:
        if isinstance(result, Failed):
            log.error(result.cause)
            causes.append(result.cause)
        else:
            yield dg.AssetMaterialization(result.step, partition=result.key, metadata=_metadata_of(result))
    if causes:
        raise dg.Failure("\n".join(causes), allow_retries=False)
