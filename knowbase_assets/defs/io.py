"""How assets hand their rows to the store and to each other."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import dagster as dg

from knowbase_assets.project.store import Partition, Store, Table

if TYPE_CHECKING:
    import pandas as pd


class Batch(dict[str, Partition[Any]]):
    """The partitions of one run, by key. A key that is left out keeps what is stored for it."""


class ParquetIOManager(dg.IOManager):
    """Stores each asset in the table of its name. An input is a pandas frame unless annotated `Batch`."""

    def __init__(self, store: Store, tables: Iterable[Table[Any]]) -> None:
        self._store = store
        self._tables = {table.name: table for table in tables}

    def handle_output(self, context: dg.OutputContext, obj: Batch | None) -> None:
        """None comes from an asset that has stored its rows itself."""
        table = self._tables[context.asset_key.path[-1]]
        for key, partition in (obj or {}).items():
            self._store.write(table, key, partition)

    def load_input(self, context: dg.InputContext) -> "Batch | pd.DataFrame":
        table = self._tables[context.asset_key.path[-1]]
        keys = context.asset_partition_keys
        if context.dagster_type.typing_type is not Batch:
            return self._store.frame(table, keys)
        return Batch({key: partition for key in keys if (partition := self._store.read(table, key))})


def parquet_io_manager(tables: Iterable[Table[Any]]) -> dg.IOManagerDefinition:
    @dg.io_manager(required_resource_keys={"project"}, description=ParquetIOManager.__doc__)
    def build(context: dg.InitResourceContext) -> ParquetIOManager:
        return ParquetIOManager(context.resources.project.open().store, tables)

    return build
