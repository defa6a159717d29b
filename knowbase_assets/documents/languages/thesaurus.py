"""The types that mean the same, and the nouns that name a kind of thing: each language's schema.toml."""

import re
import tomllib
from functools import cache

from pydantic import BaseModel, ConfigDict

from knowbase_assets.documents.languages.lexicon import Words, language_file
from knowbase_assets.project.settings import LANGUAGES


class Thesaurus(BaseModel):
    """A type is listed under an English name only if it implies that. "^" marks the other way round."""

    model_config = ConfigDict(extra="forbid")

    types: dict[str, Words]  # of prose
    headers: dict[str, Words]  # of tables, where DISPLAY is no verb
    header_forms: list[tuple[re.Pattern[str], str]] = []  # from a header to the type of prose with its word
    kinds: dict[str, Words]  # a noun may be of several, as "shipyard" is
    vague_nouns: Words  # are no class


@cache
def thesaurus_of(language: str) -> Thesaurus:
    return Thesaurus.model_validate(tomllib.loads(language_file(language, "schema.toml")))


def kinds_of(noun: str, language: str | None = None) -> set[str]:
    """Empty for an unknown noun. None stands for all languages, since a user's classes may be in any."""
    found = (thesaurus_of(each).kinds for each in LANGUAGES if language in (None, each))
    return {kind for kinds in found for kind, nouns in kinds.items() if noun.lower() in nouns}
