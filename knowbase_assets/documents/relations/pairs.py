"""Which mentions share a sentence."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from operator import attrgetter

from pydantic import BaseModel

from knowbase_assets.documents.model import Document, Mention, Section
from knowbase_assets.documents.relations.model import Anchor
from knowbase_assets.documents.relations.sentences import split_sentences

MAX_SENTENCE_CHARACTERS = 1500
MAX_SENTENCE_MENTIONS = 32

COUNTS = (
    "pairs_across_sentences",
    "mentions_without_offsets",
    "mentions_with_wrong_offsets",
    "mentions_overlapping",
    "sentences_too_long",
    "sentences_with_too_many_mentions",
)


class SectionPair(BaseModel):
    """Mentions of two concepts in one sentence, in the order of the text."""

    context_id: str
    sentence_start: int
    sentence_end: int
    first_concept_id: str
    first_start: int
    second_concept_id: str
    second_start: int


class Pairing(BaseModel):
    pairs: list[SectionPair]
    counts: dict[str, int]  # what was left out, by the names in COUNTS


def find_pairs(document: Document, mentions: Sequence[Mention]) -> Pairing:
    counts = Counter(dict.fromkeys(COUNTS, 0))
    anchors = anchor_mentions(document, mentions, counts)
    pairs = [
        pair
        for section in document.sections
        if len(anchors[section.context_id]) > 1
        for pair in _section_pairs(section, document.language, anchors[section.context_id], counts)
    ]
    return Pairing(pairs=pairs, counts=counts)


def anchor_mentions(
    document: Document, mentions: Sequence[Mention], counts: Counter[str]
) -> defaultdict[str, list[Anchor]]:
    """Each section's usable mentions in text order. The others are added to `counts`."""
    texts = {section.context_id: section.text for section in document.sections}
    anchors: defaultdict[str, list[Anchor]] = defaultdict(list)
    for mention in sorted(mentions, key=lambda m: (m.char_start or 0, -(m.char_end or 0))):
        earlier = anchors[mention.context_id]
        if mention.char_start is None or mention.char_end is None:
            counts["mentions_without_offsets"] += 1
        elif not _agrees(mention, texts.get(mention.context_id, ""), mention.char_start, mention.char_end):
            counts["mentions_with_wrong_offsets"] += 1
        elif earlier and mention.char_start < earlier[-1].char_end:
            counts["mentions_overlapping"] += 1
        else:
            earlier.append(Anchor.model_validate(mention, from_attributes=True))
    return anchors


def anchors_between(anchors: list[Anchor], start: int, end: int) -> list[Anchor]:
    first, last = (bisect_left(anchors, edge, key=attrgetter("char_start")) for edge in (start, end))
    return [anchor for anchor in anchors[first:last] if anchor.char_end <= end]


def _agrees(mention: Mention, text: str, start: int, end: int) -> bool:
    words = text[start:end]
    if not (0 <= start < end <= len(text)) or "\n" in words or words != words.strip():
        return False
    if mention.method != "given" or words == mention.label:
        return True
    cuts_word = any(text[edge - 1 : edge + 1].isalnum() for edge in (start, end) if 0 < edge < len(text))
    return not cuts_word and _resembles(words.casefold(), mention.label.casefold())


def _resembles(words: str, label: str) -> bool:
    """A given label may be the base form, a longer or shorter name, or the initials."""
    stems = [word[: max(3, len(word) - 3)] for word in label.split()]
    initials = ["".join(word[0] for word in name.split()) for name in (words, label)]
    return any(stem in words for stem in stems) or label == initials[0] or words == initials[1]


def _section_pairs(
    section: Section, language: str, anchors: list[Anchor], counts: Counter[str]
) -> Iterator[SectionPair]:
    counts["pairs_across_sentences"] += _count_pairs(anchors)
    for (start, end), inside in _by_sentence(section.text, language, anchors).items():
        if not (total := _count_pairs(inside)):
            continue
        counts["pairs_across_sentences"] -= total
        if end - start > MAX_SENTENCE_CHARACTERS:
            counts["sentences_too_long"] += 1
        elif len(inside) > MAX_SENTENCE_MENTIONS:
            counts["sentences_with_too_many_mentions"] += 1
        else:
            yield from (
                SectionPair(
                    context_id=section.context_id,
                    sentence_start=start,
                    sentence_end=end,
                    first_concept_id=first.concept_id,
                    first_start=first.char_start,
                    second_concept_id=second.concept_id,
                    second_start=second.char_start,
                )
                for first, second in combinations(inside, 2)
                if first.concept_id != second.concept_id
            )


def _by_sentence(text: str, language: str, anchors: list[Anchor]) -> dict[tuple[int, int], list[Anchor]]:
    """Sentences with their mentions. A full stop inside a mention ("St. Gallen") ends no sentence."""
    sentences: list[tuple[int, int]] = []
    for start, end in split_sentences(text, language, name_ends={anchor.char_end for anchor in anchors}):
        earlier = bisect_left(anchors, start, key=attrgetter("char_start"))
        is_inside_mention = bool(sentences and earlier) and anchors[earlier - 1].char_end > start
        sentences.append((sentences.pop()[0] if is_inside_mention else start, end))
    return {(start, end): anchors_between(anchors, start, end) for start, end in sentences}


def _count_pairs(anchors: list[Anchor]) -> int:
    """Pairs of different concepts, without listing them."""
    repeats = Counter(anchor.concept_id for anchor in anchors)
    return comb(len(anchors), 2) - sum(comb(count, 2) for count in repeats.values())
