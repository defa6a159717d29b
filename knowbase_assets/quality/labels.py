"""What users' audits said. Unlike the other tables, these cannot be made again."""

from collections.abc import Iterable

from pydantic import BaseModel

from knowbase_assets.project.store import Store, Table
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.places import ClaimPlace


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
    places: list[ClaimPlace] = []  # its own, and for a "no" those of its relation's other statements

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.claim_id, self.relation_id)

    @property
    def own_place(self) -> ClaimPlace | None:
        return next((each for each in self.places if each.seen.claim_id == self.claim_id), None)


class RelationLabel(AuditedClaim):
    correct: bool

    @property
    def stands(self) -> bool:
        return any(place.state == "stands" for place in self.places)

    @property
    def items(self) -> set[AuditedRelation]:
        """Its ids then and today. A "no" is about whatever stands at its places, a "yes" only about what was seen."""
        places = filter(None, [self.own_place]) if self.correct else self.places
        claims = (claim for place in places for claim in place.now if claim.is_same or not self.correct)
        return {self.item, *(AuditedRelation(each.claim_id, each.relation_id) for each in claims)}

    @property
    def is_outdated(self) -> bool:
        """A "yes" on a sentence that the rules now read in another way, though the ids may be the same."""
        if not (self.correct and (place := self.own_place)):
            return False
        now = [each for each in place.now if each.sentence_hash == place.seen.sentence_hash]
        return bool(now) and not any(each.is_same for each in now)

    @property
    def is_final(self) -> bool:
        """A "yes" that is outdated or has no copy does not count, so it can be given again."""
        return not self.correct or (self.copy_key != "" and not self.is_outdated)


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
