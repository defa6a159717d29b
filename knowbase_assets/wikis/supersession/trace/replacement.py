"""Whether new text in an addition's place is clearly unrelated to it. If not, the addition may stand, tidied.

Two texts are unrelated only if their letters can be compared and nothing in them is alike, or if they are things of
another kind or size. Signs, numbers, very short words and texts in two scripts cannot be compared: nothing in
"25" shows whether "twenty-five" is related to it.
"""

import re
from collections.abc import Iterator

from rapidfuzz.distance import LCSseq

from knowbase_assets.wikis.supersession.trace.hunks import Hunk
from knowbase_assets.wikis.supersession.trace.spelling import plain_words, script_of, shows_in, stems_of
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.trace.tokens import UNSPACED_LETTER, words_of

# In words.
MOST_IN_A_PHRASE = 3
MOST_BETWEEN = 2  # between a phrase and a word that may have taken up its meaning
MOST_MERGED = 2
MOST_FOR_ONE_SHARED = 6  # in a longer text, one word can be the same by chance
MOST_GROWTH = 3  # how many times as long a text can become when it is spelt out or translated

# In letters.
MOST_TOO_SHORT = 6  # to be compared
LONGEST_PARTICLE = 3  # such as "no"
LETTERS_A_WORD = 2  # in scripts without spaces
DIGITS_A_WORD = 5  # more, when a number is spelt out
NEIGHBOURS = 6
LONGEST_GAP = 100
LONGEST_PASSAGE = 2_000

_ONE_ITEM = re.compile(r"\{\{[^{}]*+\}\}|\[\[[^\[\]]*+\]\]|https?://\S+")
_NOT_PROSE = re.compile(r"<ref[^<>]*+(?<!/)>[^<]*+</ref>|<[^<>]*+>|&\w++;")
_BARE_TEMPLATE = re.compile(r"\s*\{\{[^{}|]*\}\}\s*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\D)|(?<=[。！？])")
_KIND_OF_LINE = re.compile(r"[=*#|<]|\{[{|]|\[\[[^\[\]|:]+:")
_NUMBER = re.compile(r"\d+")
_ACRONYM = re.compile(r"[\[(]*(?:[A-Z]\.?){2,5}[\])]*")
_MARKUP_AND_STOPS = "[]{}|'=*#:;.,()<> "


def may_restate(addition: Hunk, place: Span, written: Hunk, parent: str) -> bool:
    """`place` is where the addition was put in the parent, and `written` is new text at or near it."""
    if _is_another_template(addition, written):
        return False
    touches = written.left.old_end <= place[1] and place[0] <= written.right.old
    if written.text.isspace():  # what is left of a line break, an entity or a joining sign
        return (
            touches and not _length(addition.text) and not written.is_layout and not _is_whole_lines(addition)
        )
    if addition.text.isspace():  # a break, a space or an indent can become markup
        return touches and not _length(written.text) and bool(written.text.strip(" \n[]'=."))
    near = _ends(written.text, 2 * len(addition.text) + LONGEST_GAP)
    if shows_in(plain_words(addition.text), plain_words(near)) or _converts_its_passage(
        addition, place, written
    ):
        return True
    if is_phrase(addition) and _is_too_short(addition) and _only_affixed(written):
        return True
    if touches and _merges_with_a_neighbour(addition, written):
        return True
    pieces = _in_its_place(addition, place, written, parent)
    return not all(_clearly_unrelated(addition, piece) for piece in pieces)


def is_phrase(hunk: Hunk) -> bool:
    return _length(hunk.text) <= MOST_IN_A_PHRASE and not _is_whole_lines(hunk)


def _is_another_template(addition: Hunk, written: Hunk) -> bool:
    """A banner or a navigation box is known by its name alone. A mended name has been found by now."""
    bare = all(_BARE_TEMPLATE.fullmatch(hunk.text) for hunk in (addition, written))
    return bare and _is_whole_lines(addition) and not _abbreviates(addition.words, written.words)


def _merges_with_a_neighbour(addition: Hunk, written: Hunk) -> bool:
    """As "no longer" and "alive" do in "dead"."""
    replaced = _length(written.counterpart or "")
    inserted = (
        addition.counterpart == ""
        and is_phrase(addition)
        and _has_a_particle(addition)
        and "\n" not in written.text
    )
    return inserted and 0 < replaced <= MOST_MERGED and 0 < _length(written.text) <= MOST_MERGED


def _converts_its_passage(addition: Hunk, place: Span, written: Hunk) -> bool:
    """The text around the addition was put into another script, and has room for it."""
    old = written.counterpart
    if not old or not (written.left.old_end <= place[1] and place[0] <= written.right.old):
        return False
    longest = MOST_GROWTH * (len(old) + len(addition.text))
    if len(written.text) > longest + 2 * LONGEST_GAP:
        return False
    texts = [written.text, *_ends(written.text, LONGEST_PASSAGE).split("\n")]
    return any(
        len(old) < len(text) <= longest and _scripts_differ(words_of(old), words_of(text)) for text in texts
    )


def _in_its_place(addition: Hunk, place: Span, written: Hunk, parent: str) -> Iterator[str]:
    """The first and the last sentence of the new text, each if it stands where the addition did."""
    whole_lines = _is_whole_lines(addition)
    lines = (written.text.strip() if "\n" in addition.text or whole_lines else written.text).split("\n")
    sides = (
        (0, written.left.old_end, written.right.old + written.slack_right < place[0]),
        (-1, written.right.old, written.left.old_end - written.slack_left > place[1]),
    )
    for side, edge, faces_away in sides:
        line, (start, end) = lines[side].strip(), (min(edge, place[1]), max(edge, place[0]))
        if (
            not line
            or (faces_away and len(lines) > 1 and written.counterpart is not None)
            or end - start > LONGEST_GAP
        ):
            continue
        gap = parent[start:end]
        if whole_lines:
            in_place = not words_of(gap) and _may_become(addition.text.strip(), line)
        else:
            in_place = "\n" not in gap and (not words_of(gap) or _may_lie_apart(addition, line, gap))
        if in_place:
            yield (list(filter(words_of, _SENTENCE_END.split(line))) or [line])[side]
    yield from _between_its_neighbours(place, written, parent)


