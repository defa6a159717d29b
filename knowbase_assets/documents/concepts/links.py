"""Wiki links as concepts. A link names its target only where its text is a name of it."""

import re
from collections.abc import Iterator, Sequence

from knowbase_assets.documents.concepts.abbreviations import is_abbreviation
from knowbase_assets.documents.concepts.matches import POSSESSIVE, Match
from knowbase_assets.documents.languages.lexicon import Lexicon, base_forms
from knowbase_assets.documents.model import Section

QUALIFIER = re.compile(r" \([^()]*\)$|, .*")
WORD = re.compile(r"\w+(?::\w+)?[+#]*")
JOINED = re.compile(r"\w|-\w")
SHORTENED_CONFIDENCE = 0.8


def find_links(section: Section, lexicon: Lexicon) -> Iterator[Match]:
    for link in section.links:
        written = section.text[link.char_start : link.char_end]
        start = link.char_start + len(written) - len(written.lstrip())
        text = POSSESSIVE.sub("", written.strip())
        if not text or JOINED.match(section.text, start + len(text)) or lexicon.is_date_or_number(text):
            continue
        if confidence := _confidence(text, link.target, lexicon):
            yield Match(start, start + len(text), link.target, "link", confidence)


def _confidence(text: str, target: str, lexicon: Lexicon) -> float:
    """0 for [[History of Oracle|Oracle]] or [[France|French]], which would put a claim on the wrong thing."""
    title = QUALIFIER.sub("", target)
    words, title_words = WORD.findall(text), WORD.findall(title)
    if "#" in target.rstrip("#") or not words:
        return 0.0
    if _are_forms_of(words, title_words, lexicon) or _are_forms_of(words, WORD.findall(target), lexicon):
        return 1.0
    is_plain_name = not text.islower() and not any(word.islower() for word in title_words)
    ends = (title_words[: len(words)], title_words[-len(words) :])
    is_shortened = is_plain_name and any(_are_forms_of(words, end, lexicon) for end in ends)
    return SHORTENED_CONFIDENCE if is_shortened or is_abbreviation(text, title) else 0.0


def _are_forms_of(words: Sequence[str], bases: Sequence[str], lexicon: Lexicon) -> bool:
    return len(words) == len(bases) and all(
        base.lower() in (word.lower(), *base_forms(word.lower(), lexicon))
        for word, base in zip(words, bases, strict=True)
    )
