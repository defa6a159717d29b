"""A document's validated bundles, of which only the wanted ones are built."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from knowbase_assets.documents.places.fingerprints import fingerprint
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.store import Store


class BundleColumns:
    """A bundle's number is its place among the document's."""

    def __init__(self, store: Store, key: str) -> None:
        self.key, self._columns = key, store.columns(VALIDATED_BUNDLES, key)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """By bundle id."""
        return {each: number for number, each in enumerate(self._values("bundle_id"))}

    def at(self, numbers: list[int]) -> list[EvidenceBundle]:
        rows = (self._columns.slice(number, 1).to_pylist()[0] for number in numbers)
        return list(map(EvidenceBundle.model_validate, rows))

    def with_reason(self, reasons: Collection[str]) -> list[int]:
        given = zip(self._values("rejection_reason"), self._values("hold_reason"), strict=True)
        return [number for number, (rejection, hold) in enumerate(given) if (rejection or hold) in reasons]

    def in_sentences_with(self, fingerprints: set[str]) -> list[int]:
        """All of each sentence in which a bundle has one of these concepts, or one of these pairs of ends."""
        names = ("sentence", "subject_concept_id", "object_concept_id", "qualifiers")
        rows = list(zip(*map(self._values, names), strict=True))
        sentences = set()
        for sentence, subject, target, qualifiers in rows:
            concepts = [subject, target, *(each["concept_id"] or "" for each in qualifiers or ())]
            if not fingerprints.isdisjoint([fingerprint(subject, target), *map(fingerprint, concepts)]):
                sentences.add(sentence)
        return [number for number, row in enumerate(rows) if row[0] in sentences]

    def gives_a_class(self, claims: set[str]) -> bool:
        """Whether a claim with one of these fingerprints does, so that other bundles depend on it."""
        givers = {*self._values("subject_class_claim"), *self._values("object_class_claim")} if claims else ()
        return any(fingerprint(each) in claims for each in givers if each)

    def _values(self, name: str) -> list[Any]:
        """An older file may lack the column."""
        is_stored = name in self._columns.column_names
        return self._columns[name].to_pylist() if is_stored else [None] * len(self._columns)
