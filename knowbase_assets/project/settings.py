"""What knowbase.toml can say."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from knowbase_assets.project.errors import KnowbaseError, describe_invalid
from knowbase_assets.project.files import read_text
from knowbase_assets.project.neo4j_settings import Neo4jSettings
from knowbase_assets.project.rule_versions import PACKAGE
from knowbase_assets.project.wiki_settings import WikiSettings

# A language is known by its folder, so settings can be checked without importing the document chain.
LANGUAGES = sorted(path.parent.name for path in PACKAGE.glob("documents/languages/*/grammar.toml"))


def _known_language(code: str) -> str:
    if code.lower() not in LANGUAGES:
        raise ValueError(f"no pipeline for language {code!r}; known: {', '.join(LANGUAGES)}")
    return code.lower()


def _wiki_name(name: str) -> str:
    # The name is a partition key, a file name and part of a schedule's name.
    if not (name.isascii() and name.replace("-", "").isalnum() and name == name.lower()):
        raise ValueError("a wiki's name takes lower-case letters, digits and hyphens")
    return name


LanguageCode = Annotated[str, AfterValidator(_known_language)]
WikiName = Annotated[str, AfterValidator(_wiki_name)]


class DocumentSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    language: LanguageCode | None = None  # detected for each section, unless given
    glossary: Literal["replaces", "adds"] = "replaces"  # the concepts found in the text
    batch_size: int = Field(default=250, ge=1)


class RelationSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    mode: Literal["safe", "full"] | None = None  # by default "safe" for a user's graph, and else "full"
    without: list[Literal["noun", "list", "table", "link"]] = []

    def allowed(self, *, from_graph: bool) -> list[str]:
        """The kinds of statement, "link" for pronouns, and "value" for objects that are no concepts."""
        if (self.mode or ("safe" if from_graph else "full")) == "safe":
            return ["verb"]
        kinds = ("verb", "noun", "list", "table", "link", "value")
        return [kind for kind in kinds if kind not in self.without]


class TypeSchema(BaseModel):
    model_config = ConfigDict(extra="forbid")

    single: bool = False  # a subject has only one object


class ScoringSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    weights: str | None = None  # a folder that has the model's files; they are fetched, unless given


class GateSettings(BaseModel):
    """The defaults are the product's promise, so they can be raised but not lowered."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    min_precision: float = Field(default=0.95, ge=0.95, le=1)
    min_labels: int = Field(default=30, ge=30)
    strict: bool = False


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tenant: str = Field(default="default", min_length=1)
    contact: str | None = None  # the operator's, for the User-Agent
    documents: DocumentSettings = DocumentSettings()
    pipelines: dict[LanguageCode, str] = {}
    relations: RelationSettings = RelationSettings()
    relation_types: dict[str, str] = {}
    type_schemas: dict[str, TypeSchema] = Field(default={}, alias="schema")
    scoring: ScoringSettings = ScoringSettings()
    gate: GateSettings = GateSettings()
    neo4j: Neo4jSettings = Neo4jSettings()
    wikis: dict[WikiName, WikiSettings] = {}

    @property
    def enabled_wikis(self) -> dict[str, WikiSettings]:
        return {name: wiki for name, wiki in self.wikis.items() if wiki.enabled}


def read_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise KnowbaseError(f"{path}: not valid TOML: {error}") from error
    except ValidationError as error:
        raise KnowbaseError(f"{path}: {describe_invalid(error)}") from error
