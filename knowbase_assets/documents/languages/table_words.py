"""The words that tell what a header or a cell is. Those of all languages count, as a table's own is hard to tell."""

import re
import tomllib
from functools import cache, lru_cache

from pydantic import BaseModel, ConfigDict

from knowbase_assets.documents.languages.dictionary import is_common_word, listed_as
from knowbase_assets.documents.languages.lexicon import LEGAL_FORMS, language_file, lexicon_of
from knowbase_assets.project.settings import LANGUAGES

WORD = re.compile(r"[^\W\d_]+")
INNER_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
BRACKET = re.compile(r" ?(?:\(([^()]*)\)|\[([^\[\]…]*)\])")
RATE = re.compile(r"\b(?:per|pro|par)\b|/ ?(?:y|an|J)")  # "Sales per year"
LONGEST_PHRASE = 4


@lru_cache(maxsize=10_000)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(text.lower()))


def header_words(header: str) -> str:
    """Without its unit, and with "birthDate" as two words."""
    return INNER_CAPITAL.sub(" ", BRACKET.sub("", header))


class Phrases(frozenset[str]):
    def is_all_of(self, text: str) -> bool:
        return " ".join(words_of(text)) in self and not any(map(str.isdigit, text))

    def ends(self, text: str) -> bool:
        return not self.isdisjoint(words_of(text)[-1:])

    def is_in(self, text: str) -> bool:
        words = words_of(text)
        return not self.isdisjoint(words) or any(
            " ".join(words[start : start + size]) in self
            for size in range(2, LONGEST_PHRASE + 1)
            for start in range(len(words) - size + 1)
        )


class TableWords(BaseModel):
    model_config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)

    # Whole cells
    yes: Phrases
    no: Phrases
    placeholders: Phrases
    totals: Phrases  # begin or end the key of a row that is about no one thing
    # In a heading, a note or a cell, these make what they speak of no plain fact.
    denials: Phrases
    hedges: Phrases
    examples: Phrases
    pointers: Phrases  # with which a sentence speaks of the table after it
    # Headers of a first column
    names: Phrases
    things: Phrases  # kinds of thing, whose names the column holds
    groups: Phrases  # before a column of things, it only sorts them
    given_names: Phrases
    family_names: Phrases
    counters: Phrases
    steps: Phrases  # the rows are steps or cases, not things
    fields: Phrases  # the column holds what other tables have as headers
    parts: Phrases  # kinds of thing whose names mean something only within one product or document
    # Headers of other columns
    members: Phrases  # beside the key, the columns after it are about its cell
    relatives: Phrases  # what a row's subject has only towards what the document is about
    values: Phrases  # beside one of the fields
    defaults: Phrases  # under which "true" is a value and no tick
    descriptions: Phrases
    remarks: Phrases  # speak of the whole row
    places: Phrases  # under which commas part no values
    times: Phrases  # under which four digits are a year
    attributes: Phrases  # further common headers
    posts: Phrases  # an infobox's "office2" or "clubs2", to which other parameters of that number belong
    plural: re.Pattern[str]  # a header's last word, under which commas part values
    plain_headings: Phrases  # a heading of only these is about what the heading above it names
    paired_names: Phrases = Phrases()

    def is_attribute(self, header: str) -> bool:
        known = (self.attributes, self.times, self.places, self.descriptions, self.remarks, self.names)
        name = header_words(header)
        is_short = len(name.split()) <= LONGEST_PHRASE
        return is_short and any(each.is_in(name) for each in (*known, self.defaults))

    def is_time(self, header: str) -> bool:
        return self.times.is_in(header_words(header)) and not RATE.search(header)

    def names_things(self, header: str) -> bool:
        return self.names.ends(header_words(header)) or self.things.ends(header_words(header))


@cache
def usual_headers(language: str) -> frozenset[str]:
    file = _file(language)
    return frozenset(
        words_of(" ".join(file[key] for key in ("names", "things", "fields", "times", "attributes")))
    )


def _file(language: str) -> dict[str, str]:
    return tomllib.loads(language_file(language, "tables.toml"))


@cache
def table_words() -> TableWords:
    files = list(map(_file, LANGUAGES))
    plural = "|".join(file.pop("plural") for file in files)
    lists = {
        key: Phrases(phrase.strip() for file in files if key in file for phrase in file[key].split(","))
        for key in set().union(*files)
    }
    return TableWords.model_validate({"plural": plural, **lists})


def is_ordinary(word: str, language: str) -> bool:
    """Whether it is a word of the language or of English, and no name."""
    if lexicon_of(language).capitalizes_nouns and listed_as(word.title(), language):
        return True
    is_compound = lexicon_of(language).writes_compounds_solid and is_common_word(word.lower(), language)
    return is_compound or any(listed_as(word.lower(), each).islower() for each in {language, "en"})


def has_own_name(text: str, language: str) -> bool:
    words = (word for word in WORD.findall(text) if not word.islower())
    return any(word in LEGAL_FORMS or not is_ordinary(word, language) for word in words)
