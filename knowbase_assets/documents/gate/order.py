"""The random order in which audits ask about relations, held ones included."""

import heapq
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.files import file_version
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.notes_index import indexed_notes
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


@dataclass(frozen=True)
class _Document:
    version: tuple[int, ...]
    language: str
    candidates: list[Candidate]  # by rank


class AuditOrder:
    """Remembers each document's part of the order, so that asking again reads only what has changed."""

    def __init__(self, store: Store, seed: int = 0) -> None:
        self._store, self._seed = store, seed
        self._documents: dict[str, _Document] = {}
        self._lock = threading.Lock()

    def refresh(self) -> None:
        with self._lock:
            versions = {}
            for key, entry in self._store.files(VALIDATED_BUNDLES).items():
                with suppress(FileNotFoundError):
                    versions[key] = file_version(entry)
            documents = {
                key: each for key, each in self._documents.items() if each.version == versions.get(key)
            }
            changed = versions.keys() - documents.keys()
            for key, text in indexed_notes(self._store, VALIDATED_BUNDLES).items() if changed else ():
                if key in changed and (notes := VALIDATED_BUNDLES.parse(text)):
                    candidates = (
                        Candidate(self._rank(relation_id), key, notes.language, claim_id, relation_id)
                        for claim_id, relation_id in notes.promotable
                    )
                    documents[key] = _Document(versions[key], notes.language, sorted(candidates))
            self._documents = documents

    def languages(self) -> dict[str, int]:
        """Each with its number of statements."""
        counts: dict[str, int] = {}
        for document in self._documents.values():
            counts[document.language] = counts.get(document.language, 0) + len(document.candidates)
        return {language: counts[language] for language in sorted(counts) if language}

    def unanswered(self, labels: Sequence[RelationLabel], language: str | None) -> Iterator[Candidate]:
        """One statement a relation, so that none is counted many times over."""
        answers = [label for label in labels if label.is_final]
        claims = {label.claim_id for label in answers}
        relations = {(label.language, label.relation_id) for label in answers}
        withdrawn = {label.relation_id for label in answers if not label.correct}
        parts = [each.candidates for each in self._documents.values() if language in (None, each.language)]
        for _, group in groupby(heapq.merge(*parts), key=attrgetter("rank")):
            statements = list(group)
            answered = {
                each.language
                for each in statements
                if each.claim_id in claims or (each.language, each.relation_id) in relations
            }
            first = next((each for each in statements if each.language not in answered), None)
            if first and first.relation_id not in withdrawn:
                yield first

    def find(self, item: AuditedRelation, language: str) -> Candidate | None:
        rank = self._rank(item.relation_id)
        for document in self._documents.values():
            candidates = document.candidates if document.language == language else []
            start, end = (
                seek(candidates, rank, key=attrgetter("rank")) for seek in (bisect_left, bisect_right)
            )
            if found := next((each for each in candidates[start:end] if each.item == item), None):
                return found
        return None

    def _rank(self, relation_id: str) -> str:
        return content_id(self._seed, relation_id)
