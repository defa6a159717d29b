"""Giving corrections their places, and finding what stands there today."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import concept_id, label_id, sense_id
from knowbase_assets.documents.graph.corrections.applied import identities_under, meant_id
from knowbase_assets.documents.graph.corrections.corrector import Corrector
from knowbase_assets.documents.graph.corrections.table import Correction
from knowbase_assets.documents.graph.identity.nodes import Identities
from knowbase_assets.documents.places.fingerprints import fingerprint
from knowbase_assets.documents.places.follower import Follower, forget_places, with_new
from knowbase_assets.quality.places import ClaimPlace, NamePlace

# A concept may be named a million times. So many of its places show what became of it.
MOST_DOCUMENTS = 20
MOST_PLACES_A_DOCUMENT = 5


class _Sought(NamedTuple):
    """The places of one concept of a correction."""

    correction: Correction
    concept_id: str  # as the correction has it
    node_id: str
    name_id: str = ""  # of the spelling, if only one is meant
    document_id: str = ""


def follow_corrections(
    follower: Follower, corrections: Sequence[Correction], *, new: Collection[str] = ()
) -> list[Correction]:
    """Those whose ids are `new` get their first places, and others get more when none of theirs is left."""
    claims = follower.claims(
        [each.places for each in corrections], [each.action == "withdraw" for each in corrections]
    )
    names = follower.names([each.name_places for each in corrections])
    followed = [
        each.model_copy(update={"places": places, "name_places": name_places})
        for each, places, name_places in zip(corrections, claims, names, strict=True)
    ]
    found = Identities.of(follower.store)
    nodes = identities_under(followed, found)
    sought = [one for each in followed for one in _sought(each, nodes, is_new=each.correction_id in new)]
    _add_names(follower, sought, nodes)
    for each in followed:
        each.name_places = [_with_sense(place, found) for place in each.name_places]
    _add_statements(follower, followed, new, found)
    return list(map(_with_text_again, followed))


def without_removed_text(correction: Correction, sources: Container[str], corrector: Corrector) -> Correction:
    """`sources` are the hashes of the files that the project has."""
    kept = _without_removed_text(correction, sources, corrector)
    if correction.is_imported and not correction.places:
        # What no document has had yet is the imported file's text.
        placed = {each.concept_id for each in correction.name_places}
        if correction.subject_id not in placed:
            kept.subject, kept.name = correction.subject, correction.name
        if correction.object_id not in placed and (kept.action != "split" or not placed):
            kept.object = correction.object
    return kept


def _without_removed_text(
    correction: Correction, sources: Container[str], corrector: Corrector
) -> Correction:
    places = forget_places(correction.places, sources)
    name_places = forget_places(correction.name_places, sources)
    named = {each.concept_id for each in name_places if each.text}
    # A concept's forgotten places only serve to find it again.
    name_places = [each for each in name_places if each.text or each.concept_id not in named]
    kept = correction.model_copy(update={"places": places, "name_places": name_places})
    if all(each.seen.sentence != kept.sentence for each in places if each.text):
        kept.sentence = _own_sentence(kept)
    if not correction.concepts:
        labelled = [each for each in places if each.seen.has_labels]
        for end, side in enumerate(("subject", "object")):
            # The label that was shown may have come from another document, by a join or a merge.
            names = [(each.seen.ends[end], each.document_id) for each in labelled]
            labels = [name.label for name, _ in names] + [corrector.concept_of(*each).label for each in names]
            if getattr(kept, side) not in labels:
                setattr(kept, side, next(iter(labels), ""))
        return kept
    nodes = corrector.found_identities
    changed = named - {each.concept_id for each in name_places if each.text and not each.changed_by_edit}
    changed = {each for each in changed if not nodes.joined_into(each)}  # their label is still in a document
    is_unnamed = named.isdisjoint([kept.subject_id, *kept.merged_ids])
    if kept.subject_id not in named - changed:
        kept.subject = ""
    if is_unnamed:
        kept.name = ""
    # A label that a person typed for a split is theirs, and nothing could bring it back.
    is_from_text = kept.action != "split" or kept.object_id == kept.name_id
    if is_from_text and (kept.object_id in changed or (is_unnamed and kept.object_id not in named)):
        kept.object = ""
    return kept


def _with_sense(place: NamePlace, found: Identities) -> NamePlace:
    if place.state != "stands":
        return place
    sense = found.sense_in(place.document_id, place.concept_id)
    return place.model_copy(update={"sense": "" if sense == place.concept_id else sense})


def _own_sentence(correction: Correction) -> str:
    own = (each.seen.sentence for each in correction.places if each.document_id == correction.document_id)
    return next(filter(None, own), "")


def _with_text_again(correction: Correction) -> Correction:
    """Fills what was forgotten from the places that have text."""
    found: dict[str, str] = {}
    for seen in (each.seen for each in correction.places if each.seen.has_labels):
        found = {"subject": seen.ends[0].label, "object": seen.ends[1].label} | found
    found["sentence"] = _own_sentence(correction)
    for place in (each for each in correction.name_places if each.text):
        name = place.now[0]
        if concept_id(name.written) == correction.name_id:
            found |= {"name": name.written, "object": name.written}
        for side, concept in (("subject", correction.subject_id), ("object", correction.object_id)):
            if name.concept_id == concept or (name.concept_id, concept) == (
                label_id(concept),
                place.concept_id,
            ):
                found.setdefault(side, name.label)
    return correction.model_copy(
        update={key: text for key, text in found.items() if not getattr(correction, key)}
    )


def _add_statements(
    follower: Follower, corrections: Sequence[Correction], new: Collection[str], identities: Identities
) -> None:
    """Of withdrawn relations."""
    sought = {
        each.correction_id: each
        for each in corrections
        if each.action == "withdraw"
        and (each.correction_id in new or not any(place.state == "stands" for place in each.places))
    }
    if not sought:
        return
    corrector = Corrector([*(each for each in corrections if each.concepts), *sought.values()], identities)
    keys = (
        key
        for key, notes in follower.notes.items()
        if any(each.action == "withdraw" for each in corrector.concerning(notes))
    )
    found: defaultdict[str, list[ClaimPlace]] = defaultdict(list)
    for document, _ in follower.documents((key, None) for key in keys):
        for bundle in (each for each in document.bundles if each.validation_status != "REJECTED"):
            if withdrawal := corrector.withdrawal_of_found(bundle):
                found[withdrawal.correction_id].append(document.place_of(bundle))
    for correction_id, places in found.items():
        sought[correction_id].places = with_new(sought[correction_id].places, places)


def _sought(correction: Correction, nodes: Identities, *, is_new: bool) -> Iterator[_Sought]:
    for concept in (*(each for each, _ in correction.concepts), *correction.merged_ids):
        places = [each for each in correction.name_places if each.concept_id == concept]
        names = (
            {(concept, correction.name_id)} if is_new or (correction.is_imported and not places) else set()
        )
        if not any(place.state == "stands" for place in places):
            meant = meant_id(correction, concept)
            names.update(
                (
                    meant if name.concept_id in nodes.found_as(concept) else name.concept_id,
                    concept_id(name.written) if name.written else correction.name_id,
                )
                for place in places
                for name in place.now
            )
        if correction.action == "split" and concept != correction.object_id:
            yield from (_Sought(correction, concept, *name, correction.document_id) for name in sorted(names))
        else:
            yield from (_Sought(correction, concept, each) for each in sorted({each for each, _ in names}))


def _add_names(follower: Follower, sought: Sequence[_Sought], nodes: Identities) -> None:
    def means_it(each: _Sought, found: str, document_id: str) -> bool:
        """An imported label, and one that new rules have given, stand for each of their senses."""
        is_new_label = each.correction.action == "split" and each.concept_id == each.correction.object_id
        is_any_sense = (each.correction.is_imported and not is_new_label) or each.node_id != each.concept_id
        ids = nodes.node_id(document_id, found), sense_id(found, document_id), is_any_sense and found
        return each.node_id in ids and each.document_id in ("", document_id)

    def keys_of(each: _Sought, found: str) -> list[str]:
        both = set(keys[fingerprint(found)]).intersection(keys[fingerprint(each.name_id or found)])
        return sorted(key for key in both if means_it(each, found, follower.notes[key].document_id))

    wanted = [(each, found) for each in sought for found in nodes.found_as(each.node_id)]
    keys = follower.keys_with({fingerprint(one) for each, found in wanted for one in (found, each.name_id)})
    due = ((key, one) for one in wanted for key in keys_of(*one)[:MOST_DOCUMENTS])
    for document, (each, found) in follower.documents(due):
        is_joined = found != label_id(each.node_id)
        places = [
            place.model_copy(update={"concept_id": each.concept_id, "changed_by_edit": is_joined})
            for place in document.places_naming(found)
            if each.name_id in ("", concept_id(place.now[0].written))
        ]
        each.correction.name_places += _varied(places)


def _varied(places: Sequence[NamePlace]) -> list[NamePlace]:
    """One for each spelling and word before it, since new rules tell "Mr Aldren" from "Mrs Aldren" by those."""
    by_words: dict[tuple[str, ...], NamePlace] = {}
    for place in places:
        before = place.text[: place.spans[0].start].split()[-1:]
        by_words.setdefault((place.now[0].written, *before), place)
    # A capital tells a title or the rest of a name.
    ordered = sorted(by_words, key=lambda words: not words[-1][:1].isupper())
    return [by_words[words] for words in ordered[:MOST_PLACES_A_DOCUMENT]]
