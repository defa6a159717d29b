"""What Knowbase knows of a language: the TOML files in its folder, read into a Lexicon."""

import re
import tomllib
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from knowbase_assets.project.settings import LANGUAGES

FILES = ("grammar", "statements", "concepts", "values")
SHORTEST_BASE = 2
_LEGAL_FORMS = """
A/S AB AG ASA Abp ApS B.V. BV Co Co. Corp Corp. GbR GmbH Inc Inc. KG KGaA Ky L.L.C. L.L.P. L.P. LLC LLP Ltd Ltd.
N.V. NV OHG Oy Oyj PLC Plc Pty Pty. S.A. S.A.R.L. S.A.S. S.p.A. SA SARL SAS SE e.V. eG gGmbH mbH plc ry"""
LEGAL_FORMS = set(_LEGAL_FORMS.split())
GENERATIONS = {
    "Jr",
    "Jr.",
    "Sr",
    "Sr.",
    "Jnr",
    "Snr",
    "jr",
    "jr.",
    "sr",
    "sr.",
    "jun.",
    "sen.",
    "d.y.",
    "d.ä.",
}

Rewrite = tuple[re.Pattern[str], str]
Words = Annotated[frozenset[str], BeforeValidator(str.split)]
Endings = Annotated[tuple[str, ...], BeforeValidator(str.split)]
Phrases = Annotated[tuple[str, ...], BeforeValidator(lambda text: re.split(r",\s+", text.strip()))]
CueKind = Literal[
    "harmless",
    "question",
    "negation",
    "exclusion",
    "modal",
    "future",
    "hedge",
    "alternative",
    "condition",
    "supposition",
    "attribution",
    "denial",
]


