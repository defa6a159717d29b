"""What Dagster shows of each document. Its history outlives a deleted document, so it gets none of the text."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

import dagster as dg

from knowbase_assets.defs.metadata import row_metadata
from knowbase_assets.documents.steps.batches import Failed, Written
from knowbase_assets.documents.store.notes import RelationNotes, SectionNotes
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.addresses import address
from knowbase_assets.reports.served.port import pages_address

# No labels and no relation types either: they are words of the text.
PREVIEWS = {
    "sections": ["context_id", "first_page"],
    "mentions": ["method", "char_start", "char_end", "confidence"],
    "section_pairs": ["sentence_start", "sentence_end", "first_start", "second_start"],
    "predicates": ["sentence_start", "kind", "structure", "rejection_reason"],
    "scores": ["claim_key", "probability"],
    "validated_bundles": [
        "sentence_start",
        "kind",
        "validation_status",
        "probability",
        "rejection_reason",
        "hold_reason",
    ],
    "semantic_relations": ["relation_id", "sentence_start", "kind", "probability"],
}


def _metadata_of(written: Written, pages: str) -> dict[str, Any]:
    notes = written.notes
    link = dg.MetadataValue.url(pages + address("documents", written.key))
    metadata: dict[str, Any] = {"document": notes.document_id, "from": written.origin, "text": link}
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
    project: Project, log: logging.Logger, results: Iterable[Written | Failed]
) -> Iterator[dg.AssetMaterialization]:
    """Of all that was written. If anything failed, the step fails after them."""
    causes, pages = [], pages_address(project)
    for result in results:
        if isinstance(result, Failed):
            log.error(result.cause)
            causes.append(result.cause)
        else:
            metadata = _metadata_of(result, pages)
            yield dg.AssetMaterialization(result.step, partition=result.key, metadata=metadata)
    if causes:
        raise dg.Failure("\n".join(causes), allow_retries=False)
