"""Lead-ins that keep the lines below them from stating anything: "Never assume that:"."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cache
from typing import TYPE_CHECKING

from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Section
from knowbase_assets.documents.relations.parsing.parses import read
from knowbase_assets.documents.relations.parsing.series import list_lines
from knowbase_assets.documents.relations.parsing.surface import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

_LEAD_IN = re.compile(r":[^\S\n]*\n")
_EARLIER_SENTENCES = re.compile(r".*(?:\n|[.!?]\s(?=[^\W\da-z]))", re.DOTALL)
_NEXT_LINE = re.compile(r"\s*[^\n]*")
_LONGEST_LEAD_IN = 200


class LeadIns:
    """The sentences of a section that end a line with a colon."""

    def __init__(self, section: Section, lexicon: Lexicon, parser: Language) -> None:
        self._section, self._lexicon, self._parser = section, lexicon, parser
        self._ends = [match.start() + 1 for match in _LEAD_IN.finditer(section.text)]
        self._is_doubtful = cache(self._judge)
        self._open: list[tuple[int, int]] = []  # the lead-ins whose lists go on, each with its list's end
        self._passed = 0

    def cast_doubt_on(self, offset: int) -> bool:
        """Offsets must be asked in text order."""
        count = bisect_right(self._ends, offset)
        self._open += [(self._ends[index], self._reach(index)) for index in range(self._passed, count)]
        self._open, self._passed = [(end, reach) for end, reach in self._open if offset < reach], count
        return any(self._is_doubtful(end) for end, _ in self._open)

    def _reach(self, index: int) -> int:
        """Its list, or else the next paragraph. Where lists are not marked, all up to the next lead-in."""
        end, text = self._ends[index], self._section.text
        if lines := list(list_lines(self._section, end)):
            return lines[-1][0].stop
        if self._section.items is not None and (line := _NEXT_LINE.match(text, end)):
            return line.end()
        return next(iter(self._ends[index + 1 : index + 2]), len(text))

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
        # "It works in two ways:" has its own complement.
        counts = lexicon.announcing_words | lexicon.small_numbers
        is_counted = any(child.text in counts for word in root.dependents("obl") for child in word.children)
        is_complete = is_counted or root.dependents("obj", "attr")
        is_open = root.pos == "VERB" and root.heads_finite_clause and not is_complete
        # "Ensure that it meets these requirements:" lists what should be so.
        is_embedded = any(
            word.text in lexicon.complementizers and (word.role == "mark" or word in words[-2:])
            for word in words
        )
        return bool(lead_in.cues) or is_open or is_embedded
