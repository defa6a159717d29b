"""Finding lists on the surface: the items after a colon, on the lines below one, or after "such as"."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.formats.blocks import BULLET
from knowbase_assets.documents.languages.lexicon import Lexicon
from knowbase_assets.documents.model import COMMON_METHODS, Anchor, Section
from knowbase_assets.documents.relations.parsing.anchors import anchor_at, anchors_between
from knowbase_assets.documents.relations.parsing.cues import find_cues, pattern_of

LONGEST_LIST = 4000  # characters; a bundle's sentence runs from the lead-in to its item
_MOST_ADJECTIVES = 2
_LINE = re.compile(r"\s*([^\n]*\S)")
_DESCRIPTION = re.compile(r":\s| [–—-] ")
_AFTER_ITEM = re.compile(r"""[,.]?["”]?(?: \((?:\d{4}|[A-Z]{2,6})\))?[\s.,;]*""")


@dataclass(frozen=True)
class Series:
    start: int  # of the colon or the marker
    end: int
    items: list[Anchor]
    is_after_colon: bool
    offers_choice: bool
    placeholder: Anchor | None = None  # stands for the items in the parse, where the lead-in needs an object
    unread: int = 0  # lines past LONGEST_LIST

    def marks(self, offset: int) -> bool:
        return self.start <= offset < self.end


def find_series(
    section: Section, start: int, end: int, anchors: list[Anchor], lexicon: Lexicon
) -> list[Series]:
    """The lists that the sentence from `start` to `end` opens. `anchors` are the whole section's."""
    finder = _Finder(section, anchors, lexicon)
    markers = _markers(lexicon).finditer(section.text, start, end)
    found: list[Series | None] = [finder.examples(marker, end) for marker in markers]
    if colon := re.compile(r" ?:(?=\s|\Z)").search(section.text, start, end):
        found.append(finder.after_colon(start, colon, end))
    return [series for series in found if series and series.items]


def list_lines(section: Section, colon_end: int) -> Iterator[tuple[range, bool]]:
    """The lines of the list under a lead-in, each with whether it is an item of the list's own level."""
    position, level = colon_end, None
    own_depth = _marked_depth(section, section.text.rfind("\n", 0, colon_end) + 1) or 0
    while line := _LINE.match(section.text, position):
        bullet, marked = BULLET.match(line[1]), _marked_depth(section, line.start(1))
        depth = int(bool(bullet)) if marked is None else marked
        level = depth if level is None else level
        if depth < max(level, 1) or level <= own_depth:
            return
        yield range(line.start(1) + (bullet.end() if bullet else 0), line.end()), depth == level
        position = line.end()


def _marked_depth(section: Section, line_start: int) -> int | None:
    marked = section.items or []
    index = bisect_left(marked, line_start, key=lambda item: item.char_start)
    return marked[index].depth if index < len(marked) and marked[index].char_start == line_start else None


@cache
def _markers(lexicon: Lexicon) -> re.Pattern[str]:
    phrases = "|".join(re.escape(phrase.strip()) for phrase in lexicon.example_markers.split(","))
    return re.compile(rf"(?<=\s)(?:{phrases})(?:(?<=')|\s)", re.IGNORECASE)


@cache
def _separators(lexicon: Lexicon) -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted(lexicon.conjunctions - lexicon.contrasts)))
    choice = pattern_of(lexicon.cues["alternative"]).pattern
    return re.compile(rf"(?P<last>,? (?:{words}|{choice}) )|[,;] | ?• ?")


