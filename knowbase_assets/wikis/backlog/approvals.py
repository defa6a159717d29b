"""A wiki's gate, and the edits that it lets through. Both are worked out anew on every call."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.quality.gate import Gate
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.backlog.kept_labels import keep_labels
from knowbase_assets.wikis.backlog.whole.stored import count_left_out, stored_backlog
from knowbase_assets.wikis.benchmark.audit import note_approvals
from knowbase_assets.wikis.benchmark.gate import audit_shortfall, gate_of, how_to_open, obstacle
from knowbase_assets.wikis.benchmark.labels import GivenLabels
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results, stored_results
from knowbase_assets.wikis.notes import Edits
from knowbase_assets.wikis.tables import (
    APPROVABLE_REVISIONS,
    PENDING_REVISIONS,
    ApprovableRevision,
    BacklogEdit,
    JudgedPage,
)
from knowbase_assets.wikis.wiki import Wiki


@dataclass(frozen=True)
class Approvals:
    wiki: Wiki
    gate: Gate
    results: Results | None = None  # None unless the method's verdicts are current

    @cached_property
    def backlog(self) -> list[JudgedPage] | None:
        return stored_backlog(self.wiki, self.results.retrieval) if self.results else None

    @cached_property
    def edits(self) -> list[BacklogEdit]:
        """The whole backlog's, or else the sample's."""
        if self.backlog is None:
            return [judged.as_judged_by(self.wiki.settings.method) for judged in self.sample]
        return [edit for page in self.backlog for edit in page.edits]

    @cached_property
    def revisions(self) -> list[ApprovableRevision]:
        if not (self.results and self.gate.is_open):
            return []
        labels = self.results.labels
        clear = {page.pageid for page in self.backlog or [] if is_clear(page, labels)}
        return [
            _approvable(self.wiki, edit, revid, on_clear_page=edit.pageid in clear)
            for edit in self.edits
            if is_superseded(edit, labels)
            for revid in edit.revids
        ]

    @property
    def obstacle(self) -> str | None:
        """Why the gate is unproven, if not for want of labels."""
        is_unproven = self.gate.state == "unproven"
        return obstacle(self.results, self.wiki.settings.method) if self.results and is_unproven else None

    @property
    def advice(self) -> str:
        """What would open the gate, unless its reason says so already."""
        if self.gate.is_open or self.obstacle or not self.results:
            return ""
        return how_to_open(self.results, self.gate)

    @property
    def audit_shortfall(self) -> str | None:
        shortfall = audit_shortfall(self.results) if self.results else None
        return shortfall and f"{shortfall} {self.advice}".rstrip()

    @property
    def is_idle(self) -> bool:
        """The wiki offered no edit to review, and its method has not failed."""
        return bool(self.results and self.results.nothing_to_review) and self.gate.state != "failed"

    @property
    def sample(self) -> list[JudgedEdit]:
        return self.results.sample if self.results else []

    @property
    def is_failure(self) -> bool:
        return not (self.gate.is_open or self.is_idle)

    @property
    def of_sample(self) -> set[int]:
        """The sample's approvable edits. The backlog is read later, when a page may have changed."""
        listed = {(revision.revid, revision.latest_revid) for revision in self.revisions}
        return {judged.edit.revid for judged in self.sample if judged.edit.key in listed}

    @property
    def scope(self) -> str:
        count = sum(len(edit.revids) for edit in self.edits)
        if self.backlog:
            left_out = "".join(f" Left out: {each}." for each in count_left_out(self.backlog))
            return f"Pending edits: {count}.{left_out}"
        if self.results and self.results.nothing_to_review:
            return self.results.nothing_to_review
        if self.wiki.settings.source == "pending" and self.backlog is None:
            return "Only the sample counts, until `knowbase run` has judged the whole backlog."
        return f"Edits in the sample: {count}."

    def __str__(self) -> str:
        if not (self.gate.is_open and self.results):
            return f"{self.gate} Nothing is approvable. {self.advice}".rstrip()
        read_at = self.results.retrieval.read_at
        when = f"on {read_at:%F %R} UTC" if self.wiki.is_live else "in the replayed dump"
        return f"{self.gate} Approvable {when}: {len(self.revisions)}. {self.scope}"


