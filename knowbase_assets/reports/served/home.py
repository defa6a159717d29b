"""The home page: the gates, the main concepts, the documents and the reports."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.concepts.glossary import read_concepts
from knowbase_assets.documents.gate.relation_gate import gates_of
from knowbase_assets.documents.graph.index.concepts import main_concepts, totals
from knowbase_assets.documents.store.failures import read_failures
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.rendering import render
from knowbase_assets.reports.served.report_files import report_files
from knowbase_assets.wikis.backlog.approvals import approvals_of

CONCEPTS_SHOWN = 12
DOCUMENTS_SHOWN = 8


def home(request: Request) -> Response:
    project, index = request.app.state.project, request.app.state.index
    (concept_count, relation_count), main = index.read(
        lambda db: (totals(db), main_concepts(db, CONCEPTS_SHOWN))
    )
    documents = SEMANTIC_RELATIONS.all_notes(project.store)
    richest = sorted(documents.items(), key=lambda each: -len(each[1].relation_ids))
    return render(
        request,
        "served/home.html",
        project=project,
        concept_count=concept_count,
        relation_count=relation_count,
        document_count=len(documents),
        held=sum(len(notes.held) for notes in documents.values()),
        failed=len({failure.document_id for failure in read_failures(project.store)}),
        main=main,
        documents=richest[:DOCUMENTS_SHOWN],
        reports=report_files(project),
        **_gates(project),
    )


def _gates(project: Project) -> dict[str, object]:
    """With the faults that kept any from being judged."""
    of_relations, of_wikis, faults = [], {}, []
    try:
        if glossary := project.glossary_file():
            read_concepts(glossary)  # the search passes over a broken one in silence
        of_relations = gates_of(project)
    except KnowbaseError as error:
        faults.append(str(error))
    for name in project.settings.enabled_wikis:
        try:
            of_wikis[name] = approvals_of(project, name).gate
        except KnowbaseError as error:
            faults.append(str(error))
    return {"relation_gates": of_relations, "wiki_gates": of_wikis, "faults": faults}


ROUTES = [Route("/", home)]
