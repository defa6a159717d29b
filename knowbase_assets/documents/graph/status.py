"""The one place that decides what becomes of a validated bundle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from knowbase_assets.documents.gate.answers import Answers
from knowbase_assets.documents.gate.levels import reach
from knowbase_assets.documents.gate.relation_gate import Cut
from knowbase_assets.documents.graph.corrections.concepts import SPLIT
from knowbase_assets.documents.graph.corrections.corrector import Corrector, rejected, triple_of
from knowbase_assets.documents.relations.claims import describe_link, section_name
from knowbase_assets.documents.relations.model import (
    GATE_CLOSED,
    NOT_IN_SCHEMA,
    UNLIKELY,
    EvidenceBundle,
    EvidenceFragment,
    Qualifier,
)
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.documents.store.tables import Mark, SemanticRelation
from knowbase_assets.project.identifiers import content_id

MARKED_WRONG = "MARKED_WRONG"


@dataclass(frozen=True)
class Decisions:
    """What people and gates have decided. By default nothing, and each language's default level stands."""

    answers: Answers = field(default_factory=Answers)
    corrector: Corrector = field(default_factory=lambda: Corrector([]))
    cut: Callable[[str], Cut | None] | None = None  # by name; it gives None while the gate is closed

    def final_status(self, bundles: Sequence[EvidenceBundle]) -> list[EvidenceBundle]:
        """An audit's "no" comes first, then `only_schema`, corrections, the schema's classes, a "yes" and the gate."""
        return [each if each.validation_status == "REJECTED" else self._decided(each) for each in bundles]

    def bearing_on(self, notes: BundleNotes, *, with_corrections: bool = True) -> str:
        """A hash. While it stays the same, so does the status of the document's bundles."""
        concerning = self.corrector.concerning(notes) if with_corrections else []
        corrections = [each for each in concerning if each.action != "apart"]
        members, nodes = (
            self.corrector.concepts.members,
            self.corrector.identities.in_document(notes.document_id),
        )
        joined = (one for each in nodes.values() if each.label for one in members(each.concept_id))
        # A corrected or joined relation may be any of the wrong ones.
        is_changed = any(each.action != "withdraw" for each in corrections)
        wrong = (
            self.answers.wrong_relations
            if is_changed or self.answers.wrong_concepts.intersection(joined)
            else ()
        )
        # What else is merged into their concepts tells only which relations are wrong or withdrawn.
        hinging = [each for each in corrections if wrong or each.action == "withdraw"]
        bearing = [
            [self.cut(gate) for gate in notes.gate_names] if self.cut else [],
            self.answers.concerning(notes),
            sorted(wrong),
            nodes,
            [each.model_dump(exclude={"sentence"}) for each in corrections],
            [members(end) for each in hinging for end in (each.subject_id, each.object_id)],
        ]
        return content_id(bearing) if any(bearing) else ""

    def _decided(self, found: EvidenceBundle) -> EvidenceBundle:
        if self.answers.deny(found.claim_id, found.relation_id):
            return _marked_wrong(self.corrector.with_concepts(found))
        if found.schema_hold and all(map(self._is_doubted, found.schema_hold_claims)):
            own_reason = None if found.hold_reason == found.schema_hold else found.hold_reason
            found = found.model_copy(update={"schema_hold": None, "hold_reason": own_reason})
        bundle = self.corrector.correct(found.model_copy(update=self._admission(found)))
        if bundle.schema_hold == NOT_IN_SCHEMA and bundle.validation_status == "PROMOTED":
            held = {"validation_status": "CANDIDATE", "hold_reason": NOT_IN_SCHEMA, "gate": None}
            bundle = bundle.model_copy(update=held)
        if doubted := self._doubted_classes(found, bundle):
            bundle = bundle.model_copy(update=dict.fromkeys(doubted, ""))
        # No correction brings back a relation that an audit marked wrong.
        is_changed = bundle.corrected_by_person or triple_of(bundle) != triple_of(found)
        may_be_wrong = is_changed and self.answers.wrong_relations and bundle.validation_status != "REJECTED"
        relations = self.corrector.relation_ids_of(bundle) if may_be_wrong else ()
        return bundle if self.answers.wrong_relations.isdisjoint(relations) else _marked_wrong(bundle)

    def _doubted_classes(self, found: EvidenceBundle, bundle: EvidenceBundle) -> list[str]:
        """A class goes with the IS_A that gave it, and does not follow a name that is split off."""
        is_split = SPLIT in bundle.corrected_by_person
        return [
            field
            for field, claim, has_moved in (
                (
                    "subject_class",
                    found.subject_class_claim,
                    found.subject_concept_id != bundle.subject_concept_id,
                ),
                (
                    "object_class",
                    found.object_class_claim,
                    found.object_concept_id != bundle.object_concept_id,
                ),
            )
            if (is_split and has_moved) or self._is_doubted(claim)
        ]

    def _is_doubted(self, claim: str) -> bool:
        return bool(claim) and (claim in self.answers.wrong_claims or self.corrector.withdraws(claim))

    def _admission(self, found: EvidenceBundle) -> dict[str, object]:
        if found.schema_hold:
            return {}
        promoted: dict[str, object] = {"validation_status": "PROMOTED", "hold_reason": None}
        if self.answers.confirm(found):
            return promoted | {"gate": "person"}
        if found.hold_reason not in (None, UNLIKELY) or not (found.is_promotable or found.hold_reason):
            return {}
        if self.cut is None:
            return promoted if found.is_promotable else {}
        if (cut := self.cut(found.gate_name)) is None:
            return {"hold_reason": GATE_CLOSED}
        is_likely = (found.probability or 0) >= cut.least_probability
        return promoted | {"gate": cut.state} if is_likely else {"hold_reason": UNLIKELY}


