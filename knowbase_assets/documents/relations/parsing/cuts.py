"""Where a paragraph starts or ends in mid-sentence, as it does around a caption or a table."""

import re
from functools import cache
from typing import NamedTuple

from knowbase_assets.documents.formats.blocks import BULLET, GAP, SENTENCE_END
from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import Anchor, Section
from knowbase_assets.documents.relations.parsing.cues import find_cues

_LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
_LAST_SENTENCE = re.compile(r"(?:.*[.!?] )?(.*)")
_LONGEST_HEADING = 8  # words; a short line without a full stop may be a heading that is not marked
_REACH = 300


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # without its bullet
    depth: int


def find_cuts(section: Section, anchors: list[Anchor], lexicon: Lexicon, *, is_alone: bool) -> set[int]:
    """The offsets of those starts and ends. A single line that `is_alone` in its document has none."""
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
        is_open = _dangles(previous, lexicon) or (
            not line.depth and _breaks_off(previous, line.text, lexicon)
        )
        is_introduced = previous.endswith(":")
        if is_open or is_interrupted or (not is_introduced and _opens_late(line, named, lexicon)):
            cuts.add(line.start)
        if is_open and not line.depth:
            cuts.add(above[-1].end)
        # A caption may stand between the two halves.
        is_interrupted = not line.depth and _dangles(previous, lexicon) and not line.text[0].islower()
        above = [*(each for each in above if each.depth < line.depth), line]
    return cuts


def _lines(section: Section) -> list[_Line]:
    depths = {item.char_start: item.depth for item in section.items or ()}
    lines = []
    for line in _LINE.finditer(section.text):
        text = BULLET.sub("", line[0])
        if text and text != GAP:
            lines.append(_Line(*line.span(), text, depths.get(line.start(), int(text != line[0]))))
    return lines


@cache
def _joining_words(lexicon: Lexicon) -> frozenset[str]:
    return lexicon.complementizers | lexicon.conjunctions | lexicon.subordinators


def _dangles(line: str, lexicon: Lexicon) -> bool:
    """Whether it ends in a word that no sentence or heading ends in."""
    last = "".join(line[-_REACH:].split()[-1:])
    return last in _joining_words(lexicon) or last in lexicon.determiners


def _breaks_off(line: str, following: str, lexicon: Lexicon) -> bool:
    if not line or line.endswith((":", GAP)) or SENTENCE_END.search(line[-_REACH:]):
        return False
    sentence = _LAST_SENTENCE.findall(line[-_REACH:])[0]
    words = sentence.split()
    if _starts_with_common_word(following, lexicon):
        return True
    ends_openly = words[-1].islower() or words[-1].endswith(",")
    return ends_openly and (len(words) > _LONGEST_HEADING or any(find_cues(sentence, lexicon, offset=0)))


def _opens_late(line: _Line, named: set[int], lexicon: Lexicon) -> bool:
    """A list's items are often in lower case, and so are names such as "curl"."""
    if line.depth:
        return line.text.split()[0] in lexicon.complementizers
    return line.start not in named and _starts_with_common_word(line.text, lexicon)


def _starts_with_common_word(line: str, lexicon: Lexicon) -> bool:
    """In lower case, and so no name such as "etcd" or "kube-proxy"."""
    word = line[:_REACH].split()[0].rstrip(",;.")
    return word.islower() and word.isalpha() and bool(base_form(word, lexicon.code))
