"""Applies corrections to a document's decided bundles and to its mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import Any, Self

from knowbase_assets.documents.concept_ids import concept_id, label_id, normalise, sense_id
from knowbase_assets.documents.graph.corrections.applied import (
    Applied,
    Standing,
    identities_under,
    of_acceptance,
    of_concepts,
    of_withdrawal,
)
from knowbase_assets.documents.graph.corrections.concepts import MERGED, SPLIT, Concept, ConceptChanges
from knowbase_assets.documents.graph.corrections.table import Correction, read_corrections
from knowbase_assets.documents.graph.identity.nodes import Identities
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.places.fingerprints import fingerprint, name_at, written_form
from knowbase_assets.documents.places.sameness import qualifier_hash
from knowbase_assets.documents.relations.model import GATE_CLOSED, EvidenceBundle
from knowbase_assets.documents.store.notes import BundleNotes
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.places import Name

ACCEPTED = "accepted"
WITHDRAWN = "withdrawn"
# Reasons for a rejection.
WITHDRAWN_BY_PERSON = "WITHDRAWN_BY_PERSON"
MERGED_ENDS = "MERGED_ENDS"


class Corrector:
    def __init__(self, corrections: Sequence[Correction], identities: Identities | None = None) -> None:
        self.corrections, self.found_identities = corrections, identities or Identities()
        self.identities = identities_under(corrections, self.found_identities)
        changes = {e.correction_id: of_concepts(e, self.identities) for e in corrections if e.concepts}
        self.concepts = ConceptChanges(
            [one for each in changes.values() for one in each.applied], self.identities
        )
        self.standings = changes | {
            e.correction_id: self._of_claims(e) for e in corrections if not e.concepts
        }
        self._applied = [one for each in self.standings.values() for one in each.applied]
        self._accepted = {
            (*each.claim_ids, each.subject_id, each.object_id): each
            for each in self._applied
            if each.action == "accept"
        }
        # By claim id and by triple, so that no new sentence brings one back.
        self._withdrawals: dict[object, Applied] = {}
        self._concerned: defaultdict[str, set[int]] = defaultdict(set)  # by fingerprint
        for number, each in enumerate(self._applied):
            if each.action == "withdraw":
                triple = self._triple(each.subject_id, each.relation_type, each.object_id)
                self._withdrawals |= dict.fromkeys([triple, *each.claim_ids], each)
            for key in self._fingerprints(each):
                self._concerned[key].add(number)

    @classmethod
    def of(cls, store: Store) -> Self:
        return cls(read_corrections(store), Identities.of(store))

    def for_another_tenant(self) -> Self:
        """Its concept ids mean other things, so only the withdrawn claims hold there."""
        claims = [claim for each in self._applied if each.action == "withdraw" for claim in each.claim_ids]
        withdrawal = Correction(
            action="withdraw", subject="", subject_id="", object="", object_id="", claim_ids=claims
        )
        return type(self)([withdrawal] if claims else [])

    def concerning(self, notes: BundleNotes) -> list[Applied]:
        """Those that may change this document."""
        if not self._applied:
            return []
        keys = set(notes.fingerprints.split())
        numbers = {number for key in keys & self._concerned.keys() for number in self._concerned[key]}
        found = (self._applied[number] for number in sorted(numbers))
        return [each for each in found if _fits(each, notes.document_id, keys)]

    def versions(self) -> tuple[dict[str, str], dict[str, str]]:
        """A hash of the corrections that concern each fingerprint: those of claims, and those of concepts or pairs."""
        hashes = [content_id(each.model_dump(exclude={"sentence"})) for each in self._applied]
        claims = {fingerprint(claim) for each in self._applied for claim in each.claim_ids}
        found = {
            key: " ".join(hashes[n] for n in sorted(numbers)) for key, numbers in self._concerned.items()
        }
        return {key: found[key] for key in claims}, {key: found[key] for key in found.keys() - claims}

    def withdrawal_of(self, claim_id: str, triple: tuple[str, str, str]) -> Applied | None:
        """One that was made while a label had a single sense holds for each sense."""
        subject, relation_type, target = triple
        ends = product((subject, label_id(subject)), (target, label_id(target)))
        keys = chain([claim_id], (self._triple(one, relation_type, other) for one, other in ends))
        return next(filter(None, map(self._withdrawals.get, keys)), None) if self._withdrawals else None

    def withdraws(self, claim_id: str) -> bool:
        return claim_id in self._withdrawals

    def withdrawal_of_found(self, bundle: EvidenceBundle) -> Applied | None:
        """For a bundle as the rules found it. An imported sense may be named after any document that has it."""
        subject, relation_type, target = triple_of(self.with_concepts(bundle))
        ends = product(*((each, sense_id(label_id(each), bundle.document_id)) for each in (subject, target)))
        found = (self.withdrawal_of(bundle.claim_id, (one, relation_type, other)) for one, other in ends)
        return next(filter(None, found), None)

    def correct(self, bundle: EvidenceBundle) -> EvidenceBundle:
        if bundle.validation_status == "REJECTED":
            return bundle
        changed = self.with_concepts(bundle)
        if self.withdrawal_of(bundle.claim_id, triple_of(changed)):
            return rejected(changed, WITHDRAWN_BY_PERSON, WITHDRAWN)
        if changed.subject_concept_id == changed.object_concept_id and triple_of(changed) != triple_of(
            bundle
        ):
            return rejected(changed, MERGED_ENDS)
        accepted = self._accepted.get((bundle.claim_id, bundle.subject_concept_id, bundle.object_concept_id))
        if not accepted or not (seen := set(accepted.qualifiers)).issubset(
            map(qualifier_hash, bundle.qualifiers)
        ):
            return changed
        if bundle.kind == "table" and bundle.hold_reason not in (None, GATE_CLOSED, accepted.doubt):
            return changed  # the same cells in another row or table
        needs_no_person = bundle.validation_status == "PROMOTED"
        return changed.model_copy(
            update={
                "validation_status": "PROMOTED",
                "hold_reason": None,
                "gate": "person",
                "qualifiers": [q for q in changed.qualifiers if needs_no_person or qualifier_hash(q) in seen],
                "corrected_by_person": [*changed.corrected_by_person, ACCEPTED],
            }
        )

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
            return (
                mention.model_copy(update=_fields(concept))
                if concept.concept_id != mention.concept_id
                else mention
            )

        return list(map(corrected, mentions))

    def _of_claims(self, correction: Correction) -> Standing:
        if correction.action == "accept":
            return of_acceptance(correction)
        return of_withdrawal(correction, lambda *named: self.concept_of(*named).concept_id)

    def concept_of(self, name: Name, document_id: str) -> Concept:
        return self.concepts.resolve(
            name.concept_id, name.label, written=name.written, document_id=document_id
        )

    def with_concepts(self, bundle: EvidenceBundle) -> EvidenceBundle:
        def resolve(found_id: str, label: str, written: str) -> Concept:
            return self.concepts.resolve(found_id, label, written=written, document_id=bundle.document_id)

        named = (
            bundle.subject_concept_id,
            bundle.object_concept_id,
            *(q.concept_id for q in bundle.qualifiers),
        )
        if not self.concepts.may_change(named, bundle.document_id):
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
            is_same = concept.concept_id == (each.concept_id or "")
            update["qualifiers"].append(each if is_same else each.model_copy(update=_fields(concept)))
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


def rejected(bundle: EvidenceBundle, rejection_reason: str, *marks: str) -> EvidenceBundle:
    return bundle.model_copy(
        update={
            "validation_status": "REJECTED",
            "rejection_reason": rejection_reason,
            "hold_reason": None,
            "gate": None,
            "corrected_by_person": [*bundle.corrected_by_person, *marks],
        }
    )