class Lexicon(BaseModel):
    """A language's function words and habits. All words are in lower case."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    code: str
    pipeline: str
    scheme: Literal["universal", "clear", "tiger"]  # the pipeline's dependency labels

    # Sentences
    abbreviations: Words  # never end a sentence
    final_abbreviations: Words  # may end one
    ordinals_take_stop: bool = False

    # Masks
    head_comes_first: bool = False
    capitalizes_nouns: bool = False
    masks: dict[str, str]  # by case: well-known names, used in turn
    nounlike_verbs: Words = frozenset()  # infinitives, where it takes "stores" for a noun
    case_endings: dict[str, Words] = {}
    doubtful_endings: Words = frozenset()  # that uninflected names have too

    # Word classes
    determiners: Words
    quantifiers: Words
    definite_articles: Words = frozenset()
    plural_articles: Words = frozenset()  # that are also prepositions
    anaphors: Words  # can stand for a whole claim
    relatives: Words
    claim_relatives: Words  # relatives that can stand for a whole claim
    prefixes: Words  # after which a word no longer means the same thing
    reflexives: Words
    conjunctions: Words  # that join things which all hold
    contrasts: Words
    negation_enders: Words  # "does not use X but depends on Y"
    complementizers: Words
    factive_subordinators: Words  # whose clause is stated as a fact
    past_subordinators: Words  # factive in the past, conditions in the present
    condition_subordinators: Words = frozenset()  # that are also prepositions, and so no cues
    inverting_verbs: Words = frozenset()  # open a condition when their subject follows
    source_markers: Words = frozenset()  # name a source after a comma
    source_prepositions: Words = frozenset()  # name one at the start of a sentence
    question_words: Words
    comparisons: Words
    comparatives: Words = frozenset()  # after which a complementizer only compares
    plain_adverbs: Words  # that take nothing from a claim
    plain_settings: Words  # nouns that do not either, at the start of a sentence
    limits: str  # phrases split by commas, which limit a claim and stay with it as qualifiers
    adverb_endings: Endings
    agent_markers: Words
    accompanying_prepositions: Words = frozenset()  # "with"
    contractions: dict[str, str] = {}
    time_prepositions: Words = frozenset()  # whose phrase dates the clause, whatever noun it follows
    particles: Words = frozenset()
    case_names: dict[str, str] = {}  # cases that do a preposition's work

    # Verbs
    infinitive_endings: Endings = ()  # where the pipeline's lemmas need checking
    inflections: dict[str, str] = {}  # regular endings, and the infinitive's in their place
    perfect_participles: Words = frozenset()
    copulas: Words
    auxiliaries: Words
    passive_auxiliaries: Words
    passive_ending: str = ""
    never_passive: Words = frozenset()  # their perfect looks like a passive
    passive_type: str  # the type of a passive without its agent
    emphatic_auxiliaries: Words = frozenset()
    stative_type: str = ""  # where a state ("ist gedacht für") and a perfect look alike
    participle_endings: dict[str, str] = {}  # of agreement, and what takes their place in a type
    modal_verbs: Words
    modal_endings: Endings = ()
    unreal_moods: Words
    future_auxiliaries: Words = frozenset()
    past_endings: Endings = ()
    future_endings: Endings = ()
    clauses_take_commas: bool = False  # even those that the claim needs
    verb_second: bool = False
    inverts_reporting_verb: bool = False  # "…, dit X"
    verb_final: bool = False
    particle_is_prefix: bool = False
    reflexive_comes_first: bool = False

    # Phrases, written as the cues are
    abilities: str  # "can"
    plans: str  # "plans to"
    plain_negations: str  # deny a claim outright
    neutral_words: str  # may stand beside a plain negation, and limit nothing
    cues: dict[CueKind, str]  # phrases split by commas; * stands for any letters, # for a number

    # Dates, amounts and counts
    months: Endings  # in order; a thirteenth is January again
    date_words: Words = frozenset()  # stand before a year as part of the date
    periods: str  # a pattern for centuries and decades
    dating_prepositions: Words  # that only say when; a date after any other keeps that as its role
    since_roles: Words  # prepositions or cases
    date_links: tuple[str, str]  # end the type where a year, or a day, has no preposition
    range_words: Words = frozenset()  # "5 to 7"
    range_openers: dict[str, str] = {}  # "between 5 and 7"
    bounds: Phrases  # before a number
    bound_degrees: Phrases  # before a bound: "just over"
    bound_verbs: dict[str, Endings] = {}  # how words begin that take a bound as their preposition
    later_bounds: Phrases  # after a number
    rough_words: Phrases  # before a number or a date
    rough_counts: Phrases  # only before a number
    rough_dates: Phrases  # only before a date
    later_rough_words: Phrases  # after a date
    sign_words: Phrases
    number_words: Words  # besides the small numbers
    one_articles: Words = frozenset()  # "a million"
    common_era: Phrases  # in their own letter case, as are the others
    other_eras: Phrases
    time_nouns: Words
    scales: Words
    units: Words

    # Noun phrases
    misreads_noun_phrases: bool = False  # the pipeline does, around titles, appositions and years
    misplaces_phrases: bool = False  # the pipeline hangs on the verb many that belong to a noun
    adjectives_agree: bool = False  # with their noun, so that a phrase has no simple base form
    adjective_endings: dict[str, str] = {}  # of the nominative, by gender and for "Plur"
    plural_nouns: Words = frozenset()  # whose singular means something else
    indefinite_articles: Words = frozenset()
    general_determiners: Words  # with which a noun stands for its whole kind
    pointing_determiners: Words
    owner_prepositions: Words = frozenset()
    small_numbers: Words
    empty_adjectives: Words  # left out of a concept's label
    ranking_words: Words  # besides comparatives and superlatives
    named_kinds: Words = frozenset()  # "the town of X" is X
    picking_words: Words = frozenset()  # before one of those: "the capital city of X" is not X
    site_words: Words = frozenset()  # in the name of something that lies in one place: "Oak Park Stadium"
    place_parts: Words = frozenset()  # "in the north of X" is in X
    title_kinds: Words = frozenset()  # further nouns that say what the name after them is
    namesake_nouns: Words = frozenset()  # that are not what the name after them names: "la rue Anna Berg"
    person_endings: Endings = ()  # of nouns that seldom modify another
    changing_words: Words = frozenset()  # may hold for both nouns: "a former actor and singer"
    firm_kinds: Words
    company_words: Words = frozenset()  # "X Group" is X

    # Statements of the kind "noun"
    copula: str
    singular_copulas: Words = frozenset()  # before which a noun without an article is a name
    one_words: Words = frozenset()  # "is one of"
    owner_type: str
    place_roles: list[str]  # the prepositions or cases that say where, the commonest first
    phrase_enders: Words = frozenset()  # further words that can follow "town, region"
    place_type: str
    place_markers: Words = frozenset()  # prepositions before a place's name
    life_dates_take_commas: bool = False  # "X, born 1921, is…"
    birth_words: Words
    death_words: Words
    birth_type: str
    death_type: str

    # Verbs that the parse alone misreads. These lists only hold or reinterpret a statement.
    becoming_verbs: Words = frozenset()
    light_verbs: Words  # whose bare object is part of the verb: "take part in"
    idiom_nouns: Words  # that are so even with an article, or with nothing after them
    owning_verbs: Words = frozenset()
    clauseless_verbs: Words = frozenset()  # never report a clause, so a noun after one is its object
    purpose_verbs: Words = frozenset()  # a later infinitive only gives the aim: "uses X to sort"
    appointing_verbs: Words = frozenset()  # "was elected mayor"
    deed_markers: Words = frozenset()  # before a participle that states a fact: "after leaving X"
    commenting_participles: Words = frozenset()  # speak of the whole clause: ", leading to X"
    pointing_participles: Words = frozenset()  # "as described above" names no other speaker
    making_verbs: Words = frozenset()  # share their agent with the next verb
    instrument_words: Words = frozenset()  # participles that work as prepositions: "built using X"
    joining_words: Words  # whose series holds only together: "between X and Y", "a mix of X and Y"
    mutual_verbs: Words  # whose subjects do: "X and Y met"
    naming_participles: Words = frozenset()  # "a tool called X"
    intransitive_verbs: Words = frozenset()
    transitive_verbs: Words = frozenset()
    giving_verbs: Words = frozenset()  # whose passive keeps an object
    opening_places: Words = frozenset()  # roles of a phrase that opens the clause and completes its verb
    pairing_words: Words
    recipient_role: str = ""  # of an indirect object

    # Lists
    example_markers: str  # phrases split by commas
    loose_markers: Words = frozenset()  # of these, those that may also bring in a part, not a kind
    announcing_words: Words
    remark_openers: str = ""  # a pattern for words with which the writer vouches for what follows
    remark_labels: Words  # before a colon, they take nothing from what follows

    # Links
    like_kinds: list[Words]  # nouns that stand for each other; first those for a company
    described_kinds: Words  # "the company" stands for one that was named
    impersonal_verbs: Words = frozenset()
    thing_participles: Words = frozenset()  # what "was founded" is no person, whatever its name looks like
    pronouns: dict[str, Words]  # person, thing or any; the number; the gender

    # Concepts
    inflects_names: bool = False  # in more than the genitive
    writes_compounds_solid: bool = False
    # The steps from an inflected word to its base. The first must apply; each later one may.
    inflection: tuple[tuple[Rewrite, ...], ...]
    # The grammatical cases in which a name takes an ending.
    name_cases: frozenset[str] = frozenset()
    sure_name_endings: tuple[Rewrite, ...] = ()  # that the base form of a name hardly has
    calendar_words: frozenset[str]
    titles: frozenset[str]
    courtesy_titles: frozenset[str]
    surnames: Words  # the commonest, which the recognizer often misses when they stand alone
    roles: frozenset[str]
    generations: frozenset[str]
    maiden_name_words: frozenset[str]
    name_particles: frozenset[str]
    name_links: frozenset[str] = frozenset()
    name_heads: frozenset[str]
    owned_heads: frozenset[str] = frozenset()  # head a name only before "of": "the Royal Borough of X"
    vague_words: frozenset[str]
    reference_headings: frozenset[str]
    label_commands: frozenset[str]

    def __hash__(self) -> int:
        return id(self)

    def head_of(self, phrase: str) -> str:
        return phrase.split()[0 if self.head_comes_first else -1]

    def is_name_head(self, word: str) -> bool:
        return not self.name_heads.isdisjoint([word.lower(), *base_forms(word.lower(), self)])

    def names_a_kind(self, noun: str) -> bool:
        kinds = (self.described_kinds, self.named_kinds, self.title_kinds, self.titles)
        return any(noun in each for each in kinds) or noun.endswith(self.person_endings)

    def is_vague(self, word: str) -> bool:
        return not self.vague_words.isdisjoint([word.lower(), *base_forms(word.lower(), self)])

    def is_date_or_number(self, text: str) -> bool:
        words = re.findall(r"\w+", text.casefold())
        return all(word in self.calendar_words or _NUMBER.fullmatch(word) for word in words)

    @cached_property
    def sentence_openers(self) -> frozenset[str]:
        small = self.determiners | self.anaphors | self.plain_adverbs | self.contrasts
        return small | self.dating_prepositions | self.pronouns.keys()

    @cached_property
    def function_words(self) -> frozenset[str]:
        return self.determiners | self.place_markers | self.dating_prepositions | self.phrase_enders

    @cached_property
    def subordinators(self) -> frozenset[str]:
        return self.factive_subordinators | self.past_subordinators


_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|s|e|er|ème)?|[qh][1-4]")


def language_file(language: str, name: str) -> str:
    return (files(__package__) / language / name).read_text(encoding="utf-8")


@cache
def language_module(language: str, name: str) -> Any:
    """The `masks` or `repairs` in a language's folder. None if it has no such file."""
    module = f"{__package__}.{language}.{name}"
    return find_spec(module) and import_module(module)


@cache
def lexicon_of(language: str) -> Lexicon:
    parts = (tomllib.loads(language_file(language, f"{name}.toml")) for name in FILES)
    return Lexicon(code=language, **{key: value for part in parts for key, value in part.items()})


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


@cache
def in_any_language(words: Literal["label_commands", "reference_headings", "surnames"]) -> frozenset[str]:
    """For a file whose language is not yet known, and for a name, which may be of any."""
    return frozenset().union(*(getattr(lexicon_of(language), words) for language in LANGUAGES))
