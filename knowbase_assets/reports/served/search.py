"""Finding a concept by any of its names."""

from sqlite3 import Connection

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.index.concepts import concepts_of, find, main_concepts
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 30


def search(request: Request) -> Response:
    text = " ".join(request.query_params.get("q", "").split())
    content = request.app.state.index.read(
        lambda db: matches(db, request, text) if text else {"main": main_concepts(db, PAGE_SIZE)}
    )
    return render(request, "served/search.html", query=text, **content)


def matches(db: Connection, request: Request, text: str) -> dict[str, object]:
    found, paging = page_of(request, find(db, text), size=PAGE_SIZE)
    return {"found": found, "paging": paging, "concepts": concepts_of(db, (each for each, *_ in found))}


ROUTES = [Route("/search", search)]
