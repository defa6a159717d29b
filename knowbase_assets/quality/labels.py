"""What users' audits said. Unlike the other tables, these cannot be made again."""

from collections.abc import Iterable

from pydantic import BaseModel

from knowbase_assets.project.store import Store, Table
from knowbase_assets.quality.audit_ids import AuditedRelation


class AuditedClaim(BaseModel):
    """A claim as an auditor saw it, with all that the gate needs once its document has changed."""

    claim_id: str
    relation_id: str
    language: str = ""  # empty if not known
    kind: str = "verb"
    document_id: str = ""
    statement: str = ""  # as "Norvik OWN Halden"
    sentence: str = ""
    copy_key: str = ""  # of the document's copy; empty if there was none to keep

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.claim_id, self.relation_id)


class RelationLabel(AuditedClaim):
    correct: bool

    @property
    def is_final(self) -> bool:
        """A "yes" without a copy does not count, so it can be given again."""
        return self.copy_key != "" or not self.correct


class EditLabel(BaseModel):
    """The truth about an edit at one state of its page, which holds for every method."""

    revid: int
    latest_revid: int
    superseded: bool
    approved_by: list[str] = []  # the methods that approved the edit when it could last be judged

    @property
    def key(self) -> tuple[int, int]:
        return self.revid, self.latest_revid


RELATION_LABELS = Table("relation_labels", RelationLabel, irreplaceable=True)
EXPORTED_CLAIMS = Table("exported_claims", AuditedClaim, irreplaceable=True)
EDIT_LABELS = Table("edit_labels", EditLabel, irreplaceable=True)
ALL_DOCUMENTS = "all"


def read_relation_labels(store: Store) -> list[RelationLabel]:
    return store.rows(RELATION_LABELS, ALL_DOCUMENTS)


def read_edit_labels(store: Store, wiki: str) -> dict[tuple[int, int], bool]:
    """Whether each audited (revid, latest_revid) was superseded."""
    return {label.key: label.superseded for label in store.rows(EDIT_LABELS, wiki)}


def add_relation_labels(store: Store, labels: Iterable[RelationLabel]) -> None:
    """A later label replaces an earlier one of the same subject, so that a slip can be corrected."""
    with store.editing(RELATION_LABELS, ALL_DOCUMENTS) as rows:
        rows[:] = {each.item: each for each in (*rows, *labels)}.values()
