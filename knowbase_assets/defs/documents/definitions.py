"""All of the document chain."""

import dagster as dg

from knowbase_assets.defs.documents.assets import IO_MANAGER, chain_assets
from knowbase_assets.defs.documents.checks import CHECKS
from knowbase_assets.defs.documents.jobs import JOBS
from knowbase_assets.defs.documents.outputs import OUTPUT_ASSETS
from knowbase_assets.defs.documents.sensor import document_changes
from knowbase_assets.defs.io import parquet_io_manager
from knowbase_assets.documents.store.tables import CHAIN
from knowbase_assets.project.folder import Project


def document_definitions(project: Project) -> dg.Definitions:
    return dg.Definitions(
        assets=[chain_assets(batch_size=project.settings.documents.batch_size), *OUTPUT_ASSETS],
        asset_checks=CHECKS,
        jobs=JOBS,
        sensors=[document_changes],
        resources={IO_MANAGER: parquet_io_manager(CHAIN)},
    )
