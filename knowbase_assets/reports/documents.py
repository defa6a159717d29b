"""The report on all documents."""

from pathlib import Path

from knowbase_assets.documents.extraction import Extractor
from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.gate.language_gate import LanguageGate, what_to_do
from knowbase_assets.documents.graph.explaining.reasons import REASONS_FILE
from knowbase_assets.documents.graph.promotion import Promoter
from knowbase_assets.documents.graph.summary import CRITERIA, corpus_state, coverages, summarize
from knowbase_assets.documents.relations.model import PROMOTION_THRESHOLD
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.reports.funnel import doubt_rows, rejection_rows
from knowbase_assets.reports.page import write_page
from knowbase_assets.reports.relations import relation_table

FILE_NAME = "documents.html"
HEAD_BYTES = 1024  # a report names its state within these


def write_documents_report(project: Project) -> Path:
    """Leaves the file alone if it already shows today's corpus and gates."""
    path = project.reports_folder / FILE_NAME
    gates, gate_fault = _gates(project)
    state = _state(project, gates, gate_fault)
    if _shows(path, state):
        return path
    summary = summarize(project.store)
    read = coverages(project.store)
    funnel = {
        "Pairs": summary.pairs,
        "Bundles": summary.bundles,
        "Not rejected": summary.bundles - summary.rejected,
        "Promoted": summary.promoted,
    }
    write_page(
        path,
        "documents.html",
        scripts=["address.js", "graph.js", "documents.js"],
        state=state,
        project_name=project.home.name,
        summary=summary,
        gates=gates,
        gate_fault=gate_fault,
        bar=project.settings.gate.min_precision,
        what_to_do=what_to_do,
        promotion_threshold=PROMOTION_THRESHOLD,
        criteria={criterion.__doc__: criterion(summary) for criterion in CRITERIA},
        failures=read_failures(project.store),
        coverages=read,
        coverage=Coverage.total(read.values()),
        rejections=rejection_rows(project.store),
        doubts=doubt_rows(project.store),
        data={**relation_table(project), "funnel": funnel},
    )
    return path


def documents_report_is_current(project: Project) -> bool:
    return _shows(project.reports_folder / FILE_NAME, _state(project, *_gates(project)))


def _state(project: Project, gates: list[LanguageGate], gate_fault: str | None) -> str:
    return content_id(corpus_state(project), gates, gate_fault, rule_version("reports", REASONS_FILE))


def _gates(project: Project) -> tuple[list[LanguageGate], str | None]:
    """A broken glossary or a missing pipeline belongs in the report, and must not keep the old one in place."""
    try:
        return Promoter(Extractor(project)).gates(), None
    except KnowbaseError as error:
        return [], str(error)


def _shows(path: Path, state: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return state.encode() in file.read(HEAD_BYTES)
