"""A sentence with its mentions, and what its surface shows."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from knowbase_assets.documents.concepts.values import may_count
from knowbase_assets.documents.formats.blocks import GAP
from knowbase_assets.documents.languages.dictionary import base_form, is_common_word
from knowbase_assets.documents.languages.lexicon import CueKind, Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Anchor
from knowbase_assets.documents.relations.model import LINK_METHODS, VALUE_METHODS
from knowbase_assets.documents.relations.parsing.anchors import value_anchors, with_free
from knowbase_assets.documents.relations.parsing.cues import Cue, find_cues, pattern_of
from knowbase_assets.documents.relations.parsing.regions import find_regions
from knowbase_assets.documents.relations.parsing.sentences import quotations
from knowbase_assets.documents.relations.parsing.series import Series

MAX_SENTENCE_CHARACTERS = 1500
_BRACKETS = re.compile(r"(?<=\s)\((?:[^()]|\([^()]*\))*\)")
_QUOTES = ('"', "“", "„")
_CLOSING = re.compile(r'[,.]?["”“]')
_SHORT_SENTENCE = re.compile(r"[^\S\n]*([^.!?\n]{0,60})(?:[.!]|$)", re.MULTILINE)
# A bracket with one of these holds dates, a spelling or a translation.
_GLOSS = re.compile(r"[\d;\[\u0250-\u1fff\u2e80-\uffff]|^\(\s*\)$")


@dataclass(eq=False)
class Sentence:
    """A sentence of a section, with its mentions. Offsets are the section's."""

    context_id: str
    section_text: str
    start: int
    end: int
    mentions: list[Anchor]
    lexicon: Lexicon
    allowed: Collection[str] = ("verb",)  # the kinds of statement, and "link" and "value"
    series: list[Series] = field(default_factory=list)
    is_under_doubtful_lead_in: bool = False
    opens_item: bool = False  # of a list
    is_cut: bool = False  # a part of it stands in another paragraph

    @property
    def text(self) -> str:
        return self.section_text[self.start : self.end]

    @property
    def is_in_safe_mode(self) -> bool:
        return len(self.allowed) == 1

    @cached_property
    def has_gap(self) -> bool:
        """Outside brackets."""
        return GAP in self.text and GAP in _BRACKETS.sub("", self.text)

    def text_of(self, mention: Anchor) -> str:
        return self.section_text[mention.char_start : mention.char_end]

    @property
    def sequel(self) -> str:
        """The next sentence of the paragraph, if it is short enough to be a verdict: "That is false."."""
        match = _SHORT_SENTENCE.match(self.section_text, self.end)
        return match.group(1) if match else ""

    @cached_property
    def _numbers(self) -> list[Anchor]:
        nouns = {each.char_start - 1 for each in self.mentions if each.method in COMMON_METHODS}
        return [
            each.model_copy(update={"method": "count"})
            if each.char_end in nouns and may_count(each.label, self.lexicon)
            else each
            for each in value_anchors(self.section_text, self.start, self.end, self.lexicon)
        ]

    @cached_property
    def values(self) -> list[Anchor]:
        """The dates and amounts."""
        return [each for each in self._numbers if each.method != "count"]

    @cached_property
    def counts(self) -> list[Anchor]:
        """As "48 300" and "fewer than 40". The parser reads each as one word, which is in no mention."""
        return [each for each in with_free(self.mentions, self._numbers) if each.method == "count"]

    @cached_property
    def dates(self) -> list[Anchor]:
        return [value for value in self.values if value.method == "date"]

    @cached_property
    def anchors(self) -> list[Anchor]:
        """The mentions, with the dates, amounts and list placeholder that the parser reads as one phrase each."""
        placeholders = [series.placeholder for series in self.series if series.placeholder]
        return with_free(with_free(placeholders, self.mentions), self.values)

    @cached_property
    def brackets(self) -> list[range]:
        return [
            range(*match.span())
            for match in _BRACKETS.finditer(self.section_text, self.start, self.end)
            if not any(each.char_start < match.start() < each.char_end for each in self.mentions)
        ]

    def is_aside(self, offset: int) -> bool:
        """Whether it lies in a bracket or in a list of examples."""
        return offset in self._asides

    @cached_property
    def _asides(self) -> set[int]:
        lists = (range(each.start, min(each.end, self.end)) for each in self.series if not each.placeholder)
        return set().union(*self.brackets, *lists)

    @cached_property
    def life_asides(self) -> dict[int, range]:
        """As ", född 1921 i Lund, död 2004,", by where the name before it ends."""
        lexicon = self.lexicon
        if not lexicon.life_dates_take_commas:
            return {}
        born, died = ("|".join(map(re.escape, words)) for words in (lexicon.birth_words, lexicon.death_words))
        pattern = rf", (?:{born}) [^,;()]*\d{{4}}[^,;()]*(?:, (?:(?:{died}) |[A-ZÅÄÖ])[^,;()]*)*,"
        ends = {mention.char_end for mention in self.mentions}
        matches = re.compile(pattern).finditer(self.section_text, self.start, self.end)
        return {match.start(): range(*match.span()) for match in matches if match.start() in ends}

    @cached_property
    def regions(self) -> dict[int, list[Anchor]]:
        """The places that follow a town's name between commas, by where that name starts."""
        return find_regions(self.section_text, self.mentions, self.lexicon) if "noun" in self.allowed else {}

    def hidden(self, *, all_brackets: bool) -> list[range]:
        """What would only mislead the parser: brackets, regions, items after a colon, and "Note that"."""
        text = self.section_text
        spans = [
            span for span in self.brackets if all_brackets or _GLOSS.search(text[span.start : span.stop])
        ]
        spans += self.life_asides.values()
        for mention in self.mentions:
            if regions := self.regions.get(mention.char_start):
                spans.append(range(mention.char_end, regions[-1].char_end))
            start, end = mention.char_start, mention.char_end
            if text[start - 1 : start] in _QUOTES and (closing := _CLOSING.match(text, end)):
                spans += [range(start - 1, start), range(closing.end() - 1, closing.end())]
        for series in (each for each in self.series if each.is_after_colon):
            spans.append(range(series.placeholder.char_end if series.placeholder else series.start, self.end))
        spans = [span for span in spans if span.start > self.start or len(span) == 1 < self.end - self.start]
        opener = re.match(self.lexicon.remark_openers, self.text)
        is_followed = opener and 0 < opener.end() < len(self.text)
        return [*spans, range(self.start, self.start + opener.end())] if opener and is_followed else spans

    def is_name(self, anchor: Anchor) -> bool:
        if anchor.method in (*COMMON_METHODS, *VALUE_METHODS, *LINK_METHODS, "list"):
            return False
        words = self.text_of(anchor).split()
        head = self.lexicon.head_of(self.text_of(anchor))
        if anchor.method == "given" and head.lower() in self.lexicon.titles:
            return False
        if anchor.category or anchor.method == "name" or head.islower():
            return anchor.method == "name" or not head.islower()
        # Where every noun, or the first word, has a capital, the dictionary decides.
        if self.lexicon.capitalizes_nouns:
            before = self.section_text[self.start : anchor.char_start].lower().split()[-2:]
            return anchor.method != "given" or len(words) > 1 or self.lexicon.determiners.isdisjoint(before)
        is_first = anchor.char_start == self.start and len(words) == 1
        if self.lexicon.misreads_noun_phrases:
            is_era = head.lower().rstrip(".") in self.lexicon.calendar_words
            return not (is_era or (is_first and is_common_word(head, self.lexicon.code)))
        return not (is_first and head.endswith("s") and base_form(head.lower(), self.lexicon.code))

    def is_open_ended(self, anchor: Anchor) -> bool:
        """Whether the words around the anchor are part of what it names: a found common noun, or an amount."""
        is_common_link = anchor.method == "link" and self.text_of(anchor).islower()
        return is_common_link or anchor.method in (*COMMON_METHODS, "amount")

    @cached_property
    def cues(self) -> list[Cue]:
        """The "No" of "No Starch Press" is no cue, nor is that of "no more than 40"."""
        names = [mention for mention in self.mentions if not self.text_of(mention).islower()] + self._numbers
        return [
            cue
            for cue in find_cues(self.text, self.lexicon, offset=self.start)
            if not any(name.char_start <= cue.start and cue.end <= name.char_end for name in names)
        ]

    @cached_property
    def limits(self) -> list[range]:
        matches = pattern_of(self.lexicon.limits, re.IGNORECASE).finditer(self.text.replace("’", "'"))
        return [range(self.start + match.start(), self.start + match.end()) for match in matches]

    def cues_of(self, kind: CueKind) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind == kind]

    @cached_property
    def quoted(self) -> set[int]:
        """The offsets inside quotations."""
        return {self.start + at for span in quotations(self.text) for at in range(*span)}

    def case_of(self, mention: Anchor) -> str:
        """By its ending, where the language inflects names."""
        if not self.lexicon.case_endings:
            return "Nom"
        text = self.text_of(mention)
        is_label = mention.method != "given" and text.casefold() == mention.label.casefold()
        last = text.split()[-1]
        if (is_label and not mention.keeps_ending) or base_form(last, self.lexicon.code) == last.lower():
            return "Nom"
        endings = [
            (len(ending), ending, case)
            for case, endings in self.lexicon.case_endings.items()
            for ending in endings
            if text.endswith(ending)
        ]
        _, ending, case = max(endings, default=(0, "", "Nom"))
        may_be_bare = ending in self.lexicon.doubtful_endings and text == mention.label
        return "Nom" if may_be_bare and self._is_in_first_series(mention) else case

    def _is_in_first_series(self, mention: Anchor) -> bool:
        """Where the subject mostly stands."""
        leading = self.anchors[: self.anchors.index(mention) + 1]
        gaps = (
            self.section_text[one.char_end : other.char_start].strip() for one, other in pairwise(leading)
        )
        return all(gap == "," or gap in self.lexicon.conjunctions for gap in gaps)