class _Finder:
    def __init__(self, section: Section, anchors: list[Anchor], lexicon: Lexicon) -> None:
        self._section, self._text, self._anchors, self._lexicon = section, section.text, anchors, lexicon

    def examples(self, marker: re.Match[str], end: int) -> Series:
        """The series ends at the first part that is no item, or after its "and"."""
        items = []
        for part, is_last in self._parts(marker.end(), end):
            if not (item := self._item(part, may_go_on=True)):
                break
            items.append(item)
            if is_last or item.char_end < part.stop:
                break
        else:
            is_last = True
        # Without an "and", the words after a comma may belong to the sentence again.
        items = items if is_last else items[:1]
        stop = items[-1].char_end if items else marker.end()
        has_choice = self._has_choice(self._text[marker.start() : stop + len(" or ")])
        return Series(marker.start(), stop, items, False, has_choice)

    def after_colon(self, start: int, colon: re.Match[str], end: int) -> Series | None:
        if colon.end() < end:
            every = parts = [part for part, _ in self._parts(colon.end(), end)]
            found = [self._item(part) for part in parts]
            ends_in_phrase = len(parts) > 1 and self._first_word(parts[-1]) in self._lexicon.determiners
            if not all(found[:-1] if ends_in_phrase else found):
                return None
            stop = end
        else:
            every = [line for line, is_item in list_lines(self._section, end) if is_item]
            parts = [line for line in every if line.stop - start <= LONGEST_LIST]
            found = [self._line_item(part) for part in parts]
            stop = parts[-1].stop if parts else end
        has_choice = self._has_choice(self._text[start:end]) or self._are_choices(every)
        items = [item for item in found if item]
        placeholder, unread = self._placeholder(start, colon), len(every) - len(parts)
        return Series(colon.start(), stop, items, True, has_choice, placeholder, unread)

    def _placeholder(self, start: int, colon: re.Match[str]) -> Anchor | None:
        """For "supports:" and "supports the following:", but not for "supports two systems:"."""
        first = colon.start()
        if any(anchor.char_end == first for anchor in anchors_between(self._anchors, start, first)):
            return None
        *_, article, last = ["", "", *self._text[start:first].split()]
        if last in self._lexicon.announcing_words:
            if self._lexicon.head_comes_first and article not in self._lexicon.determiners:
                return None  # "les systèmes suivants :"
            first -= len(last) + (len(article) + 1 if article in self._lexicon.determiners else 0)
        elif article in self._lexicon.announcing_words | self._lexicon.small_numbers:
            return None
        return anchor_at(range(first, colon.end()), ":", "list", concept=":")

    def _parts(self, start: int, end: int) -> Iterator[tuple[range, bool]]:
        """Each stretch between separators, with whether an "and" stands before it."""
        inside, is_last = anchors_between(self._anchors, start, end), False
        for separator in _separators(self._lexicon).finditer(self._text, start, end):
            if not any(anchor.char_start < separator.start() < anchor.char_end for anchor in inside):
                if self._text[start : separator.start()].strip():
                    yield range(start, separator.start()), is_last
                start, is_last = separator.end(), bool(separator["last"])
        yield range(start, end), is_last

    def _line_item(self, line: range) -> Anchor | None:
        """A description may follow the item, unless it has a word such as "not" or "may"."""
        described = _DESCRIPTION.search(self._text, line.start, line.stop)
        if described and find_cues(self._text[described.end() : line.stop].split(". ")[0], self._lexicon):
            return None
        stop = described.start() if described else line.stop
        separators = _separators(self._lexicon).finditer(self._text[line.start : stop] + " ")
        trailing = (line.start + each.start() for each in separators if line.start + each.end() > stop)
        return self._item(range(line.start, next(trailing, stop)))

    def _item(self, part: range, *, may_go_on: bool = False) -> Anchor | None:
        """The one mention that the part is, after its article and at most two adjectives."""
        inside: Sequence[Anchor] = anchors_between(self._anchors, part.start, part.stop)
        if not inside or (len(inside) > 1 and not may_go_on):
            return None
        anchor, lexicon = inside[0], self._lexicon
        rest = self._text[anchor.char_end : part.stop]
        following = self._first_word(range(anchor.char_end, part.stop))
        is_cut = rest[:1] not in " ." or following in lexicon.owner_prepositions or following.endswith("ing")
        is_cut = is_cut or any(each.char_start == anchor.char_end + 1 for each in inside)
        if not _AFTER_ITEM.fullmatch(rest) and (is_cut or not may_go_on):
            return None
        words = self._text[part.start : anchor.char_start].replace("'", "' ").strip(' "“').split()
        words = words[1:] if words and words[0].lower() in lexicon.determiners else words
        written = self._text[anchor.char_start : anchor.char_end]
        if written.partition(" ")[0].endswith("ing") and " " in anchor.label:
            return None  # "making backups" may be a clause
        if not words:
            return anchor
        is_plain = all(word.isalpha() and word not in lexicon.function_words for word in words)
        is_short = anchor.method in COMMON_METHODS and len(words) <= _MOST_ADJECTIVES
        if not (is_plain and is_short) or find_cues(" ".join(words), lexicon):
            return None
        label = " ".join([*words, written])
        return anchor.model_copy(update={"label": label, "concept_id": concept_id(label)})

    def _first_word(self, part: range) -> str:
        return next(iter(self._text[part.start : part.stop].lower().split()), "")

    def _has_choice(self, text: str) -> bool:
        return any(cue.kind == "alternative" for cue in find_cues(text, self._lexicon))

    def _are_choices(self, parts: list[range]) -> bool:
        """An "or" begins or ends one. In capitals it ends a name, unless it ends all but the last."""
        words = [self._text[part.start : part.stop].split() for part in parts]
        endings = [self._has_choice("".join(each[-1:]).lower()) for each in words]
        joins_all = len(parts) > 1 and all(endings[:-1]) and not endings[-1]
        return joins_all or any(self._has_choice(" ".join(each[:1] + each[1:][-1:])) for each in words)
