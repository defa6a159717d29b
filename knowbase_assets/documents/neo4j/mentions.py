"""The mentions that a document has in the graph. Every concept that a relation needs has one."""

from collections.abc import Iterator

from knowbase_assets.documents.model import Mention
from knowbase_assets.documents.neo4j.snapshot import DocumentSnapshot
from knowbase_assets.documents.relations.model import LINK_METHODS, VALUE_METHODS, EvidenceBundle

PHRASE = "phrase"


def mentions_to_write(snapshot: DocumentSnapshot) -> list[Mention]:
    """A one-off noun is left out unless a sound bundle uses it. Those of a user's graph are there already."""
    sound = [each for each in snapshot.bundles if each.is_promotable or each.validation_status == "PROMOTED"]
    used = [each for bundle in sound for each in _participants(bundle)]
    used_ids = {each.concept_id for each in used}
    found = [each for each in snapshot.mentions if each.method != "noun" or each.concept_id in used_ids]
    unmentioned = used_ids.difference(each.concept_id for each in found)
    added = [each for each in used if each.concept_id in unmentioned]
    return added if snapshot.from_graph else [*found, *added]


def _participants(bundle: EvidenceBundle) -> Iterator[Mention]:
    """Its ends and its qualifiers' concepts. A pronoun's is placed at the antecedent."""
    for end, concept_id, label in (
        (bundle.evidence_subject, bundle.subject_concept_id, bundle.subject_label),
        (bundle.evidence_object, bundle.object_concept_id, bundle.object_label),
    ):
        named = (
            bundle.evidence_link if bundle.evidence_link and end.extraction_method in LINK_METHODS else end
        )
        yield Mention(
            context_id=named.source_context_id,
            char_start=named.char_start,
            char_end=named.char_end,
            label=label,
            concept_id=concept_id,
            confidence=end.confidence,
            method=end.extraction_method if end.extraction_method in VALUE_METHODS else PHRASE,
        )
    for each in bundle.qualifiers:
        if each.concept_id:
            yield Mention(
                context_id=bundle.evidence_subject.source_context_id,
                char_start=each.char_start,
                char_end=each.char_end,
                label=each.label or each.text,
                concept_id=each.concept_id,
                confidence=bundle.confidence,
                method=PHRASE,
            )
