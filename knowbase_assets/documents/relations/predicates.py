"""The verbs that join mentions, each with the checks that it passed and failed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.agreement import Ballot
from knowbase_assets.documents.relations.context import LeadIns, sequel
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.pairs import SectionPair, anchor_mentions, anchors_between
from knowbase_assets.documents.relations.parsing.parses import read, readings_of
from knowbase_assets.documents.relations.surface import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["Predicate", "find_predicates"]


def find_predicates(
    document: Document, mentions: Sequence[Mention], pairs: Sequence[SectionPair], parser: Language
) -> list[Predicate]:
    """Parses only the sentences that hold a pair."""
    ballots = [Ballot(sentence) for sentence in _sentences(document, mentions, pairs, parser)]
    for masks in readings_of(lexicon_of(document.language)):
        open_ballots = [ballot for ballot in ballots if ballot.needs_reading()]
        trees = read([ballot.sentence for ballot in open_ballots], parser, masks)
        for ballot, words in zip(open_ballots, trees, strict=True):
            ballot.add(words)
    return [predicate for ballot in ballots for predicate in ballot.result()]


def _sentences(
    document: Document, mentions: Sequence[Mention], pairs: Sequence[SectionPair], parser: Language
) -> Iterator[Sentence]:
    lexicon = lexicon_of(document.language)
    spans: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    for pair in pairs:
        spans[pair.context_id].add((pair.sentence_start, pair.sentence_end))
    anchors = anchor_mentions(document, mentions, Counter())
    for section in document.sections:
        lead_ins = LeadIns(section, lexicon, parser)
        for start, end in sorted(spans[section.context_id]):
            yield Sentence(
                context_id=section.context_id,
                section_text=section.text,
                start=start,
                end=end,
                mentions=anchors_between(anchors[section.context_id], start, end),
                lexicon=lexicon,
                is_under_doubtful_lead_in=lead_ins.cast_doubt_on(start),
                sequel=sequel(section.text, end),
            )
