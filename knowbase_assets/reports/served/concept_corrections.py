"""The pages on which a person chooses what to merge a concept with, or which of its names to split off."""

from sqlite3 import Connection

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.concept_ids import normalise
from knowbase_assets.documents.graph.corrections.naming import first_place
from knowbase_assets.documents.graph.index.concepts import Concept, concept_of, other_names
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import render
from knowbase_assets.reports.served.search import matches

PAGE_SIZE = 20


def merge_page(request: Request) -> Response:
    """Until something is typed, it offers the concepts with a name like this one's."""
    typed = " ".join(request.query_params.get("q", "").split())

    def content(db: Connection) -> dict[str, object]:
        concept = _concept(db, request)
        return {"concept": concept, **matches(db, request, typed or concept.label)}

    return render(request, "served/merge.html", typed=typed, **request.app.state.index.read(content))


def split_page(request: Request) -> Response:
    state, name = request.app.state, request.query_params.get("name", "")
    concept, names = state.index.read(lambda db: (found := _concept(db, request), other_names(db, found)))
    results = Results(state.project.store)
    merges = results.corrector.concepts.merged_into(concept.id)
    keys, paging = page_of(
        request, results.keys_naming(concept.id, written=name) if name else [], size=PAGE_SIZE
    )
    return render(
        request,
        "served/split.html",
        concept=concept,
        names=[*names, concept.label],
        merges=merges,
        name=name,
        needs_label=normalise(name) in {normalise(concept.label), *(normalise(m.subject) for m in merges)},
        places=[place for key in keys if (place := first_place(results, key, concept.id, name))],
        paging=paging,
    )


def _concept(db: Connection, request: Request) -> Concept:
    if not (concept := concept_of(db, request.query_params.get("concept", ""))):
        raise HTTPException(404, "No promoted relation has this concept. A correction may have removed it.")
    return concept


ROUTES = [Route("/corrections/merge", merge_page), Route("/corrections/split", split_page)]
