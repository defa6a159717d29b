"""Whether wikitext is a redirect. Any other `#` at its start begins a numbered list."""

import re
from collections.abc import Iterable
from itertools import chain

# For text that comes without its wiki's own words.
LOCAL_WORDS = {
    "de": ("#WEITERLEITUNG",),
    "en": (),
    "fi": ("#OHJAUS", "#UUDELLEENOHJAUS"),
    "fr": ("#REDIRECTION",),
    "sv": ("#OMDIRIGERING",),
}

_TARGET = re.compile(r"\[\[:?([^\[\]|]+)")
# Wikipedia marks with these the redirects that lead to another thing.
_TO_ANOTHER_THING = re.compile(
    r"\{\{\s*R(?:edirect)? (?:with possibilities|(?:from|to) (?:a )?"
    r"(?:subtopic|related|member|person|relative|spouse|song|album|character|product|subsidiary|list))",
    re.IGNORECASE,
)


def redirect_words(language: str | None = None) -> list[str]:
    """Those of all the known languages, unless this is one of them."""
    return ["#REDIRECT", *LOCAL_WORDS.get(language or "", chain(*LOCAL_WORDS.values()))]


def is_redirect(text: str, words: Iterable[str]) -> bool:
    word = "|".join(map(re.escape, words))
    return bool(re.match(rf"\s*(?:{word})\s*(?::\s*)?\[\[.+?\]\]", text, re.IGNORECASE))


def same_thing_as(redirect: str) -> str:
    """The title that a redirect leads to. Empty if it leads to a section, or says that it names another thing."""
    target = _TARGET.search(redirect)
    if not target or "#" in target[1] or _TO_ANOTHER_THING.search(redirect):
        return ""
    return " ".join(target[1].replace("_", " ").split())
