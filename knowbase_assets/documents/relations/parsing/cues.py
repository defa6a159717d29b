"""Function words that weaken or limit a claim, found on the surface, where no parser can misplace them."""

import re
from functools import cache
from typing import NamedTuple

from knowbase_assets.documents.languages.lexicon import CueKind, Lexicon


class Cue(NamedTuple):
    kind: CueKind
    start: int
    end: int


def find_cues(text: str, lexicon: Lexicon, *, offset: int = 0) -> list[Cue]:
    # İ is the one letter whose lower case is longer.
    plain = text.replace("İ", "I").lower().replace("’", "'")
    plain = pattern_of(lexicon.cues["harmless"]).sub(lambda match: "_" * len(match.group()), plain)
    return [
        Cue(kind, offset + match.start(), offset + match.end())
        for kind, phrases in lexicon.cues.items()
        for match in pattern_of(phrases).finditer(plain)
        if not (kind == "alternative" and _ends_name(text, *match.span()))
    ]


def _ends_name(text: str, start: int, end: int) -> bool:
    """It has a capital, and nothing follows for it to join: "Salem, OR", "Côte d'Or", "Frankfurt (Oder)"."""
    word = text[start:end]
    return start > 0 and word.isalpha() and word[0].isupper() and text[end : end + 1] in ("", *",.;)")


@cache
def pattern_of(phrases: str, flags: int = 0) -> re.Pattern[str]:
    longest_first = sorted((" ".join(phrase.split()) for phrase in phrases.split(",")), key=len, reverse=True)
    choices = "|".join(re.escape(phrase) for phrase in longest_first if phrase)
    for sign, meaning in ((r"\*", r"\w*"), (r"\#", r"[$€£]?\d+"), (r"\ ", r"\s+")):
        choices = choices.replace(sign, meaning)
    return re.compile(rf"(?<!\w)(?:{choices})(?:(?<=')|(?!\w))", flags)
