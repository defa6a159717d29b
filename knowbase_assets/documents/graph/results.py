"""Reading what the document chain has stored."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.gate.answers import Answers
from knowbase_assets.documents.gate.relation_gate import Audits
from knowbase_assets.documents.graph.bundle_columns import BundleColumns
from knowbase_assets.documents.graph.corrections.applied import IN_NO_DOCUMENT
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.table import Correction
from knowbase_assets.documents.graph.status import Decisions, once_a_place, promoted_relations
from knowbase_assets.documents.model import Mention
from knowbase_assets.documents.places.fingerprints import fingerprint
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.document import ChangedMeanwhileError, StoredDocument
from knowbase_assets.documents.store.notes import BundleNotes, RelationNotes
from knowbase_assets.documents.store.tables import (
    MENTIONS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    SemanticRelation,
)
from knowbase_assets.project.files import file_version
from knowbase_assets.project.gate_names import gate_name
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store


class Results:
    """The stored documents as they stand. Answers and corrections count at once, before any run.

    It reads the audits and corrections once, so make a new one when they have changed.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._audits, self.corrector = Audits(store), Corrector.of(store)
        self.answers = Answers.of(self._audits.labels)

    def version(self, stored: StoredDocument) -> str | None:
        """Changes whenever the document's statements may. Right after a run it is their content hash.

        None while its bundles wait for promotion.
        """
        if not stored.is_made_from(SEMANTIC_RELATIONS, VALIDATED_BUNDLES):
            return None
        decided = stored[SEMANTIC_RELATIONS]
        bearing = self._decisions(decided).bearing_on(stored[VALIDATED_BUNDLES])
        return (
            decided.content_hash
            if bearing == decided.decided_on
            else content_id(decided.content_hash, bearing)
        )

    def versions(self) -> dict[str, str]:
        """By key, for every document that has stored relations."""
        documents, versions = self._documents, {}
        for key, file in self.store.files(SEMANTIC_RELATIONS).items():
            with suppress(FileNotFoundError):
                version = self.version(documents[key]) if key in documents else None
                versions[key] = version or content_id(file_version(file), self._all_decisions)
        return versions

    def statements(self, key: str) -> list[SemanticRelation]:
        """Each relation once for each place that states it."""
        stored = StoredDocument.of(self.store, key, [VALIDATED_BUNDLES, SEMANTIC_RELATIONS])
        if SEMANTIC_RELATIONS in stored and self.version(stored) == stored[SEMANTIC_RELATIONS].content_hash:
            rows = self.store.rows(SEMANTIC_RELATIONS, key)
        elif bundles := self.bundles(key):
            rows = promoted_relations(bundles)
        else:  # a run is at work on the document, and meanwhile relations can only go
            decided = SEMANTIC_RELATIONS.notes(self.store, key)
            rows = [
                row for row in self.store.rows(SEMANTIC_RELATIONS, key) if self._still_stands(row, decided)
            ]
        return once_a_place(rows)

    def footing(self, key: str) -> str | None:
        """Changes whenever the document's statements may, other than by a correction of the bundles themselves."""
        stored = self._documents.get(key)
        if not (stored and stored.is_made_from(SEMANTIC_RELATIONS, VALIDATED_BUNDLES)):
            return None
        decided = stored[SEMANTIC_RELATIONS]
        bearing = self._decisions(decided).bearing_on(stored[VALIDATED_BUNDLES], with_corrections=False)
        return None if self.answers.wrong_relations else content_id(decided.content_hash, bearing)

    def decided_again(
        self, found: BundleColumns, claims: set[str], concepts: set[str]
    ) -> tuple[list[int], list[SemanticRelation]] | None:
        """The numbers of the bundles that corrections with these fingerprints can change, and their statements.

        None if that cannot be told without deciding all.
        """
        stored = self._documents[found.key]
        numbers = found.in_sentences_with(concepts)
        bundles = found.at(numbers)
        own = {each for each in claims if each in stored[VALIDATED_BUNDLES].fingerprints}
        if own - {fingerprint(each.claim_id) for each in bundles} or found.gives_a_class(own):
            return None
        return numbers, once_a_place(
            promoted_relations(self.with_status(bundles, stored[SEMANTIC_RELATIONS]))
        )

    def bundles(self, key: str) -> list[EvidenceBundle]:
        """With their final status. Empty while the document's bundles wait for promotion."""
        stored = StoredDocument.of(self.store, key, [VALIDATED_BUNDLES, SEMANTIC_RELATIONS])
        with suppress(ChangedMeanwhileError):
            if stored.is_made_from(SEMANTIC_RELATIONS, VALIDATED_BUNDLES):
                return self.with_status(stored.rows(VALIDATED_BUNDLES), stored[SEMANTIC_RELATIONS])
        return []

    def left_out(self, found: BundleColumns, reasons: Collection[str]) -> list[EvidenceBundle]:
        """The bundles that the rules reject or hold for these reasons, with their concepts as corrected."""
        bundles = found.at(found.with_reason(reasons))
        notes = SEMANTIC_RELATIONS.notes(self.store, found.key) if bundles else None
        decided = self.with_status(bundles, notes) if notes else []
        pairs = zip(bundles, decided, strict=False)
        return [self.corrector.with_concepts(each) if each.rejection_reason else now for each, now in pairs]

    def with_status(self, found: Sequence[EvidenceBundle], decided: RelationNotes) -> list[EvidenceBundle]:
        """For some or all of a document's validated bundles."""
        return self._decisions(decided).final_status(found)

    def mentions(self, key: str) -> list[Mention]:
        mentions, notes = self.store.rows(MENTIONS, key), SECTIONS.notes(self.store, key)
        if not notes:
            return mentions
        return self.corrector.correct_mentions(notes.document_of(self.store.rows(SECTIONS, key)), mentions)

    def keys_concerned_by(self, correction: Correction) -> list[str]:
        """The documents that it changes or would change, and perhaps a few more."""
        corrector = Corrector([*self.corrector.corrections, correction], self.corrector.found_identities)
        sought = correction.correction_id
        return [
            key
            for key, notes in self._bundle_notes.items()
            if any(each.correction_id == sought for each in corrector.concerning(notes))
        ]

    def lapses(self) -> dict[str, str]:
        """By correction id, why it no longer applies, or only in part."""
        corrector = self.corrector
        documents = self._bundle_notes.values() if corrector.corrections else ()
        in_use = {each.correction_id for notes in documents for each in corrector.concerning(notes)}
        reasons = {}
        for each in corrector.corrections:
            reason = corrector.standings[each.correction_id].lapse
            if not reason and each.correction_id not in in_use:
                is_in_text = any(place.state == "empty" for place in (*each.places, *each.name_places))
                reason = "The rules no longer find it in its words." if is_in_text else IN_NO_DOCUMENT
            if reason:
                reasons[each.correction_id] = reason
        return reasons

    def keys_naming(self, concept: str, *, written: str = "") -> list[str]:
        """The documents that name the concept with this id, in any way or as `written`, and perhaps a few more."""
        sought = [fingerprint(each) for each in self.corrector.concepts.sources(concept)]
        name = fingerprint(concept_id(written)) if written else ""
        return sorted(
            key
            for key, notes in self._bundle_notes.items()
            if name in notes.fingerprints and any(each in notes.fingerprints for each in sought)
        )

    @cached_property
    def _documents(self) -> dict[str, StoredDocument]:
        return StoredDocument.all(self.store, [VALIDATED_BUNDLES, SEMANTIC_RELATIONS])

    @cached_property
    def _bundle_notes(self) -> dict[str, BundleNotes]:
        return VALIDATED_BUNDLES.all_notes(self.store)

    @cached_property
    def _all_decisions(self) -> str:
        return content_id(self._audits.labels, self._audits.closures, self.corrector.standings)

    def _decisions(self, decided: RelationNotes) -> Decisions:
        if (terms := decided.terms) is None:
            return Decisions(self.answers, self.corrector)
        return Decisions(
            self.answers,
            self.corrector,
            lambda gate: self._audits.cut(gate, terms.settings, gate in terms.trusted),
        )

    def _still_stands(self, row: SemanticRelation, decided: RelationNotes | None) -> bool:
        triple = row.subject_concept_id, row.relation_type, row.object_concept_id
        if self.answers.deny(row.claim_id, row.relation_id) or self.corrector.withdrawal_of(
            row.claim_id, triple
        ):
            return False
        if row.gate == "person" or not (cut_of := decided and self._decisions(decided).cut):
            return True
        cut = cut_of(gate_name(row.kind, row.language))
        return cut is not None and (row.probability or 0) >= cut.least_probability
