"""The sentences of a part of a page, each with all the text that its facts depend on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass

from knowbase_assets.documents.extraction import Extraction
from knowbase_assets.documents.languages.lexicon import lexicon_of
from knowbase_assets.documents.model import Section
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


def points_back(text: str, language: str, allowed: Container[str]) -> bool:
    """With a pronoun, or a description such as "the company", where such links are allowed."""
    return "link" in allowed and any(link_words(text, 0, len(text), lexicon_of(language)))


class Fragment:
    """The paragraphs of one revision that the other lacks. The first line of a titled page may lead them."""

    def __init__(self, extraction: Extraction) -> None:
        self._extraction = extraction
        document = extraction.document
        self._anchors = anchor_mentions(document, extraction.mentions, Counter())
        self._pairs: defaultdict[tuple[str, int], list[SectionPair]] = defaultdict(list)
        for pair in extraction.pairs:
            self._pairs[pair.context_id, pair.sentence_start].append(pair)
        prose = [section for section in document.sections if not section.table]
        self._sentences = [each for section in prose for each in self._sentences_of(section)]
        has_opening = document.title and prose and not prose[0].path
        self._opening = self._sentences[:1] if has_opening else []

    def bundles_not_in(self, other: "Fragment", wanted: Callable[[Sentence], bool]) -> list[EvidenceBundle]:
        """Also those of all tables. The opening is parsed too where a pronoun may stand for its subject."""
        shared = Counter(sentence.content_hash for sentence in other._sentences)
        sentences = []
        for sentence in self._sentences:
            shared[sentence.content_hash] -= 1
            if shared[sentence.content_hash] < 0 and sentence.pairs and wanted(sentence):
                sentences.append(sentence)
        pairs = [pair for sentence in sentences for pair in sentence.pairs]
        places = {(pair.context_id, pair.sentence_start) for pair in pairs}
        if any(sentence.has_pronoun for sentence in sentences):
            pairs += [pair for sentence in self._opening for pair in sentence.pairs]
        bundles = [
            each for each in self._extraction.of_pairs(pairs).bundles if each.validation_status != "REJECTED"
        ]
        return [
            each
            for each in bundles
            if each.kind == "table"
            or (each.evidence_subject.source_context_id, each.sentence_start) in places
        ]

    def _sentences_of(self, section: Section) -> Iterator[Sentence]:
        """A hash covers link targets, since one can change under the same words.

        An item's covers its lead-in, and that of a sentence with a pronoun covers the sentence before it.
        """
        text, language = f"{section.text}\n", self._extraction.document.language
        items = {item.char_start for item in section.items or ()}
        previous = lead_in = ""
        for start, end in sentence_spans(section.text, language, self._anchors[section.context_id]):
            is_item = text.rfind("\n", 0, start) + 1 in items
            has_pronoun = points_back(text[start:end], language, self._extraction.allowed)
            whole_end = end
            while whole_end + 1 in items:
                whole_end = text.index("\n", whole_end + 1)
            targets = [link.target for link in section.links if start <= link.char_start < whole_end]
            context = previous if has_pronoun else "", lead_in if is_item else ""
            previous = content_id(text[start:whole_end], targets, context)
            lead_in = lead_in if is_item else text[start:end]
            pairs = self._pairs[section.context_id, start]
            yield Sentence(text[start:whole_end], previous, has_pronoun, pairs)
