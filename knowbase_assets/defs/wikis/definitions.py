"""The wiki chain's part of the Definitions. The `project` resource is supplied where the parts are merged."""

import dagster as dg

from knowbase_assets.defs.io import parquet_io_manager
from knowbase_assets.defs.wikis.assets import IO_MANAGER, wiki_assets
from knowbase_assets.defs.wikis.checks import wiki_checks
from knowbase_assets.defs.wikis.partitions import wiki_partitions
from knowbase_assets.defs.wikis.schedules import nightly_schedules, wiki_benchmark
from knowbase_assets.project.folder import Project
from knowbase_assets.wikis.tables import TABLES


def wiki_definitions(project: Project) -> dg.Definitions:
    partitions = wiki_partitions(project)
    return dg.Definitions(
        assets=wiki_assets(partitions),
        asset_checks=wiki_checks(partitions),
        jobs=[wiki_benchmark],
        schedules=nightly_schedules(project),
        resources={IO_MANAGER: parquet_io_manager(TABLES)},
    )
