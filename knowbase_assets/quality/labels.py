"""What users' audits said. Unlike the other tables, these cannot be made again."""

from collections.abc import Iterable
from typing import Self

from pydantic import BaseModel

from knowbase_assets.project.gate_names import gate_name
from knowbase_assets.project.store import Store, Table
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.places import Claim, ClaimPlace


class AuditedClaim(BaseModel):
    """A claim as an auditor saw it, with all that the gate needs once its document has changed."""

    claim_id: str
    relation_id: str
    language: str = ""  # empty if not known
    kind: str = "verb"
    document_id: str = ""
    statement: str = ""  # as "Norvik OWN Halden". It and the sentence go when the place's text does
    sentence: str = ""
    places: list[ClaimPlace] = []  # its own, and any others that it withdraws
    level: int | None = None  # that it was drawn from at random
    drawn_among: list[str] | None = None  # the types that it was drawn from; None for all
    type_id: str = ""  # a hash of its type as the rules name it
    level_sizes: list[int] = []  # the relations in each level at that time
    probability: float | None = None  # its `gate_score`; None while the rules do not make the claim
    scored_in: str = ""  # the file in which it had that, as its place's `checked_in`

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.claim_id, self.relation_id)

    @property
    def gate_name(self) -> str:
        return gate_name(self.kind, self.language)

    @property
    def own_place(self) -> ClaimPlace | None:
        return next((each for each in self.places if each.seen.claim_id == self.claim_id), None)

    def with_places(self, places: list[ClaimPlace]) -> Self:
        """Its text goes and returns with that of its own place."""
        changed = self.model_copy(update={"places": places})
        seen = changed.own_place and changed.own_place.seen
        changed.statement = seen.triple if seen and seen.has_labels else ""
        changed.sentence = seen.sentence if seen else ""
        return changed


class RelationLabel(AuditedClaim):
    correct: bool
    was_first_format_no: bool = False
    replaced: bool | None = None  # the answer from no level that an undo brings back

    @property
    def withdraws_relation(self) -> bool:
        """Wherever it is stated, as a "no" of the first format did."""
        return self.was_first_format_no and not self.correct

    @property
    def stands(self) -> bool:
        return any(place.state == "stands" for place in self.places)

    @property
    def items(self) -> set[AuditedRelation]:
        """The ids, then and today, of what it is about."""
        if self.withdraws_relation:
            claims, is_as_seen = [claim for place in self.places for claim in place.now], True
        else:
            claims = [claim for claim in self.own_place.now if claim.is_same] if self.own_place else []
            # An edit elsewhere that changes a label must not bring a wrong claim back.
            is_as_seen = not self._other_readings or (not self.correct and self.probability is not None)
        today = {AuditedRelation(each.claim_id, each.relation_id) for each in claims}
        return today | {self.item} if is_as_seen else today

    @property
    def change(self) -> str:
        """In words, if the rules now read its sentence in another way. The ids may be the same."""
        if readings := self._other_readings:
            return f"It now reads {readings[0].description or 'otherwise'}, which is not what was answered."
        return ""

    @property
    def is_final(self) -> bool:
        """If not, the audit may ask about it again."""
        return self.level is not None and (self.probability is not None or not self._other_readings)

    @property
    def _other_readings(self) -> list[Claim]:
        place = self.own_place
        now = [each for each in place.now if each.sentence_hash == place.seen.sentence_hash] if place else []
        return [] if any(each.is_same for each in now) else now


class Closure(BaseModel):
    """A gate that stays closed until a level passes."""

    gate_name: str
    cause: str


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
CLOSURES = Table("gate_closures", Closure, irreplaceable=True)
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
        kept = {each.item: each for each in rows}
        for label in labels:
            if earlier := kept.get(label.item):
                label.was_first_format_no, label.replaced = earlier.was_first_format_no, earlier.replaced
                label.places = [*label.places[:1], *earlier.places[1:]]
                if earlier.level is None and label.level:
                    label.replaced = earlier.correct
                    del kept[label.item]  # drawn anew, so it is the latest
            kept[label.item] = label
        rows[:] = kept.values()
