"""The assets that are partitioned by document."""

import warnings
from collections.abc import Sequence

import dagster as dg

from knowbase_assets.defs.documents.partitions import DOCUMENT_PARTITIONS
from knowbase_assets.defs.io import Batch
from knowbase_assets.defs.metadata import add_partition_metadata, described
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.chain import steps
from knowbase_assets.documents.chain.batches import Outcome, promote_batch, read_batch, step_batch

GROUP = "documents"
IO_MANAGER = "document_tables"


def sections(context: dg.AssetExecutionContext, project: ProjectResource) -> Batch:
    """One row is the prose under one heading of a document."""
    return _stored(context, read_batch(project.open(), context.partition_keys), preview=["path", "text"])


def mentions(context: dg.AssetExecutionContext, project: ProjectResource, sections: Batch) -> Batch:
    """One row is a place where a section names a concept."""
    outcome = step_batch(project.open(), steps.FIND_MENTIONS, context.partition_keys, sections=sections)
    return _stored(context, outcome, preview=["label", "method", "char_start", "char_end"])


def section_pairs(
    context: dg.AssetExecutionContext, project: ProjectResource, sections: Batch, mentions: Batch
) -> Batch:
    """One row is two mentions of different concepts in one sentence."""
    outcome = step_batch(
        project.open(), steps.FIND_PAIRS, context.partition_keys, sections=sections, mentions=mentions
    )
    return _stored(context, outcome, preview=["first_concept_id", "second_concept_id", "sentence_start"])


def predicates(
    context: dg.AssetExecutionContext,
    project: ProjectResource,
    sections: Batch,
    mentions: Batch,
    section_pairs: Batch,
) -> Batch:
    """One row is a verb that links a pair, with what the grammar of its clause shows."""
    outcome = step_batch(
        project.open(),
        steps.FIND_PREDICATES,
        context.partition_keys,
        sections=sections,
        mentions=mentions,
        section_pairs=section_pairs,
    )
    return _stored(context, outcome, preview=["relation_type", "structure", "rejection_reason"])


def validated_bundles(
    context: dg.AssetExecutionContext, project: ProjectResource, sections: Batch, predicates: Batch
) -> Batch:
    """One row is an evidence bundle: a CANDIDATE for promotion, or REJECTED with its reason."""
    outcome = step_batch(
        project.open(), steps.VALIDATE, context.partition_keys, sections=sections, predicates=predicates
    )
    columns = ["subject_label", "relation_type_candidate", "object_label", "rejection_reason", "sentence"]
    return _stored(context, outcome, preview=columns)


def semantic_relations(
    context: dg.AssetExecutionContext, project: ProjectResource, validated_bundles: Batch
) -> Batch:
    """One row is a promoted relation with the sentence that proves it.

    Nothing new is promoted unless the language's precision gate has passed.
    """
    outcome = promote_batch(project.open(), context.partition_keys, validated_bundles)
    return _stored(context, outcome, preview=["subject", "relation_type", "object", "sentence"])


def chain_assets(*, batch_size: int) -> list[dg.AssetsDefinition]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*backfill_policy", dg.BetaWarning)
        as_asset = dg.asset(
            group_name=GROUP,
            io_manager_key=IO_MANAGER,
            partitions_def=DOCUMENT_PARTITIONS,
            backfill_policy=dg.BackfillPolicy.multi_run(batch_size),
            kinds={"parquet"},
        )
        chain = (sections, mentions, section_pairs, predicates, validated_bundles, semantic_relations)
        return [as_asset(function) for function in chain]


def _stored(context: dg.AssetExecutionContext, outcome: Outcome, *, preview: Sequence[str]) -> Batch:
    if not outcome.made:
        raise dg.Failure("\n".join(outcome.causes.values()), allow_retries=False)
    for key, cause in outcome.causes.items():
        context.log.error(cause)
        add_partition_metadata(context, key, {"error": cause})
    return described(context, Batch(outcome.made), preview=preview)
