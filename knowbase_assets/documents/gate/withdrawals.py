"""What audits marked wrong. It stays withdrawn if its type is renamed, or another sentence states it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from knowbase_assets.documents.gate.replay import Replay
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.store import Store
from knowbase_assets.quality.labels import read_relation_labels


@dataclass(frozen=True)
class Withdrawals:
    claims: frozenset[str] = frozenset()
    relations: frozenset[str] = frozenset()

    @classmethod
    def of(cls, store: Store, replay: Replay | None = None) -> Self:
        """Only a replay, which may have to parse, finds the new name of a relation whose document is gone."""
        wrong = [label for label in read_relation_labels(store) if not label.correct]
        claims = frozenset(label.claim_id for label in wrong)
        documents = VALIDATED_BUNDLES.all_notes(store).values() if wrong else []
        # A renamed type or concept gives the same claim another relation id.
        stated = {ids for notes in documents for ids in notes.promotable if ids[0] in claims}
        relations = {label.relation_id for label in wrong} | {relation for _, relation in stated}
        gone = claims - {claim for claim, _ in stated}
        if replay:
            relations.update(*(replay.relations_of(label) for label in wrong if label.claim_id in gone))
        return cls(claims, frozenset(relations))

    def with_relations(self, relations: Iterable[str]) -> Self:
        return replace(self, relations=self.relations.union(relations))

    def covers(self, claim_id: str, relation_id: str) -> bool:
        return claim_id in self.claims or relation_id in self.relations
