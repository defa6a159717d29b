"""One document's claims and names by where they stand: making places of them, and looking at a place again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from operator import attrgetter
from typing import Any, Self, TypeVar

from knowbase_assets.documents.concept_ids import label_id
from knowbase_assets.documents.model import COMMON_METHODS, Document, Mention
from knowbase_assets.documents.places.fingerprints import concepts_in, sentence_hash
from knowbase_assets.documents.places.quotations import SearchedText
from knowbase_assets.documents.places.sameness import Sameness, claim_of, is_spelled_as, reworded
from knowbase_assets.documents.places.spans import BySpan, all_meet, moved
from knowbase_assets.documents.relations.model import (
    LINK_METHODS,
    SUPPLIED_METHODS,
    EvidenceBundle,
    EvidenceFragment,
    Qualifier,
)
from knowbase_assets.documents.store.document import ChangedMeanwhileError, StoredDocument
from knowbase_assets.documents.store.tables import MENTIONS, SECTIONS, VALIDATED_BUNDLES
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.store import Store
from knowbase_assets.quality.places import Claim, ClaimPlace, Name, NamePlace, Place, Span

CHARACTERS_AROUND = 100
PlaceT = TypeVar("PlaceT", bound=Place)


class PlacedDocument:
    """`version` is the content hash of the bundles, if they are the stored ones."""

    def __init__(
        self,
        document: Document,
        mentions: Sequence[Mention],
        bundles: Sequence[EvidenceBundle],
        *,
        source_hash: str,
        version: str = "",
    ) -> None:
        self.bundles, self._mentions = bundles, mentions
        self.document_id, self._language = document.document_id, document.language
        self._source_hash = source_hash
        self._marks: dict[str, Any] = {
            "document_id": self.document_id,
            "checked_on": version,
            "checked_in": content_id(self.document_id, source_hash),
        }
        sections = document.sections
        self._text = SearchedText("\n".join(section.text for section in sections))
        starts = accumulate((len(section.text) + 1 for section in sections), initial=0)
        self._starts = {section.context_id: start for section, start in zip(sections, starts, strict=False)}

    @classmethod
    def stored(cls, store: Store, key: str) -> Self | None:
        """None while a run has half redone it."""
        stored = StoredDocument.of(store, key, [SECTIONS, MENTIONS, VALIDATED_BUNDLES])
        if not stored.is_made_from(VALIDATED_BUNDLES, SECTIONS, MENTIONS):
            return None
        try:
            found = stored.document(), stored.rows(MENTIONS), stored.rows(VALIDATED_BUNDLES)
        except ChangedMeanwhileError:
            return None
        source_hash, version = stored[SECTIONS].source_hash, stored[VALIDATED_BUNDLES].content_hash
        return cls(*found, source_hash=source_hash, version=version)

    def place_of(self, bundle: EvidenceBundle) -> ClaimPlace:
        sentence, claim = self._sentence(bundle), claim_of(bundle)
        quoted = self._quoted(sentence, self._parts(bundle))
        return ClaimPlace(**quoted, sentence_start=sentence.start - quoted["start"], seen=claim, now=[claim])

    def places_naming(self, concept_id: str) -> Iterator[NamePlace]:
        for span, name in self._named.get(concept_id, {}).items():
            yield NamePlace(**self._quoted(span, [span]), concept_id=concept_id, now=[name])

    def claims(self, places: Iterable[ClaimPlace]) -> list[ClaimPlace]:
        """Follows those that are in this document."""
        return [self.follow_claim(each) if each.document_id == self.document_id else each for each in places]

    def names(self, places: Iterable[NamePlace]) -> list[NamePlace]:
        return [self.follow_name(each) if each.document_id == self.document_id else each for each in places]

    def follow_claim(self, place: ClaimPlace) -> ClaimPlace:
        is_edited = place.source_hash != self._source_hash
        if not (spans := self._find_claim(place, is_edited=is_edited)):
            return self._checked(place, state="gone")
        bundles = list(self._standing_at(spans, place.seen.relation_type))
        found = list(map(claim_of, bundles))
        if is_edited and any(_has_another_antecedent(each, place.seen) for each in found):
            return self._checked(place, state="gone")
        unchanged = [each for each in found if each.claim_id == place.seen.claim_id and not each.is_rejected]
        now = [self._judged(place, each, is_edited=is_edited) for each in unchanged or found]
        if is_edited or not place.text:
            place = self._quoted_anew(place, spans, bundles, now)
        state = "empty" if all(each.is_rejected for each in now) else "stands"
        return self._checked(place, state=state, now=now or place.now)

    def follow_name(self, place: NamePlace) -> NamePlace:
        if not (spans := self._text.find(place, is_edited=place.source_hash != self._source_hash)):
            return self._checked(place, state="gone")
        if not (found := self._names.overlapping(spans[0])):
            return self._checked(place, state="empty")
        now = list(dict.fromkeys(self._meant(spans[0], found)))
        is_here = any(
            each.concept_id in self._supplied or is_spelled_as(each.label, each.written) for each in now
        )
        if place.source_hash != self._source_hash:
            is_changed = all(each.concept_id != label_id(place.concept_id) for each in now)
            place = place.model_copy(update={**self._quoted(spans[0], spans), "changed_by_edit": is_changed})
        return self._checked(place, state="stands", now=now, is_named_here=is_here)

    def _judged(self, place: ClaimPlace, claim: Claim, *, is_edited: bool) -> Claim:
        """One new word can turn a sentence round, so only another reading of the same file may change it."""
        earlier = [each for each in (place.seen, *place.now) if each.is_same or each.says_more]
        if is_edited and all(each.sentence_hash != claim.sentence_hash for each in earlier):
            return claim.model_copy(update={"is_same": False})
        if known := next((each for each in earlier if each.equals(claim)), None):
            return claim.model_copy(update={"is_same": known.is_same, "says_more": known.says_more})
        is_forgotten = not place.text and claim.claim_id == place.seen.claim_id
        return self._sameness.judged(reworded(place.seen, claim) if is_forgotten else place.seen, claim)

    def _quoted_anew(
        self,
        place: ClaimPlace,
        spans: Sequence[Span],
        bundles: Sequence[EvidenceBundle],
        now: Sequence[Claim],
    ) -> ClaimPlace:
        """If its sentence is still there. What stood around that may be gone, and a name with it."""
        same = [each for each in bundles if sentence_hash(each.wording) == place.seen.sentence_hash]
        if not same:
            return place
        sentence = self._sentence(same[0])
        quoted = self._quoted(sentence, spans)
        seen = next(
            (
                reworded(place.seen, each)
                for each in now
                if each.is_same or each.claim_id == place.seen.claim_id
            ),
            place.seen.without_text().model_copy(update={"sentence": same[0].sentence}),
        )
        update = {**quoted, "sentence_start": sentence.start - quoted["start"], "seen": seen}
        return place.model_copy(update=update)

    def _meant(self, span: Span, found: Sequence[tuple[Span, Name]]) -> list[Name]:
        """A role in front of a name may have become a concept of its own."""
        words, names = self._text.text[span.start : span.end], [name for _, name in found]
        return (
            [name for each, name in found if each == span]
            or [name for name in names if self._sameness.is_one_name(words, name.written)]
            or [name for name in names if name.concept_id in self._proper]
            or names
        )

    def _checked(self, place: PlaceT, **found: Any) -> PlaceT:
        return place.model_copy(update=self._marks | found)

    def _quoted(self, whole: Span, spans: Sequence[Span]) -> dict[str, Any]:
        start = max(whole.start - CHARACTERS_AROUND, 0)
        return self._marks | {
            "source_hash": self._source_hash,
            "text": self._text.text[start : whole.end + CHARACTERS_AROUND],
            "start": start,
            "spans": moved(spans, -start),
        }

    def _find_claim(self, place: ClaimPlace, *, is_edited: bool) -> list[Span] | None:
        """What is around a sentence matters only if that has changed, or is there several times.

        A table's claim is found by its cells, wherever its row and its columns now are.
        """
        worded = self._worded.get(place.seen.sentence_hash, [])
        if worded and worded[0].kind == "table":
            return self._parts(max(worded, key=attrgetter("is_promotable")))
        starts = {self._sentence(each).start for each in worded}
        if len(starts) != 1 and (found := self._text.find(place, is_edited=is_edited)):
            return found
        return moved(place.spans, min(starts) - place.sentence_start) if starts else None

    def _standing_at(self, spans: Sequence[Span], relation_type: str) -> Iterator[EvidenceBundle]:
        """An end may have become part of the predicate, as when KEEP eye grows to KEEP_EYE_ON prices."""
        subject, target, *words = spans
        for number in sorted({number for _, number in chain(*map(self._bundle_parts.overlapping, spans))}):
            bundle = self.bundles[number]
            parts = self._parts(bundle)
            # "Founded and owned by" has two predicates, though they share a word.
            has_its_words = all_meet(words, parts[2:]) or all_meet(parts[2:], words)
            if all_meet([subject, target], parts) and (
                has_its_words or bundle.relation_type_candidate == relation_type
            ):
                yield bundle

    def _span(self, context_id: str, part: EvidenceFragment | Qualifier | Mention) -> Span:
        start = self._starts[context_id]
        return Span(start=start + (part.char_start or 0), end=start + (part.char_end or 0))

    def _parts(self, bundle: EvidenceBundle) -> list[Span]:
        found = bundle.as_found
        fragments = [found.evidence_subject, found.evidence_object, *found.evidence_predicate]
        return [self._span(each.source_context_id, each) for each in fragments]

    def _sentence(self, bundle: EvidenceBundle) -> Span:
        start = self._starts[bundle.evidence_subject.source_context_id] + bundle.sentence_start
        return Span(start=start, end=start + len(bundle.sentence))

    @cached_property
    def _worded(self) -> dict[str, list[EvidenceBundle]]:
        found = defaultdict(list)
        for bundle in self.bundles:
            found[sentence_hash(bundle.wording)].append(bundle)
        return found

    @cached_property
    def _bundle_parts(self) -> BySpan[int]:
        """Of a table's bundle only its own cell, since all rows share the header."""
        return BySpan(
            (span, number)
            for number, bundle in enumerate(self.bundles)
            for span in self._parts(bundle)
            if bundle.kind != "table"
            or span.start == self._starts[bundle.evidence_object.source_context_id] + bundle.stated_at
        )

    @cached_property
    def _named(self) -> dict[str, dict[Span, Name]]:
        """By concept id. A bundle's end need not be a mention."""
        found = [
            (self._span(each.context_id, each), each.concept_id, each.label)
            for each in self._mentions
            if each.char_start is not None and each.context_id in self._starts
        ]
        for bundle in (each for each in self.bundles if each.validation_status != "REJECTED"):
            context_id = bundle.evidence_subject.source_context_id
            for end, concept, label in (
                (bundle.evidence_subject, bundle.subject_concept_id, bundle.subject_label),
                (bundle.evidence_object, bundle.object_concept_id, bundle.object_label),
            ):
                if end.extraction_method not in LINK_METHODS:
                    found.append((self._span(context_id, end), concept, label))
            found += [
                (self._span(context_id, each), each.concept_id, each.label or each.text)
                for each in bundle.qualifiers
                if each.concept_id
            ]
        named: defaultdict[str, dict[Span, Name]] = defaultdict(dict)
        for span, concept, label in found:
            named[concept][span] = Name(
                concept_id=concept, label=label, written=self._text.text[span.start : span.end]
            )
        return named

    @cached_property
    def _names(self) -> BySpan[Name]:
        return BySpan(each for names in self._named.values() for each in names.items())

    @cached_property
    def _sameness(self) -> Sameness:
        spellings: defaultdict[str, set[str]] = defaultdict(set)
        for concept, names in self._named.items():
            spellings[concept].update(name.written for name in names.values())
        for concept, written in (each for bundle in self.bundles for each in concepts_in(bundle)):
            spellings[concept].add(written)
        return Sameness(self._language, spellings, self._supplied)

    @cached_property
    def _proper(self) -> set[str]:
        return {each.concept_id for each in self._mentions if each.method not in COMMON_METHODS}

    @cached_property
    def _supplied(self) -> set[str]:
        return {each.concept_id for each in self._mentions if each.method in SUPPLIED_METHODS}


def place_in_sentence(document_id: str, sentence: str, claim: Claim) -> ClaimPlace:
    """For a claim whose offsets are lost. An end that is not spelled in the sentence may be any of its words."""

    def span_of(name: Name) -> Span:
        start = sentence.lower().find(name.written.lower())
        return (
            Span(start=start, end=start + len(name.written))
            if start >= 0
            else Span(start=0, end=len(sentence))
        )

    seen = claim.model_copy(update={"sentence_hash": sentence_hash(sentence), "sentence": sentence})
    spans = list(map(span_of, claim.names[:2]))
    return ClaimPlace(
        document_id=document_id, source_hash="", text=sentence, start=0, spans=spans, seen=seen, now=[seen]
    )


def _has_another_antecedent(now: Claim, seen: Claim) -> bool:
    """A name that was cut short or has grown is the same one, and so is another name of its concept."""
    words, before = set(now.link), set(seen.link)
    return not (words <= before or before <= words or now.concept_ids[:2] == seen.concept_ids[:2])
