"""The report on all documents: a summary that leads to the served pages."""

from pathlib import Path

from knowbase_assets.documents.formats.coverage import Coverage
from knowbase_assets.documents.gate.relation_gate import RelationGate, gates_of
from knowbase_assets.documents.graph.explaining.reasons import REASONS_FILE
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.documents.graph.index.relations import most_stated
from knowbase_assets.documents.graph.summary import CRITERIA, corpus_state, coverages, summarize
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS, VALIDATED_BUNDLES
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.project.identifiers import content_id
from knowbase_assets.project.rule_versions import rule_version
from knowbase_assets.reports.funnel import reason_rows
from knowbase_assets.reports.page import write_page
from knowbase_assets.reports.served.port import pages_address
from knowbase_assets.reports.titles import DocumentTitles

FILE_NAME = "documents.html"
MOST_RELATIONS = 500


def write_documents_report(project: Project) -> Path:
    """Leaves the file alone if it already shows today's corpus and gates."""
    path = project.reports_folder / FILE_NAME
    gates, gate_fault = _gates(project)
    state = _state(project, gates, gate_fault)
    if _shows(path, state):
        return path
    store, read = project.store, coverages(project.store)
    decided, validated = SEMANTIC_RELATIONS.all_notes(store), VALIDATED_BUNDLES.all_notes(store)
    write_page(
        path,
        "documents.html",
        state=state,
        project_name=project.home.name,
        pages=pages_address(project),
        titles=DocumentTitles(project),
        summary=summarize(store),
        gates=gates,
        gate_fault=gate_fault,
        criteria=CRITERIA,
        failures=read_failures(store),
        coverages=read,
        coverage=Coverage.total(read.values()),
        rejections=reason_rows(
            store, {key: notes.result.rejection_reasons for key, notes in decided.items()}
        ),
        doubts=reason_rows(store, {key: notes.hold_reasons for key, notes in validated.items()}),
        relations=ConceptIndex(project).read(lambda db: most_stated(db, MOST_RELATIONS)),
    )
    return path


def documents_report_is_current(project: Project) -> bool:
    return _shows(project.reports_folder / FILE_NAME, _state(project, *_gates(project)))


def _state(project: Project, gates: list[RelationGate], gate_fault: str | None) -> str:
    rules = rule_version("reports", REASONS_FILE)
    return content_id(corpus_state(project), gates, gate_fault, pages_address(project), rules)


def _gates(project: Project) -> tuple[list[RelationGate], str | None]:
    """A broken glossary or a missing pipeline belongs in the report, and must not keep the old one in place."""
    try:
        return gates_of(project, without_documents=False), None
    except KnowbaseError as error:
        return [], str(error)


def _shows(path: Path, state: str) -> bool:
    return path.is_file() and state.encode() in path.read_bytes()
