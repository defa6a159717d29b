"""Short hashes of what a document names and claims, which tell from its notes whether a correction concerns it.

Two may be equal by chance. That costs a needless promotion and nothing else.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.model import LINK_METHODS, EvidenceBundle, EvidenceFragment
from knowbase_assets.project.identifiers import content_id


def fingerprint(*ids: str) -> str:
    return f"{zlib.crc32(' '.join(ids).encode()):08x}"


def sentence_hash(sentence: str) -> str:
    return content_id(sentence)


def fingerprints_of(
    document: Document, mentions: Sequence[Mention], bundles: Sequence[EvidenceBundle]
) -> str:
    """Of each concept and name, and of each sound bundle's claim, sentence and pair of ends. Joined by spaces."""
    texts = {section.context_id: section.text for section in document.sections}
    named = {(mention.concept_id, written_form(mention, texts)) for mention in mentions}
    found: set[str] = set()
    for bundle in bundles:
        if bundle.validation_status != "REJECTED":
            named.update(concepts_in(bundle))
            found.update(map(fingerprint, (bundle.claim_id, sentence_hash(bundle.wording))))
            found.add(fingerprint(bundle.subject_concept_id, bundle.object_concept_id))
    found.update(fingerprint(each) for concept, name in named for each in (concept, concept_id(name)))
    return " ".join(sorted(found))


def written_form(mention: Mention, texts: Mapping[str, str]) -> str:
    if mention.char_start is None:
        return mention.label
    return texts.get(mention.context_id, "")[mention.char_start : mention.char_end]


def concepts_in(bundle: EvidenceBundle) -> Iterator[tuple[str, str]]:
    """The id of each concept that takes part, and how it is written."""
    yield bundle.subject_concept_id, name_at(bundle, bundle.evidence_subject)
    yield bundle.object_concept_id, name_at(bundle, bundle.evidence_object)
    yield from ((each.concept_id, each.text) for each in bundle.qualifiers if each.concept_id)


def name_at(bundle: EvidenceBundle, end: EvidenceFragment) -> str:
    """A pronoun goes with the name that it stands for."""
    link = bundle.evidence_link
    return link.text if link and end.extraction_method in LINK_METHODS else end.text
