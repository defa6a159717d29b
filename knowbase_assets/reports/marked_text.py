"""A document's sentences cut into paragraphs and marked pieces, as its page shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from knowbase_assets.documents.formats.blocks import BULLET
from knowbase_assets.documents.graph.explaining.explanations import ExplainedSentence, outcome_of
from knowbase_assets.documents.graph.explaining.stored_text import Passage
from knowbase_assets.documents.graph.promotion import relation_of
from knowbase_assets.documents.model import Anchor
from knowbase_assets.documents.relations.model import EvidenceBundle

DEEPEST = 4
ROLES = ("subject", "object", "predicate", "qualifier")  # where two overlap, the earlier one shows


@dataclass(frozen=True)
class Piece:
    words: str
    role: str  # in a relation, or ""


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


def marked_bundles(sentence: ExplainedSentence, *, is_chosen: bool) -> list[EvidenceBundle]:
    """The promoted ones. A chosen sentence without any shows its best claim."""
    promoted = [bundle for bundle in sentence.bundles if outcome_of(bundle) == "promoted"]
    return promoted or (sentence.claims[:1] if is_chosen else [])


def pieces(
    sentence: ExplainedSentence, bundles: Sequence[EvidenceBundle]
) -> Iterator[tuple[Anchor | None, list[Piece]]]:
    """Each mention, and each stretch between two, cut where a part of these bundles starts or ends."""
    marks = sorted(
        (
            (mark.role, range(mark.start + bundle.sentence_start, mark.end + bundle.sentence_start))
            for bundle in bundles
            for mark in relation_of(bundle).marks
        ),
        key=lambda mark: ROLES.index(mark[0]),
    )
    mentions = {mention.char_start: mention for mention in sentence.mentions}
    edges = {sentence.start, sentence.end, *mentions, *(each.char_end for each in sentence.mentions)}
    cuts = {edge for _, span in marks for edge in (span.start, span.stop)}
    for start, end in pairwise(sorted(edges)):
        inner = pairwise(sorted({start, end, *(cut for cut in cuts if start < cut < end)}))
        yield (
            mentions.get(start),
            [
                Piece(sentence.section.text[first:last], next((r for r, span in marks if first in span), ""))
                for first, last in inner
            ],
        )
