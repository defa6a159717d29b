"""The random order in which audits ask about a level's relations, held ones included."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from knowbase_assets.documents.gate.levels import Levels, least_scores, reach
from knowbase_assets.documents.store.notes import BundleNotes, Promotable
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.audit_ids import AuditedRelation
from knowbase_assets.quality.labels import RelationLabel


class Candidate(NamedTuple):
    rank: str  # in prose, the same for all statements of a relation
    key: str
    number: int  # of its bundle in that document
    claim_id: str
    relation_id: str
    level: int  # the strictest that it reaches; once drawn, the one that it was drawn from

    @property
    def item(self) -> AuditedRelation:
        return AuditedRelation(self.claim_id, self.relation_id)


class _Document(NamedTuple):
    notes: BundleNotes
    candidates: dict[
        str, dict[tuple[str, str], Candidate]
    ]  # by gate, then by the item's ids, in order of rank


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

    def gates(self) -> dict[str, int]:
        """The name of each, with its number of statements."""
        counts: Counter[str] = Counter()
        for _, candidates in self._documents.values():
            counts.update({gate: len(ranked) for gate, ranked in candidates.items()})
        return {gate: counts[gate] for gate in sorted(counts)}

    def waiting(self, labels: Sequence[RelationLabel], gate: str, levels: Levels) -> Iterator[Candidate]:
        """Of the level that the gate asks about. If that is used up behind a closed gate, of a looser one."""
        for level in range(levels.asked.number, 0, -1):
            drawn = self._unanswered(labels, gate, level)
            if first := next(drawn, None):
                yield first
                yield from drawn
            if first or levels.in_force:
                return

    def find(self, item: AuditedRelation, gate: str) -> Candidate | None:
        found = (ranked.get((item.claim_id, item.relation_id)) for ranked in self._parts(gate))
        return next(filter(None, found), None)

    def _parts(self, gate: str) -> list[dict[tuple[str, str], Candidate]]:
        return [candidates[gate] for _, candidates in self._documents.values() if gate in candidates]

    def _unanswered(self, labels: Sequence[RelationLabel], gate: str, level: int) -> Iterator[Candidate]:
        """One statement a relation, so that none is counted many times over. Last come those asked before."""
        final: dict[str, bool] = {}  # by claim id and by relation id
        for label in sorted(labels, key=attrgetter("is_final")):
            for item in label.items if label.gate_name == gate else ():
                final[item.claim_id] = final[item.relation_id] = label.is_final
        again = []
        in_order = heapq.merge(*(ranked.values() for ranked in self._parts(gate)))
        for _, group in groupby(in_order, key=attrgetter("rank")):
            statements = list(group)
            known = {final.get(one) for each in statements for one in (each.claim_id, each.relation_id)}
            first = next((each._replace(level=level) for each in statements if each.level >= level), None)
            final[statements[0].relation_id] = True  # another column may state it too
            if first and known == {None}:
                yield first
            elif first and True not in known:
                again.append(first)
        yield from again

    def _ranked(self, key: str, notes: BundleNotes) -> _Document:
        found = sorted(
            (
                Candidate(rank, key, e.number, e.claim_id, e.relation_id, reach(e.gate_name, e.score)),
                e.gate_name,
            )
            for rank, e in self._ranks(key, notes.promotable)
        )
        by_gate: dict[str, dict[tuple[str, str], Candidate]] = {gate: {} for gate in notes.gate_names}
        for each, gate in found:
            ranked, ids = by_gate.setdefault(gate, {}), (each.claim_id, each.relation_id)
            if ids not in ranked or each.level > ranked[ids].level:
                ranked[ids] = each
        return _Document(notes, by_gate)

    def _ranks(self, key: str, statements: Sequence[Promotable]) -> Iterator[tuple[str, Promotable]]:
        """Cells come in rounds of one from each column, so a column of 100,000 weighs as one of ten."""
        columns: defaultdict[str, dict[str, Promotable]] = defaultdict(dict)
        for each in statements:
            rank = content_id(self._seed, each.relation_id)
            if each.column:
                columns[each.column].setdefault(rank, each)
            else:
                yield rank, each
        for column, cells in columns.items():
            for turn, rank in enumerate(sorted(cells)):
                yield f"{turn:09}{content_id(self._seed, key, column, turn)}", cells[rank]


def level_sizes(store: Store, gate: str) -> list[int]:
    """How many relations each level holds."""
    stated = [
        each
        for notes in VALIDATED_BUNDLES.all_notes(store).values()
        for each in notes.promotable
        if each.gate_name == gate
    ]
    return [
        len({each.relation_id for each in stated if (each.score or 0) >= least})
        for least in least_scores(gate)
    ]
