"""What audits marked wrong. It stays withdrawn if its labels or its type change, or another sentence states it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from knowbase_assets.documents.gate.replay import Replay
from knowbase_assets.documents.places.follower import Follower, with_new
from knowbase_assets.quality.labels import RelationLabel
from knowbase_assets.quality.places import ClaimPlace


@dataclass(frozen=True)
class Withdrawals:
    claims: frozenset[str] = frozenset()
    relations: frozenset[str] = frozenset()

    @classmethod
    def of(cls, labels: Iterable[RelationLabel], replay: Replay | None = None) -> Self:
        """Only a replay, which may have to parse, finds the new name of a relation whose document is gone."""
        wrong = [label for label in labels if not label.correct]
        items = [item for label in wrong for item in label.items]
        relations = {item.relation_id for item in items}
        if replay:
            relations.update(*(replay.relations_of(label) for label in wrong if not label.stands))
        return cls(frozenset(item.claim_id for item in items), frozenset(relations))

    def with_relations(self, relations: Iterable[str]) -> Self:
        return replace(self, relations=self.relations.union(relations))

    def covers(self, claim_id: str, relation_id: str) -> bool:
        return claim_id in self.claims or relation_id in self.relations


def follow_answers(
    follower: Follower, labels: Sequence[RelationLabel], *, are_new: bool = False
) -> list[RelationLabel]:
    """With what stands at their places today.

    A "no" gets the places of all its relation's statements: when it is new, and again when none of those is left.
    """
    groups = follower.claims([label.places for label in labels])
    labels = [
        label.model_copy(update={"places": places}) for label, places in zip(labels, groups, strict=True)
    ]
    sought: defaultdict[str, set[int]] = defaultdict(set)  # by claim id and by relation id
    for number, label in enumerate(labels):
        for item in label.items if not label.correct and (are_new or not label.stands) else ():
            sought[item.claim_id].add(number)
            sought[item.relation_id].add(number)
    keys = (
        key
        for key, notes in (follower.notes.items() if sought else ())
        if any(each in sought for ids in notes.promotable for each in ids)
    )
    found: defaultdict[int, list[ClaimPlace]] = defaultdict(list)
    for document, _ in follower.documents((key, None) for key in keys):
        for bundle in (each for each in document.bundles if each.is_promotable):
            for number in {*sought.get(bundle.claim_id, ()), *sought.get(bundle.relation_id, ())}:
                found[number].append(document.place_of(bundle))
    for number, places in found.items():
        labels[number].places = with_new(labels[number].places, places)
    return labels
