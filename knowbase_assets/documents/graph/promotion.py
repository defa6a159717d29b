"""The last stored step: asks the gate, and gives a document's bundles their final status."""

from collections.abc import Collection, Sequence
from functools import cache, cached_property

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.language_gate import language_gate
from knowbase_assets.documents.gate.replay import Replay
from knowbase_assets.documents.gate.withdrawals import Withdrawals, follow_answers
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.following import follow_corrections
from knowbase_assets.documents.graph.corrections.table import CORRECTIONS
from knowbase_assets.documents.graph.status import GATE_CLOSED, Decisions
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.places.follower import keep_followed
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.document import StoredDocument
from knowbase_assets.documents.store.notes import ProcessingResult, RelationNotes
from knowbase_assets.documents.store.tables import SECTION_PAIRS, SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.documents.versions import promotion_version
from knowbase_assets.project.store import Store
from knowbase_assets.quality.labels import RELATION_LABELS, read_relation_labels


class Promoter:
    """Asks each language's gate once, so make a new one for each batch.

    `unstored` is a document that is decided without being stored, as Pass 3.5 does.
    """

    def __init__(self, extractor: Extractor, unstored: PlacedDocument | None = None) -> None:
        self._store, labels = extractor.project.store, read_relation_labels(extractor.project.store)
        self._project, self._unstored = extractor.project, unstored
        self.gate = cache(lambda language: language_gate(extractor, language, labels))

    @cached_property
    def decisions(self) -> Decisions:
        """Answers and corrections first follow their places to today's bundles."""
        labels = keep_followed(self._store, RELATION_LABELS, follow_answers)
        corrections = keep_followed(self._store, CORRECTIONS, follow_corrections)
        replay = Replay(self._project, labels)
        if document := self._unstored:
            labels = [each.model_copy(update={"places": document.claims(each.places)}) for each in labels]
            corrections = [
                each.model_copy(
                    update={
                        "places": document.claims(each.places),
                        "name_places": document.names(each.name_places),
                    }
                )
                for each in corrections
            ]
        return Decisions(Withdrawals.of(labels, replay), Corrector(corrections))

    def admit(self, bundles: Sequence[EvidenceBundle], *, earlier: Collection[str]) -> set[str]:
        """The ids of the relations that pass the gate. A closed one leaves those that passed `earlier`."""
        audits = self.decisions.audits
        sound = [
            (b.relation_id, b.language)
            for b in bundles
            if b.is_promotable and not audits.covers(b.claim_id, b.relation_id)
        ]
        return self._passing(sound) | {relation for relation, _ in sound}.intersection(earlier)

    def _passing(self, stated: Collection[tuple[str, str]]) -> set[str]:
        """Of relation ids with a language each. One that is stated in two languages needs both gates."""
        held = {relation for relation, language in stated if not self.gate(language).is_open}
        return {relation for relation, _ in stated} - held

    def promote(self, stored: StoredDocument) -> tuple[list[EvidenceBundle], RelationNotes]:
        source, validated = stored[VALIDATED_BUNDLES], stored.rows(VALIDATED_BUNDLES)
        admitted = self.admit(validated, earlier=admitted_relations(self._store, stored.key))
        bundles = self.decisions.final_status(validated, admitted=admitted)
        result = ProcessingResult.of(source.document_id, stored[SECTION_PAIRS].pairs, bundles)
        result.log()
        return bundles, RelationNotes(
            document_id=source.document_id,
            language=source.language,
            other_languages=source.other_languages,
            admitted=sorted(admitted),
            **self.decisions.bearing_on(source)._asdict(),
            held=[bundle.bundle_id for bundle in bundles if bundle.hold_reason == GATE_CLOSED],
            result=result,
            relation_ids=sorted(
                {each.relation_id for each in bundles if each.validation_status == "PROMOTED"}
            ),
            across_sections=sum(_spans_sections(bundle) for bundle in bundles),
        )

    def conditions(self, stored: StoredDocument) -> object:
        return promotion_version(), self.decisions.bearing_on(stored[VALIDATED_BUNDLES])

    def can_release(self, stored: StoredDocument) -> bool:
        """Whether the gate held some of the document's relations, and has opened since."""
        notes, source = stored[SEMANTIC_RELATIONS], stored[VALIDATED_BUNDLES]
        settled = {*notes.admitted, *notes.wrong}
        waiting = [
            (each, source.language_of(claim)) for claim, each in source.promotable if each not in settled
        ]
        return bool(self._passing(waiting))


def admitted_relations(store: Store, key: str) -> list[str]:
    """A renamed document has this note alone, until its steps are done."""
    return store.notes(SEMANTIC_RELATIONS, key).get("admitted", [])


def _spans_sections(bundle: EvidenceBundle) -> bool:
    """The link does not count: it may go to the subject that the title names."""
    fragments = [bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object]
    return len({fragment.source_context_id for fragment in fragments}) > 1
