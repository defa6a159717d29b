"""The stored tables of the wiki chain. Each has one partition a wiki."""

from collections.abc import Collection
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
from knowbase_assets.wikis.supersession.verdict import Change, ChangeKind, Kind, Verdict

HistoryLabel = Literal["revert", "survival"]


class EditKey(BaseModel):
    """An edit at one state of its page."""

    revid: int
    latest_revid: int

    @property
    def key(self) -> tuple[int, int]:
        return self.revid, self.latest_revid


class EditFacts(EditKey):
    parent_revid: int
    revids: list[int]  # several, ending in `revid`, where an editor's consecutive edits are one change
    pageid: int
    page_title: str
    user: str | None
    timestamp: str  # ISO 8601
    diff_url: str | None
    history_label: HistoryLabel | None
    error: str | None
    summary: str | None = None  # None if it is hidden
    reverts: bool = False  # it brings back an earlier text of the page


class WikiEdit(EditFacts):
    in_sample: bool  # if not, it is history, replayed only to measure the methods
    parent: str | None  # the three texts; None only with an error
    pending: str | None
    latest: str | None

    def for_judging(self, site: Site) -> Edit:
        return Edit(
            self.parent,
            self.pending,
            self.latest,
            file_namespaces=tuple(site.file_namespaces),
            category_namespaces=tuple(site.category_namespaces),
        )


class KeptLabel(EditKey):
    """An edit that the history has labelled, with the revisions that are needed to judge it again."""

    parent_revid: int
    revids: list[int]
    history_label: HistoryLabel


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
    accept_revid: int | None  # the revision that is safe to accept; None unless the page is clear
    condition: str
    method: str
    reason: str
    source: EditSource
    diff_url: str | None
    latest_revid: int | None = None  # the revision in which nothing of the edit is left


class BacklogEdit(EditFacts):
    """A pending edit, with the verdict of the wiki's method."""

    superseded: bool = False
    reason: str
    left_out: str | None = None  # why it has no verdict, in words that all such edits share
    only_undoes: bool = False  # it does nothing but take back other pending edits


class Piece(Change):
    """A change that awaits review. It names no edit if it comes from one that was left out."""

    kind: Literal[ChangeKind, "replacement"]  # type: ignore[assignment]
    revid: int | None
    user: str | None
    diff_url: str | None
    summary: str | None = None
    old_text: str | None = None  # of a replacement, whose other fields are those of the new text


class Editor(BaseModel):
    user: str | None  # None if the name is hidden
    anonymous: bool
    bot: bool = False
    groups: list[str] = []
    blocked: bool | None = None  # None if the wiki has not said, nor given the groups

    @property
    def traits(self) -> list[str]:
        account = ["anonymous"] if self.anonymous else ["registered"] if self.user else []
        return [*account, *self.groups, *["blocked"] * bool(self.blocked)]


class Sign(BaseModel):
    """A reason to review something early."""

    name: str  # a key of `risk.WEIGHTS`
    detail: str | None = None


class Remainder(BaseModel):
    """What kind of change is left to review, and whose."""

    kinds: list[Kind] = []
    editors: list[Editor] = []
    former_title: str | None = None  # if a pending edit moved the page

    def has_only(self, *, kinds: Collection[str] = (), editors: Collection[str] = ()) -> bool:
        """Whether something is left, and all of it is of these kinds and by such editors. Empty allows any."""
        has_kinds = bool(self.kinds) and set(self.kinds) <= set(kinds) and not self.former_title
        has_editors = bool(self.editors) and all(set(each.traits) & set(editors) for each in self.editors)
        return (has_kinds or not kinds) and (has_editors or not editors)


class PageFacts(Remainder):
    pageid: int
    page_title: str
    reviewed_revid: int | None  # None in a dump and in the recent changes, where nothing is reviewed
    latest_revid: int
    pending_since: str  # ISO 8601
    review_url: str | None  # the wiki's diff from the reviewed revision to the latest
    pieces: list[Piece] = []
    more_pieces: int = 0  # beyond those that are kept


class JudgedPage(PageFacts):
    edits: list[BacklogEdit]  # oldest first
    cancels_out: bool = False  # every edit was judged and changed the text, and the reviewed text is back
    inputs_hash: str | None = None  # None if the page must be read again even though nothing has changed
    signs: list[Sign] = []  # in the text


class LeftOut(BaseModel):
    cause: str
    edits: int

    def __str__(self) -> str:
        return f"{self.edits} ({self.cause})"


class BacklogPage(PageFacts):
    """The last four counts add up to `pending_edits`."""

    source: EditSource
    clear: bool
    reason: str
    pending_edits: int
    standing_edits: int
    superseded_edits: int
    undoing_edits: int
    left_out_edits: int
    left_out: list[LeftOut]
    risk: float = 0.0
    risk_reasons: list[str] = []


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
HISTORY_LABELS = Table("history_labels", KeptLabel, irreplaceable=True)
ADDITIONS = Table("additions", EditAdditions)
VERDICTS = {name: Table(f"{name}_verdicts", EditVerdict) for name in METHODS if name != hybrid.NAME}
BENCHMARK_REPORT = Table("benchmark_report", NightlyFigures, irreplaceable=True)
APPROVABLE_REVISIONS = Table("approvable_revisions", ApprovableRevision)
BACKLOG_VERDICTS = Table("backlog_verdicts", JudgedPage)
BACKLOG_PAGES = Table("backlog_pages", BacklogPage)
WIKI_PAGES = Table("wiki_pages", WikiPage)

TABLES: list[Table[Any]] = [
    PENDING_REVISIONS,
    ADDITIONS,
    *VERDICTS.values(),
    BENCHMARK_REPORT,
    APPROVABLE_REVISIONS,
    BACKLOG_VERDICTS,
    BACKLOG_PAGES,
    WIKI_PAGES,
]
