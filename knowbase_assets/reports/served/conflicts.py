"""The conflicts, each with its sentences."""

from sqlite3 import Connection

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.index.concepts import concepts_of
from knowbase_assets.documents.graph.index.conflicts import all_conflicts
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import render

PAGE_SIZE = 25
SIDES_SHOWN = 10


def conflicts(request: Request) -> Response:
    content = request.app.state.index.read(lambda db: _content(db, request))
    return render(request, "served/conflicts.html", sides_shown=SIDES_SHOWN, **content)


def _content(db: Connection, request: Request) -> dict[str, object]:
    found, paging = page_of(request, all_conflicts(db, request.app.state.project.settings), size=PAGE_SIZE)
    rows = (row for conflict in found for row in conflict.statements[:SIDES_SHOWN])
    named = (each for row in rows for each, _ in row.concept_names())
    return {"conflicts": found, "paging": paging, "concepts": concepts_of(db, named)}


ROUTES = [Route("/conflicts", conflicts)]
