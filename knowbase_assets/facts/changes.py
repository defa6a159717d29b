"""The facts that an edit adds and removes. Only sentences that differ are parsed."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from typing import Literal

from pydantic import BaseModel

from knowbase_assets.documents.chain.extraction import Extraction, Extractor
from knowbase_assets.documents.formats.reading import document_from_wikitext
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.pairs import SectionPair
from knowbase_assets.facts.blocks import differing_blocks
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.supersession.edit import Edit

# A sentence's words with the concepts that it pairs, since a link's target can change under the same words.
Sentence = tuple[str, tuple[tuple[str, str], ...]]


class Fact(BaseModel):
    change: Literal["added", "removed"]
    subject: str
    relation_type: str
    object: str
    stands: bool  # the latest revision still differs from the parent in this way
    sentence: str
    relation_id: str


def changed_facts(extractor: Extractor, edit: Edit, *, language: str) -> list[Fact]:
    """Removed facts first. Where the latest text is hidden, every change is taken to stand."""
    if edit.parent is None or edit.pending is None:
        raise KnowbaseError("the edit's text is hidden")
    reader = _Reader(extractor, language, [*edit.file_namespaces, *edit.category_namespaces])
    before, after = reader.differing_statements(edit.parent, edit.pending)
    by_edit = _gain(before, after)
    changed = {
        bundle.relation_id: bundle
        for sign, bundles in ((-1, before), (1, after))
        for bundle in bundles
        if bundle.is_promotable and by_edit[bundle.relation_id] * sign > 0
    }
    by_now = by_edit
    if changed and edit.latest not in (None, edit.pending):
        concepts = {frozenset((each.subject_concept_id, each.object_concept_id)) for each in changed.values()}
        by_now = _gain(*reader.differing_statements(edit.parent, edit.latest or "", only=concepts))
    return [
        Fact(
            change="added" if by_edit[relation_id] > 0 else "removed",
            subject=bundle.subject_label,
            relation_type=bundle.relation_type_candidate,
            object=bundle.object_label,
            stands=by_edit[relation_id] * by_now[relation_id] > 0,
            sentence=bundle.sentence,
            relation_id=relation_id,
        )
        for relation_id, bundle in changed.items()
    ]


def _gain(before: list[EvidenceBundle], after: list[EvidenceBundle]) -> Counter[str]:
    """Unsure statements count here, so that rewording a fact into a harder sentence does not remove it."""
    gain = Counter(bundle.relation_id for bundle in after)
    gain.subtract(bundle.relation_id for bundle in before)
    return gain


class _Fragment:
    """The paragraphs of one revision that the other lacks."""

    def __init__(self, extraction: Extraction) -> None:
        self._extraction = extraction
        self.sentences: defaultdict[Sentence, list[list[SectionPair]]] = defaultdict(list)
        places = defaultdict(list)
        for pair in extraction.pairs:
            places[pair.context_id, pair.sentence_start, pair.sentence_end].append(pair)
        texts = {section.context_id: section.text for section in extraction.document.sections}
        for (context_id, start, end), pairs in places.items():
            concepts = tuple((pair.first_concept_id, pair.second_concept_id) for pair in pairs)
            self.sentences[texts[context_id][start:end], concepts].append(pairs)

    def bundles_not_in(
        self, other: "_Fragment", only: Collection[frozenset[str]] | None
    ) -> list[EvidenceBundle]:
        """Rejected bundles are left out."""
        differing = [
            pair
            for sentence, places in self.sentences.items()
            if only is None or any(frozenset(concepts) in only for concepts in sentence[1])
            for pairs in places[len(other.sentences.get(sentence, [])) :]
            for pair in pairs
        ]
        return [b for b in self._extraction.of_pairs(differing).bundles if b.validation_status != "REJECTED"]


class _Reader:
    def __init__(self, extractor: Extractor, language: str, namespaces: list[str]) -> None:
        self._extractor = extractor
        self._language = language
        self._namespaces = namespaces
        # The parent's side is often the same against the pending and the latest text.
        self._fragment = cache(self._read)

    def differing_statements(
        self, old: str, new: str, *, only: Collection[frozenset[str]] | None = None
    ) -> tuple[list[EvidenceBundle], list[EvidenceBundle]]:
        """The bundles of the sentences that only `old` has, and of those that only `new` has."""
        before, after = map(self._fragment, differing_blocks(old, new))
        return before.bundles_not_in(after, only), after.bundles_not_in(before, only)

    def _read(self, wikitext: str) -> _Fragment:
        # A revision id marks it as a wiki's page, whose link targets are concepts.
        document = document_from_wikitext(
            wikitext, document_id="edit", language=self._language, namespaces=self._namespaces, revision_id=0
        )
        return _Fragment(Extraction(self._extractor, document))
