"""New text in an addition's place. Unless it is clearly unrelated, the addition may stand there, tidied."""

import re
from collections.abc import Iterator

from knowbase_assets.wikis.supersession.trace.diff import Diff
from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.spelling import plain_words, shows_in
from knowbase_assets.wikis.supersession.trace.stretches import Span, common_start
from knowbase_assets.wikis.supersession.trace.tokens import words_of
from knowbase_assets.wikis.supersession.trace.wording import (
    MOST_GROWTH,
    MOST_IN_A_PHRASE,
    Wording,
    abbreviates,
    count_words,
    length_of,
    new_letters,
    scripts_differ,
)

# In words.
MOST_BETWEEN = 2  # between a phrase and a word that may have taken up its meaning
MOST_MERGED = 2

# In characters.
NEAR = 3  # between two places that count as one
NEAR_A_PHRASE = 60  # within its line
NEIGHBOURS = 6
LONGEST_GAP = 100
LONGEST_PLACE = 500
MOST_READ = 2_000  # at each end of the new text

_BARE_TEMPLATE = re.compile(r"\s*+\{\{[^{}|]*+\}\}\s*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\D)|(?<=[。！？])")
_KIND_OF_LINE = re.compile(r"[=*#|<]|\{[{|]|\[\[[^\[\]|:]+:")


def find_restatement(addition: Hunk, edit: Diff, since_parent: Diff) -> Hunk | None:
    wording, parent = Wording(addition), edit.old
    for place in _own_places(addition, edit):
        start, end = place[0] - NEAR, place[1] + NEAR
        start_in_line = start - len(parent[max(0, place[0] - NEAR_A_PHRASE) : place[0]].rpartition("\n")[2])
        end_in_line = end + len(parent[place[1] : place[1] + NEAR_A_PHRASE].partition("\n")[0])
        near = set(since_parent.additions_touching(start, end))
        for written in since_parent.additions_touching(start_in_line, end_in_line):
            replacement = _Replacement(addition, wording, place, written, parent)
            if (written in near or wording.is_phrase) and replacement.may_restate():
                return written
    return None


def _own_places(addition: Hunk, edit: Diff) -> Iterator[Span]:
    """Of a long text that it replaced, only the ends: what is new inside that belongs to it."""
    for start, end in edit.places_of(addition):
        yield from [(start, end)] if end - start <= LONGEST_PLACE else [(start, start), (end, end)]


