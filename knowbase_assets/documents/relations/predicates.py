"""A document's statements, each with the checks that it passed and failed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import Document, Mention
from knowbase_assets.documents.relations.checks.judging import judge_all
from knowbase_assets.documents.relations.model import Predicate
from knowbase_assets.documents.relations.parsing.anchors import anchor_mentions, anchors_between
from knowbase_assets.documents.relations.parsing.layout import LeadIns, find_cuts
from knowbase_assets.documents.relations.parsing.pairs import SectionPair, link_words, sentence_spans
from knowbase_assets.documents.relations.parsing.parses import BATCH_SIZE, read
from knowbase_assets.documents.relations.parsing.series import find_series
from knowbase_assets.documents.relations.parsing.surface import MAX_SENTENCE_CHARACTERS, Sentence
from knowbase_assets.documents.relations.statements.kinds import find_statements
from knowbase_assets.documents.relations.statements.links import Linker
from knowbase_assets.documents.relations.statements.referents import find_referents, mark_links
from knowbase_assets.documents.relations.statements.statement import Reading, Statement

if TYPE_CHECKING:
    from spacy.language import Language

Span = tuple[int, int]


def find_predicates(
    document: Document,
    mentions: Sequence[Mention],
    pairs: Sequence[SectionPair],
    parser: Language,
    *,
    allowed: Collection[str],
) -> list[Predicate]:
    """Parses only the sentences that hold a pair, and those that a pronoun may point back to."""
    lexicon = lexicon_of(document.language)
    sentences = []
    paired: defaultdict[str, set[Span]] = defaultdict(set)
    for pair in pairs:
        paired[pair.context_id].add((pair.sentence_start, pair.sentence_end))
    anchors = anchor_mentions(document, mentions, Counter())
    for section in document.sections:
        spans, inside = paired[section.context_id], anchors[section.context_id]
        every = sentence_spans(section.text, document.language, inside) if spans and "link" in allowed else []
        earlier = _pointed_to(every, spans, section.text, lexicon)
        item_starts = {item.char_start for item in section.items or ()}
        lead_ins = LeadIns(section, lexicon, parser)
        is_alone = len(document.sections) == 1 and not section.path
        cuts = find_cuts(section, inside, lexicon, is_alone=is_alone) if spans else set()
        for start, end in sorted(spans | earlier):
            sentence = Sentence(
                context_id=section.context_id,
                section_text=section.text,
                start=start,
                end=end,
                mentions=anchors_between(inside, start, end),
                lexicon=lexicon,
                allowed=allowed,
                series=find_series(section, start, end, inside, lexicon) if "list" in allowed else [],
                is_cut=start in cuts or end in cuts,
                opens_item=start in item_starts,
                is_under_doubtful_lead_in=lead_ins.cast_doubt_on(start),
            )
            if end - start <= MAX_SENTENCE_CHARACTERS:
                sentences.append(sentence)
    linker, predicates = Linker(document.subject_title, lexicon), []
    for reading, statements in _best_readings(sentences, parser):
        sentence = reading.sentence
        # A sentence that seems to have no main verb may be misread, so no pronoun points into it.
        referents = list(find_referents(reading)) if "link" in allowed and reading.has_main_verb else []
        is_paired = (sentence.start, sentence.end) in paired[sentence.context_id]
        predicates += linker.link(sentence, referents, judge_all(reading, statements) if is_paired else [])
    return predicates


def _best_readings(sentences: list[Sentence], parser: Language) -> Iterator[tuple[Reading, list[Statement]]]:
    """With masks; and as written, if that finds a statement or a main verb where they do not."""

    def readings(some: Sequence[Sentence], *, masked: bool) -> Iterator[tuple[Reading, list[Statement]]]:
        for sentence, words in zip(some, read(some, parser, masked=masked), strict=True):
            if "link" in sentence.allowed:
                mark_links(words, sentence)
            reading = Reading(words, sentence)
            yield reading, list(find_statements(reading))

    def worth(found: tuple[Reading, list[Statement]]) -> tuple[bool, bool]:
        return bool(found[1]), found[0].has_main_verb

    for start in range(0, len(sentences), BATCH_SIZE):  # so that few trees are in memory at once
        first = list(readings(sentences[start : start + BATCH_SIZE], masked=True))
        second = readings([each[0].sentence for each in first if not all(worth(each))], masked=False)
        yield from (each if all(worth(each)) else max(each, next(second), key=worth) for each in first)


def _pointed_to(every: Sequence[Span], paired: set[Span], text: str, lexicon: Lexicon) -> set[Span]:
    """The sentence before each that has a pronoun, and so on back."""
    found: set[Span] = set()
    for span, earlier in pairwise(reversed(every)):
        if (span in paired or span in found) and any(link_words(text, *span, lexicon)):
            found.add(earlier)
    return found
