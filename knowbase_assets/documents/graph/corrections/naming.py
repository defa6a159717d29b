"""Where the stored documents name a concept, as it stands after corrections."""

from collections.abc import Iterator
from typing import NamedTuple

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.places.fingerprints import concepts_in, written_form
from knowbase_assets.documents.relations.model import VALUE_METHODS
from knowbase_assets.documents.store.tables import MENTIONS, SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError

CHARACTERS_AROUND = 90


class Place(NamedTuple):
    document_id: str
    excerpt: str


def concept_label(results: Results, concept: str) -> str:
    """Raises for a concept that no document has, and for a value."""
    for key in results.keys_naming(concept):
        for concept_id, label, method in _concepts(results, key):
            if concept_id == concept:
                if method in VALUE_METHODS:
                    raise KnowbaseError(
                        f"{label}: is a date or another value, and is neither merged nor split"
                    )
                return label
    raise KnowbaseError("no stored document has this concept; it may have changed since the page was loaded")


def first_place(results: Results, key: str, concept: str, name: str) -> Place | None:
    """Where this document writes the concept by this name."""
    if not (notes := SECTIONS.notes(results.store, key)):
        return None
    resolve, sought = results.corrector.concepts.resolve, normalise(name)
    for found_id, written, excerpt in _names(results, key):
        now = resolve(found_id, "", written=written, document_id=notes.document_id)
        if now.concept_id == concept and normalise(written) == sought:
            return Place(notes.document_id, excerpt)
    return None


def _concepts(results: Results, key: str) -> Iterator[tuple[str | None, str, str]]:
    """The id, the label and the method of each."""
    for bundle in results.bundles(key):
        yield bundle.subject_concept_id, bundle.subject_label, bundle.evidence_subject.extraction_method
        yield bundle.object_concept_id, bundle.object_label, bundle.evidence_object.extraction_method
        yield from ((each.concept_id, each.label or each.text, "") for each in bundle.qualifiers)
    yield from ((each.concept_id, each.label, each.method) for each in results.mentions(key))


def _names(results: Results, key: str) -> Iterator[tuple[str, str, str]]:
    """The id that the rules found, the written form and the words around it. Those in a relation come first."""
    for bundle in results.store.rows(VALIDATED_BUNDLES, key):
        if bundle.validation_status != "REJECTED":
            yield from ((*each, bundle.sentence) for each in concepts_in(bundle))
    texts = {section.context_id: section.text for section in results.store.rows(SECTIONS, key)}
    for mention in results.store.rows(MENTIONS, key):
        start, end = (
            (mention.char_start or 0) - CHARACTERS_AROUND,
            (mention.char_end or 0) + CHARACTERS_AROUND,
        )
        excerpt = texts.get(mention.context_id, "")[max(start, 0) : end]
        yield mention.concept_id, written_form(mention, texts), f"…{excerpt}…"
