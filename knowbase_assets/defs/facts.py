"""The asset that joins the two chains."""

import dagster as dg

from knowbase_assets.defs.io import Batch, parquet_io_manager
from knowbase_assets.defs.metadata import add_partition_metadata, described
from knowbase_assets.defs.resources import ProjectResource
from knowbase_assets.defs.wikis.assets import GROUP, edits_of
from knowbase_assets.defs.wikis.partitions import wiki_partitions
from knowbase_assets.facts.table import FACT_CHANGES, facts_version, find_fact_changes
from knowbase_assets.project.folder import Project

IO_MANAGER = "fact_tables"


def fact_changes(
    context: dg.AssetExecutionContext, project: ProjectResource, pending_revisions: Batch
) -> Batch:
    """One row is a relation that a pending edit adds or removes, and whether that change still stands."""
    wiki = context.partition_key
    changes = find_fact_changes(project.open(), edits_of(wiki, pending_revisions))
    add_partition_metadata(context, wiki, {"skipped": dg.MetadataValue.json(changes.notes["skipped"])})
    columns = ["revid", "change", "subject", "relation_type", "object", "stands"]
    return described(context, Batch({wiki: changes}), preview=columns)


def fact_definitions(project: Project) -> dg.Definitions:
    as_asset = dg.asset(
        partitions_def=wiki_partitions(project),
        group_name=GROUP,
        io_manager_key=IO_MANAGER,
        code_version=facts_version(),
    )
    return dg.Definitions(
        assets=[as_asset(fact_changes)], resources={IO_MANAGER: parquet_io_manager([FACT_CHANGES])}
    )
