"""The one place that decides what becomes of a validated bundle."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from knowbase_assets.documents.gate.withdrawals import Withdrawals
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.relations.claims import describe_link, section_name
from knowbase_assets.documents.relations.model import EvidenceBundle, EvidenceFragment, Qualifier
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.documents.store.tables import Mark, SemanticRelation
from knowbase_assets.project.identifiers import content_id

GATE_CLOSED = "GATE_CLOSED"
MARKED_WRONG = "MARKED_WRONG"


class Bearing(NamedTuple):
    """As much of people's decisions as concerns one document."""

    wrong: list[str]  # relation ids
    corrections: str  # a hash, or empty without any


@dataclass(frozen=True)
class Decisions:
    """What people have decided; by default, nothing."""

    audits: Withdrawals = field(default_factory=Withdrawals)
    corrector: Corrector = field(default_factory=lambda: Corrector([]))

    def final_status(
        self, bundles: Sequence[EvidenceBundle], *, admitted: Collection[str] | None = None
    ) -> list[EvidenceBundle]:
        """An audit's "no" comes first, then corrections, then the gate.

        `admitted` holds the ids of the relations that the gate lets through, and is None where none is asked.
        """

        def decided(found: EvidenceBundle) -> EvidenceBundle:
            bundle = found
            if found.is_promotable:
                if self.audits.covers(found.claim_id, found.relation_id):
                    return _marked_wrong(found)
                is_held = admitted is not None and found.relation_id not in admitted
                status = {"hold_reason": GATE_CLOSED} if is_held else {"validation_status": "PROMOTED"}
                bundle = found.model_copy(update=status)
            bundle = self.corrector.correct(bundle)
            if bundle.corrected_by_person and bundle.validation_status != "REJECTED":
                # No correction brings back what an audit marked wrong, under the rules' ids or under its own.
                ids = (found.relation_id, *self.corrector.relation_ids_of(bundle))
                if any(self.audits.covers(found.claim_id, each) for each in ids):
                    return _marked_wrong(bundle)
            return bundle

        return [decided(bundle) for bundle in bundles]

    def bearing_on(self, notes: BundleNotes) -> Bearing:
        """While this and the gate stay the same, so does the status of the document's bundles."""
        corrections, members = self.corrector.concerning(notes), self.corrector.concepts.members
        wrong = {relation for claim, relation in notes.promotable if self.audits.covers(claim, relation)}
        if any(each.action != "withdraw" for each in corrections):
            wrong |= self.audits.relations  # a corrected relation may be any of them
        if not corrections:
            return Bearing(sorted(wrong), "")
        # What else is merged into their concepts tells only which relations are wrong or withdrawn.
        hinging = [each for each in corrections if wrong or each.action == "withdraw"]
        ends = [members(end) for each in hinging for end in (each.subject_id, each.object_id)]
        return Bearing(sorted(wrong), content_id([each.model_dump() for each in corrections], ends))


def _marked_wrong(bundle: EvidenceBundle) -> EvidenceBundle:
    return bundle.model_copy(
        update={
            "validation_status": "REJECTED",
            "rejection_reason": MARKED_WRONG,
            "hold_reason": None,
            "checks_failed": [*bundle.checks_failed, "audit"],
        }
    )


def promoted_relations(bundles: Sequence[EvidenceBundle]) -> list[SemanticRelation]:
    return [relation_of(bundle) for bundle in bundles if bundle.validation_status == "PROMOTED"]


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
        probability=bundle.probability,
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
