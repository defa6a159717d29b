"""Which claims the answers confirm or withdraw, and following them as rules and documents change."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

from knowbase_assets.documents.gate.levels import reach
from knowbase_assets.documents.places.fingerprints import fingerprint
from knowbase_assets.documents.places.follower import Follower, with_new
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.quality.labels import AuditedClaim, RelationLabel
from knowbase_assets.quality.places import ClaimPlace

ClaimT = TypeVar("ClaimT", bound=AuditedClaim)


@dataclass(frozen=True)
class Answers:
    confirmed: frozenset[tuple[str, str]] = frozenset()  # claim id and relation id
    wrong_claims: frozenset[str] = frozenset()
    wrong_relations: frozenset[str] = frozenset()
    wrong_concepts: frozenset[str] = frozenset()  # that take part in those

    @classmethod
    def of(cls, labels: Iterable[RelationLabel]) -> Self:
        items = [(label, item) for label in labels for item in label.items]
        return cls(
            frozenset((item.claim_id, item.relation_id) for label, item in items if label.correct),
            frozenset(item.claim_id for label, item in items if not label.correct),
            frozenset(item.relation_id for label, item in items if label.withdraws_relation),
            frozenset(
                concept
                for label, _ in items
                for place in (label.places if label.withdraws_relation else ())
                for claim in (place.seen, *place.now)
                for concept in claim.concept_ids
            ),
        )

    def confirm(self, bundle: EvidenceBundle) -> bool:
        """The same cells may stand in a table that puts them in doubt, and that the person has not seen."""
        is_in_doubt = bundle.kind == "table" and not bundle.is_promotable
        return (
            bool(self.confirmed)
            and not is_in_doubt
            and (bundle.claim_id, bundle.relation_id) in self.confirmed
        )

    def deny(self, claim_id: str, relation_id: str) -> bool:
        return claim_id in self.wrong_claims or relation_id in self.wrong_relations

    def concerning(self, notes: BundleNotes) -> list[tuple[str, ...]]:
        """What they say of one document's claims, and perhaps of a few more."""
        keys = self._by_fingerprint.keys() & notes.fingerprints.split() if self._by_fingerprint else set()
        claims = notes.promotable if self.wrong_relations else []
        relations = self.wrong_relations.intersection(each.relation_id for each in claims)
        return sorted([*(each for key in keys for each in self._by_fingerprint[key]), *zip(relations)])

    @cached_property
    def _by_fingerprint(self) -> dict[str, list[tuple[str, ...]]]:
        found = defaultdict(list)
        for ids in (*self.confirmed, *zip(self.wrong_claims)):
            found[fingerprint(ids[0])].append(ids)
        return found


def follow_answers(follower: Follower, claims: Sequence[ClaimT], *, are_new: bool = False) -> list[ClaimT]:
    """With what stands at their places today. Exported claims follow in the same way."""
    withdraws = [isinstance(each, RelationLabel) and each.withdraws_relation for each in claims]
    groups = follower.claims([each.places for each in claims], withdraws)
    followed = [
        _with_probability(each.with_places(places)) for each, places in zip(claims, groups, strict=True)
    ]
    wide = [each for each in followed if isinstance(each, RelationLabel) and each.withdraws_relation]
    _add_statements(follower, [each for each in wide if are_new or not each.stands])
    return followed


def _with_probability(claim: ClaimT) -> ClaimT:
    """Only a change of the rules may move an answer to other levels, so that no edit opens a gate.

    An edit elsewhere can change how a sentence is read. Such an answer stays as it is until it is read as before.
    """
    if not (place := claim.own_place) or not place.checked_in:
        return claim
    standing = (each for each in place.now if each.is_same and place.state == "stands")
    today = max(filter(None, (each.probability for each in standing)), default=None)
    gained = reach(claim.gate_name, today) - reach(claim.gate_name, claim.probability)
    is_wrong = isinstance(claim, RelationLabel) and not claim.correct
    if place.checked_in == claim.scored_in or gained == 0 or (gained > 0 and is_wrong):
        return claim.model_copy(update={"probability": today, "scored_in": place.checked_in})
    return claim


def _add_statements(follower: Follower, labels: Sequence[RelationLabel]) -> None:
    """Gives each the places of all its relation's statements."""
    sought: defaultdict[str, set[int]] = defaultdict(set)  # by claim id and by relation id
    for number, label in enumerate(labels):
        for item in label.items:
            sought[item.claim_id].add(number)
            sought[item.relation_id].add(number)
    keys = (
        key
        for key, notes in (follower.notes.items() if sought else ())
        if any(each.claim_id in sought or each.relation_id in sought for each in notes.promotable)
    )
    found: defaultdict[int, list[ClaimPlace]] = defaultdict(list)
    for document, _ in follower.documents((key, None) for key in keys):
        for bundle in (each for each in document.bundles if each.is_promotable):
            for number in {*sought.get(bundle.claim_id, ()), *sought.get(bundle.relation_id, ())}:
                found[number].append(document.place_of(bundle))
    for number, places in found.items():
        labels[number].places = with_new(labels[number].places, places)
