"""The document chain's jobs, and the next runs that would bring it up to date."""

import dagster as dg

from knowbase_assets.defs.documents.checks import CHECKS
from knowbase_assets.defs.documents.outputs import OUTPUT_ASSETS
from knowbase_assets.defs.documents.partitions import register_documents
from knowbase_assets.documents.chain.catalog import Catalog
from knowbase_assets.documents.chain.planning import (
    STEP_NAMES,
    Work,
    outdated_documents,
    plan_work,
    withdraw_deleted,
)
from knowbase_assets.documents.chain.tables import SECTIONS
from knowbase_assets.project.folder import Project

STATE_TAG = "knowbase/state"  # the corpus that a run published

CHAIN_JOB = dg.define_asset_job(
    "document_chain",
    selection=dg.AssetSelection.assets(*STEP_NAMES),
    description="From documents to relations. Backfills run in batches.",
)
# Apart from the checks, since a closed gate must not keep withdrawals out of Neo4j, or itself out of the report.
PUBLISH_JOB = dg.define_asset_job(
    "publish_documents", selection=OUTPUT_ASSETS, description="Brings Neo4j and the report up to date."
)
CHECK_JOB = dg.define_asset_job(
    "check_documents",
    selection=dg.AssetSelection.checks(*CHECKS),
    description="Shows the gate and the other criteria as they stand.",
)
JOBS = [CHAIN_JOB, PUBLISH_JOB, CHECK_JOB]


def next_work(
    project: Project,
    instance: dg.DagsterInstance,
    catalog: Catalog,
    *,
    retry_before: float,
    redo_all: bool = False,
) -> list[Work]:
    """Withdraws deleted documents, registers new ones, and plans one round of runs."""
    withdraw_deleted(project.store, catalog)
    registered = register_documents(instance, {*catalog.sources, *project.store.keys(SECTIONS)})
    if redo_all:
        outdated = dict.fromkeys(catalog.sources, SECTIONS.name)
    else:
        outdated = outdated_documents(project, catalog, retry_before=retry_before)
    return plan_work(outdated, catalog, registered, batch_size=project.settings.documents.batch_size)
