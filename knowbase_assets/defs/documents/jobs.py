"""The document chain's jobs."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from knowbase_assets.defs.documents.checks import CHECKS
from knowbase_assets.defs.documents.events import materializations
from knowbase_assets.defs.documents.outputs import OUTPUT_ASSETS
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.documents.steps.batches import run_batch
from knowbase_assets.documents.store.tables import SECTIONS, STEP_NAMES
from knowbase_assets.facts.page_sources import list_documents

UPDATE_JOB, CHAIN_JOB = "update_documents", "document_chain"
# Apart, since a closed gate must not stop withdrawals from Neo4j, or the report.
PUBLISH_JOB, CHECK_JOB = "publish_documents", "check_documents"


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
    yield from materializations(opened, context.log, run_batch(opened, catalog, redo, if_outdated=steps))


def document_jobs(project: object, executor: dg.ExecutorDefinition) -> list[Any]:
    """They leave out the checks that others have put on Knowbase's assets."""

    @dg.job(name=UPDATE_JOB, resource_defs={"project": project}, executor_def=executor)
    def update() -> None:
        """Brings any set of documents up to date in one run. A job of assets can only take a range of keys."""
        update_batch()

    def job(name: str, selection: dg.AssetSelection, description: str) -> Any:
        return dg.define_asset_job(name, selection, description=description, executor_def=executor)

    steps = dg.AssetSelection.assets(*STEP_NAMES).without_checks()
    outputs = dg.AssetSelection.assets(*OUTPUT_ASSETS).without_checks()
    checks = dg.AssetSelection.checks(*CHECKS)
    return [
        update,
        job(CHAIN_JOB, steps | checks, "From documents to relations. Backfills run in batches."),
        job(PUBLISH_JOB, outputs, "Brings Neo4j and the report up to date."),
        job(CHECK_JOB, checks, "Shows the gate and the other criteria as they stand."),
    ]