def is_held_by_gate(bundle: EvidenceBundle) -> bool:
    """Whether it would be in the graph at the loosest level."""
    is_likely = bundle.probability is None or reach(bundle.language, bundle.probability) > 0
    return bundle.hold_reason in (GATE_CLOSED, UNLIKELY) and is_likely


def _marked_wrong(bundle: EvidenceBundle) -> EvidenceBundle:
    return rejected(bundle, rejection_reason=MARKED_WRONG).model_copy(
        update={"checks_failed": [*bundle.checks_failed, "audit"]}
    )


def promoted_relations(bundles: Sequence[EvidenceBundle]) -> list[SemanticRelation]:
    return [relation_of(bundle) for bundle in bundles if bundle.validation_status == "PROMOTED"]


def once_a_place(rows: Sequence[SemanticRelation]) -> list[SemanticRelation]:
    """Of those that state one relation in one sentence, the last."""
    last = {(row.relation_id, row.place, *row.qualifiers): number for number, row in enumerate(rows)}
    return [rows[number] for number in sorted(last.values())]


def parts_of(bundle: EvidenceBundle) -> list[tuple[str, range]]:
    """The role of each, and where it stands in its section."""
    parts: list[tuple[str, EvidenceFragment | Qualifier]] = [
        ("subject", bundle.evidence_subject),
        ("object", bundle.evidence_object),
        *(("predicate", fragment) for fragment in bundle.evidence_predicate),
        *(("qualifier", qualifier) for qualifier in bundle.qualifiers),
    ]
    return [
        (role, range(part.char_start, part.char_end))
        for role, part in parts
        if part.char_start is not None and part.char_end is not None
    ]


def relation_of(bundle: EvidenceBundle) -> SemanticRelation:
    start = bundle.sentence_start
    marks = [
        Mark(role=role, start=span.start - start, end=span.stop - start)
        for role, span in parts_of(bundle)
        if span.stop > start
    ]
    return SemanticRelation(
        relation_id=bundle.relation_id,
        subject=bundle.subject_label,
        relation_type=bundle.relation_type_candidate,
        object=bundle.object_label,
        confidence=bundle.confidence,
        probability=bundle.probability,
        gate=bundle.gate,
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
        tense=bundle.tense,
        subject_class=bundle.subject_class,
        object_class=bundle.object_class,
        qualifiers=bundle.qualifiers,
        object_value=bundle.object_value,
        evidence_link=bundle.evidence_link,
        link=describe_link(bundle),
        subject_aliases=bundle.subject_aliases,
        object_aliases=bundle.object_aliases,
        context_id=bundle.evidence_subject.source_context_id,
        sentence_start=bundle.sentence_start,
        corrected_by_person=bundle.corrected_by_person,
        table_head=bundle.table_head,
        subject_method=bundle.evidence_subject.extraction_method,
        object_method=bundle.evidence_object.extraction_method,
        cell_start=bundle.stated_at - start,
    )
