"""A sentence with its mentions, and what its surface shows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from knowbase_assets.documents.languages.lexicon import CueKind, Lexicon
from knowbase_assets.documents.relations.cues import Cue, find_cues
from knowbase_assets.documents.relations.dictionary import base_form
from knowbase_assets.documents.relations.model import Anchor
from knowbase_assets.documents.relations.quotations import quotations

# Up to here a sentence is cheap to read again, and the parser seldom mistakes its structure.
SHORT_SENTENCE_CHARACTERS = 75
_MASK_LENGTH = 12  # what a long mention counts as


@dataclass(eq=False)
class Sentence:
    """A sentence of a section, with its mentions. Offsets are the section's."""

    context_id: str
    section_text: str
    start: int
    end: int
    mentions: list[Anchor]
    lexicon: Lexicon
    is_under_doubtful_lead_in: bool = False
    sequel: str = ""  # the text that follows it

    @property
    def text(self) -> str:
        return self.section_text[self.start : self.end]

    def text_of(self, mention: Anchor) -> str:
        return self.section_text[mention.char_start : mention.char_end]

    @cached_property
    def cues(self) -> list[Cue]:
        """The "No" of "No Starch Press" is no cue."""
        names = [mention for mention in self.mentions if not self.text_of(mention).islower()]
        return [
            cue
            for cue in find_cues(self.text, self.lexicon, offset=self.start)
            if not any(name.char_start <= cue.start and cue.end <= name.char_end for name in names)
        ]

    def cues_of(self, kind: CueKind) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind == kind]

    @cached_property
    def is_short(self) -> bool:
        lengths = (mention.char_end - mention.char_start for mention in self.mentions)
        masked_away = sum(max(0, length - _MASK_LENGTH) for length in lengths)
        return self.end - self.start - masked_away <= SHORT_SENTENCE_CHARACTERS

    def quotes(self, offset: int) -> bool:
        return any(offset in quoted for quoted in self._quotations)

    @cached_property
    def _quotations(self) -> list[range]:
        return [range(self.start + start, self.start + end) for start, end in quotations(self.text)]

    def case_of(self, mention: Anchor) -> str:
        """By its ending, where the language inflects names."""
        text = self.text_of(mention)
        last_word = text.split()[-1]
        is_label = mention.method != "given" and text.casefold() == mention.label.casefold()
        if (
            not self.lexicon.case_endings
            or is_label
            or base_form(last_word, self.lexicon.code) == last_word.lower()
        ):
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
        leading = self.mentions[: self.mentions.index(mention) + 1]
        gaps = (
            self.section_text[first.char_end : second.char_start].strip()
            for first, second in pairwise(leading)
        )
        return all(gap == "," or gap in self.lexicon.conjunctions for gap in gaps)
