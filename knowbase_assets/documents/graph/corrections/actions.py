"""Making and undoing corrections. Each is checked against the stored documents, and says why if it is refused."""

from knowbase_assets.documents.concept_ids import concept_id, normalise
from knowbase_assets.documents.graph.corrections.corrector import MERGED_ENDS, WITHDRAWN_BY_PERSON, triple_of
from knowbase_assets.documents.graph.corrections.following import follow_corrections
from knowbase_assets.documents.graph.corrections.naming import concept_label, first_place
from knowbase_assets.documents.graph.corrections.table import Correction, editing_corrections
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.graph.status import MARKED_WRONG
from knowbase_assets.documents.places.document import PlacedDocument
from knowbase_assets.documents.places.follower import Follower
from knowbase_assets.documents.relations.model import LINK_METHODS, NOT_IN_SCHEMA, EvidenceBundle
from knowbase_assets.documents.store.sources import document_key
from knowbase_assets.documents.store.tables import VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.exports import printable
from knowbase_assets.project.store import Store

LONGEST_LABEL = 200
CHANGED = "has changed since the page was loaded, or a run has not finished it; reload the page"
WHY_NOT_ACCEPTED = {
    MARKED_WRONG: "an audit marked it wrong; change that answer first",
    WITHDRAWN_BY_PERSON: "it has been withdrawn; undo that first",
    MERGED_ENDS: "its subject and object have been merged; undo that first",
}


def withdraw(store: Store, document_id: str, bundle_id: str) -> Correction:
    """Withdraws the relation that this bundle states, wherever it is stated."""
    with editing_corrections(store) as corrections:
        results = Results(store)
        found, bundle = _bundle(results, document_id, bundle_id)
        if earlier := results.corrector.withdrawal_of(bundle.claim_id, triple_of(bundle)):
            return earlier
        if bundle.validation_status == "REJECTED":
            raise KnowbaseError(f"{_in_words(bundle)}: is not a relation, so there is nothing to withdraw")
        correction = _about(bundle, action="withdraw", claim_ids=[])
        claims = {
            each.claim_id
            for key in results.keys_concerned_by(correction)
            for each in results.bundles(key)
            if each.validation_status != "REJECTED" and triple_of(each) == triple_of(bundle)
        }
        correction.claim_ids = sorted({found.claim_id, *claims})
        return _add(store, corrections, correction)


def accept(store: Store, document_id: str, bundle_id: str) -> Correction:
    """Promotes one bundle that a rule, its probability or the gate holds."""
    with editing_corrections(store) as corrections:
        results = Results(store)
        found, bundle = _bundle(results, document_id, bundle_id)
        correction = _about(bundle, action="accept", claim_ids=[found.claim_id])
        correction.subject_id, correction.object_id = found.subject_concept_id, found.object_concept_id
        reason = bundle.rejection_reason
        if not reason and any(results.answers.deny(b.claim_id, b.relation_id) for b in (found, bundle)):
            reason = MARKED_WRONG
        if reason:
            why = WHY_NOT_ACCEPTED.get(reason, f"the sentence does not state it ({reason})")
            raise KnowbaseError(f"{_in_words(bundle)}: cannot be accepted, since {why}")
        if bundle.schema_hold == NOT_IN_SCHEMA:
            raise KnowbaseError(
                f"{_in_words(bundle)}: cannot be accepted, since its type is not in the schema"
            )
        if has_unknown_end(bundle):
            raise KnowbaseError(
                f"{_in_words(bundle)}: cannot be accepted, since it is not known who or what is meant"
            )
        if bundle.validation_status == "PROMOTED" and correction.correction_id not in _ids(corrections):
            raise KnowbaseError(f"{_in_words(bundle)}: is a relation already")
        if not (document := PlacedDocument.stored(store, document_key(document_id))):
            raise KnowbaseError(f"{document_id}: {CHANGED}")
        correction.places = [document.place_of(found)]
        return _add(store, corrections, correction)


def has_unknown_end(bundle: EvidenceBundle) -> bool:
    """A pronoun that was linked to nothing is no concept."""
    ends = (bundle.evidence_subject, bundle.evidence_object)
    return sum(end.extraction_method in LINK_METHODS for end in ends) > bool(bundle.evidence_link)


