"""Promotes a bundle if its language's gate is open and no audit marked it wrong, then applies corrections."""

from collections.abc import Collection, Sequence
from functools import cached_property

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.gate.language_gate import LanguageGate, language_gate
from knowbase_assets.documents.gate.replay import Replay
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.relations.claims import describe_link, section_name
from knowbase_assets.documents.relations.model import EvidenceBundle, EvidenceFragment, Qualifier
from knowbase_assets.documents.store.notes import BundleNotes, DocumentNotes, ProcessingResult, RelationNotes
from knowbase_assets.documents.store.tables import (
    SECTION_PAIRS,
    SEMANTIC_RELATIONS,
    VALIDATED_BUNDLES,
    Mark,
    SemanticRelation,
    lineage,
)
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.store import Store
from knowbase_assets.quality.gate import Gate
from knowbase_assets.quality.labels import read_relation_labels

GATE_CLOSED = "GATE_CLOSED"
MARKED_WRONG = "MARKED_WRONG"


class Withdrawals:
    """What audits marked wrong. It stays withdrawn if its type is renamed, or another sentence states it."""

    def __init__(self, store: Store, replay: Replay | None = None) -> None:
        wrong = [label for label in read_relation_labels(store) if not label.correct]
        self.claims = {label.claim_id for label in wrong}
        self.relations = {label.relation_id for label in wrong}
        # A renamed type or concept gives the same claim another relation id.
        documents = VALIDATED_BUNDLES.all_notes(store).values() if wrong else []
        stated = {ids for notes in documents for ids in notes.promotable if ids[0] in self.claims}
        self.relations |= {relation for _, relation in stated}
        gone = self.claims - {claim for claim, _ in stated}
        if replay:
            self.relations.update(*(replay.relations_of(label) for label in wrong if label.claim_id in gone))

    def covers(self, claim_id: str, relation_id: str) -> bool:
        return claim_id in self.claims or relation_id in self.relations

    @cached_property
    def version(self) -> str:
        return content_id(sorted(self.claims), sorted(self.relations))


