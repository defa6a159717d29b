"""Sentences cut into paragraphs and marked pieces, since a browser counts characters in another way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from knowbase_assets.documents.formats.blocks import BULLET
from knowbase_assets.documents.graph.explaining.explanations import ExplainedSentence, outcome_of
from knowbase_assets.documents.graph.explaining.stored_text import Passage
from knowbase_assets.documents.graph.sentences import Sentence
from knowbase_assets.documents.graph.status import parts_of
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.store.tables import SemanticRelation

DEEPEST = 4
LONGEST_EXCERPT = 600
ROLES = ("subject", "object", "predicate", "qualifier", "found")  # where two overlap, the earlier one shows

Piece = tuple[str, str]  # words, and their role in a relation or ""


@dataclass(frozen=True)
class Paragraph:
    sentences: list[ExplainedSentence]
    depth: int  # in a list, or 0
    needs_bullet: bool


def paragraphs(passage: Passage) -> Iterator[Paragraph]:
    text = passage.section.text
    depths = {item.char_start: item.depth for item in passage.section.items or ()}
    for _, found in groupby(passage.sentences, lambda sentence: text.rfind("\n", 0, sentence.start)):
        sentences = list(found)
        depth = min(depths.get(sentences[0].start, 0), DEEPEST)
        yield Paragraph(sentences, depth, bool(depth) and not BULLET.match(text[sentences[0].start :][:20]))


def marked_statement(row: SemanticRelation) -> list[Piece]:
    return cut(row.sentence, 0, len(row.sentence), marks_in(row))


def excerpt(row: Sentence) -> list[Piece]:
    """Text without full stops can be of any length, so it is cut around its first mark."""
    first = row.marks[0].start if row.marks else 0
    end = min(len(row.sentence), max(first + LONGEST_EXCERPT // 2, LONGEST_EXCERPT))
    start = max(0, end - LONGEST_EXCERPT)
    marks = [mark for mark in marks_in(row) if mark[1].start < end]
    return [
        ("…" * (start > 0), ""),
        *cut(row.sentence, start, end, marks),
        ("…" * (end < len(row.sentence)), ""),
    ]


def marked_sentence(
    sentence: ExplainedSentence, *, is_chosen: bool
) -> Iterator[tuple[Anchor | None, list[Piece]]]:
    """Each mention, and each stretch between two."""
    marks = [mark for bundle in bundles_to_mark(sentence, is_chosen=is_chosen) for mark in parts_of(bundle)]
    mentions = {mention.char_start: mention for mention in sentence.mentions}
    edges = {sentence.start, sentence.end, *mentions, *(each.char_end for each in sentence.mentions)}
    for start, end in pairwise(sorted(edges)):
        yield mentions.get(start), cut(sentence.section.text, start, end, marks)


def bundles_to_mark(sentence: ExplainedSentence, *, is_chosen: bool) -> list[EvidenceBundle]:
    """A chosen sentence without a relation shows its best claim."""
    promoted = [bundle for bundle in sentence.bundles if outcome_of(bundle) == "promoted"]
    return promoted or (sentence.claims[:1] if is_chosen else [])


def marks_in(row: SemanticRelation | Sentence) -> list[tuple[str, range]]:
    return [(mark.role, range(mark.start, mark.end)) for mark in row.marks]


def cut(text: str, start: int, end: int, marks: list[tuple[str, range]]) -> list[Piece]:
    cuts = {edge for _, span in marks for edge in (span.start, span.stop) if start < edge < end}
    return [
        (text[first:last], min((role for role, span in marks if first in span), key=ROLES.index, default=""))
        for first, last in pairwise(sorted({start, end, *cuts}))
    ]