def merge(store: Store, concept: str, *, into: str) -> Correction:
    """Both are concept ids. The second keeps its id and label."""
    with editing_corrections(store) as corrections:
        results = Results(store)
        changes = results.corrector.concepts
        if (earlier := changes.merges_of(concept)) and earlier[-1].object_id == changes.merged_id(into):
            return earlier[0]
        concept, into = changes.merged_id(concept), changes.merged_id(into)
        label, kept = concept_label(results, concept), concept_label(results, into)
        if concept == into:
            raise KnowbaseError(f"{label}: cannot be merged with itself; choose another concept")
        correction = Correction(
            action="merge", subject=label, subject_id=concept, object=kept, object_id=into
        )
        return _add(store, corrections, correction)


def keep_apart(store: Store, concept: str, other: str) -> Correction:
    """So that the two are neither proposed again nor joined."""
    with editing_corrections(store) as corrections:
        results = Results(store)
        one, two = (concept_label(results, each) for each in (concept, other))
        correction = Correction(action="apart", subject=one, subject_id=concept, object=two, object_id=other)
        return _add(store, corrections, correction)


def split(store: Store, concept: str, name: str, *, label: str = "", document_id: str = "") -> Correction:
    """Where the concept is written as `name`, in one document or all, it becomes the concept called `label`."""
    label = " ".join(printable(label).split()) or " ".join(printable(name).split())
    if not normalise(label) or len(label) > LONGEST_LABEL:
        raise KnowbaseError(f"the other concept needs a label of 1 to {LONGEST_LABEL} characters")
    with editing_corrections(store) as corrections:
        results = Results(store)
        changes = results.corrector.concepts
        concept = changes.merged_id(concept)
        wanted = ("split", concept, name, label, document_id)
        for each in corrections:
            if (each.action, each.subject_id, each.name, each.object, each.document_id) == wanted:
                return each
        old_label = concept_label(results, concept)
        keys = [document_key(document_id)] if document_id else results.keys_naming(concept, written=name)
        if not any(first_place(results, key, concept, name) for key in keys):
            raise KnowbaseError(f"{old_label}: is not written as {name!r} in {document_id or 'any document'}")
        if changes.merged_id(concept_id(label)) == concept or normalise(label) == normalise(old_label):
            advice = "" if normalise(label) == normalise(old_label) else ", or undo the merge"
            raise KnowbaseError(
                f"{label}: is this same concept; give the other thing a label of its own, "
                f"such as {label + ' (company)'!r}{advice}"
            )
        correction = Correction(
            action="split",
            subject=old_label,
            subject_id=concept,
            merged_ids=sorted(each.subject_id for each in changes.merged_into(concept)),
            name=name,
            name_id=concept_id(name),
            object=label,
            object_id=concept_id(label),
            document_id=document_id,
        )
        return _add(store, corrections, correction)


def undo(store: Store, correction_id: str) -> Correction | None:
    """None if it has been undone already. Undoing a merge is how a person's own merge is split."""
    with editing_corrections(store) as corrections:
        ids = _ids(corrections)
        return corrections.pop(ids.index(correction_id)) if correction_id in ids else None


def _bundle(results: Results, document_id: str, bundle_id: str) -> tuple[EvidenceBundle, EvidenceBundle]:
    """As the rules found it, and as it stands."""
    key = document_key(document_id)
    both = [*results.store.rows(VALIDATED_BUNDLES, key), *results.bundles(key)]
    versions = [bundle for bundle in both if bundle.bundle_id == bundle_id]
    if len(versions) < 2:
        raise KnowbaseError(f"{document_id}: {CHANGED}")
    return versions[0], versions[-1]


def _about(bundle: EvidenceBundle, **fields: object) -> Correction:
    return Correction.model_validate(
        {
            "subject": bundle.subject_label,
            "subject_id": bundle.subject_concept_id,
            "relation_type": bundle.relation_type_candidate,
            "object": bundle.object_label,
            "object_id": bundle.object_concept_id,
            "document_id": bundle.document_id,
            "sentence": bundle.sentence,
            **fields,
        }
    )


def _add(store: Store, corrections: list[Correction], correction: Correction) -> Correction:
    """A form that is sent twice makes one correction. One that had lapsed is made anew, at today's places."""
    new = correction.correction_id
    others = [each for each in corrections if each.correction_id != new]
    corrections[:] = follow_corrections(Follower(store), [*others, correction], new={new})
    return corrections[-1]


def _ids(corrections: list[Correction]) -> list[str]:
    return [each.correction_id for each in corrections]


def _in_words(bundle: EvidenceBundle) -> str:
    return f"{bundle.subject_label} {bundle.relation_type_candidate} {bundle.object_label}"
