"""Lead-ins before a sentence, and denials after it."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cache
from typing import TYPE_CHECKING

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Section
from knowbase_assets.documents.relations.parsing.parses import read
from knowbase_assets.documents.relations.surface import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

_LEAD_IN = re.compile(r":[^\S\n]*\n")
_EARLIER_SENTENCES = re.compile(r".*(?:\n|[.!?]\s(?=[^\W\da-z]))", re.DOTALL)
_SHORT_SENTENCE = re.compile(r"[^\S\n]*([^.!?\n]{0,60})(?:[.!]|$)", re.MULTILINE)
_LONGEST_LEAD_IN = 200


class LeadIns:
    """The sentences of a section that end a line with a colon.

    Plain text does not show where a list ends, so a lead-in holds until the next one.
    """

    def __init__(self, section: Section, lexicon: Lexicon, parser: Language) -> None:
        self._section, self._lexicon, self._parser = section, lexicon, parser
        self._ends = [match.start() + 1 for match in _LEAD_IN.finditer(section.text)]
        self._is_doubtful = cache(self._judge)

    def cast_doubt_on(self, offset: int) -> bool:
        count = bisect_right(self._ends, offset)
        return count > 0 and self._is_doubtful(self._ends[count - 1])

    def _judge(self, end: int) -> bool:
        """It has a cue ("Never assume:"), or a verb whose object is what follows ("Critics say that:")."""
        text, lexicon = self._section.text, self._lexicon
        start = max(0, end - _LONGEST_LEAD_IN)
        earlier = _EARLIER_SENTENCES.match(text, start, end)
        lead_in = Sentence(
            self._section.context_id, text, earlier.end() if earlier else start, end, [], lexicon
        )
        [words] = read([lead_in], self._parser, None)
        root = next(word for word in words if word.head is None)
        is_open = root.pos == "VERB" and root.heads_finite_clause and not root.dependents("obj", "attr")
        return (
            bool(lead_in.cues) or is_open or any(word.text in lexicon.complementizers for word in words[-2:])
        )


def sequel(text: str, end: int) -> str:
    """The next sentence of the paragraph, if it is short enough to be a verdict: "That is false."."""
    match = _SHORT_SENTENCE.match(text, end)
    return match.group(1) if match else ""
