"""A wiki's gate, and the edits that it lets through. Both are worked out anew on every call."""

from dataclasses import dataclass
from pathlib import Path

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project
from knowbase_assets.project.store import Partition
from knowbase_assets.project.wiki_settings import EditSource
from knowbase_assets.quality.gate import Gate
from knowbase_assets.quality.precision import Rate
from knowbase_assets.wikis.backlog.edits import read_edits
from knowbase_assets.wikis.benchmark.accuracy import gate_of
from knowbase_assets.wikis.benchmark.audit import note_approvals
from knowbase_assets.wikis.benchmark.obstacles import nothing_to_review, obstacle
from knowbase_assets.wikis.benchmark.results import JudgedEdit, stored_results
from knowbase_assets.wikis.notes import Edits, Retrieval
from knowbase_assets.wikis.tables import APPROVABLE_REVISIONS, PENDING_REVISIONS, ApprovableRevision
from knowbase_assets.wikis.wiki import Wiki


@dataclass(frozen=True)
class Approvals:
    gate: Gate
    revisions: list[ApprovableRevision]  # empty unless the gate is open
    retrieval: Retrieval | None = None
    obstacle: str | None = None  # why the gate is unproven, if not for want of labels
    is_idle: bool = False  # the wiki offered no edit to review, and its method has not failed

    @property
    def is_failure(self) -> bool:
        return not (self.gate.is_open or self.is_idle)

    def __str__(self) -> str:
        if not (self.gate.is_open and self.retrieval):
            return f"{self.gate} Nothing is approvable."
        when = (
            "in the replayed dump"
            if self.retrieval.source == "dump"
            else f"on {self.retrieval.read_at:%F %R} UTC"
        )
        return f"{self.gate} Approvable {when}: {len(self.revisions)}."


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
    gate = gate_of(wiki, results, method)
    revisions = [
        revision
        for judged in results.sample
        if gate.is_open and _is_approvable(judged, method)
        for revision in _revisions_of(judged, method, results.retrieval.source)
    ]
    return Approvals(
        gate,
        revisions,
        results.retrieval,
        obstacle=obstacle(results, method) if gate.state == "unproven" else None,
        is_idle=bool(nothing_to_review(results)) and gate.state != "failed",
    )


def withdraw_approvals(project: Project, name: str) -> None:
    """Empties the stored list. Every step does so first, so a run that stops leaves no outdated list."""
    project.store.write(APPROVABLE_REVISIONS, name, Partition([]))


def enforce_gate(project: Project, name: str) -> Gate:
    """The gate, with the stored list emptied unless it is open."""
    is_open = False
    try:
        gate = wiki_gate(project, name)
        is_open = gate.is_open
        return gate
    finally:
        if not is_open:
            withdraw_approvals(project, name)


def read_anew(wiki: Wiki) -> Edits:
    """Reads the edits. If that fails, the earlier ones stay stored but no longer open the gate."""
    note_approvals(wiki)
    write_text(_attempt_file(wiki), _stored_reading_time(wiki))
    try:
        return read_edits(wiki)
    except KnowbaseError as error:
        write_text(_attempt_file(wiki), f"{_stored_reading_time(wiki)}\n{error}")
        raise


def _attempt_file(wiki: Wiki) -> Path:
    """Holds the time of the retrieval that was stored when the last attempt began, then why it failed."""
    return wiki.project.state_folder / "outdated-readings" / wiki.name


def _stored_reading_time(wiki: Wiki) -> str:
    notes = wiki.project.store.notes(PENDING_REVISIONS, wiki.name)
    # Written as the notes have it, which is how the files of earlier versions name a retrieval.
    return Retrieval.model_validate(notes).model_dump(mode="json")["read_at"] if notes else ""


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
    return Approvals(gate, [])


def _is_approvable(judged: JudgedEdit, method: str) -> bool:
    """The gate tolerates a few wrong approvals, but one that is known to be wrong is never listed."""
    known_to_stand = judged.label is not None and not judged.label.superseded
    is_latest = judged.edit.revid == judged.edit.latest_revid
    return judged.verdicts[method].superseded and not known_to_stand and not is_latest


def _revisions_of(judged: JudgedEdit, method: str, source: EditSource) -> list[ApprovableRevision]:
    edit = judged.edit
    return [
        ApprovableRevision(
            revid=revid,
            pageid=edit.pageid,
            page_title=edit.page_title,
            user=edit.user,
            timestamp=edit.timestamp,
            accept_revid=edit.latest_revid,
            condition="Needs no review of its own, provided the page is accepted at its latest revision "
            f"{edit.latest_revid}.",
            method=method,
            reason=judged.verdicts[method].reason,
            source=source,
            diff_url=edit.diff_url,
        )
        for revid in edit.revids
    ]
