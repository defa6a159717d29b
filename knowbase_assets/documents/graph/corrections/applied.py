"""What each correction comes to under today's labels and ids, and why one no longer applies."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from knowbase_assets.documents.concept_ids import label_id
from knowbase_assets.documents.graph.corrections.table import Correction
from knowbase_assets.documents.graph.identity.nodes import Identities
from knowbase_assets.documents.places.sameness import is_spelled_as, plain
from knowbase_assets.quality.places import Claim, Name, NamePlace, Place

NAMES_SHOWN = 3
IN_NO_DOCUMENT = "No stored document has it."


class Applied(Correction):
    """A correction with the ids of today. One that was made may come to several, or to none."""

    made_as: str
    qualifiers: tuple[str, ...] = ()  # the hashes of those that were accepted
    doubt: str = ""  # in spite of which a table's claim was accepted

    @property
    def correction_id(self) -> str:
        return self.made_as


class Standing(NamedTuple):
    applied: list[Applied]
    lapse: str = ""  # why it no longer applies, or only in part
    now: str = ""  # what it applies to, where that reads otherwise than it did


def identities_under(corrections: Sequence[Correction], found: Identities) -> Identities:
    """A concept that a person has corrected is neither parted nor joined afterwards, where they saw it."""
    parted: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for place in (place for each in corrections for place in _senses_grown_together(each, found)):
        parted[place.document_id][label_id(place.concept_id)] = place.concept_id
    seen = (
        (place.document_id, place.concept_id)
        for each in corrections
        for place in each.name_places
        if place.state == "stands" and any(name.concept_id == place.concept_id for name in place.now)
    )
    return found.keeping(seen, parted)


def _senses_grown_together(correction: Correction, found: Identities) -> list[NamePlace]:
    """The places of two senses that are kept apart, if the documents no longer part them."""
    label = label_id(correction.subject_id)
    if correction.action != "apart" or label != label_id(correction.object_id):
        return []
    places = [each for each in correction.name_places if each.state == "stands"]
    one, other = (
        {found.sense_in(each.document_id, label) for each in places if each.concept_id == concept}
        for concept, _ in correction.concepts
    )
    return places if one & other else []


def meant_id(correction: Correction, concept_id: str) -> str:
    """A label that has gained other senses is left to them when the corrected one is gone."""
    places = [each for each in correction.name_places if each.concept_id == concept_id]
    if any(each.state == "stands" for each in places):
        return concept_id
    return min((each.sense for each in places if each.sense), default=concept_id)


def of_concepts(correction: Correction, identities: Identities) -> Standing:
    """For a merge, a split, or two that are kept apart."""
    ids = {
        each: meant_id(correction, each)
        for each in (correction.subject_id, correction.object_id, *correction.merged_ids)
    }
    places = [each.model_copy(update={"concept_id": ids[each.concept_id]}) for each in correction.name_places]
    meant = correction.model_copy(
        update={
            "subject_id": ids[correction.subject_id],
            "object_id": ids[correction.object_id],
            "merged_ids": [ids[each] for each in correction.merged_ids],
            "name_places": places,
        }
    )
    standing = (of_split if correction.action == "split" else of_merge)(with_nodes(meant, identities))
    applied = [each.model_copy(update={"made_as": correction.correction_id}) for each in standing.applied]
    own = [each for each in places if each.concept_id == meant.subject_id]
    return Standing(applied, standing.lapse or _sense_gone([meant.subject_id], own), standing.now)


def _sense_gone(ids: Iterable[str], places: Iterable[Place]) -> str:
    """The documents' fingerprints cannot tell it, since the label's other senses have the same."""
    is_gone = {each.state for each in places} == {"gone"} and any(each != label_id(each) for each in ids)
    return IN_NO_DOCUMENT if is_gone else ""


def with_nodes(correction: Correction, identities: Identities) -> Correction:
    """Its places hold the concepts that the rules find, and the person saw their nodes."""

    def as_node(name: Name, document_id: str) -> Name:
        node = identities.in_document(document_id).get(name.concept_id)
        return (
            Name(concept_id=node.concept_id, label=node.label or name.label, written=name.written)
            if node
            else name
        )

    def now(place: NamePlace) -> list[Name]:
        if place.state == "stands":
            return [as_node(name, place.document_id) for name in place.now]
        # A sense that is gone must not pass for the senses that are left.
        own = label_id(place.concept_id)
        return [
            n.model_copy(update={"concept_id": place.concept_id}) if n.concept_id == own else n
            for n in place.now
        ]

    places = [each.model_copy(update={"now": now(each)}) for each in correction.name_places]
    return correction.model_copy(update={"name_places": places})


def of_withdrawal(correction: Correction, resolve: Callable[[Name, str], str]) -> Standing:
    """It holds for whatever stands at its places. `resolve` gives a name's concept id in a document."""
    as_made = _applied(correction)
    claims = {(as_made.subject_id, as_made.relation_type, as_made.object_id): set(as_made.claim_ids)}
    changed, lapse = [], ""
    for place in correction.places:
        # Without its document a name resolves to its whole label, and so to the senses that are left.
        is_as_made = place.state == "gone" and place.seen.relation_type == correction.relation_type
        seen = (name.concept_id for name in place.seen.ends)
        made = dict(zip(seen, (as_made.subject_id, as_made.object_id), strict=True)) if is_as_made else {}
        for claim in place.now:
            if is_reversed(place.seen, claim):
                claims[as_made.subject_id, as_made.relation_type, as_made.object_id].add(claim.claim_id)
                lapse = "Its type has been turned round. Its sentences stay withdrawn, but not the reverse relation."
                continue
            subject, target = (made.get(n.concept_id) or resolve(n, place.document_id) for n in claim.ends)
            claims.setdefault((subject, claim.relation_type, target), set()).add(claim.claim_id)
            if claim.description and claim.relation_id != place.seen.relation_id:
                changed.append(claim.description)
    applied = [
        as_made.model_copy(
            update={
                "subject_id": subject,
                "relation_type": kind,
                "object_id": target,
                "claim_ids": sorted(ids),
            }
        )
        for (subject, kind, target), ids in claims.items()
    ]
    gone = _sense_gone([as_made.subject_id, as_made.object_id], correction.places)
    return Standing(applied, gone or lapse, _listed(changed))


