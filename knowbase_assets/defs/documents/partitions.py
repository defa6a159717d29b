"""One partition a document."""

from collections.abc import Collection, Sequence

import dagster as dg

DOCUMENT_PARTITIONS_NAME = "knowbase_documents"  # an instance has one set of a name, for all who use it
DOCUMENT_PARTITIONS = dg.DynamicPartitionsDefinition(name=DOCUMENT_PARTITIONS_NAME)


def register_documents(instance: dg.DagsterInstance, keys: Collection[str]) -> Sequence[str]:
    """Makes the partitions equal to `keys`, and returns them in the order that ranges follow."""
    registered = set(instance.get_dynamic_partitions(DOCUMENT_PARTITIONS_NAME))
    for key in registered - set(keys):
        instance.delete_dynamic_partition(DOCUMENT_PARTITIONS_NAME, key)
    if new := sorted(set(keys) - registered):
        instance.add_dynamic_partitions(DOCUMENT_PARTITIONS_NAME, new)
    return instance.get_dynamic_partitions(DOCUMENT_PARTITIONS_NAME)


def as_range(instance: dg.DagsterInstance, keys: Collection[str]) -> dict[str, str]:
    """The tags of a run on these partitions. Scattered keys are registered anew, which keeps their history."""
    wanted, registered = set(keys), instance.get_dynamic_partitions(DOCUMENT_PARTITIONS_NAME)
    places = [place for place, key in enumerate(registered) if key in wanted]
    in_order = [registered[place] for place in places]
    if places[-1] - places[0] >= len(places):
        for key in in_order:
            instance.delete_dynamic_partition(DOCUMENT_PARTITIONS_NAME, key)
        instance.add_dynamic_partitions(DOCUMENT_PARTITIONS_NAME, in_order)
    return range_tags(in_order)


def range_tags(keys: Sequence[str]) -> dict[str, str]:
    if len(keys) == 1:
        return {"dagster/partition": keys[0]}
    return {"dagster/asset_partition_range_start": keys[0], "dagster/asset_partition_range_end": keys[-1]}
