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


def redirect_words(language: str | None = None) -> list[str]:
    """Those of all the known languages, unless this is one of them."""
    return ["#REDIRECT", *LOCAL_WORDS.get(language or "", chain(*LOCAL_WORDS.values()))]


def is_redirect(text: str, words: Iterable[str]) -> bool:
    word = "|".join(map(re.escape, words))
    return bool(re.match(rf"\s*(?:{word})\s*(?::\s*)?\[\[.+?\]\]", text, re.IGNORECASE))
