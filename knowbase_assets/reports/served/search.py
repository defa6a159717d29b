"""Finding a concept by any of its names."""

from sqlite3 import Connection

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.index.concepts import Search, concepts_of, main_concepts
from knowbase_assets.reports.served.paging import paging_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 30


def search(request: Request) -> Response:
    text = " ".join(request.query_params.get("q", "").split())

    def results(db: Connection) -> dict[str, object]:
        if not text:
            return {"main": main_concepts(db, PAGE_SIZE)}
        matches = Search(db, text)
        paging = paging_of(request, size=PAGE_SIZE, total=matches.total)
        found = matches.page(offset=paging.offset, limit=paging.size)
        return {
            "found": found,
            "paging": paging,
            "concepts": concepts_of(db, [each.concept_id for each in found]),
        }

    return render(request, "served/search.html", query=text, **request.app.state.index.read(results))


ROUTES = [Route("/search", search)]
