"""What knowbase.toml can say."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from knowbase_assets.errors import KnowbaseError, describe_invalid
from knowbase_assets.files import read_text
from knowbase_assets.pipelines import DEFAULT_PIPELINES
from knowbase_assets.quality.gate import GateSettings
from knowbase_assets.store.neo4j.settings import Neo4jSettings
from knowbase_assets.wikis.settings import WikiSettings


def _known_language(code: str) -> str:
    if code.lower() not in DEFAULT_PIPELINES:
        raise ValueError(f"no pipeline for language {code!r}; known: {', '.join(DEFAULT_PIPELINES)}")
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

    language: LanguageCode | None = None  # detected for each document, unless given
    batch_size: int = Field(default=250, ge=1)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tenant: str = Field(default="default", min_length=1)
    contact: str | None = None  # the operator's, for the User-Agent
    documents: DocumentSettings = DocumentSettings()
    pipelines: dict[LanguageCode, str] = {}
    relation_types: dict[str, str] = {}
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
