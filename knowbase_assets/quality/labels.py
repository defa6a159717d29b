"""What users' audits said. Unlike the other tables, these cannot be made again."""

from collections.abc import Callable, Hashable, Iterable

from filelock import FileLock
from pydantic import BaseModel

from knowbase_assets.project.store import Partition, RowT, Store, Table


class RelationLabel(BaseModel):
    claim_id: str
    relation_id: str
    correct: bool


class EditLabel(BaseModel):
    """The truth about an edit at one state of its page, which holds for every method."""

    revid: int
    latest_revid: int
    superseded: bool


RELATION_LABELS = Table("relation_labels", RelationLabel, irreplaceable=True)
EDIT_LABELS = Table("edit_labels", EditLabel, irreplaceable=True)
ALL_DOCUMENTS = "all"


def read_relation_labels(store: Store) -> list[RelationLabel]:
    return store.rows(RELATION_LABELS, ALL_DOCUMENTS)


def read_edit_labels(store: Store, wiki: str) -> dict[tuple[int, int], bool]:
    """Whether each audited (revid, latest_revid) was superseded."""
    return {(label.revid, label.latest_revid): label.superseded for label in store.rows(EDIT_LABELS, wiki)}


def add_relation_labels(store: Store, labels: Iterable[RelationLabel]) -> None:
    _merge(store, RELATION_LABELS, ALL_DOCUMENTS, labels, lambda label: (label.claim_id, label.relation_id))


def add_edit_labels(store: Store, wiki: str, labels: Iterable[EditLabel]) -> None:
    _merge(store, EDIT_LABELS, wiki, labels, lambda label: (label.revid, label.latest_revid))


def _merge(
    store: Store, table: Table[RowT], key: str, labels: Iterable[RowT], subject_of: Callable[[RowT], Hashable]
) -> None:
    """A later label replaces an earlier one of the same subject, so that a slip can be corrected."""
    with FileLock(store.folder / f"{table.name}.lock"):
        merged = {subject_of(label): label for label in [*store.rows(table, key), *labels]}
        store.write(table, key, Partition(list(merged.values())))
