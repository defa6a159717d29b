"""The sentences of a part of a page, each with all the text that its facts depend on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from knowbase_assets.documents.extraction import Extraction
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.model import Anchor, Section
from knowbase_assets.documents.relations.model import EvidenceBundle
from knowbase_assets.documents.relations.parsing.anchors import anchor_mentions
from knowbase_assets.documents.relations.parsing.pairs import SectionPair, link_words, sentence_spans
from knowbase_assets.project.identifiers import content_id


@dataclass(frozen=True)
class Sentence:
    text: str  # a lead-in's runs to the end of its list
    content_hash: str
    has_pronoun: bool
    pairs: list[SectionPair]

    @property
    def concept_ids(self) -> set[str]:
        return {each for pair in self.pairs for each in (pair.first_concept_id, pair.second_concept_id)}


def has_pronoun(text: str, lexicon: Lexicon) -> bool:
    """Or a description such as "the company"."""
    return any(link_words(text, 0, len(text), lexicon))


class Fragment:
    """The paragraphs of one revision that the other lacks. `has_opening` if the page's first line leads them."""

    def __init__(self, extraction: Extraction, *, has_opening: bool) -> None:
        self._extraction = extraction
        document = extraction.document
        anchors = anchor_mentions(document, extraction.mentions, Counter())
        pairs: defaultdict[tuple[str, int], list[SectionPair]] = defaultdict(list)
        for pair in extraction.pairs:
            pairs[pair.context_id, pair.sentence_start].append(pair)
        self._sentences = [
            sentence
            for section in document.sections
            for sentence in _sentences(section, anchors[section.context_id], pairs, extraction)
        ]
        self._opening = self._sentences[:1] if has_opening else []

    def sentences_not_in(self, other: "Fragment", wanted: Callable[[Sentence], bool]) -> list[Sentence]:
        shared = Counter(sentence.content_hash for sentence in other._sentences)
        differing = []
        for sentence in self._sentences:
            shared[sentence.content_hash] -= 1
            if shared[sentence.content_hash] < 0 and sentence.pairs and wanted(sentence):
                differing.append(sentence)
        return differing

    def bundles(self, sentences: list[Sentence]) -> list[EvidenceBundle]:
        """Without the rejected. The opening is parsed too where a pronoun may stand for its subject."""
        pairs = [pair for sentence in sentences for pair in sentence.pairs]
        places = {(pair.context_id, pair.sentence_start) for pair in pairs}
        if any(sentence.has_pronoun for sentence in sentences):
            pairs += [pair for sentence in self._opening for pair in sentence.pairs]
        return [
            bundle
            for bundle in self._extraction.of_pairs(pairs).bundles
            if bundle.validation_status != "REJECTED"
            and (bundle.evidence_subject.source_context_id, bundle.sentence_start) in places
        ]


def _sentences(
    section: Section,
    anchors: list[Anchor],
    pairs: defaultdict[tuple[str, int], list[SectionPair]],
    extraction: Extraction,
) -> Iterator[Sentence]:
    """A hash covers link targets, since one can change under the same words.

    An item's covers its lead-in, and that of a sentence with a pronoun covers the sentence before it.
    """
    text, lexicon = section.text, lexicon_of(extraction.document.language)
    items = {item.char_start for item in section.items or ()}
    previous = lead_in = ""
    for start, end in sentence_spans(text, lexicon.code, anchors):
        is_item = text.rfind("\n", 0, start) + 1 in items
        points_back = "link" in extraction.allowed and has_pronoun(text[start:end], lexicon)
        whole_end = _end_of_list(section, end, items)
        targets = [link.target for link in section.links if start <= link.char_start < whole_end]
        context = previous if points_back else "", lead_in if is_item else ""
        previous = content_id(text[start:whole_end], targets, context)
        lead_in = lead_in if is_item else text[start:end]
        yield Sentence(text[start:whole_end], previous, points_back, pairs[section.context_id, start])


def _end_of_list(section: Section, end: int, items: set[int]) -> int:
    """Where the format marks no items, all that follows a colon may be its list."""
    if section.items is None and section.text.startswith(":\n", end - 1):
        return len(section.text)
    while end + 1 in items:
        line_end = section.text.find("\n", end + 1)
        end = line_end if line_end >= 0 else len(section.text)
    return end
