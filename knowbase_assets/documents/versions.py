"""The version of each step's rules. For one language, it leaves out the other languages' folders."""

from functools import cache

from knowbase_assets.documents.languages.lexicon import in_any_language
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.settings import LANGUAGES

_BASICS = (
    "documents/concept_ids.py",
    "documents/languages/dictionary.py",
    "documents/languages/lexicon.py",
    "documents/languages/table_words.py",
    *(f"documents/languages/{each}/tables.toml" for each in LANGUAGES),  # a table is read with all of them
    "documents/model.py",
    "documents/tree.py",
)
FORMAT_RULES = ("documents/formats", "project/redirects.py", *_BASICS)
CONCEPT_RULES = ("documents/concepts", "documents/formats/blocks.py", *_BASICS)
RELATION_RULES = (
    "documents/relations",
    "documents/places/fingerprints.py",
    *CONCEPT_RULES,
)
DICTIONARIES = ("simplemma",)


@cache
def formats_version() -> str:
    """A file is read before its language is known. Of the lexicons, only two lists of words bear on that."""
    words = sorted(in_any_language("reference_headings")), sorted(in_any_language("label_commands"))
    return content_id(rule_version(*FORMAT_RULES), words)[:12]


def concepts_version(language: str | None = None) -> str:
    return _version(CONCEPT_RULES, language)


def relations_version(language: str | None = None) -> str:
    return _version(RELATION_RULES, language)


def schema_version() -> str:
    return rule_version("documents/schema", "documents/languages/thesaurus.py")


def namings_version() -> str:
    return rule_version("documents/graph/identity/namings.py")


def promotion_version() -> str:
    corrections = (f"corrections/{name}.py" for name in ("applied", "concepts", "corrector"))
    identity = (f"identity/{name}.py" for name in ("nodes", "senses", "things"))
    graph = (f"documents/graph/{name}" for name in ("status.py", "promotion.py", *corrections, *identity))
    return rule_version(
        "documents/relations/claims.py", "documents/places", "documents/gate/answers.py", *graph
    )


def _version(rules: tuple[str, ...], language: str | None) -> str:
    """None stands for all languages."""
    folders = [f"documents/languages/{each}" for each in LANGUAGES if language in (None, each)]
    return rule_version(*rules, *folders, libraries=DICTIONARIES)