def approvals_of(project: Project, name: str) -> Approvals:
    wiki = Wiki.of(project, name)
    method = wiki.settings.method
    if cause := _why_last_reading_is_missing(wiki):
        return _unproven(wiki, cause)
    if (results := stored_results(project, name)) is None:
        return _unproven(wiki, "The wiki has not been read with today's settings; run `knowbase run`.")
    if method not in results.methods:
        cause = "The edits have not been judged with today's threshold and rules; run `knowbase run`."
        return _unproven(wiki, cause)
    return Approvals(wiki, gate_of(results, method), results)


def enforce_gate(project: Project, name: str) -> Approvals:
    """Brings the stored list in line with today's labels. One that a run has emptied stays empty."""
    stored, revisions = project.store.rows(APPROVABLE_REVISIONS, name), []
    try:
        approvals = approvals_of(project, name)
        revisions = approvals.revisions if stored else []
        return approvals
    finally:
        if stored != revisions:
            project.store.write(APPROVABLE_REVISIONS, name, Partition(revisions))


def read_anew(wiki: Wiki) -> Edits:
    """Reads the edits. If that fails, the earlier ones stay stored but no longer open the gate."""
    note_approvals(wiki)
    write_text(_attempt_file(wiki), _stored_reading_time(wiki))
    try:
        edits = read_edits(wiki)
    except KnowbaseError as error:
        write_text(_attempt_file(wiki), f"{_stored_reading_time(wiki)}\n{error}")
        raise
    if wiki.is_live:
        keep_labels(wiki, edits.rows)
    return edits


def _attempt_file(wiki: Wiki) -> Path:
    """Holds the time of the retrieval that was stored when the last attempt began, then why it failed."""
    return wiki.project.state_folder / "outdated-readings" / wiki.name


def _stored_reading_time(wiki: Wiki) -> str:
    return wiki.project.store.notes(PENDING_REVISIONS, wiki.name).get("read_at", "")


def _why_last_reading_is_missing(wiki: Wiki) -> str | None:
    if not (attempt := _attempt_file(wiki)).exists():
        return None
    reading_time, _, error = attempt.read_text(encoding="utf-8", errors="replace").partition("\n")
    if reading_time != _stored_reading_time(wiki):
        return None
    if error:
        return f"The wiki could not be read: {error.rstrip('.')}."
    return "The last attempt to read the wiki has not finished; run `knowbase run`."


def _unproven(wiki: Wiki, reason: str) -> Approvals:
    subject, basis = f"{wiki.settings.method} on {wiki.name}", "no current verdicts"
    gate = Gate(subject=subject, state="unproven", precision=Rate.of([]), basis=basis, reason=reason)
    return Approvals(wiki, gate)


def is_superseded(edit: BacklogEdit, labels: GivenLabels) -> bool:
    """The gate tolerates a few wrong approvals, but one that is known to be wrong is never listed."""
    label = labels.label_of(edit)
    known_to_stand = label is not None and not label.superseded
    return edit.superseded and not known_to_stand and edit.revid != edit.latest_revid


def is_disputed(edit: BacklogEdit, labels: GivenLabels) -> bool:
    """The method approves the edit, but a person has said that it stands."""
    label = labels.label_of(edit) if edit.superseded else None
    return label is not None and not label.superseded and label.source in ("audit", "operator")


def is_clear(page: JudgedPage, labels: GivenLabels) -> bool:
    """Checksums show that the reviewed text is back, so this rests on no method and asks no gate."""
    return page.cancels_out and not any(is_disputed(edit, labels) for edit in page.edits)


def _approvable(wiki: Wiki, edit: BacklogEdit, revid: int, *, on_clear_page: bool) -> ApprovableRevision:
    page = "The page is clear" if on_clear_page else "A person must review the rest of it first"
    return ApprovableRevision(
        **edit.model_dump(exclude={"revid"}),
        revid=revid,
        accept_revid=edit.latest_revid if on_clear_page else None,
        condition="Needs no review of its own, provided the page is accepted at its latest revision "
        f"{edit.latest_revid}. {page}.",
        method=wiki.settings.method,
        source=wiki.settings.source,
    )
