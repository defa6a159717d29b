"""Why a document failed. It fails alone, and keeps its earlier results."""

from pydantic import BaseModel

from knowbase_assets.project.store import Partition, Store, Table


class Failure(BaseModel):
    """Why one step could not be done for a document."""

    document_id: str
    step: str
    cause: str
    inputs_hash: str
    failed_at: float
    is_refusal: bool = False  # the file itself is at fault, so another try is useless until it changes
    in_own_partition: bool = False  # only such a failure is red in Dagster


FAILURES = Table("document_failures", Failure)


def read_failures(store: Store) -> list[Failure]:
    return [failure for key in store.keys(FAILURES) for failure in store.rows(FAILURES, key)]


def failures_of(store: Store, key: str) -> dict[str, Failure]:
    """By step."""
    return {failure.step: failure for failure in store.rows(FAILURES, key)}


def write_failures(store: Store, key: str, failures: dict[str, Failure]) -> None:
    if failures:
        store.write(FAILURES, key, Partition(list(failures.values())))
    else:
        store.delete(FAILURES, key)
