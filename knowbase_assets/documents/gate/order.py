"""The random order in which audits ask about relations, held ones included."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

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

    def unanswered(self, labels: Sequence[RelationLabel], language: str | None) -> Iterator[Candidate]:
        """One statement a relation, so that none is counted many times over."""
        answers = [(label, item) for label in labels if label.is_final for item in label.items]
        claims = {item.claim_id for _, item in answers}
        relations = {(label.language, item.relation_id) for label, item in answers}
        withdrawn = {item.relation_id for label, item in answers if not label.correct}
        parts = [ranked for notes, ranked in self._documents.values() if language in (None, *notes.languages)]
        for _, group in groupby(heapq.merge(*parts), key=attrgetter("rank")):
            statements = [each for each in group if language in (None, each.language)]
            answered = {
                each.language
                for each in statements
                if each.claim_id in claims or (each.language, each.relation_id) in relations
            }
            first = next((each for each in statements if each.language not in answered), None)
            if first and first.relation_id not in withdrawn:
                yield first

    def find(self, item: AuditedRelation, language: str) -> Candidate | None:
        ids = item.claim_id, item.relation_id
        for key, (notes, _) in self._documents.items():
            if notes.language_of(item.claim_id) == language and ids in notes.promotable:
                return Candidate("", key, language, *ids)
        return None

    def _ranked(self, key: str, notes: BundleNotes) -> _Document:
        found = (
            Candidate(content_id(self._seed, ids[1]), key, notes.language_of(ids[0]), *ids)
            for ids in notes.promotable
        )
        return _Document(notes, sorted(found))
