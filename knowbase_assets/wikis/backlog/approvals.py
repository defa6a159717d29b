"""A wiki's gate, and the edits that it lets through. Both are worked out anew on every call."""

from collections.abc import Iterator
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
from knowbase_assets.wikis.backlog.whole.stored import JudgedBacklog, count_left_out, stored_backlog
from knowbase_assets.wikis.benchmark.accuracy import gate_of
from knowbase_assets.wikis.benchmark.advice import audit_shortfall, how_to_open
from knowbase_assets.wikis.benchmark.audit import note_approvals
from knowbase_assets.wikis.benchmark.labels import GivenLabels
from knowbase_assets.wikis.benchmark.obstacles import nothing_to_review, obstacle
from knowbase_assets.wikis.benchmark.results import JudgedEdit, Results, stored_results
from knowbase_assets.wikis.notes import Edits, Retrieval
from knowbase_assets.wikis.supersession.verdict import Verdict
from knowbase_assets.wikis.tables import (
    APPROVABLE_REVISIONS,
    PENDING_REVISIONS,
    ApprovableRevision,
    BacklogEdit,
    EditFacts,
    JudgedPage,
)
from knowbase_assets.wikis.wiki import Wiki


@dataclass(frozen=True)
class Approvals:
    wiki: Wiki
    gate: Gate
    results: Results | None = None  # None unless the method's verdicts are current

    @cached_property
    def backlog(self) -> JudgedBacklog | None:
        """Without it, the revisions are the sample's."""
        return stored_backlog(self.wiki, self.retrieval) if self.retrieval else None

    @cached_property
    def revisions(self) -> list[ApprovableRevision]:
        return list(_superseded_revisions(self.wiki, self.sample, self.backlog)) if self.gate.is_open else []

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
        return how_to_open(self.wiki, self.results, self.gate)

    @property
    def audit_shortfall(self) -> str | None:
        shortfall = audit_shortfall(self.wiki, self.results) if self.results else None
        return shortfall and f"{shortfall} {self.advice}".rstrip()

    @property
    def is_idle(self) -> bool:
        """The wiki offered no edit to review, and its method has not failed."""
        return bool(self.results and nothing_to_review(self.results)) and self.gate.state != "failed"

    @property
    def retrieval(self) -> Retrieval | None:
        return self.results.retrieval if self.results else None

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
        if self.backlog and (edits := self.backlog.edits):
            left_out = "".join(f" Left out: {each.edits} ({each.cause})." for each in count_left_out(edits))
            return f"Pending edits: {sum(len(edit.revids) for edit in edits)}.{left_out}"
        if self.results and (sentence := nothing_to_review(self.results)):
            return sentence
        if self.wiki.settings.source == "pending" and not self.backlog:
            return "Only the sample counts, until `knowbase run` has judged the whole backlog."
        return f"Edits in the sample: {sum(len(judged.edit.revids) for judged in self.sample)}."

    def __str__(self) -> str:
        if not (self.gate.is_open and self.retrieval):
            return f"{self.gate} Nothing is approvable. {self.advice}".rstrip()
        when = f"on {self.retrieval.read_at:%F %R} UTC" if self.wiki.is_live else "in the replayed dump"
        return f"{self.gate} Approvable {when}: {len(self.revisions)}. {self.scope}"


def wiki_gate(project: Project, name: str) -> Gate:
    return approvals_of(project, name).gate


def approvals_of(project: Project, name: str) -> Approvals:
    wiki = Wiki.of(project, name)
    method = wiki.settings.method
    if cause := _why_last_reading_is_missing(wiki):
        return _unproven(wiki, cause)
    if (results := stored_results(project, name)) is None:
        return _unproven(wiki, "The wiki has not been read with today's settings; run `knowbase run`.")
    if method not in results.methods:
        return _unproven(
            wiki, "The edits have not been judged with today's threshold and rules; run `knowbase run`."
        )
    return Approvals(wiki, gate_of(wiki, results, method), results)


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
    gate = Gate(
        subject=f"{wiki.settings.method} on {wiki.name}",
        state="unproven",
        precision=Rate.of([]),
        basis="no current verdicts",
        reason=reason,
    )
    return Approvals(wiki, gate)


def is_superseded(edit: EditFacts, by_method: bool, labels: GivenLabels) -> bool:
    """The gate tolerates a few wrong approvals, but one that is known to be wrong is never listed."""
    label = labels.label_of(edit)
    known_to_stand = label is not None and not label.superseded
    return by_method and not known_to_stand and edit.revid != edit.latest_revid


def is_disputed(edit: BacklogEdit, labels: GivenLabels) -> bool:
    """The method approves the edit, but a person has said that it stands."""
    label = labels.label_of(edit) if edit.superseded else None
    return label is not None and not label.superseded and label.source in ("audit", "operator")


def is_clear(page: JudgedPage, labels: GivenLabels) -> bool:
    """Checksums show that the reviewed text is back, so this rests on no method and asks no gate."""
    return page.cancels_out and not any(is_disputed(edit, labels) for edit in page.edits)


def _superseded_revisions(
    wiki: Wiki, sample: list[JudgedEdit], backlog: JudgedBacklog | None
) -> Iterator[ApprovableRevision]:
    method, labels = wiki.settings.method, GivenLabels.of(wiki)
    verdicts: list[tuple[EditFacts, BacklogEdit | Verdict]]
    if backlog:
        verdicts = [(edit, edit) for edit in backlog.edits]
    else:
        verdicts = [(each.edit, each.verdicts[method]) for each in sample]
    clear = {page.pageid for page in backlog.pages if is_clear(page, labels)} if backlog else set()
    for edit, verdict in verdicts:
        page = "The page is clear" if edit.pageid in clear else "A person must review the rest of it first"
        for revid in edit.revids if is_superseded(edit, verdict.superseded, labels) else []:
            yield ApprovableRevision(
                **edit.model_dump(include=EditFacts.model_fields.keys() - {"revid"}),
                revid=revid,
                accept_revid=edit.latest_revid if edit.pageid in clear else None,
                condition="Needs no review of its own, provided the page is accepted at its latest revision "
                f"{edit.latest_revid}. {page}.",
                method=method,
                reason=verdict.reason,
                source=wiki.settings.source,
            )
