"""One `[wikis.NAME]` table of knowbase.toml."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class WikiSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    enabled: bool = True
    url: str | None = None  # of api.php; without it the table's name is a Wikipedia's code
    source: Literal["pending", "recent_changes", "dump"] = "pending"
    dumps: list[Path] = []  # relative to the project folder
    language: str | None = None  # the wiki's own, unless given
    method: str = "trace"
    threshold: float = Field(default=0.2, ge=0, le=1)
    sample_size: int = Field(default=50, ge=1)
    labels: Path | None = None
    schedule: str = "0 3 * * *"
    timezone: str = "UTC"
