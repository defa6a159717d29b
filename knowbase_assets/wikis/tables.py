"""The stored tables of the wiki chain. Each has one partition a wiki."""

from typing import Any, Literal

from pydantic import BaseModel

from knowbase_assets.project.store import Table
from knowbase_assets.project.wiki_settings import EditSource
from knowbase_assets.quality.gate import GateState
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.mediawiki.revisions import Site
from knowbase_assets.wikis.supersession import hybrid
from knowbase_assets.wikis.supersession.edit import Additions, Edit
from knowbase_assets.wikis.supersession.methods import METHODS
from knowbase_assets.wikis.supersession.verdict import Verdict

HistoryLabel = Literal["revert", "survival"]


class EditKey(BaseModel):
    """An edit at one state of its page."""

    revid: int
    latest_revid: int

    @property
    def key(self) -> tuple[int, int]:
        return self.revid, self.latest_revid


class WikiEdit(EditKey):
    parent_revid: int
    revids: list[int]  # several, ending in `revid`, where an editor's consecutive edits are one change
    pageid: int
    page_title: str
    user: str | None
    timestamp: str  # ISO 8601
    in_sample: bool  # if not, it is history, replayed only to measure the methods
    diff_url: str | None
    parent: str | None  # the three texts; None only with an error
    pending: str | None
    latest: str | None
    history_label: HistoryLabel | None
    error: str | None

    def for_judging(self, site: Site) -> Edit:
        return Edit(
            self.parent,
            self.pending,
            self.latest,
            file_namespaces=tuple(site.file_namespaces),
            category_namespaces=tuple(site.category_namespaces),
        )


class EditAdditions(Additions, EditKey):
    pass


class EditVerdict(Verdict, EditKey):
    pass


class NightlyFigures(BaseModel):
    """One method's figures on the edits of one retrieval."""

    read_at: str  # ISO 8601
    method: str
    threshold: float | None
    rules: str
    edits: int
    approvals: int
    errors: int
    precision: Rate
    recall: Rate
    gate: GateState
    agreement_rate: float | None  # of similarity and wordlevel
    seconds: float


class ApprovableRevision(BaseModel):
    revid: int
    pageid: int
    page_title: str
    user: str | None
    timestamp: str
    accept_revid: int  # the page's latest revision: the one to accept, never `revid` itself
    condition: str
    method: str
    reason: str
    source: EditSource
    diff_url: str | None


class WikiPage(BaseModel):
    pageid: int
    title: str
    revid: int
    reviewed: bool  # False where there is no review: in a dump, or of a page that FlaggedRevs does not cover
    wikitext: str
    language: str | None
    file_namespaces: list[str]
    category_namespaces: list[str]


PENDING_REVISIONS = Table("pending_revisions", WikiEdit)
ADDITIONS = Table("additions", EditAdditions)
VERDICTS = {name: Table(f"{name}_verdicts", EditVerdict) for name in METHODS if name != hybrid.NAME}
BENCHMARK_REPORT = Table("benchmark_report", NightlyFigures, irreplaceable=True)
APPROVABLE_REVISIONS = Table("approvable_revisions", ApprovableRevision)
WIKI_PAGES = Table("wiki_pages", WikiPage)

TABLES: list[Table[Any]] = [
    PENDING_REVISIONS,
    ADDITIONS,
    *VERDICTS.values(),
    BENCHMARK_REPORT,
    APPROVABLE_REVISIONS,
    WIKI_PAGES,
]
