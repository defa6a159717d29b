"""What a document says of a concept outside the graph: what it can do, and what is negated or planned."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from knowbase_assets.documents.graph.sentences import Sentence
from knowbase_assets.documents.graph.status import relation_of
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import Mention
from knowbase_assets.documents.relations.bundles import PLANNED
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.parsing.cues import pattern_of
from knowbase_assets.documents.relations.parsing.surface import MAX_SENTENCE_CHARACTERS
from knowbase_assets.documents.relations.tables.reasons import CROSSED_OUT
from knowbase_assets.documents.store.tables import Mark

RemarkKind = Literal["can", "denied", "planned"]
KINDS: dict[str | None, RemarkKind] = {
    "NEGATED": "denied",
    "DENIED": "denied",
    CROSSED_OUT: "denied",
    "FUTURE": "planned",
    PLANNED: "planned",
}


class Remark(Sentence):
    concept_id: str
    kind: RemarkKind


def kind_by_words(sentence: Sentence) -> RemarkKind | None:
    """As "can" or "plans to"."""
    lexicon, text = lexicon_of(sentence.language), sentence.sentence.lower()
    if len(text) > MAX_SENTENCE_CHARACTERS:
        return None
    if pattern_of(lexicon.plans).search(text):
        return "planned"
    return "can" if pattern_of(lexicon.abilities).search(text) else None


def remarks_of(
    bundles: Sequence[EvidenceBundle], worded: Sequence[Sentence], mentions: Callable[[], list[Mention]]
) -> list[Remark]:
    """One for each concept and sentence. `worded` are the sentences that have a kind by their words."""
    found: dict[tuple[str, str, int], Remark] = {}
    for each in (*_of_claims(bundles), *(_of_mentions(worded, mentions()) if worded else ())):
        found.setdefault((each.concept_id, each.context_id, each.sentence_start), each)
    return list(found.values())


def _of_claims(bundles: Sequence[EvidenceBundle]) -> Iterator[Remark]:
    for bundle in bundles:
        if kind := KINDS.get(bundle.rejection_reason or bundle.hold_reason):
            row = relation_of(bundle)
            for role, concept in (("subject", row.subject_concept_id), ("object", row.object_concept_id)):
                # A cross is marked too, since its row may have many.
                shown = (role, "predicate") if row.kind == "table" else (role,)
                marks = [mark for mark in row.marks if mark.role in shown]
                yield Remark(**vars(row) | {"concept_id": concept, "kind": kind, "marks": marks})


def _of_mentions(sentences: Sequence[Sentence], mentions: Sequence[Mention]) -> Iterator[Remark]:
    """A sentence such as "You can restart Kelpstore" makes no claim, so only its mentions tell what it is about."""
    places = sorted(
        (each.context_id, each.char_start, each.char_end, each.concept_id)
        for each in mentions
        if each.char_start is not None and each.char_end is not None
    )
    for each in sentences:
        at, kind = each.sentence_start, kind_by_words(each)
        first, last = (bisect_left(places, (each.context_id, at + step)) for step in (0, len(each.sentence)))
        for _, start, end, concept in places[first:last]:
            marks = [Mark(role="subject", start=start - at, end=end - at)]
            yield Remark(**vars(each) | {"concept_id": concept, "kind": kind, "marks": marks})