def _may_lie_apart(addition: Hunk, written: str, gap: str) -> bool:
    """A phrase can change places with a word or two. A word such as "not" can go anywhere in its sentence."""
    if not is_phrase(addition) or _length(written) >= MOST_IN_A_PHRASE:
        return False
    return _count_words(gap) <= MOST_BETWEEN or (_has_a_particle(addition) and not _SENTENCE_END.search(gap))


def _between_its_neighbours(place: Span, written: Hunk, parent: str) -> Iterator[str]:
    """Where the diff took a whole passage for new, the words on both sides of the place may still be in it."""
    before = parent[max(written.left.old_end, place[0] - NEIGHBOURS) : place[0]]
    after = parent[place[1] : min(written.right.old, place[1] + NEIGHBOURS)]
    if written.counterpart and words_of(before) and words_of(after):
        line = _ends(written.text, LONGEST_PASSAGE).partition(before)[2].partition("\n")[0]
        between, found, _ = line.partition(after)
        if found and between.strip():
            yield between.strip()


def _clearly_unrelated(addition: Hunk, written: str) -> bool:
    first, second = plain_words(addition.text), plain_words(written)
    shorter, longer = sorted((_length(addition.text), _length(written)))
    if not _length(addition.text) or not second:
        only_markup_left = _length(addition.text) > 0 and not written.strip(_MARKUP_AND_STOPS)
        return longer > MOST_IN_A_PHRASE or only_markup_left
    shared = set(first) & set(second)
    if shared and _length(written) <= (MOST_FOR_ONE_SHARED if stems_of(shared) else MOST_IN_A_PHRASE):
        return False
    if longer >= MOST_GROWTH * (shorter + 1):
        return True
    return not (
        _is_too_short(addition)
        or (_NUMBER.search(addition.text) and (is_phrase(addition) or _NUMBER.search(written)))
        or _scripts_differ(first, second)
        or _abbreviates(first, second)
        or _ACRONYM.fullmatch(written)
    )


def _is_too_short(addition: Hunk) -> bool:
    """A short word can turn the sense of its sentence, list or table. A line that stands alone has none to turn."""
    alone = _is_whole_lines(addition) and not addition.text.lstrip().startswith(("*", "#", "|"))
    return len(_new_letters(addition)) <= MOST_TOO_SHORT and not alone


def _has_a_particle(addition: Hunk) -> bool:
    """Where each letter is a word, only an addition of one word counts."""
    if UNSPACED_LETTER.search(addition.text):
        return len(addition.words) <= LETTERS_A_WORD
    return min(map(len, addition.words), default=0) <= LONGEST_PARTICLE


def _new_letters(hunk: Hunk) -> str:
    """Of "unsound" in the place of "sound", only "un"."""
    old, new = ("".join(plain_words(text)) for text in (hunk.counterpart or "", hunk.text))
    return new.replace(old, "", 1)


def _only_affixed(written: Hunk) -> bool:
    """A word such as "not" can become a prefix or a suffix anywhere in its sentence."""
    return len(written.words) == 1 and 0 < len(_new_letters(written)) < len(written.words[0])


def _scripts_differ(first: list[str], second: list[str]) -> bool:
    """Han counts as several, since its simplified, traditional and variant letters are unlike."""
    script = script_of(first)
    return script != script_of(second) or script == "CJK"


def _abbreviates(first: list[str], second: list[str]) -> bool:
    short, long = sorted(("".join(first), "".join(second)), key=len)
    in_order = short[:1] == long[:1] and LCSseq.similarity(short, long) == len(short)
    return len(short) <= MOST_TOO_SHORT and in_order


def _ends(text: str, size: int) -> str:
    return text if len(text) <= 2 * size else f"{text[:size]} {text[-size:]}"


def _length(text: str) -> int:
    """In words of prose. A link or a template is one, since that is what a word is tidied into."""
    prose = _ONE_ITEM.sub(" item ", _NOT_PROSE.sub(" ", text))
    return _count_words(prose) + sum(len(number) // DIGITS_A_WORD for number in _NUMBER.findall(prose))


def _count_words(text: str) -> int:
    unspaced = len(UNSPACED_LETTER.findall(text))
    return len(words_of(text)) - unspaced + -(-unspaced // LETTERS_A_WORD)


def _is_whole_lines(hunk: Hunk) -> bool:
    opens = hunk.opens_line or hunk.text.lstrip(" ").startswith("\n")
    return opens and (hunk.after(1) in ("", "\n") or hunk.text.rstrip(" ").endswith("\n"))


def _may_become(added: str, line: str) -> bool:
    """Lines of one kind, or a few words that were made a heading or an item."""
    kind, other = _kind_of(added), _kind_of(line)
    return kind == other or (not kind and other in ("=", "*", "#") and _length(added) <= MOST_IN_A_PHRASE)


def _kind_of(line: str) -> str:
    """How it begins: as a heading, an item, a template, a table or a link with a prefix; "" for prose."""
    opening = _KIND_OF_LINE.match(line)
    return opening[0].casefold() if opening else ""
