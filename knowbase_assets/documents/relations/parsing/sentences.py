"""Sentence boundaries, found without the parser.

In doubt two sentences stay together: a wrong split could part a claim from its negation.
"""

import re
from collections.abc import Container, Iterator

from knowbase_assets.documents.languages.dictionary import base_form
from knowbase_assets.documents.languages.lexicon import Lexicon, lexicon_of
from knowbase_assets.documents.relations.parsing.quotations import quotations

_LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
_STOP = re.compile(r"""(?<![.!?])([.!?]+)((?:\s?»|["'”’“«)\]])*)\s+(?=[^\w\s]{0,3}\s?(\w+))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_BRACKETS = re.compile(r"\([^()]*\)")
_LONGEST_ABBREVIATION = 24
_LONGEST_TITLE = 4


def split_sentences(text: str, language: str, *, name_ends: Container[int] = ()) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it.

    A letter that ends a known name ("…uses R.") is no initial; `name_ends` says where those end.
    """
    lexicon = lexicon_of(language)
    return [
        (line.start() + start, line.start() + end)
        for line in _LINE.finditer(text)
        for start, end in _split_line(line, lexicon, name_ends)
    ]


def _split_line(
    match: re.Match[str], lexicon: Lexicon, name_ends: Container[int]
) -> Iterator[tuple[int, int]]:
    line = match.group()
    enclosed = bytearray(len(line) + 1)
    for first, last in [*quotations(line), *(brackets.span() for brackets in _BRACKETS.finditer(line))]:
        enclosed[first + 1 : last] = b"\1" * (last - first - 1)
    start = 0
    for stop in _STOP.finditer(line):
        follows_name = match.start() + stop.start() in name_ends
        if not enclosed[stop.end(2)] and _ends_sentence(stop, lexicon, follows_name=follows_name):
            yield start, stop.end(2)
            start = stop.end()
    yield start, len(line)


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
    is_initial = (
        len(word.rpartition(".")[2]) == 1
        and word[-1].isalpha()
        and not (closers or (follows_name and len(word) == 1))
    )
    is_ordinal = lexicon.ordinals_take_stop and word.isdecimal() and len(word) < 4
    if (
        is_initial
        or is_ordinal
        or word.lower() in lexicon.final_abbreviations
        or (not follows_name and _may_be_title(word, following, lexicon))
    ):
        return opens_sentence
    return True


def _may_be_title(word: str, following: str, lexicon: Lexicon) -> bool:
    """No list of titles is complete. "Det." before a name is short, and in no dictionary."""
    is_short = word.istitle() and word.isalpha() and len(word) <= _LONGEST_TITLE
    return is_short and following.istitle() and not base_form(word, lexicon.code)
