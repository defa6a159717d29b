"""Sentence boundaries and quotations, found without the parser.

In doubt two sentences stay together: a wrong split could part a claim from its negation.
"""

import re
from collections.abc import Container, Iterator

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of

LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
_STOP = re.compile(r"""(?<![.!?])([.!?]+)((?:\s?»|["'”’“«)\]])*)\s+(?=[^\w\s]{0,3}\s?(\w+))""")
_LAST_WORD = re.compile(r"(?:\w:)?[\w.]*$")
_BRACKETS = re.compile(r"\([^()]*\)")
_LONGEST_ABBREVIATION = 24
_LONGEST_TITLE = 4
# A mark opens when it leans on the word after it, whichever way the language curls it.
_MARK = re.compile(r"""["“”„«»‹›]|(?<!\w)['‘‚’](?=\w)|(?<=\S)['’‘](?!\w)""")
_SPEECH_DASHES = ("– ", "— ")
_SINGLE = "'‘‚’"


def split_sentences(text: str, language: str, *, name_ends: Container[int] = ()) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it.

    A letter that ends a known name ("…uses R.") is no initial; `name_ends` says where those end.
    """
    lexicon = lexicon_of(language)
    return [span for line in LINE.finditer(text) for span in _split_line(line, lexicon, name_ends)]


def _split_line(
    match: re.Match[str], lexicon: Lexicon, name_ends: Container[int]
) -> Iterator[tuple[int, int]]:
    line, offset = match.group(), match.start()
    enclosed = bytearray(len(line) + 1)
    for first, last in [*quotations(line), *(brackets.span() for brackets in _BRACKETS.finditer(line))]:
        enclosed[first + 1 : last] = b"\1" * (last - first - 1)
    start = offset
    for stop in _STOP.finditer(line):
        follows_name = offset + stop.start() in name_ends
        if not enclosed[stop.end(2)] and _ends_sentence(stop, lexicon, follows_name=follows_name):
            yield start, offset + stop.end(2)
            start = offset + stop.end()
    yield start, match.end()


def _ends_sentence(stop: re.Match[str], lexicon: Lexicon, *, follows_name: bool) -> bool:
    marks, closers, following = stop.groups()
    before = stop.string[max(0, stop.start() - _LONGEST_ABBREVIATION) : stop.start()]
    word = next(_LAST_WORD.finditer(before)).group()
    opens_sentence = following.istitle() and following.lower() in lexicon.sentence_openers
    if following.islower() or following[0].isdigit() or marks.startswith(".."):
        return False
    if marks != ".":
        # "Yahoo! Japan"; and «"…!" Smith said.»
        return opens_sentence or not (closers or (marks == "!" and word[:1].isupper()))
    if word.lower() in lexicon.abbreviations:
        return False
    is_letter = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha()
    is_initial = is_letter and not (closers or (follows_name and len(word) == 1))
    is_ordinal = lexicon.ordinals_take_stop and word.isdecimal() and len(word) < 4
    is_short = _may_be_title(word, following, lexicon) or word.lower() in lexicon.final_abbreviations
    return opens_sentence or not (is_initial or is_ordinal or (is_short and not follows_name))


def _may_be_title(word: str, following: str, lexicon: Lexicon) -> bool:
    """No list of titles is complete. "Det." before a name is short, has one vowel at most, and is in no dictionary."""
    is_short = word.istitle() and word.isalpha() and len(word) <= _LONGEST_TITLE
    is_short = is_short and sum(letter in "aeiouåäöé" for letter in word.lower()) < 2
    return is_short and following.istitle() and not base_form(word, lexicon.code)


def quotations(line: str) -> list[tuple[int, int]]:
    """Spans with their marks. A dash of speech, or a double mark that is never closed, runs to the end of the line."""
    if line.startswith(_SPEECH_DASHES):
        return [(0, len(line))]
    spans = []
    opened: dict[bool, list[int]] = {True: [], False: []}
    for mark in _MARK.finditer(line):
        single = mark.group() in _SINGLE
        if _opens(line, mark.start(), is_open=bool(opened[single])):
            opened[single].append(mark.start())
        elif opened[single]:
            spans.append((opened[single].pop(), mark.end()))
    return spans + [(start, len(line)) for start in opened[False][:1]]


def _opens(line: str, at: int, *, is_open: bool) -> bool:
    free_before = at == 0 or line[at - 1].isspace() or line[at - 1] in "([—–:"
    free_after = not line[at + 1 : at + 2].isalnum()
    if free_before and free_after:  # French sets its marks apart
        return line[at] in "«‹„" or (not is_open and line[at] not in "»›")
    return free_before or not (free_after or is_open)
