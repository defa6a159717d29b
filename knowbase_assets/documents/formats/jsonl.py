"""Documents that come already cut into sections, perhaps with their mentions. Text is kept exactly."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from knowbase_assets.documents.concept_ids import concept_id
from knowbase_assets.documents.formats import NoProseError
from knowbase_assets.documents.model import Mention, Section
from knowbase_assets.project.errors import KnowbaseError, describe_invalid
from knowbase_assets.project.files import read_text

MOST_PARTS = (
    1_000_000  # sections and mentions of a document, each of which takes far more memory than its bytes
)
Name = Annotated[str, StringConstraints(pattern=r"\S")]


class _Given(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class GivenMention(_Given):
    label: Name
    char_start: int | None = None
    char_end: int | None = None
    concept_id: str | None = None
    confidence: float = Field(default=1.0, ge=0, le=1)

    def as_mention(self) -> Mention:
        fields = self.model_dump() | {"concept_id": self.concept_id or concept_id(self.label)}
        if self.char_start is None or self.char_end is None:
            fields.update(char_start=None, char_end=None)
        return Mention(context_id="", method="given", **fields)


class GivenSection(_Given):
    text: str
    path: list[str] = []
    mentions: list[GivenMention] | None = None

    @model_validator(mode="after")
    def _offsets_lie_in_the_text(self) -> Self:
        for number, mention in enumerate(self.mentions or (), 1):
            start, end = mention.char_start, mention.char_end
            if start is not None and end is not None and not 0 <= start < end <= len(self.text):
                raise ValueError(
                    f"the offsets {start} to {end} of mention {number} mark nothing "
                    f"in a text of {len(self.text)} characters"
                )
        return self

    def as_section(self) -> Section:
        mentions = None if self.mentions is None else [mention.as_mention() for mention in self.mentions]
        return Section(context_id="", path=self.path, text=self.text, given_mentions=mentions)


class GivenDocument(_Given):
    document_id: Name
    language: str | None = None
    sections: list[GivenSection]


def read_given(path: Path) -> Iterator[tuple[str, GivenDocument]]:
    """Each document, after the place to name in an error."""
    first_lines: dict[str, int] = {}
    # Not splitlines: JSON strings may hold the other line separators as they are.
    for number, line in enumerate(read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        if line.count('"text"') + line.count('"label"') > MOST_PARTS:
            raise KnowbaseError(f"{place}: too large: over {MOST_PARTS:,} sections and mentions; split it")
        try:
            document = GivenDocument.model_validate_json(line)
        except ValidationError as error:
            raise KnowbaseError(f"{place}: {describe_invalid(error)}") from error
        if (first := first_lines.setdefault(document.document_id, number)) != number:
            raise KnowbaseError(f"{place}: document_id {document.document_id!r} is also on line {first}")
        yield place, document
    if not first_lines:
        raise NoProseError(f"{path}: the file is empty")
