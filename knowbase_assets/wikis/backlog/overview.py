"""A wiki's backlog as a reviewer meets it, one row a page. It is worked out anew on every call."""

from collections import Counter
from dataclasses import dataclass, field, replace

from knowbase_assets.project.folder import Project
from knowbase_assets.project.wiki_settings import EditSource
from knowbase_assets.wikis.backlog.approvals import Approvals, is_clear, is_disputed, is_superseded
from knowbase_assets.wikis.backlog.risk import risk_of, signs_in_editors
from knowbase_assets.wikis.backlog.sample_pages import pages_of_sample
from knowbase_assets.wikis.backlog.whole import causes
from knowbase_assets.wikis.backlog.whole.run import judge_page
from knowbase_assets.wikis.backlog.whole.stored import count_left_out, why_not_judged
from knowbase_assets.wikis.benchmark.labels import GivenLabels
from knowbase_assets.wikis.tables import BacklogEdit, BacklogPage, JudgedPage, LeftOut, Sign
from knowbase_assets.wikis.wiki import Wiki

CAUSES_NAMED = 8
COUNTS = ("pending_edits", "standing_edits", "superseded_edits", "undoing_edits", "left_out_edits")


@dataclass(frozen=True)
class Overview:
    source: EditSource
    pages: list[BacklogPage] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    not_replayed: dict[str, int] = field(default_factory=dict)  # revisions of a dump, by cause
    fault: str | None = None  # why there are no pages

    @property
    def totals(self) -> dict[str, int]:
        return {
            "pages": len(self.pages),
            "clear_pages": sum(page.clear for page in self.pages),
            **{name: sum(getattr(page, name) for page in self.pages) for name in COUNTS},
        }

    @property
    def failed_edits(self) -> int:
        """Those that were left out because the wiki did not answer."""
        return sum(each.edits for each in self.left_out if each.cause in causes.FAILURES)

    def lines(self) -> list[str]:
        if self.fault:
            return [self.fault]
        totals = self.totals
        if self.source == "pending":
            head = f"Pages with pending edits: {totals['pages']}, of them clear: {totals['clear_pages']}."
        else:
            origin = "a dump" if self.source == "dump" else "the recent changes"
            head = f"Nothing is pending in {origin}. Pages of the sample: {totals['pages']}."
        counts = (
            "Edits: {pending_edits} (standing {standing_edits}, superseded {superseded_edits}, "
            "only undoing others {undoing_edits}, left out {left_out_edits})."
        ).format(**totals)
        lines = [f"{head} {counts}"]
        lines += [f"Left out: {each}." for each in self.left_out[:CAUSES_NAMED]]
        if rest := self.left_out[CAUSES_NAMED:]:
            lines.append(f"Left out: {sum(each.edits for each in rest)} (other causes, named in the rows).")
        for cause, count in self.not_replayed.items():
            lines.append(f"Revisions not replayed: {count} ({cause.replace('_', ' ')}).")
        return lines


def overview_of(approvals: Approvals) -> Overview:
    wiki, results, source = approvals.wiki, approvals.results, approvals.wiki.settings.source
    if results is None:
        return Overview(source, fault=approvals.gate.reason)
    if source != "pending":
        judged = pages_of_sample(results.sample, wiki.settings.method, results.retrieval.site)
    elif approvals.backlog is not None:
        judged = approvals.backlog
    else:
        return Overview(source, fault=why_not_judged(wiki, results.retrieval))
    return replace(_overview(wiki, judged), not_replayed=results.retrieval.not_replayed)


def overview_of_page(project: Project, name: str, title: str) -> Overview:
    """Read from the wiki now."""
    wiki = Wiki.of(project, name)
    return _overview(wiki, judge_page(wiki, title))


def _overview(wiki: Wiki, judged: list[JudgedPage]) -> Overview:
    """The riskiest page first. Equal ones keep their order, which is that of their waiting."""
    source, labels = wiki.settings.source, GivenLabels.of(wiki)
    pages = sorted((_row(page, source, labels) for page in judged), key=lambda row: (row.clear, -row.risk))
    return Overview(source, pages, count_left_out(judged))


def _row(page: JudgedPage, source: EditSource, labels: GivenLabels) -> BacklogPage:
    counts = Counter(_count_of(edit, labels) for edit in page.edits for _ in edit.revids)
    counts["pending_edits"] = counts.total()
    signs = [*page.signs, *signs_in_editors(page.editors)]
    if page.former_title:
        signs.append(Sign(name="moves the page", detail=f'from "{page.former_title}"'))
    if counts["left_out_edits"]:
        signs.append(Sign(name="not every edit was judged"))
    risk, risk_reasons = risk_of(signs)
    return BacklogPage(
        **dict(page),
        risk=risk,
        risk_reasons=risk_reasons,
        source=source,
        clear=is_clear(page, labels),
        reason=_reason(page, counts),
        **{name: counts[name] for name in COUNTS},
        left_out=count_left_out([page]),
    )


def _count_of(edit: BacklogEdit, labels: GivenLabels) -> str:
    if edit.left_out:
        return "left_out_edits"
    if is_superseded(edit, labels):
        return "superseded_edits"
    return "undoing_edits" if edit.only_undoes and not is_disputed(edit, labels) else "standing_edits"


def _reason(page: JudgedPage, counts: Counter[str]) -> str:
    if page.cancels_out and counts["standing_edits"]:
        return "the edits cancel out, but a label says that one stands"
    if page.cancels_out:
        return "the edits cancel out: the latest text is the reviewed one"
    if counts["left_out_edits"]:
        return "not every edit was judged"
    if page.pieces:
        return "changes are left to review"
    if page.former_title:
        return f'the text is as reviewed, but the page was moved from "{page.former_title}"'
    if page.reviewed_revid is None:
        return "no change of the sampled edits is left"
    return "the text is as reviewed, but an edit did something else, such as move the page"
