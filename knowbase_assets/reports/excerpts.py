"""A change with the words around it, as a reader should see them."""

from typing import NamedTuple

from knowbase_assets.wikis.supersession.trace.changes import CONTEXT
from knowbase_assets.wikis.supersession.trace.stretches import Span
from knowbase_assets.wikis.supersession.verdict import Change

VISIBLE_WHITESPACE = str.maketrans({"\n": "↵", " ": "␣", "\t": "⇥"})
OPENING, ENDING = 300, 120  # characters of a folded text
FOLDED_LINES = 3  # at each end
LONGEST_SHOWN = 20_000  # characters of an unfolded text


class Excerpt(NamedTuple):
    """A text, with what precedes and follows it on its line."""

    before: str
    text: str
    after: str


def folded(text: str) -> str:
    """The ends of a long text, or all of a short one."""
    if len(text) <= OPENING + ENDING and text.count("\n") <= 4 * FOLDED_LINES:
        return text
    opening = "\n".join(text[:OPENING].rsplit(" ", 1)[0].split("\n")[:FOLDED_LINES])
    ending = "\n".join(text[-ENDING:].split(" ", 1)[-1].split("\n")[-FOLDED_LINES:])
    is_long = len(text) > 2 * (len(opening) + len(ending))
    return f"{opening} […] {ending}" if is_long else text


def unfolded(text: str) -> str:
    """A blanked page is all in one change, and a report may hold hundreds of those."""
    if (over := len(text) - LONGEST_SHOWN) <= OPENING:
        return text
    half = LONGEST_SHOWN // 2
    return (
        f"{text[:half]} [… {over:,} characters are left out here; the wiki's diff has them …] {text[-half:]}"
    )


def excerpt(change: Change) -> Excerpt:
    return _on_its_line(change.before, change.text, change.after)


def excerpt_at(page: str, span: Span) -> Excerpt:
    start, end = span
    return _on_its_line(page[max(0, start - CONTEXT) : start], page[start:end], page[end : end + CONTEXT])


def place_at(page: str, span: Span) -> Excerpt:
    """With the lines around it, since a place where a line was removed has no words of its own."""
    start, end = span
    before, after = page[max(0, start - CONTEXT) : start], page[end : end + CONTEXT]
    return _in_whole_words(before, page[start:end], after)


def _in_whole_words(before: str, text: str, after: str) -> Excerpt:
    if len(before) >= CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if len(after) >= CONTEXT:
        after = after.rsplit(" ", 1)[0] + " …"
    return Excerpt(before, text, after)


def _on_its_line(before: str, text: str, after: str) -> Excerpt:
    before, _, after = _in_whole_words(before.rpartition("\n")[2], text, after.partition("\n")[0])
    if text.isspace():
        return Excerpt(before, text.translate(VISIBLE_WHITESPACE), after)
    return Excerpt(
        "" if text.startswith("\n") else before, text.strip("\n"), "" if text.endswith("\n") else after
    )
