"""What finding concepts needs to know of a language, read from its file under languages/."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

SHORTEST_BASE = 2
LEGAL_FORMS = {
    *("AB", "AG", "Co.", "Corp", "Corp.", "GmbH", "Inc", "Inc.", "Jr.", "LLC", "Ltd", "Ltd."),
    *("Oy", "Oyj", "S.A.", "SA", "SE", "plc"),
}

Rewrite = tuple[re.Pattern[str], str]


class Lexicon(BaseModel):
    """Word lists are in lower case."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    code: str  # from the file's name
    capitalises_nouns: bool = False
    inflects_names: bool = False  # in more than the genitive
    puts_adjectives_last: bool = False
    puts_verb_second: bool = False
    writes_compounds_solid: bool = False
    # The steps from an inflected word to its base. The first must apply; each later one may.
    inflection: tuple[tuple[Rewrite, ...], ...]
    # The grammatical cases in which a name takes an ending.
    name_cases: frozenset[str] = frozenset()
    calendar_words: frozenset[str]
    titles: frozenset[str]
    name_particles: frozenset[str]
    name_links: frozenset[str] = frozenset()
    name_heads: frozenset[str]
    place_prepositions: frozenset[str] = frozenset()
    term_links: frozenset[str] = frozenset()
    narrowing_words: frozenset[str] = frozenset()
    vague_words: frozenset[str]
    reference_headings: frozenset[str]

    def __hash__(self) -> int:
        return id(self)

    def is_name_head(self, word: str) -> bool:
        lowered = word.lower()
        return lowered in self.name_heads or not self.name_heads.isdisjoint(base_forms(lowered, self))

    def is_vague(self, word: str) -> bool:
        lowered = word.lower()
        return lowered in self.vague_words or not self.vague_words.isdisjoint(base_forms(lowered, self))

    def is_date_or_number(self, text: str) -> bool:
        words = re.findall(r"\w+", text.casefold())
        return all(word in self.calendar_words or _NUMBER.fullmatch(word) for word in words)


_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|s|e|er|ème)?|[qh][1-4]")


@cache
def lexicon_of(language: str) -> Lexicon:
    source = files(__package__) / "languages" / f"{language}.toml"
    return Lexicon(code=language, **tomllib.loads(source.read_text(encoding="utf-8")))


@lru_cache(maxsize=100_000)
def base_forms(word: str, lexicon: Lexicon) -> frozenset[str]:
    """What the word could be an inflected form of. Most are no words: look them up before trusting one."""
    endings, *stem_changes = lexicon.inflection
    forms = _rewritten({word}, endings)
    for step in stem_changes:
        forms |= _rewritten(forms, step)
    return frozenset(form for form in forms if len(form) >= SHORTEST_BASE and form != word)


def _rewritten(words: set[str], rewrites: tuple[Rewrite, ...]) -> set[str]:
    return {
        pattern.sub(replacement, word, count=1)
        for word in words
        for pattern, replacement in rewrites
        if pattern.search(word)
    }
