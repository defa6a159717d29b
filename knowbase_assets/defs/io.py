"""How assets hand their rows to the store and to each other."""

from typing import TYPE_CHECKING, Any

import dagster as dg

from knowbase_assets.documents.store.tables import CHAIN
from knowbase_assets.facts.table import FACT_CHANGES
from knowbase_assets.project.store import Partition, Store, Table
from knowbase_assets.wikis.tables import TABLES

if TYPE_CHECKING:
    import pandas as pd

IO_MANAGER = "knowbase_tables"
BY_NAME: dict[str, Table[Any]] = {table.name: table for table in (*TABLES, FACT_CHANGES, *CHAIN)}


class Batch(dict[str, Partition[Any]]):
    """The partitions of one run, by key. A key that is left out keeps what is stored for it."""


class ParquetIOManager(dg.IOManager):
    """Stores each asset in the table of its name. An input is a pandas frame unless annotated `Batch`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def handle_output(self, context: dg.OutputContext, obj: Batch | None) -> None:
        """None comes from an asset that has stored its rows itself."""
        table = BY_NAME[context.asset_key.path[-1]]
        for key, partition in (obj or {}).items():
            self._store.write(table, key, partition)

    def load_input(self, context: dg.InputContext) -> "Batch | pd.DataFrame":
        table = BY_NAME[context.asset_key.path[-1]]
        keys = context.asset_partition_keys
        if context.dagster_type.typing_type is not Batch:
            return self._store.frame(table, keys)
        return Batch({key: partition for key in keys if (partition := self._store.read(table, key))})


@dg.io_manager(required_resource_keys={"project"}, description=ParquetIOManager.__doc__)
def parquet_io_manager(context: dg.InitResourceContext) -> ParquetIOManager:
    return ParquetIOManager(context.resources.project.open().store)
