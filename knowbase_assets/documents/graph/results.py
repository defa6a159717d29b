"""Reading what the document chain has stored."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from knowbase_assets.documents.concept_ids import concept_id, normalise
from knowbase_assets.documents.concepts.glossary import Glossary
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.fingerprints import fingerprint
from knowbase_assets.documents.graph.corrections.table import Correction
from knowbase_assets.documents.graph.promotion import (
    Withdrawals,
    corrected,
    corrections_hash,
    relation_of,
    with_final_status,
)
from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.notes import BundleNotes, RelationNotes, SectionNotes
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import (
    MENTIONS,
    SECTIONS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    SemanticRelation,
)
from knowbase_assets.project.store import Store


class Results:
    """The stored documents as they stand. An audit's "no" and a correction count at once, before any run.

    It reads the audits and corrections once, so make a new one when they have changed.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.corrector = Corrector.of(store)

    @cached_property
    def audits(self) -> Withdrawals:
        return Withdrawals(self.store)

    def relations(self, key: str) -> list[SemanticRelation]:
        return [row for row in self.statements(key) if not self.audits.covers(row.claim_id, row.relation_id)]

    def statements(self, key: str) -> list[SemanticRelation]:
        """Each relation once for each place that states it, with those that audits have marked wrong since the run."""
        stored = self.store.read(SEMANTIC_RELATIONS, key)
        rows = stored.rows if stored else []
        if stored and stored.notes.get("corrections", "") != self.corrections_hash(key):
            rows = self._corrected_rows(key, rows)
        return _once_a_place(rows)

    def bundles(self, key: str, *, audited: bool = True) -> list[EvidenceBundle]:
        """With their final status. Empty while the document's bundles wait for promotion."""
        decided, stored = SEMANTIC_RELATIONS.notes(self.store, key), self.store.read(VALIDATED_BUNDLES, key)
        notes = VALIDATED_BUNDLES.parse(stored.notes) if stored else None
        if not (
            decided and stored and notes and notes.content_hash == decided.made_from[VALIDATED_BUNDLES.name]
        ):
            return []
        return self.with_status(stored.rows, decided, audited=audited)

    def with_status(
        self, found: Sequence[EvidenceBundle], decided: RelationNotes, *, audited: bool = True
    ) -> list[EvidenceBundle]:
        """For some or all of a document's validated bundles. Unless `audited`, later answers are left to the caller."""
        wrong = {b.bundle_id for b in found if audited and b.is_promotable and self._is_wrong(b)}
        wrong.update(decided.wrong)
        bundles = with_final_status(found, held={*decided.held, *decided.overruled}, wrong=wrong)
        if not self.corrections_hash(document_key(decided.document_id)):
            return bundles
        return corrected(bundles, self.corrector, self.audits, decided.wrong_if_corrected)

    def mentions(self, key: str) -> list[Mention]:
        mentions, notes = self.store.rows(MENTIONS, key), SECTIONS.notes(self.store, key)
        if not (notes and self.corrections_hash(key)):
            return mentions
        return self.corrector.correct_mentions(document_of(self.store.rows(SECTIONS, key), notes), mentions)

    def corrections_hash(self, key: str) -> str:
        """Changes with the corrections that concern this document, and is empty without any."""
        notes = VALIDATED_BUNDLES.notes(self.store, key) if self.corrector.corrections else None
        return corrections_hash(self.corrector, self.audits, notes) if notes else ""

    def corrections_hashes(self) -> dict[str, str]:
        """By key, for the documents that have one. Much quicker than asking for each."""
        documents = self._bundle_notes if self.corrector.corrections else {}
        hashes = {
            key: corrections_hash(self.corrector, self.audits, notes) for key, notes in documents.items()
        }
        return {key: each for key, each in hashes.items() if each}

    def keys_concerned_by(self, correction: Correction) -> list[str]:
        """The documents that it changes or would change, and perhaps a few more."""
        corrector = Corrector([*self.corrector.corrections, correction])
        return [key for key, notes in self._bundle_notes.items() if correction in corrector.concerning(notes)]

    def keys_naming(self, concept: str, *, written: str = "") -> list[str]:
        """The documents that name the concept with this id, in any way or as `written`, and perhaps a few more."""
        sought = [fingerprint(each) for each in self.corrector.concepts.sources(concept)]
        name = fingerprint(concept_id(written)) if written else ""
        return sorted(
            key
            for key, notes in self._bundle_notes.items()
            if (found := notes.fingerprints) is None
            or (name in found and any(each in found for each in sought))
        )

    @cached_property
    def _bundle_notes(self) -> dict[str, BundleNotes]:
        return VALIDATED_BUNDLES.all_notes(self.store)

    def _is_wrong(self, bundle: EvidenceBundle) -> bool:
        return self.audits.covers(bundle.claim_id, bundle.relation_id)

    def _corrected_rows(self, key: str, rows: list[SemanticRelation]) -> list[SemanticRelation]:
        """While a run is at work on the document, only a withdrawal can be shown."""
        if bundles := self.bundles(key, audited=False):
            return promoted_statements(bundles)
        return [
            row
            for row in rows
            if not self.corrector.withdrawal_of(
                row.claim_id,
                row.relation_id,
                (row.subject_concept_id, row.relation_type, row.object_concept_id),
            )
        ]


def promoted_statements(bundles: Sequence[EvidenceBundle]) -> list[SemanticRelation]:
    return _once_a_place([relation_of(each) for each in bundles if each.validation_status == "PROMOTED"])


def _once_a_place(rows: Sequence[SemanticRelation]) -> list[SemanticRelation]:
    return list({(row.relation_id, row.place, *row.qualifiers): row for row in rows}.values())


def stored_relations(store: Store) -> Iterator[SemanticRelation]:
    """Each relation once for each place that states it."""
    results = Results(store)
    for key in store.keys(SEMANTIC_RELATIONS):
        yield from results.relations(key)


def relations_of_concept(
    relations: Sequence[SemanticRelation], name: str, glossary: Glossary | None
) -> list[SemanticRelation]:
    """Those whose subject, object or qualifier is a concept with this label or alias, in any letter case."""
    names = {normalise(each) for each in (name, glossary and glossary.label_of(name)) if each}
    concepts = {
        concept
        for relation in relations
        for concept, known_as in relation.concept_names()
        if names.intersection(map(normalise, known_as))
    }
    return [each for each in relations if any(concept in concepts for concept, _ in each.concept_names())]


def document_of(sections: list[Section], notes: SectionNotes) -> Document:
    return Document(
        document_id=notes.document_id,
        language=notes.language,
        revision_id=notes.revision_id,
        title=notes.title,
        sections=sections,
    )


def snapshot_digest(store: Store, key: str) -> str | None:
    """None while the document's tables come from different runs."""
    relations = SEMANTIC_RELATIONS.notes(store, key)
    if relations and all(
        (notes := table.notes(store, key)) and notes.content_hash == relations.made_from[table.name]
        for table in (SECTIONS, MENTIONS, VALIDATED_BUNDLES)
    ):
        return relations.content_hash
    return None
