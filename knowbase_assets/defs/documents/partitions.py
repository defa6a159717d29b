"""One partition a document."""

from collections.abc import Collection, Sequence

import dagster as dg

DOCUMENT_PARTITIONS_NAME = "documents"
DOCUMENT_PARTITIONS = dg.DynamicPartitionsDefinition(name=DOCUMENT_PARTITIONS_NAME)


def register_documents(instance: dg.DagsterInstance, keys: Collection[str]) -> Sequence[str]:
    """Makes the partitions equal to `keys`, and returns them in the order that ranges follow."""
    registered = set(instance.get_dynamic_partitions(DOCUMENT_PARTITIONS_NAME))
    for key in registered - set(keys):
        instance.delete_dynamic_partition(DOCUMENT_PARTITIONS_NAME, key)
    instance.add_dynamic_partitions(DOCUMENT_PARTITIONS_NAME, sorted(set(keys) - registered))
    return instance.get_dynamic_partitions(DOCUMENT_PARTITIONS_NAME)


def range_tags(keys: Sequence[str]) -> dict[str, str]:
    if len(keys) == 1:
        return {"dagster/partition": keys[0]}
    return {"dagster/asset_partition_range_start": keys[0], "dagster/asset_partition_range_end": keys[-1]}