class _Replacement:
    """`place` is where the addition was put in the parent, and `written` is new text at or near it."""

    def __init__(self, addition: Hunk, wording: Wording, place: Span, written: Hunk, parent: str) -> None:
        self._addition, self._wording, self._written, self._parent = addition, wording, written, parent
        self._start, self._end = place
        self._text = _ends(written.text, MOST_READ)
        self._touches = written.left.old_end <= self._end and self._start <= written.right.old

    def may_restate(self) -> bool:
        if self._addition.text.isspace() or self._text.isspace():
            return self._touches and self._trades_space_and_markup()
        if self._is_another_template():
            return False
        rules = (
            self._is_alike,
            self._converts_its_passage,
            self._affixes_a_word,
            self._merges_with_a_neighbour,
        )
        pieces = (*self._sentences_in_its_place(), *self._between_its_neighbours())
        return any(rule() for rule in rules) or not all(map(self._wording.is_clearly_unrelated, pieces))

    def _trades_space_and_markup(self) -> bool:
        """A line break can become a tag, and an entity a space."""
        if self._text.isspace():
            return not (self._wording.length or self._written.is_layout or self._addition.is_whole_lines)
        lines = self._text.split("\n")
        return any(line.strip(" []'=.") and not length_of(line) for line in (lines[0], lines[-1]))

    def _is_another_template(self) -> bool:
        """A banner or a navigation box is known by its name alone. A mended name has been found by now."""
        bare = all(map(_BARE_TEMPLATE.fullmatch, (self._text, self._addition.text)))
        return (
            bare
            and self._addition.is_whole_lines
            and not abbreviates(self._addition.words, self._written.words)
        )

    def _is_alike(self) -> bool:
        near = _ends(self._text, 2 * len(self._addition.text) + LONGEST_GAP)
        return shows_in(self._wording.words, plain_words(near))

    def _converts_its_passage(self) -> bool:
        """The text around the addition was put into another script, and has room for it."""
        old = self._written.counterpart or ""
        longest = MOST_GROWTH * (len(old) + len(self._addition.text))
        if not (old and self._touches and len(old) < len(self._written.text) <= longest + 2 * LONGEST_GAP):
            return False
        lines = [line for line in self._text.split("\n") if len(old) < len(line) <= longest]
        texts = [self._text, *lines] if len(self._written.text) <= longest else lines
        return any(scripts_differ(words_of(_ends(old, MOST_READ)), words_of(text)) for text in texts)

    def _affixes_a_word(self) -> bool:
        """As "not" does in "unsound"."""
        written, wording = self._written, self._wording
        if not (wording.is_phrase and wording.is_too_short and self._is_short()):
            return False
        return len(written.words) == 1 and 0 < len(new_letters(written)) < len(written.words[0])

    def _merges_with_a_neighbour(self) -> bool:
        """As "no longer" and "alive" do in "dead"."""
        inserted = self._addition.counterpart == "" and self._wording.has_a_particle
        if not (inserted and self._touches and self._is_short()):
            return False
        old, lines = self._written.counterpart or "", self._text.split("\n")
        # Between new lines, the diff takes all of a short line for new.
        same = [(line, common_start(old, line)) for line in lines]
        pairs = [(old[size:], line[size:]) for line, size in same if size or line in (lines[0], lines[-1])]
        return any(all(0 < length_of(text) <= MOST_MERGED for text in pair) for pair in pairs)

    def _is_short(self) -> bool:
        return max(len(self._text), len(self._written.counterpart or "")) <= LONGEST_PLACE

    def _sentences_in_its_place(self) -> Iterator[str]:
        """The first and the last sentence of the new text, each if it stands where the addition did."""
        written, by_lines = self._written, "\n" in self._addition.text or self._addition.is_whole_lines
        lines = (self._text.strip() if by_lines else self._text).split("\n")
        sides = {0: written.left.old_end, -1: written.right.old}
        if len(lines) > 1 and written.counterpart is not None:
            # Of several lines on one side of the place, only the nearest can be in it.
            if written.right.old + written.slack_right < self._start:
                del sides[0]
            if written.left.old_end - written.slack_left > self._end:
                del sides[-1]
        for side, edge in sides.items():
            line, start, end = lines[side].strip(), min(edge, self._end), max(edge, self._start)
            if line and end - start <= LONGEST_GAP and self._is_in_its_place(line, self._parent[start:end]):
                yield (list(filter(words_of, _SENTENCE_END.split(line))) or [line])[side]

    def _is_in_its_place(self, line: str, gap: str) -> bool:
        """`gap` is the parent's text between the two."""
        wording = self._wording
        if self._addition.is_whole_lines:
            kind, other = _kind_of(self._addition.text), _kind_of(line)
            made_heading_or_item = (
                not kind and other in ("=", "*", "#") and wording.length <= MOST_IN_A_PHRASE
            )
            return not words_of(gap) and (kind == other or made_heading_or_item)
        if "\n" in gap or not words_of(gap):
            return "\n" not in gap
        # A phrase can change places with a word or two. A word such as "not" can go anywhere in its sentence.
        in_reach = count_words(gap) <= MOST_BETWEEN or (
            wording.has_a_particle and not _SENTENCE_END.search(gap)
        )
        return in_reach and wording.is_phrase and length_of(line) < MOST_IN_A_PHRASE

    def _between_its_neighbours(self) -> Iterator[str]:
        """Where the diff took a whole passage for new, the words on both sides of the place may still be in it."""
        before = self._parent[max(self._written.left.old_end, self._start - NEIGHBOURS) : self._start]
        after = self._parent[self._end : min(self._written.right.old, self._end + NEIGHBOURS)]
        if self._written.counterpart and words_of(before) and words_of(after):
            between, found, _ = self._text.partition(before)[2].partition("\n")[0].partition(after)
            if found and between.strip():
                yield between.strip()


def _ends(text: str, size: int) -> str:
    return text if len(text) <= 2 * size else f"{text[:size]} {text[-size:]}"


def _kind_of(line: str) -> str:
    """How it begins: as a heading, an item, a template, a table or a link with a prefix; "" for prose."""
    opening = _KIND_OF_LINE.match(line.lstrip())
    return opening[0].casefold() if opening else ""
