"""Which participants share a sentence. Only sentences with a pair are worth parsing."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb
from operator import attrgetter

from pydantic import BaseModel

from knowbase_assets.documents.concepts.tagging import STOPPED_NAME_ENDS
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import Anchor, Document, Mention, Section
from knowbase_assets.documents.relations.parsing.anchors import (
    anchor_at,
    anchor_mentions,
    anchors_between,
    value_anchors,
    with_free,
)
from knowbase_assets.documents.relations.parsing.sentences import split_sentences
from knowbase_assets.documents.relations.parsing.series import LONGEST_LIST, find_series
from knowbase_assets.documents.relations.parsing.surface import MAX_SENTENCE_CHARACTERS

MAX_SENTENCE_MENTIONS = 32
UNREAD_ITEMS = f"list_items_past_{LONGEST_LIST}_characters"
COUNTS = (
    "pairs_across_sentences",
    "mentions_without_offsets",
    "mentions_with_wrong_offsets",
    "mentions_overlapping",
    "sentences_too_long",
    "sentences_with_too_many_mentions",
    UNREAD_ITEMS,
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


def find_pairs(document: Document, mentions: Sequence[Mention], *, allowed: Collection[str]) -> Pairing:
    counts = Counter(dict.fromkeys(COUNTS, 0))
    anchors = anchor_mentions(document, mentions, counts)
    lexicon = lexicon_of(document.language)
    pairs = [
        pair
        for section in document.sections
        for pair in _section_pairs(section, lexicon, anchors[section.context_id], allowed, counts)
    ]
    return Pairing(pairs=pairs, counts=counts)


def sentence_spans(text: str, language: str, anchors: list[Anchor]) -> list[tuple[int, int]]:
    """A full stop inside a mention ("St. Gallen") ends no sentence."""
    sentences: list[tuple[int, int]] = []
    # A found name of a few letters that occurs once may be an abbreviated title, such as "Cllr.".
    counts = Counter(anchor.concept_id for anchor in anchors)
    unsure = {each for each in anchors if each.method == "name" and counts[each.concept_id] == 1}
    name_ends = {each.char_end for each in anchors if each not in unsure or _is_closed(each.label)}
    for start, end in split_sentences(text, language, name_ends=name_ends):
        earlier = bisect_left(anchors, start, key=attrgetter("char_start"))
        is_inside_mention = bool(sentences and earlier) and anchors[earlier - 1].char_end > start
        sentences.append((sentences.pop()[0] if is_inside_mention else start, end))
    return sentences


def _is_closed(name: str) -> bool:
    """As "R", "Norvik Ltd" and "Michael I", which abbreviate no title."""
    return len(name) == 1 or f"{name.rpartition(' ')[2]}." in STOPPED_NAME_ENDS


def link_words(text: str, start: int, end: int, lexicon: Lexicon) -> Iterator[Anchor]:
    """The words that may stand for an earlier mention. Their concept is not known yet."""
    for match in _link_pattern(lexicon).finditer(text, start, end):
        yield anchor_at(range(*match.span()), match[0], "pronoun", concept="")


@cache
def _link_pattern(lexicon: Lexicon) -> re.Pattern[str]:
    pronouns, kinds = ("|".join(sorted(words)) for words in (lexicon.pronouns, lexicon.described_kinds))
    return re.compile(rf"\b(?:{pronouns}|(?:{kinds})(?:e?[nt])?)\b", re.IGNORECASE)


def _section_pairs(
    section: Section, lexicon: Lexicon, anchors: list[Anchor], allowed: Collection[str], counts: Counter[str]
) -> Iterator[SectionPair]:
    counts["pairs_across_sentences"] += _count_pairs(anchors)
    for start, end in sentence_spans(section.text, lexicon.code, anchors) if anchors else ():
        inside = anchors_between(anchors, start, end)
        total = _count_pairs(inside)
        counts["pairs_across_sentences"] -= total
        if end - start > MAX_SENTENCE_CHARACTERS:
            counts["sentences_too_long"] += bool(total)
        elif len(inside) > MAX_SENTENCE_MENTIONS:
            counts["sentences_with_too_many_mentions"] += bool(total)
        else:
            if "list" in allowed and section.text[end - 1] == ":":
                counts[UNREAD_ITEMS] += sum(
                    each.unread for each in find_series(section, start, end, anchors, lexicon)
                )
            participants = inside if total else _with_others(section, start, end, anchors, lexicon, allowed)
            for first, second in combinations(participants[:MAX_SENTENCE_MENTIONS], 2):
                if first.concept_id != second.concept_id:
                    yield SectionPair(
                        context_id=section.context_id,
                        sentence_start=start,
                        sentence_end=end,
                        first_concept_id=first.concept_id,
                        first_start=first.char_start,
                        second_concept_id=second.concept_id,
                        second_start=second.char_start,
                    )


def _with_others(
    section: Section, start: int, end: int, anchors: list[Anchor], lexicon: Lexicon, allowed: Collection[str]
) -> list[Anchor]:
    """A sentence without two concepts can still pair one with a date, a pronoun or the first item of its list."""
    inside = anchors_between(anchors, start, end)
    if "link" in allowed:
        inside = with_free(inside, link_words(section.text, start, end, lexicon))
    if inside and "value" in allowed:
        values = value_anchors(section.text, start, end, lexicon)
        inside = with_free(inside, (value for value in values if value.method != "count"))
    if inside and "list" in allowed:
        firsts = (series.items[0] for series in find_series(section, start, end, anchors, lexicon))
        inside = with_free(inside, firsts)
    return inside


def _count_pairs(anchors: list[Anchor]) -> int:
    """Pairs of different concepts, without listing them."""
    repeats = Counter(anchor.concept_id for anchor in anchors)
    return comb(len(anchors), 2) - sum(comb(count, 2) for count in repeats.values())
