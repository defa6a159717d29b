"""Applies corrections to a document's decided bundles and to its mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, Self

from knowbase_assets.documents.concept_ids import concept_id, normalise
from knowbase_assets.documents.graph.corrections.concepts import MERGED, SPLIT, Concept, ConceptChanges
from knowbase_assets.documents.graph.corrections.fingerprints import fingerprint, name_at, written_form
from knowbase_assets.documents.graph.corrections.table import Correction, read_corrections
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.store import Store

ACCEPTED = "accepted"
WITHDRAWN = "withdrawn"
# Reasons for a rejection.
WITHDRAWN_BY_PERSON = "WITHDRAWN_BY_PERSON"
MERGED_ENDS = "MERGED_ENDS"


class Corrector:
    """`restated` has, for a withdrawn claim, the relations that the rules make of it today."""

    def __init__(
        self, corrections: Sequence[Correction], restated: dict[str, set[str]] | None = None
    ) -> None:
        self.corrections = corrections
        self.concepts = ConceptChanges(corrections)
        self._accepted = {
            (claim, each.subject_id, each.object_id)
            for each in corrections
            if each.action == "accept"
            for claim in each.claim_ids
        }
        # By claim id, by relation id and by triple, so that no renaming or new sentence brings one back.
        self._withdrawals: dict[object, Correction] = {}
        self._concerned: defaultdict[str, set[int]] = defaultdict(set)  # by fingerprint or relation id
        for number, each in enumerate(corrections):
            relations = [one for claim in each.claim_ids for one in (restated or {}).get(claim, ())]
            if each.action == "withdraw":
                triple = self._triple(each.subject_id, each.relation_type, each.object_id)
                self._withdrawals |= dict.fromkeys([triple, *each.claim_ids, *relations], each)
            for key in (*self._fingerprints(each), *relations):
                self._concerned[key].add(number)

    @classmethod
    def of(cls, store: Store) -> Self:
        corrections = read_corrections(store)
        claims = {claim for each in corrections if each.action == "withdraw" for claim in each.claim_ids}
        restated: dict[str, set[str]] = {}
        splits = cls([each for each in corrections if each.action == "split"])
        for notes in VALIDATED_BUNDLES.all_notes(store).values() if claims else []:
            stated = [(claim, relation) for claim, relation in notes.promotable if claim in claims]
            # After a split, what the rules make of a claim is another relation than the withdrawn one.
            for claim, relation in stated if stated and not splits.concerning(notes) else []:
                restated.setdefault(claim, set()).add(relation)
        return cls(corrections, restated)

    def for_another_tenant(self) -> Self:
        """Its concept ids mean other things, so only the withdrawn claims hold there."""
        without_ids = {"subject_id": "", "object_id": ""}
        withdrawn = [each for each in self.corrections if each.action == "withdraw"]
        return type(self)([each.model_copy(update=without_ids) for each in withdrawn])

    def concerning(self, notes: BundleNotes) -> list[Correction]:
        """Those that may change this document."""
        if not self.corrections:
            return []
        keys = {*notes.fingerprints.split(), *(relation for _, relation in notes.promotable)}
        numbers = {number for key in keys & self._concerned.keys() for number in self._concerned[key]}
        found = (self.corrections[number] for number in sorted(numbers))
        return [each for each in found if _fits(each, notes.document_id, keys)]

    def withdrawal_of(
        self, claim_id: str, relation_id: str, triple: tuple[str, str, str]
    ) -> Correction | None:
        """`relation_id` is the one that the rules gave."""
        keys = (claim_id, relation_id, self._triple(*triple))
        return next((self._withdrawals[key] for key in keys if key in self._withdrawals), None)

    def withdraws(self, claim_id: str, relation_id: str) -> bool:
        return claim_id in self._withdrawals or relation_id in self._withdrawals

    def correct(self, bundle: EvidenceBundle) -> EvidenceBundle:
        if not self.corrections or bundle.validation_status == "REJECTED":
            return bundle
        changed = self._with_concepts(bundle)
        found_id = "" if SPLIT in changed.corrected_by_person else bundle.relation_id
        if self.withdrawal_of(bundle.claim_id, found_id, triple_of(changed)):
            return _rejected(changed, WITHDRAWN_BY_PERSON, WITHDRAWN)
        if changed.corrected_by_person and changed.subject_concept_id == changed.object_concept_id:
            return _rejected(changed, MERGED_ENDS)
        if (bundle.claim_id, bundle.subject_concept_id, bundle.object_concept_id) in self._accepted:
            marks = [*changed.corrected_by_person, ACCEPTED]
            changed = changed.model_copy(
                update={"validation_status": "PROMOTED", "hold_reason": None, "corrected_by_person": marks}
            )
        return changed

    def relation_ids_of(self, bundle: EvidenceBundle) -> Iterator[str]:
        """The id that its relation has with each of the concepts that are merged in its ends."""
        ends = map(self.concepts.members, (bundle.subject_concept_id, bundle.object_concept_id))
        for subject, target in product(*ends):
            yield bundle.model_copy(
                update={"subject_concept_id": subject, "object_concept_id": target}
            ).relation_id

    def correct_mentions(self, document: Document, mentions: Sequence[Mention]) -> list[Mention]:
        texts = {section.context_id: section.text for section in document.sections}

        def corrected(mention: Mention) -> Mention:
            concept = self.concepts.resolve(
                mention.concept_id,
                mention.label,
                written=written_form(mention, texts),
                document_id=document.document_id,
            )
            return mention.model_copy(update=_fields(concept)) if concept.changes else mention

        return list(map(corrected, mentions) if self.corrections else mentions)

    def _with_concepts(self, bundle: EvidenceBundle) -> EvidenceBundle:
        def resolve(found_id: str, label: str, written: str) -> Concept:
            return self.concepts.resolve(found_id, label, written=written, document_id=bundle.document_id)

        named = (
            bundle.subject_concept_id,
            bundle.object_concept_id,
            *(q.concept_id for q in bundle.qualifiers),
        )
        if self.concepts.changed.isdisjoint(named):
            return bundle
        update: dict[str, Any] = {"qualifiers": []}
        changes: set[str] = set()
        for side, end in (("subject", bundle.evidence_subject), ("object", bundle.evidence_object)):
            found_id, label = getattr(bundle, f"{side}_concept_id"), getattr(bundle, f"{side}_label")
            concept = resolve(found_id, label, name_at(bundle, end))
            update[f"{side}_concept_id"], update[f"{side}_label"] = concept.concept_id, concept.label
            update[f"{side}_aliases"] = sorted(
                name
                for name in {label, *getattr(bundle, f"{side}_aliases")}
                if resolve(found_id, label, name).concept_id == concept.concept_id
                and normalise(name) != normalise(concept.label)
            )
            changes.update(concept.changes)
        for each in bundle.qualifiers:
            concept = resolve(each.concept_id or "", each.label or "", each.text)
            update["qualifiers"].append(each.model_copy(update=_fields(concept)) if concept.changes else each)
            changes.update(concept.changes)
        update["corrected_by_person"] = [change for change in (SPLIT, MERGED) if change in changes]
        return bundle.model_copy(update=update)

    def _triple(self, subject_id: str, relation_type: str, object_id: str) -> tuple[str, str, str]:
        return self.concepts.merged_id(subject_id), relation_type, self.concepts.merged_id(object_id)

    def _fingerprints(self, correction: Correction) -> Iterator[str]:
        sources, merged_id = self.concepts.sources, self.concepts.merged_id
        yield from map(fingerprint, correction.claim_ids)
        if correction.action == "withdraw":
            ends = (sources(merged_id(each)) for each in (correction.subject_id, correction.object_id))
            yield from (fingerprint(*pair) for pair in product(*ends))
        elif correction.action != "accept":
            for each in (correction.subject_id, *correction.merged_ids):
                yield from map(fingerprint, sources(each))


def triple_of(bundle: EvidenceBundle) -> tuple[str, str, str]:
    return bundle.subject_concept_id, bundle.relation_type_candidate, bundle.object_concept_id


def _fits(correction: Correction, document_id: str, fingerprints: set[str]) -> bool:
    """What a split and an acceptance need of a document, beside the concept or the claim."""
    if correction.action == "split":
        has_name = fingerprint(concept_id(correction.name)) in fingerprints
        return has_name and correction.document_id in ("", document_id)
    return (
        correction.action != "accept"
        or fingerprint(correction.subject_id, correction.object_id) in fingerprints
    )


def _fields(concept: Concept) -> dict[str, str]:
    return {"concept_id": concept.concept_id, "label": concept.label}


def _rejected(bundle: EvidenceBundle, reason: str, *marks: str) -> EvidenceBundle:
    return bundle.model_copy(
        update={
            "validation_status": "REJECTED",
            "rejection_reason": reason,
            "hold_reason": None,
            "corrected_by_person": [*bundle.corrected_by_person, *marks],
        }
    )
