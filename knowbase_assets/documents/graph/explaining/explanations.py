"""What each sentence of a section gave, or why it gave nothing. Nothing is parsed here."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from knowbase_assets.documents.formats.blocks import BULLET, GAP
from knowbase_assets.documents.graph.corrections.corrector import WITHDRAWN_BY_PERSON
from knowbase_assets.documents.graph.explaining.reasons import Reason, is_claim, reason, reasons_of
from knowbase_assets.documents.graph.status import MARKED_WRONG, is_held_by_gate
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import Anchor, Document, Mention, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.parsing.anchors import anchor_mentions, anchors_between
from knowbase_assets.documents.relations.parsing.pairs import (
    MAX_SENTENCE_MENTIONS,
    link_words,
    sentence_spans,
)
from knowbase_assets.documents.relations.parsing.series import LONGEST_LIST, find_series, list_lines
from knowbase_assets.documents.relations.parsing.surface import MAX_SENTENCE_CHARACTERS

OUTCOMES = ("promoted", "held", "withdrawn", "unsure", "rejected")  # the nearest to a relation first
WITHDRAWING_REASONS = (MARKED_WRONG, WITHDRAWN_BY_PERSON)
_LEAD_IN_END = re.compile(r":(?=[^\S\n]*\n)")


def outcome_of(bundle: EvidenceBundle) -> str:
    """One of OUTCOMES, for a bundle with its final status."""
    if bundle.validation_status == "REJECTED":
        return "withdrawn" if bundle.rejection_reason in WITHDRAWING_REASONS else "rejected"
    if bundle.validation_status == "CANDIDATE":
        return "held" if is_held_by_gate(bundle) else "unsure"
    return "promoted"


@dataclass
class ExplainedSentence:
    """Offsets are the section's. The bundle of a list's item belongs to its lead-in and to the item."""

    section: Section
    start: int
    end: int
    mentions: list[Anchor]
    bundles: list[EvidenceBundle] = field(default_factory=list)  # in the order of OUTCOMES
    causes: list[Reason] = field(default_factory=list)  # of giving no relation, beyond those of its bundles

    @property
    def text(self) -> str:
        return self.section.text[self.start : self.end]

    @property
    def claims(self) -> list[EvidenceBundle]:
        return [bundle for bundle in self.bundles if is_claim(bundle)]

    @property
    def outcome(self) -> str:
        """That of its best claim, or "nothing"."""
        return next(map(outcome_of, self.claims), "nothing")


@dataclass(frozen=True)
class Explainer:
    """Holds the settings under which a document was read."""

    language: str
    allowed: Collection[str]
    is_glossary_only: bool

    def sentences(
        self,
        section: Section,
        mentions: Sequence[Mention],
        bundles: Sequence[EvidenceBundle],
        within: range | None = None,
    ) -> list[ExplainedSentence]:
        """Those that reach into `within`, or else all. The mentions and bundles are this section's."""
        within = range(len(section.text)) if within is None else within
        alone = Document(document_id="", language=section.language or self.language, sections=[section])
        anchors = anchor_mentions(alone, mentions, Counter())[section.context_id]
        sentences = [
            ExplainedSentence(section, start, end, anchors_between(anchors, start, end))
            for start, end in sentence_spans(_only_lines_of(section.text, within), alone.language, anchors)
            if start < within.stop and end > within.start
        ]
        for bundle in sorted(bundles, key=lambda bundle: OUTCOMES.index(outcome_of(bundle))):
            ends = [end.char_start or 0 for end in (bundle.evidence_subject, bundle.evidence_object)]
            for index in _holding(sentences, [bundle.sentence_start, *ends]):
                sentences[index].bundles.append(bundle)
        usable = {(anchor.char_start, anchor.char_end) for anchor in anchors}
        unusable = [each.char_start for each in mentions if (each.char_start, each.char_end) not in usable]
        with_unusable = _holding(sentences, [start for start in unusable if start is not None])
        items = _holding(sentences, list(_item_starts(section, within)))
        for index, sentence in enumerate(sentences):
            if sentence.outcome not in ("promoted", "held", "withdrawn"):
                codes = self._causes(sentence, anchors, is_item=index in items)
                sentence.causes = [*map(reason, codes)]
                sentence.causes += [reason("UNUSABLE_MENTION")] if index in with_unusable else []
        return sentences

    def _causes(self, sentence: ExplainedSentence, anchors: list[Anchor], *, is_item: bool) -> Iterator[str]:
        reasons = [each for bundle in sentence.bundles for each in reasons_of(bundle)]
        if not sentence.bundles:
            yield (silence := _silence(sentence))
            if silence in ("LEFT_OUT", "TOO_LONG", "TOO_MANY_MENTIONS"):
                return
            reasons = [reason(silence)]
        if any(each.is_about_concepts for each in reasons):
            if sentence.section.given_mentions is not None:
                yield "GIVEN_ONLY"
            elif self.is_glossary_only:
                yield "GLOSSARY_ONLY"
        if is_item and "list" in self.allowed and sentence.mentions and not sentence.claims:
            yield "LIST_ITEM"
        lexicon = lexicon_of(sentence.section.language or self.language)
        yield from self._turned_off(sentence, anchors, lexicon, is_item=is_item)

    def _turned_off(
        self, sentence: ExplainedSentence, anchors: list[Anchor], lexicon: Lexicon, *, is_item: bool
    ) -> Iterator[str]:
        """Only the settings that could bear on this sentence."""
        section, start, end = sentence.section, sentence.start, sentence.end
        lacks_link = "link" not in self.allowed and any(link_words(section.text, start, end, lexicon))
        if len(self.allowed) == 1:
            yield from ["SAFE_MODE"] if sentence.mentions or lacks_link else []
            return
        if "noun" not in self.allowed and sentence.mentions:
            yield "NOUNS_OFF"
        if "list" not in self.allowed and (is_item or find_series(section, start, end, anchors, lexicon)):
            yield "LISTS_OFF"
        if lacks_link:
            yield "LINKS_OFF"


def _silence(sentence: ExplainedSentence) -> str:
    """Why a sentence has no bundle at all."""
    if BULLET.sub("", sentence.text) == GAP:
        return "LEFT_OUT"
    if sentence.end - sentence.start > MAX_SENTENCE_CHARACTERS:
        return "TOO_LONG"
    if len(sentence.mentions) > MAX_SENTENCE_MENTIONS:
        return "TOO_MANY_MENTIONS"
    concepts = {mention.concept_id for mention in sentence.mentions}
    return {0: "NO_CONCEPT", 1: "ONE_CONCEPT"}.get(len(concepts), "NO_STATEMENT")


def _only_lines_of(text: str, within: range) -> str:
    """Blanks the other lines, which keeps the offsets. No sentence crosses a line break."""
    start, end = text.rfind("\n", 0, within.start) + 1, text.find("\n", max(within.stop - 1, 0))
    return "\n" * start + text[start : end if end >= 0 else len(text)]


def _holding(sentences: Sequence[ExplainedSentence], offsets: Sequence[int]) -> set[int]:
    """The indexes of the sentences in which these offsets lie."""
    found = ((bisect_right(sentences, each, key=lambda s: s.start) - 1, each) for each in offsets)
    return {index for index, offset in found if index >= 0 and offset < sentences[index].end}


def _item_starts(section: Section, within: range) -> Iterator[int]:
    """Of the items under a lead-in."""
    for colon in _LEAD_IN_END.finditer(section.text, max(0, within.start - LONGEST_LIST), within.stop):
        for line, is_item in list_lines(section, colon.end()):
            if line.start >= within.stop:
                break
            if is_item:
                yield line.start
