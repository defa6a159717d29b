"""What the lines around a sentence do to it.

A paragraph may start or end in mid-sentence, as it does around a caption or a table. And a lead-in may
keep the lines below it from stating anything: "Never assume that:".
"""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from knowbase_assets.documents.formats.blocks import BULLET, GAP, SENTENCE_END
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Anchor, Section
from knowbase_assets.documents.relations.parsing.cues import find_cues
from knowbase_assets.documents.relations.parsing.parses import read
from knowbase_assets.documents.relations.parsing.sentences import LINE
from knowbase_assets.documents.relations.parsing.series import list_lines
from knowbase_assets.documents.relations.parsing.surface import Sentence

if TYPE_CHECKING:
    from spacy.language import Language

_LAST_SENTENCE = re.compile(r"(?:.*[.!?] )?(.*)")
_LONGEST_HEADING = 8  # words; a short line without a full stop may be a heading that is not marked
_REACH = 300
_LEAD_IN = re.compile(r":[^\S\n]*\n")
_EARLIER_SENTENCES = re.compile(r".*(?:\n|[.!?]\s(?=[^\W\da-z]))", re.DOTALL)
_NEXT_LINE = re.compile(r"\s*[^\n]*")
_LONGEST_LEAD_IN = 200


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # without its bullet
    depth: int


def find_cuts(section: Section, anchors: list[Anchor], lexicon: Lexicon, *, is_alone: bool) -> set[int]:
    """The offsets of such starts and ends. A single line that `is_alone` in its document has none."""
    lines = _lines(section)
    if is_alone and len(lines) == 1:
        return set()
    named = {anchor.char_start for anchor in anchors}
    cuts: set[int] = set()
    above: list[_Line] = []  # the last line of each depth
    is_interrupted = False
    for line in lines:
        above = [each for each in above if each.depth < max(line.depth, 1)]
        previous = above[-1].text if above else ""
        dangles = _dangles(previous, lexicon)
        is_open = dangles or (not line.depth and _breaks_off(previous, line.text, lexicon))
        is_introduced = previous.endswith(":")
        if is_open or is_interrupted or (not is_introduced and _opens_late(line, named, lexicon)):
            cuts.add(line.start)
        if is_open and not line.depth:
            cuts.add(above[-1].end)
        # A caption may stand between the two halves.
        is_interrupted = not line.depth and dangles and not line.text[0].islower()
        above = [*(each for each in above if each.depth < line.depth), line]
    return cuts


def _lines(section: Section) -> list[_Line]:
    depths = {item.char_start: item.depth for item in section.items or ()}
    lines = []
    for line in LINE.finditer(section.text):
        text = BULLET.sub("", line[0])
        if text and text != GAP:
            lines.append(_Line(*line.span(), text, depths.get(line.start(), int(text != line[0]))))
    return lines


def _dangles(line: str, lexicon: Lexicon) -> bool:
    """Whether it ends in a word that no sentence or heading ends in."""
    last = "".join(line[-_REACH:].split()[-1:])
    joining = lexicon.complementizers | lexicon.conjunctions | lexicon.subordinators
    return last in joining or last in lexicon.determiners


def _breaks_off(line: str, following: str, lexicon: Lexicon) -> bool:
    if not line or line.endswith((":", GAP)) or SENTENCE_END.search(line[-_REACH:]):
        return False
    sentence = _LAST_SENTENCE.findall(line[-_REACH:])[0]
    words = sentence.split()
    if _starts_with_common_word(following, lexicon):
        return True
    ends_openly = words[-1].islower() or words[-1].endswith(",")
    return ends_openly and (len(words) > _LONGEST_HEADING or any(find_cues(sentence, lexicon)))


def _opens_late(line: _Line, named: set[int], lexicon: Lexicon) -> bool:
    """A list's items are often in lower case, and so are names such as "curl"."""
    if line.depth:
        return line.text.split()[0] in lexicon.complementizers
    return line.start not in named and _starts_with_common_word(line.text, lexicon)


def _starts_with_common_word(line: str, lexicon: Lexicon) -> bool:
    """In lower case, and so no name such as "etcd" or "kube-proxy"."""
    word = line[:_REACH].split()[0].rstrip(",;.")
    return word.islower() and word.isalpha() and bool(base_form(word, lexicon.code))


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
        start = earlier.end() if earlier else start
        lead_in = Sentence(self._section.context_id, text, start, end, [], lexicon)
        [words] = read([lead_in], self._parser, masked=False)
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
