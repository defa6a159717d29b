"""The document chain's jobs."""

from collections.abc import Iterator

import dagster as dg

from knowbase_assets.defs.documents.checks import CHECKS
from knowbase_assets.defs.documents.events import failure_of, materialization_of, metadata_of
from knowbase_assets.defs.documents.outputs import OUTPUT_ASSETS
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.steps.batches import Failed, run_batch
from knowbase_assets.documents.store.tables import SECTIONS, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents


class BatchConfig(dg.Config):
    first_steps: dict[str, str]  # by partition key; later steps are done where they are out of date
    promote: bool = True
    redo_all: bool = False


@dg.op(out={})
def update_batch(
    context: dg.OpExecutionContext, config: BatchConfig, project: ProjectResource
) -> Iterator[dg.AssetMaterialization]:
    opened = project.open()
    steps = STEP_NAMES if config.promote else STEP_NAMES[:-1]
    redo = {key: steps if config.redo_all else [step] for key, step in config.first_steps.items()}
    catalog = list_documents(opened, only=[key for key in redo if SECTIONS.name in redo[key]])
    failed = []
    for result in run_batch(opened, catalog, redo, if_outdated=steps):
        if isinstance(result, Failed):
            failed.append(result)
        else:
            yield materialization_of(result.step, result.key, metadata_of(result))
    if failed:
        raise failure_of(context.log, failed)


@dg.job
def update_documents() -> None:
    """Brings any set of documents up to date in one run. A job of assets can only take a range of keys."""
    update_batch()


CHAIN_JOB = dg.define_asset_job(
    "document_chain",
    selection=dg.AssetSelection.assets(*STEP_NAMES),
    description="From documents to relations. Backfills run in batches.",
)
# The checks are in another job, since a closed gate must not stop withdrawals from Neo4j, or the report.
PUBLISH_JOB = dg.define_asset_job(
    "publish_documents", selection=OUTPUT_ASSETS, description="Brings Neo4j and the report up to date."
)
CHECK_JOB = dg.define_asset_job(
    "check_documents",
    selection=dg.AssetSelection.checks(*CHECKS),
    description="Shows the gate and the other criteria as they stand.",
)
JOBS = (update_documents, CHAIN_JOB, PUBLISH_JOB, CHECK_JOB)
