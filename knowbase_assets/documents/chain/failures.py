"""One broken document fails alone: its cause is kept, and so are its earlier results."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from knowbase_assets.documents.chain.tables import FAILURES, Failure
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.store import Partition, Store

logger = logging.getLogger(__name__)


@dataclass
class Attempt:
    document_id: str
    step: str
    stamp: str
    cause: str | None = None


@contextmanager
def recording(store: Store, key: str, attempt: Attempt) -> Iterator[None]:
    """Keeps the block's error as the step's failure, or clears the step's earlier one."""
    try:
        yield
    except KnowbaseError as error:
        attempt.cause = str(error)
    except Exception as error:
        logger.debug("%s failed", attempt.document_id, exc_info=True)
        attempt.cause = f"{attempt.document_id}: {attempt.step} failed: {error!r}"
    failures = [failure for failure in store.rows(FAILURES, key) if failure.step != attempt.step]
    if attempt.cause:
        failures.append(Failure(**vars(attempt), failed_at=time.time()))
    if failures:
        store.write(FAILURES, key, Partition(failures))
    else:
        store.delete(FAILURES, key)


def read_failures(store: Store) -> list[Failure]:
    return [failure for partition in store.scan(FAILURES) for failure in partition.rows]
