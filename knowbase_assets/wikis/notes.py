"""What the wiki steps store beside their rows, to say what the rows were made from."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel

from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.project.store import Partition, RowT
from knowbase_assets.project.wiki_settings import EditSource
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.tables import WikiEdit


class Notes(BaseModel):
    """A new field needs a default, so that older files open."""

    def with_rows(self, rows: list[RowT]) -> Partition[RowT]:
        return Partition(rows, self.model_dump(mode="json"))

    @classmethod
    def of(cls, partition: Partition[Any]) -> Self:
        return cls.model_validate(partition.notes)


class Retrieval(Notes):
    """Of `pending_revisions`: where and when the edits were read."""

    site: Site
    source: EditSource
    source_id: str
    read_at: datetime
    edits_hash: str  # of their ids and texts
    not_replayed: dict[str, int] = {}  # the revisions of a dump that give no edit, by cause
    has_more_reverts: bool = True  # False once a greater history_size would draw no other reverted edit


class Basis(Notes):
    """Of `additions` and the verdicts, which count only while this equals `Edits.basis`."""

    edits_hash: str
    rules: str
    threshold: float | None


class PageNotes(Notes):
    """Of `wiki_pages`."""

    left_out: dict[str, int] = {}  # the number of pages, by cause
    redirects: dict[str, str] = {}  # the title that each one leads to


class FactNotes(Notes):
    """Of `fact_changes`."""

    edits_hash: str
    skipped: list[str]  # why facts are missing for some edits, or for all


@dataclass(frozen=True)
class Edits:
    """The rows of `pending_revisions`, with its notes."""

    rows: list[WikiEdit]
    retrieval: Retrieval

    @classmethod
    def of(cls, partition: Partition[WikiEdit]) -> Self:
        return cls(partition.rows, Retrieval.of(partition))

    def basis(self, threshold: float | None = None) -> Basis:
        return Basis(edits_hash=self.retrieval.edits_hash, rules=method_rules(), threshold=threshold)


def method_rules() -> str:
    return rule_version("wikis/supersession", libraries=["rapidfuzz"])
