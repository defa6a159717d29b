"""What knowbase.toml can say."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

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


def split_type(wanted: str) -> tuple[str, bool]:
    """The name, and whether a "^" before it turns the relation round."""
    return wanted.removeprefix("^").strip(), wanted.startswith("^")


def _type_name(wanted: str) -> str:
    name, is_turned = split_type(wanted.strip())
    if not name or "^" in name:
        raise ValueError('write a name such as "OWNS", or "^OWNS" for the other way round')
    return "^" * is_turned + name


def _class_names(given: object) -> list[str]:
    names = [given] if isinstance(given, str) else given
    if not (isinstance(names, list) and names and all(isinstance(e, str) and e.strip() for e in names)):
        raise ValueError('write a class such as "Company", or a list of classes')
    return [" ".join(each.split()) for each in names]


TypeName = Annotated[str, AfterValidator(_type_name)]
ClassNames = Annotated[list[str], BeforeValidator(_class_names)]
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
    only_schema: bool = False

    def allowed(self, *, from_graph: bool) -> list[str]:
        """The kinds of statement, "link" for pronouns, and "value" for objects that are no concepts."""
        if (self.mode or ("safe" if from_graph else "full")) == "safe":
            return ["verb"]
        kinds = ("verb", "noun", "list", "table", "link", "value")
        return [kind for kind in kinds if kind not in self.without]


class TypeSchema(BaseModel):
    model_config = ConfigDict(extra="forbid")

    subject: ClassNames = []  # of any class, unless given
    object: ClassNames = []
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


class GateRule(GateSettings):
    """With the types that the gate covers."""

    types: tuple[str, ...] | None = None  # as the rules name them; None for all
    new_names: tuple[str, ...] = ()  # those among them that were only given to other types

    def is_covered_by(self, drawn_among: list[str] | None) -> bool:
        """Whether an answer that was drawn among these types speaks for all that the gate covers."""
        if drawn_among is None or self.types is None:
            return drawn_among is None
        return set(self.types) <= {*drawn_among, *self.new_names}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tenant: str = Field(default="default", min_length=1)
    contact: str | None = None  # the operator's, for the User-Agent
    documents: DocumentSettings = DocumentSettings()
    pipelines: dict[LanguageCode, str] = {}
    relations: RelationSettings = RelationSettings()
    relation_types: dict[str, TypeName] = {}
    type_schemas: dict[str, TypeSchema] = Field(default={}, alias="schema")
    scoring: ScoringSettings = ScoringSettings()
    gate: GateSettings = GateSettings()
    neo4j: Neo4jSettings = Neo4jSettings()
    wikis: dict[WikiName, WikiSettings] = {}

    @model_validator(mode="after")
    def _match_type_names(self) -> Self:
        """The rules' types are in capitals, however they are typed. A name of the user's own keeps its case."""
        if turned := next((each for each in (*self.relation_types, *self.type_schemas) if "^" in each), None):
            raise ValueError(f'{turned}: "^" belongs before the new name, as in SUBSIDIARY_OF = "^OWNS"')
        self.relation_types = {found.upper(): wanted for found, wanted in self.relation_types.items()}
        names = {name.upper(): name for name, _ in map(split_type, self.relation_types.values())}
        schemas = {}
        for typed, schema in self.type_schemas.items():
            if (key := typed.upper()) in self.relation_types and key not in names:
                new = split_type(self.relation_types[key])[0]
                raise ValueError(f"schema.{typed}: [relation_types] renames it, so write [schema.{new}]")
            if (name := names.get(key, key)) in schemas:
                raise ValueError(f"schema.{typed}: {name} is described twice")
            schemas[name] = schema
        self.type_schemas = schemas
        if self.relations.only_schema and not self.own_types:
            raise ValueError("relations.only_schema: no type is named in [schema] or [relation_types]")
        return self

    @property
    def own_types(self) -> set[str]:
        return {*self.type_schemas, *(split_type(each)[0] for each in self.relation_types.values())}

    @property
    def own_classes(self) -> set[str]:
        return {name for each in self.type_schemas.values() for name in (*each.subject, *each.object)}

    @property
    def gate_rule(self) -> GateRule:
        if not self.relations.only_schema:
            return GateRule(**dict(self.gate))
        new_names = {
            split_type(each)[0] for each in self.relation_types.values()
        } - self.relation_types.keys()
        types = self.own_types | self.relation_types.keys()
        return GateRule(**dict(self.gate), types=tuple(sorted(types)), new_names=tuple(sorted(new_names)))

    @property
    def enabled_wikis(self) -> dict[str, WikiSettings]:
        return {name: wiki for name, wiki in self.wikis.items() if wiki.enabled}


def read_settings(path: Path) -> Settings:
    return parse_settings(read_text(path), path)


def parse_settings(text: str, path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise KnowbaseError(f"{path}: not valid TOML: {error}") from error
    except ValidationError as error:
        raise KnowbaseError(f"{path}: {describe_invalid(error)}") from error
