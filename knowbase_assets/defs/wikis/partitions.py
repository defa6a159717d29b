"""One partition for each enabled wiki."""

import dagster as dg

from knowbase_assets.project.folder import Project


def wiki_partitions(project: Project) -> dg.StaticPartitionsDefinition:
    return dg.StaticPartitionsDefinition(list(project.settings.enabled_wikis))
