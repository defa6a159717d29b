"""The verbs that join mentions, each with all that grammar says for and against it."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.relations.agreement import Ballot
from knowbase_assets.relations.context import lead_ins, sequel
from knowbase_assets.relations.languages import lexicon_of
from knowbase_assets.relations.model import Predicate
from knowbase_assets.relations.pairs import SectionPair, anchor_mentions
from knowbase_assets.relations.parsing.readings import read, readings_of
from knowbase_assets.relations.surface import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["Predicate", "find_predicates"]


def find_predicates(
    document: Document, mentions: Sequence[Mention], pairs: Sequence[SectionPair], parser: Language
) -> list[Predicate]:
    """Parses only the sentences that hold a pair."""
    ballots = [Ballot(sentence) for sentence in _sentences(document, mentions, pairs)]
    for masks in readings_of(lexicon_of(document.language)):
        open_ballots = [ballot for ballot in ballots if ballot.needs_reading()]
        trees = read([ballot.sentence for ballot in open_ballots], parser, masks)
        for ballot, words in zip(open_ballots, trees, strict=True):
            ballot.add(words)
    return [predicate for ballot in ballots for predicate in ballot.result()]


def _sentences(
    document: Document, mentions: Sequence[Mention], pairs: Sequence[SectionPair]
) -> Iterator[Sentence]:
    spans: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for pair in pairs:
        spans[pair.context_id].add((pair.sentence_start, pair.sentence_end))
    anchors = anchor_mentions(document, mentions, Counter())
    for section in document.sections:
        inside = anchors[section.context_id]
        starts = [anchor.char_start for anchor in inside]
        lead_in_at = lead_ins(section)
        for start, end in sorted(spans[section.context_id]):
            yield Sentence(
                context_id=section.context_id,
                section_text=section.text,
                start=start,
                end=end,
                mentions=[
                    a
                    for a in inside[bisect_left(starts, start) : bisect_left(starts, end)]
                    if a.char_end <= end
                ],
                lexicon=lexicon_of(document.language),
                lead_in=lead_in_at(start),
                sequel=sequel(section.text, end),
            )
