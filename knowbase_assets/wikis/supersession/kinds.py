"""What a change touches: a reference, a template, the wording, and so on.

The sections that differ are taken apart into layers, one a kind, each as long as the text. A change has the
kinds of the layers that it lies in, unless a layer reads the same before and after.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Postfix, Prefix

from knowbase_assets.wikis.supersession.verdict import KINDS, Change, Kind

LEAST_BLANKED = 1_000  # characters
GAP = "\0"  # in a layer, where the text belongs to another
GAPS = re.compile(f"{GAP}+")
FLAGS = re.IGNORECASE | re.MULTILINE

COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
REFERENCE = re.compile(
    r"<ref(?:erences)?\b[^<>]*/>|<ref\b[^<>]*>(?:[^<]++|<(?!/?ref\b))*+</ref\s*>"
    r"|\{\{\s*(?:cite[ _]|citation\s*\||sfn|harv)(?:[^{}]++|\{\{[^{}]*\}\})*+\}\}",
    FLAGS,
)
CATEGORY_NAMES = (r"[ck]at[eé]gor\w*", r"категор\w*", "luokka", "分[類类]")  # besides the wiki's own
BRACES = re.compile(r"\{\{|\}\}")
_EXTENSION = r"\.(?:jpe?g|png|svg|gif|tiff?|webm|og[agv]|wav|pdf)"
_PICTURE = rf"[^:|\[\]\n]{{1,20}}:[^|\[\]\n]+{_EXTENSION} *"
_PICTURE_OPTION = r"\| *(?:\d*x?\d+ *px|\w+=[^|\[\]\n]*|(?-i:[a-zäöü]*)) *(?=[|\]])"
UNREAD_LINK = re.compile(  # all of a link but the words that it gives to a sentence or a caption
    r"^(?:[*#]+|#\w+) *\[\[[^\[\]\n]*\]\] *$"  # a list's item or a redirect
    rf"|(?:^|\[\[){_PICTURE}(?:{_PICTURE_OPTION})*+\|?"
    rf"|^[^:|\[\]\n]{{1,200}}{_EXTENSION} *\|"  # a gallery's file, which needs no namespace
    r"|\[\[(?-i:[a-z]{2,3}(?:-[a-z]+)*|simple):[^\[\]|\n]*\]\]"  # to another language
    r"|\[\[(?:[^\[\]|\n]*\|)?|\]\]|\[(?:https?:)?//[^\[\]\n]*\]|https?://[^\s<>\[\]|]+",
    FLAGS,
)
UNPIPED_TARGET = re.compile(r"(?<=\[\[)[^\[\]|\n]+(?=\]\])")
SPACING = re.compile(  # markup that parts words
    r"</?(?:br|p|div|li|t[dhr])\b[^<>]*>|^[*#:;!]+|^-{4,}|^=+|(?<!=)=++(?=[ \0]*$)|^ *(?:\{\||\|-).*|\|[}+]?|!!(?= )"
    r"""|\b(?:style|class|v?align|width|bgcolor|colspan|rowspan|scope) *= *(?:"[^"\n]*"|[^\s|]+)""",
    FLAGS,
)
STYLE = re.compile(r"'{2,}|</?[a-zA-Z][^<>]*>|__[A-Z]+__")
NUMBER = re.compile(r"(?<![a-zA-Z\d#])\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th|s)\b)?")
TOKEN = re.compile(r"\w+|\S")
OPENS_OR_CLOSES = re.compile(r"[<>\[\]{}|]")
NEXT_SECTION = re.compile(r"\s*(?:\n=|\Z)")
HEADING = re.compile(r"^=.*= *$", re.MULTILINE)


def give_kinds(
    changes: Sequence[Change], old: str, new: str, category_namespaces: Iterable[str] = ()
) -> None:
    """Sets `kinds` on the changes that turn `old` into `new`. Together they have every kind that differs."""
    if not changes:
        return
    start, tail = _sections_that_differ(changes, old, new)
    category = _category_pattern(tuple(category_namespaces))
    before, after = (_layers(text[start : len(text) - tail], category) for text in (old, new))
    tokens = {kind: (_tokens(before, kind), _tokens(after, kind)) for kind in before}
    differing = {kind for kind, (was, now) in tokens.items() if was != now}
    only_moved = {kind for kind in differing if sorted(tokens[kind][0]) == sorted(tokens[kind][1])}
    unclaimed = differing - only_moved
    found = []
    for change in changes:
        layers = before if change.kind == "deletion" else after
        span = slice(change.char_start - start, change.char_end - start)
        touched = {kind for kind, layer in layers.items() if layer[span].replace(GAP, "").strip()}
        # A reference or a number that went to another place leaves its layer as it was.
        kinds = touched & differing or touched - {"wording", "link"}
        if "wording" in kinds:  # words carry their links and numbers along
            kinds -= only_moved - {"wording"}
        unclaimed -= kinds
        found.append(_as_a_whole(change, kinds, old, new))
    # Such as the words that a new pair of comment marks hides.
    suspects = [
        kinds for kinds, each in zip(found, changes, strict=True) if OPENS_OR_CLOSES.search(each.text)
    ]
    for kinds in suspects or found:
        kinds |= unclaimed if "blanking" not in kinds else set()
    for change, kinds in zip(changes, found, strict=True):
        change.kinds = in_order(kinds) or ["formatting"]