def is_reversed(seen: Claim, now: Claim) -> bool:
    """A type that is turned round and keeps its name says the opposite of what was seen."""
    return seen.relation_type == now.relation_type and seen.is_turned != now.is_turned


def of_acceptance(correction: Correction) -> Standing:
    """It holds only for what the person saw, so not for qualifiers that the claim has gained since."""
    for place in correction.places:
        sound = [each for each in place.now if not each.is_rejected]
        for claim in (each for each in sound if each.is_same or each.says_more):
            subject, target = (name.concept_id for name in claim.ends)
            ids = {"subject_id": subject, "object_id": target, "claim_ids": [claim.claim_id]}
            accepted = claim if claim.is_same else place.seen
            now = claim.triple if claim.description and claim.relation_id != place.seen.relation_id else ""
            if claim.doubt not in ("", place.seen.doubt):
                return Standing(
                    [], f"Its table now puts it in doubt as {claim.doubt}, which was not accepted."
                )
            applied = _applied(
                correction, **ids, qualifiers=accepted.qualifiers or (), doubt=place.seen.doubt
            )
            return Standing([applied], now=now)
        if sound and place.state == "stands":
            is_edited = sound[0].description in ("", place.seen.description)
            change = "Its words have changed" if is_edited else f"It now reads {sound[0].description}"
            return Standing([], f"{change}, which is not what was accepted.")
    return Standing([])


