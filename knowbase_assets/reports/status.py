"""A project's state in a few lines, as `knowbase run` and `knowbase demo` end."""

from dataclasses import dataclass, field
from pathlib import Path

from knowbase_assets.documents.gate.relation_gate import gates_of
from knowbase_assets.documents.graph.exports.listings import counted
from knowbase_assets.documents.graph.summary import CRITERIA, summarize
from knowbase_assets.documents.neo4j.sync import describe_last_sync
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.exports import printable
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.outdated import wiki_report_file
from knowbase_assets.reports.queue import review_queue
from knowbase_assets.wikis.backlog.approvals import approvals_of
from knowbase_assets.wikis.backlog.overview import Overview, overview_of
from knowbase_assets.wikis.benchmark.nightly_figures import stored_benchmark
from knowbase_assets.wikis.benchmark.results import Results
from knowbase_assets.wikis.tables import PENDING_REVISIONS

EDITS_SHOWN = 3
REASONS_SHOWN = 2


@dataclass
class Status:
    lines: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # closed gates and failed documents


def project_status(project: Project) -> Status:
    status = Status()
    for name in project.settings.enabled_wikis:
        try:
            _describe_wiki(status, project, name)
        except KnowbaseError as error:
            status.faults.append(str(error))
    try:
        _describe_documents(status, project)
    except KnowbaseError as error:
        status.faults.append(str(error))
    status.lines += describe_last_sync(project)
    if reports := _current_reports(project):
        status.lines += ["Reports", *(f"  {path}" for path in reports)]
    return status


def _current_reports(project: Project) -> list[Path]:
    """The report of a wiki that is no longer enabled stays in the folder, but is not today's."""
    retired = set(project.store.keys(PENDING_REVISIONS)) - set(project.settings.enabled_wikis)
    return sorted(
        set(project.reports_folder.glob("*.html")) - {wiki_report_file(project, name) for name in retired}
    )


def _describe_wiki(status: Status, project: Project, name: str) -> None:
    approvals = approvals_of(project, name)
    summary = approvals.obstacle if approvals.is_idle and approvals.obstacle else approvals.gate
    status.lines += [f"Wiki {name}", f"  {summary}"]
    if (results := approvals.results) is None:
        status.faults.append(f"wiki {name}: no revision is approvable. {approvals.gate.reason}")
        return
    overview = overview_of(approvals)
    if overview.pages and overview.source == "pending":
        status.lines += [f"  {line}" for line in overview.lines()]
    if overview.fault:
        status.faults.append(f"wiki {name}: {overview.fault}")
    if overview.failed_edits:
        status.faults.append(
            f"wiki {name}: requests failed, which left {overview.failed_edits} or more pending edits unjudged; "
            "run again."
        )
    if approvals.is_idle:
        status.lines += [f"  {approvals.scope}"] if approvals.gate.is_open else []
        return
    edits = overview.totals["pending_edits"] if approvals.backlog is not None else len(results.sample)
    status.lines += [
        f"  {stored_benchmark(project, name).recommendation.reason}",
        f"  {len(approvals.revisions)} of {edits} edits need no review of their own, "
        "provided their pages are accepted at the latest revision (`knowbase approvable`).",
    ]
    if riskiest := _riskiest(results, overview, approvals.of_sample):
        status.lines += ["  Review first:", *(f"    {line}" for line in riskiest)]
    if approvals.is_failure:
        fault = f"wiki {name}: the gate is closed, so no revision is approvable. {approvals.gate.reason}"
        status.faults.append(f"{fault} {approvals.advice}".rstrip())


def _riskiest(results: Results, overview: Overview, approvable: set[int]) -> list[str]:
    """Pages of a backlog, or else edits of the sample, each with its weightiest reasons."""
    ranked = [(page.page_title, page.risk_reasons) for page in overview.pages]
    if overview.source != "pending":
        ranked = [
            (f"{each.judged.edit.page_title}, revision {each.judged.edit.revid}", each.risk_reasons)
            for each in review_queue(results, approvable=approvable).edits
        ]
    return [
        printable(f"{what}: {'; '.join(reasons[:REASONS_SHOWN])}")
        for what, reasons in ranked[:EDITS_SHOWN]
        if reasons
    ]


def _describe_documents(status: Status, project: Project) -> None:
    summary = summarize(project.store)
    status.faults += [failure.cause for failure in read_failures(project.store)]
    if not summary.documents:
        status.lines.append(f"No documents are stored. They are read from {project.documents_folder}.")
        return
    status.lines += [
        f"Documents ({summary.documents})",
        f"  {summary.pairs} pairs, {summary.bundles} bundles: {summary.promoted} promoted, {summary.held} held by "
        f"the gate, {summary.unsure} unsure, {summary.rejected} rejected.",
        f"  Relations: {len(summary.relation_ids)} (`knowbase relations`).",
        f"  Rejected for: {counted(summary.rejection_reasons) or 'nothing'}.",
    ]
    for criterion in CRITERIA:
        if not (result := criterion(summary)).met:
            status.lines.append(f"  Warning: {result.finding} Expected: {criterion.__doc__}")
    for gate in gates_of(project):
        status.lines.append(f"  {gate} {gate.next_step}")
        status.lines += [f"  Warning: {gate.warning}"] if gate.warning else []
        # A gate whose documents are all gone has nothing to hold, and must not fail every run.
        if not gate.is_open and gate.name in summary.gate_names:
            status.faults.append(f"the gate for {gate.subject} is closed. {gate.reason} {gate.advice}")