def in_order(kinds: Iterable[Kind]) -> list[Kind]:
    return sorted(set(kinds), key=KINDS.index)


def _sections_that_differ(changes: Sequence[Change], old: str, new: str) -> tuple[int, int]:
    """How much of both texts lies before them, and how much after. Markup seldom crosses a heading."""
    start = min(Prefix.similarity(old, new), *(change.char_start for change in changes))
    rests = (len(old if change.kind == "deletion" else new) - change.char_end for change in changes)
    tail = min(Postfix.similarity(old, new), min(len(old), len(new)) - start, *rests)
    end = old.find("\n==", len(old) - tail)
    return old.rfind("\n==", 0, start) + 1, len(old) - end if end >= 0 else 0


@cache
def _category_pattern(namespaces: tuple[str, ...]) -> re.Pattern[str]:
    names = "|".join([*CATEGORY_NAMES, *map(re.escape, namespaces)])
    return re.compile(rf"\[\[ *(?:{names}) *:[^\[\]\n]*\]\]|\{{\{{DEFAULTSORT:[^{{}}]*\}}\}}", FLAGS)


def _layers(text: str, category: re.Pattern[str]) -> dict[Kind, str]:
    layers: dict[Kind, str] = {}
    rest = COMMENT.sub(_gap, text)
    layers["reference"], rest = _peel(rest, _spans(REFERENCE, rest))
    layers["category"], rest = _peel(rest, _spans(category, rest))
    layers["template"], rest = _peel(rest, _templates(rest))
    links = _spans(UNREAD_LINK, rest)
    layers["link"], _ = _peel(rest, links + _spans(UNPIPED_TARGET, rest))
    _, rest = _peel(rest, links)
    rest = STYLE.sub(_gap, SPACING.sub(lambda found: " " * len(found[0]), rest))
    layers["number"], layers["wording"] = _peel(rest, _spans(NUMBER, rest))
    return layers


def _gap(found: re.Match[str]) -> str:
    return GAP * len(found[0])


def _spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    return [found.span() for found in pattern.finditer(text)]


def _templates(text: str) -> Iterator[tuple[int, int]]:
    opened = []
    for brace in BRACES.finditer(text):
        if brace[0] == "{{":
            opened.append(brace.start())
        elif opened:
            yield opened.pop(), brace.end()


def _peel(text: str, spans: Iterable[tuple[int, int]]) -> tuple[str, str]:
    """The text within the spans, which may overlap, and the text outside them."""
    inside, outside, done = [], [], 0
    for start, end in [*sorted(spans), (len(text), len(text))]:
        start, end = max(start, done), max(end, done)
        inside += [GAP * (start - done), text[start:end]]
        outside += [text[done:start], GAP * (end - start)]
        done = end
    return "".join(inside), "".join(outside)


def _tokens(layers: dict[Kind, str], kind: Kind) -> list[str]:
    """Markup may lie within a word, but what lies between two numbers parts them."""
    return TOKEN.findall(html.unescape(GAPS.sub("" if kind == "wording" else " ", layers[kind])))


def _as_a_whole(change: Change, kinds: set[Kind], old: str, new: str) -> set[Kind]:
    if change.kind == "deletion" and (not new.strip() or ("wording" in kinds and _blanks(change, old, new))):
        return {"blanking"}
    if change.kind == "reordering" and "wording" in kinds:
        return {"wording"}
    is_in_a_value = kinds == {"template"} and not re.search(r"[{}|=]", change.text)
    is_in_a_value &= not re.search(_EXTENSION, change.text + change.after.partition("\n")[0], FLAGS)
    return kinds | {"number"} if is_in_a_value and NUMBER.search(change.text) else kinds


def _blanks(deletion: Change, old: str, new: str) -> bool:
    """Half of the page, a section's text or a long passage is gone, with little in its place."""
    size, lost = deletion.char_end - deletion.char_start, len(old) - len(new)
    start, end = deletion.span
    is_under_heading = re.search(r"= *\n\s*\Z", deletion.before + old[start] * old[start].isspace())
    ends_section = NEXT_SECTION.match(old, end - old[end - 1].isspace())
    has_body = HEADING.sub("", deletion.text).strip()
    is_section = (is_under_heading or HEADING.search(deletion.text)) and has_body and ends_section
    return lost > len(old) / 2 or (lost > size / 2 and bool(size >= LEAST_BLANKED or is_section))