def of_merge(correction: Correction) -> Standing:
    if not (correction.object or any(place.text for place in correction.name_places)):  # all is forgotten
        return Standing([_applied(correction)])
    merged, kept = (_concept(correction, *each) for each in correction.concepts)
    if len(merged.ids) == 1 and merged.ids == kept.ids:
        return Standing([], "The rules or the glossary now make the two one concept.")
    if not kept.concept_id or kept.concept_id == merged.concept_id:
        return Standing([], kept.doubt or merged.doubt)
    into = _applied(correction, object_id=kept.concept_id, object=kept.label)
    # The old id may stand in documents that have none of its places.
    labels = {correction.subject_id: correction.subject, merged.concept_id: merged.label}
    applied = [
        into.model_copy(update={"subject_id": concept_id, "subject": label})
        for concept_id, label in labels.items()
        if concept_id not in ("", kept.concept_id)
    ]
    is_changed = (merged.concept_id, kept.concept_id) != (correction.subject_id, correction.object_id)
    now = (
        f"{merged.label} {'into' if correction.action == 'merge' else 'and'} {kept.label}"
        if is_changed and merged.concept_id
        else ""
    )
    return Standing(applied, merged.doubt or kept.doubt, now)


def of_split(correction: Correction) -> Standing:
    if not correction.name:
        return Standing([])
    other = _concept(correction, correction.object_id, correction.object)
    as_made = _applied(correction, object_id=other.concept_id or correction.object_id, object=other.label)
    known = {correction.subject_id, *correction.merged_ids}
    places = _current(place for place in correction.name_places if place.concept_id in known)
    found = [(place, name) for place in places for name in place.now if name.concept_id != as_made.object_id]
    if places and not found:
        return Standing([as_made], "The rules or the glossary now part the two.")
    kept = [(place, name) for place, name in found if plain(name.written) == plain(correction.name)]
    if not kept and len({(name.concept_id, plain(name.written)) for _, name in found}) > 1:
        return Standing([as_made], _several(correction.name, (name.written for _, name in found)))
    applied = {(each, correction.name, correction.document_id): as_made for each in known}
    for place, name in kept or found:
        # A name that has become a concept of its own may be one in other documents too, and mean something else.
        is_parted = is_spelled_as(name.label, name.written) and not is_spelled_as(
            correction.subject, correction.name
        )
        document_id = (
            place.document_id if is_parted and name.concept_id not in known else correction.document_id
        )
        today = {
            "subject_id": name.concept_id,
            "merged_ids": [],
            "name": name.written,
            "document_id": document_id,
        }
        applied.setdefault((name.concept_id, name.written, document_id), as_made.model_copy(update=today))
    now = "" if kept or not found else f"“{found[0][1].written}” is {as_made.object}"
    return Standing([as_made, *(each for each in applied.values() if each is not as_made)], now=now)


class _Concept(NamedTuple):
    concept_id: str  # empty if it is not clear which one was meant
    label: str
    ids: set[str]  # all that stand at its places
    doubt: str = ""


def _concept(correction: Correction, concept_id: str, label: str) -> _Concept:
    """The one that stands where this one stood."""
    places = _current(place for place in correction.name_places if place.concept_id == concept_id)
    labels = {name.concept_id: name.label for place in places for name in place.now} or {concept_id: label}
    if concept_id in labels:
        others = [p.now for p in places if all(name.concept_id != concept_id for name in p.now)]
        doubt = f"In some places {label} is now {_listed(n.label for now in others for n in now)}, which it leaves out."
        return _Concept(concept_id, label, set(labels), doubt if others else "")
    if len(labels) > 1:
        return _Concept("", label, set(labels), _several(label, labels.values()))
    [(new_id, new_label)] = labels.items()
    if any(place.is_named_here for place in places):
        return _Concept(new_id, new_label, {new_id})
    return _Concept(
        "", label, {new_id}, f"The rules now take {label} for {new_label}, which may not be meant."
    )


def _current(places: Iterable[NamePlace]) -> list[NamePlace]:
    """What stood last at a place counts only if nothing stands at any."""
    every = list(places)
    return [place for place in every if place.state == "stands"] or every


def _several(old: str, new: Iterable[str]) -> str:
    return f"{old} is now {_listed(new)}, and it is not clear which was meant."


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    return " and ".join([*distinct[:NAMES_SHOWN], *(["others"] if distinct[NAMES_SHOWN:] else [])])


def _applied(correction: Correction, **today: Any) -> Applied:
    fields = {**dict(correction), "places": [], "name_places": [], **today}
    return Applied(**fields, made_as=correction.correction_id)
