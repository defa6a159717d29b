"""The verbs that join mentions, each with all that grammar says for and against it."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.relations.checks import CHECKS
from knowbase_assets.relations.clauses import Statement, find_statements
from knowbase_assets.relations.context import lead_ins, sequel
from knowbase_assets.relations.languages import lexicon_of
from knowbase_assets.relations.model import Extent, Predicate
from knowbase_assets.relations.naming import relation_type
from knowbase_assets.relations.pairs import SectionPair, anchor_mentions
from knowbase_assets.relations.readings import Masking, Sentence, read
from knowbase_assets.relations.structures import doubts_about, structure_of

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["Predicate", "find_predicates"]


def find_predicates(
    document: Document, mentions: Sequence[Mention], pairs: Sequence[SectionPair], parser: Language
) -> list[Predicate]:
    """Parses only the sentences that hold a pair."""
    sentences = list(_sentences(document, mentions, pairs))
    found = []
    for sentence, words in zip(sentences, read(sentences, parser, Masking.NAMES), strict=True):
        found += [_predicate(statement) for statement in find_statements(words, sentence)]
    return found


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


def _predicate(statement: Statement) -> Predicate:
    sentence = statement.clause.sentence
    failed = [check for check in CHECKS if check.rejects(statement)]
    subject, other = statement.ends
    return Predicate(
        context_id=sentence.context_id,
        sentence_start=sentence.start,
        sentence_end=sentence.end,
        subject=subject,
        object=other,
        words=[Extent(char_start=word.start, char_end=word.end) for word in statement.predicate],
        relation_type=relation_type(statement),
        structure="+".join(structure_of(statement)),
        checks_passed=[check.name for check in CHECKS if check not in failed],
        checks_failed=[check.name for check in failed],
        rejection_reason=failed[0].reason if failed else None,
        doubts=[] if failed else doubts_about(statement),
    )
