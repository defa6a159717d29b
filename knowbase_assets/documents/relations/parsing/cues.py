"""Function words that weaken a claim, found on the surface, where no parser can misplace them."""

from typing import NamedTuple

from knowbase_assets.documents.languages.lexicon import CueKind, Lexicon


class Cue(NamedTuple):
    kind: CueKind
    start: int
    end: int


def find_cues(text: str, lexicon: Lexicon, *, offset: int = 0) -> list[Cue]:
    # İ is the one letter whose lower case is longer.
    plain = text.replace("İ", "I").lower().replace("’", "'")
    plain = lexicon.cue_patterns["harmless"].sub(lambda match: "_" * len(match.group()), plain)
    return [
        Cue(kind, offset + match.start(), offset + match.end())
        for kind, pattern in lexicon.cue_patterns.items()
        for match in pattern.finditer(plain)
    ]