class Promoter:
    """Asks each language's gate once, so make a new one for each batch."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        self._store = extractor.project.store
        self._gates: dict[str, LanguageGate] = {}
        self.labels = read_relation_labels(self._store)
        self.withdrawals = Withdrawals(self._store, Replay(extractor.project))

    @cached_property
    def corrector(self) -> Corrector:
        return Corrector.of(self._store)

    def gate(self, language: str) -> LanguageGate:
        if language not in self._gates:
            self._gates[language] = language_gate(self._extractor, language, self.labels)
        return self._gates[language]

    def gates(self) -> list[LanguageGate]:
        """One for each language that the stored documents have."""
        languages = {notes.language for notes in VALIDATED_BUNDLES.all_notes(self._store).values()}
        return [self.gate(language) for language in sorted(languages) if language]

    def decide(
        self, bundles: Sequence[EvidenceBundle], *, gate: Gate, earlier: Collection[str]
    ) -> list[EvidenceBundle]:
        """`earlier` holds the ids of the relations that the document had, which a closed gate leaves in place."""
        promotable = [bundle for bundle in bundles if bundle.is_promotable]
        wrong = {b.bundle_id for b in promotable if self.withdrawals.covers(b.claim_id, b.relation_id)}
        held = {b.bundle_id for b in promotable if not gate.is_open and b.relation_id not in earlier}
        return with_final_status(bundles, held=held, wrong=wrong)

    def promote(
        self, key: str, validated: Sequence[EvidenceBundle], stored: DocumentNotes
    ) -> tuple[list[SemanticRelation], RelationNotes]:
        """The notes name the held and wrong bundles, so that these change in one write with the relations."""
        source = VALIDATED_BUNDLES.notes_in(stored)
        earlier = set(admitted_relations(self._store, key))
        decided = (
            self.decide(validated, gate=self.gate(source.language), earlier=earlier) if validated else []
        )
        corrections = corrections_hash(self.corrector, self.withdrawals, source)
        bundles = corrected(decided, self.corrector, self.withdrawals) if corrections else decided
        held = [bundle.bundle_id for bundle in bundles if bundle.hold_reason == GATE_CLOSED]
        result = ProcessingResult.of(source.document_id, SECTION_PAIRS.notes_in(stored).pairs, bundles)
        result.log()
        relations = [relation_of(bundle) for bundle in bundles if bundle.validation_status == "PROMOTED"]
        return relations, RelationNotes(
            document_id=source.document_id,
            language=source.language,
            made_from=lineage(stored, [VALIDATED_BUNDLES]),
            held=held,
            wrong=[bundle.bundle_id for bundle in decided if bundle.rejection_reason == MARKED_WRONG],
            result=result,
            relation_ids=sorted({relation.relation_id for relation in relations}),
            across_sections=sum(_spans_sections(bundle) for bundle in bundles),
            corrections=corrections,
            overruled=sorted({b.bundle_id for b in decided if b.hold_reason == GATE_CLOSED}.difference(held)),
            wrong_if_corrected=[
                b.relation_id for b in bundles if b.corrected_by_person and b.rejection_reason == MARKED_WRONG
            ],
            admitted=promoted_ids(decided) if corrections else None,
        )

    def inputs_hash(self, stored: DocumentNotes) -> str:
        validated = VALIDATED_BUNDLES.notes_in(stored)
        withdrawn = [ids for ids in validated.promotable if self.withdrawals.covers(*ids)]
        corrections = corrections_hash(self.corrector, self.withdrawals, validated)
        return content_id(validated.content_hash, withdrawn, corrections, promotion_version())

    def is_current(self, stored: DocumentNotes) -> bool:
        """False too for a document with held bundles whose gate has opened since."""
        if SEMANTIC_RELATIONS.name not in stored:
            return False
        notes = SEMANTIC_RELATIONS.notes_in(stored)
        can_release = bool(notes.held or notes.overruled) and self.gate(notes.language).is_open
        return notes.inputs_hash == self.inputs_hash(stored) and not can_release


def promotion_version() -> str:
    rules = ("promotion.py", "../relations/claims.py", "corrections/concepts.py", "corrections/corrector.py")
    return rule_version(*(f"documents/graph/{name}" for name in rules))


def admitted_relations(store: Store, key: str) -> list[str]:
    """The ids of the relations that the gate has let through. What a person accepted is not among them."""
    stored = store.read(SEMANTIC_RELATIONS, key)
    if stored is None:
        return []
    admitted = stored.notes.get("admitted")
    return [row.relation_id for row in stored.rows] if admitted is None else admitted


def promoted_ids(bundles: Sequence[EvidenceBundle]) -> list[str]:
    return sorted({bundle.relation_id for bundle in bundles if bundle.validation_status == "PROMOTED"})


def corrections_hash(corrector: Corrector, audits: Withdrawals, notes: BundleNotes) -> str:
    """Empty if none concerns the document. Audits count, since a corrected relation may be one marked wrong."""
    concerning = corrector.concerning(notes)
    if not concerning:
        return ""
    only_withdraw = all(each.action == "withdraw" for each in concerning)
    return content_id(
        [each.correction_id for each in concerning],
        [ids for ids in notes.promotable if corrector.withdraws(*ids)],
        [corrector.concepts.members(end) for each in concerning for end in (each.subject_id, each.object_id)],
        None if only_withdraw else audits.version,
    )


def corrected(
    decided: Sequence[EvidenceBundle], corrector: Corrector, audits: Withdrawals, wrong: Collection[str] = ()
) -> list[EvidenceBundle]:
    """No correction brings back what an audit marked wrong, under the rules' ids or under its own.

    `wrong` holds further such relation ids.
    """

    def correct(bundle: EvidenceBundle) -> EvidenceBundle:
        changed = corrector.correct(bundle)
        if changed.validation_status == "REJECTED" or not changed.corrected_by_person:
            return changed
        ids = {bundle.relation_id, *corrector.relation_ids_of(changed)}
        is_wrong = any(each in wrong or audits.covers(bundle.claim_id, each) for each in ids)
        return changed.model_copy(update=_as_wrong(changed)) if is_wrong else changed

    return [correct(bundle) for bundle in decided]


def with_final_status(
    bundles: Sequence[EvidenceBundle], *, held: Collection[str] = (), wrong: Collection[str] = ()
) -> list[EvidenceBundle]:
    """Promotes the promotable bundles, except those whose ids are given."""

    def outcome(bundle: EvidenceBundle) -> dict[str, object]:
        if bundle.bundle_id in wrong:
            return _as_wrong(bundle)
        return {"hold_reason": GATE_CLOSED} if bundle.bundle_id in held else {"validation_status": "PROMOTED"}

    return [
        bundle.model_copy(update=outcome(bundle)) if bundle.is_promotable else bundle for bundle in bundles
    ]


def _as_wrong(bundle: EvidenceBundle) -> dict[str, object]:
    return {
        "validation_status": "REJECTED",
        "rejection_reason": MARKED_WRONG,
        "hold_reason": None,
        "checks_failed": [*bundle.checks_failed, "audit"],
    }


def relation_of(bundle: EvidenceBundle) -> SemanticRelation:
    parts: list[tuple[str, EvidenceFragment | Qualifier]] = [
        ("subject", bundle.evidence_subject),
        ("object", bundle.evidence_object),
        *(("predicate", fragment) for fragment in bundle.evidence_predicate),
        *(("qualifier", qualifier) for qualifier in bundle.qualifiers),
    ]
    marks = [
        Mark(
            role=role,
            start=part.char_start - bundle.sentence_start,
            end=part.char_end - bundle.sentence_start,
        )
        for role, part in parts
        if part.char_start is not None and part.char_end is not None
    ]
    return SemanticRelation(
        relation_id=bundle.relation_id,
        subject=bundle.subject_label,
        relation_type=bundle.relation_type_candidate,
        object=bundle.object_label,
        confidence=bundle.confidence,
        document_id=bundle.document_id,
        sentence=bundle.sentence,
        section=section_name(bundle),
        page=bundle.evidence_subject.source_page,
        revision_id=bundle.revision_id,
        language=bundle.language,
        subject_concept_id=bundle.subject_concept_id,
        object_concept_id=bundle.object_concept_id,
        source_bundle_id=bundle.bundle_id,
        claim_id=bundle.claim_id,
        marks=sorted(marks, key=lambda mark: mark.start),
        kind=bundle.kind,
        qualifiers=bundle.qualifiers,
        object_value=bundle.object_value,
        evidence_link=bundle.evidence_link,
        link=describe_link(bundle),
        subject_aliases=bundle.subject_aliases,
        object_aliases=bundle.object_aliases,
        context_id=bundle.evidence_subject.source_context_id,
        sentence_start=bundle.sentence_start,
        corrected_by_person=bundle.corrected_by_person,
    )


def _spans_sections(bundle: EvidenceBundle) -> bool:
    """The link does not count: it may go to the subject that the title names."""
    fragments = [bundle.evidence_subject, *bundle.evidence_predicate, bundle.evidence_object]
    return len({fragment.source_context_id for fragment in fragments}) > 1
