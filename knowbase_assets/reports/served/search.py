"""Finding a concept by any of its names, and sentences by their words."""

from sqlite3 import Connection

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.index.concepts import concepts_of, find, main_concepts
from knowbase_assets.documents.graph.index.sentences import search_for, sentences_found
from knowbase_assets.reports.served.paging import page_of, paging_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 30
SENTENCES_SHOWN = 20


def search(request: Request) -> Response:
    text = " ".join(request.query_params.get("q", "").split())
    content = request.app.state.index.read(
        lambda db: (
            matches(db, request, text) | _sentences(db, request, text)
            if text
            else {"main": main_concepts(db, PAGE_SIZE)}
        )
    )
    return render(request, "served/search.html", query=text, **content)


def matches(db: Connection, request: Request, text: str) -> dict[str, object]:
    found, paging = page_of(request, find(db, text), size=PAGE_SIZE)
    return {"found": found, "paging": paging, "concepts": concepts_of(db, (each for each, *_ in found))}


def _sentences(db: Connection, request: Request, text: str) -> dict[str, object]:
    sought = search_for(db, text)
    paging = paging_of(request, size=SENTENCES_SHOWN, total=sought.total, parameter="sentences")
    found = sentences_found(db, sought, offset=paging.offset, limit=paging.size)
    return {"sentences": found, "sentence_paging": paging}


ROUTES = [Route("/search", search)]
