"""The random order in which audits ask about a level's relations, held ones included."""

import heapq
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from knowbase_assets.documents.gate.levels import Levels, reach
from knowbase_assets.documents.scoring.head import levels_of
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import RelationLabel


class Candidate(NamedTuple):
    rank: str  # the same for all statements of a relation
    key: str
    language: str
    claim_id: str
    relation_id: str
    level: int  # the strictest that it reaches; once drawn, the one that it was drawn from

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.claim_id, self.relation_id)


class _Document(NamedTuple):
    notes: BundleNotes
    candidates: list[Candidate]  # by rank


class AuditOrder:
    """Remembers each document's part of the order, so that asking again ranks only what has changed."""

    def __init__(self, store: Store, seed: int = 0) -> None:
        self._store, self._seed = store, seed
        self._documents: dict[str, _Document] = {}

    def refresh(self) -> None:
        known = self._documents
        self._documents = {
            key: known[key] if key in known and known[key].notes == notes else self._ranked(key, notes)
            for key, notes in VALIDATED_BUNDLES.all_notes(self._store).items()
        }

    def languages(self) -> dict[str, int]:
        """Each with its number of statements."""
        counts: Counter[str] = Counter()
        for notes, candidates in self._documents.values():
            counts.update(dict.fromkeys(notes.languages, 0))
            counts.update(each.language for each in candidates)
        return {language: counts[language] for language in sorted(counts)}

    def waiting(self, labels: Sequence[RelationLabel], language: str, levels: Levels) -> Iterator[Candidate]:
        """Of the level that the gate asks about. If that is used up behind a closed gate, of a looser one."""
        for level in range(levels.asked.number, 0, -1):
            drawn = self._unanswered(labels, language, level)
            if first := next(drawn, None):
                yield first
                yield from drawn
            if first or levels.in_force:
                return

    def find(self, item: AuditedRelation, language: str) -> Candidate | None:
        rank = content_id(self._seed, item.relation_id)
        for _, ranked in self._documents.values():
            for each in ranked[bisect_left(ranked, (rank,)) : bisect_left(ranked, (rank + "~",))]:
                if (each.item, each.language) == (item, language):
                    return each
        return None

    def _unanswered(self, labels: Sequence[RelationLabel], language: str, level: int) -> Iterator[Candidate]:
        """One statement a relation, so that none is counted many times over. Last come those asked before."""
        final: dict[str, bool] = {}  # by claim id and by relation id
        for label in sorted(labels, key=attrgetter("is_final")):
            for item in label.items if label.language == language else ():
                final[item.claim_id] = final[item.relation_id] = label.is_final
        parts = [ranked for notes, ranked in self._documents.values() if language in notes.languages]
        again = []
        for _, group in groupby(heapq.merge(*parts), key=attrgetter("rank")):
            statements = [each for each in group if each.language == language]
            known = {final.get(one) for each in statements for one in (each.claim_id, each.relation_id)}
            first = next((each._replace(level=level) for each in statements if each.level >= level), None)
            if first and known == {None}:
                yield first
            elif first and True not in known:
                again.append(first)
        yield from again

    def _ranked(self, key: str, notes: BundleNotes) -> _Document:
        found = (
            Candidate(
                content_id(self._seed, relation), key, language, claim, relation, reach(language, score)
            )
            for claim, relation, language, score in notes.promotable
        )
        return _Document(notes, sorted(found))


def level_sizes(store: Store, language: str) -> list[int]:
    """How many relations each level holds."""
    stated = [
        each
        for notes in VALIDATED_BUNDLES.all_notes(store).values()
        for each in notes.promotable
        if each.language == language
    ]
    return [
        len({each.relation_id for each in stated if (each.probability or 0) >= least})
        for least in levels_of(language)
    ]
