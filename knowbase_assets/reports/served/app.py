"""Gathers the pages into one application."""

from importlib import import_module

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from knowbase_assets.documents.gate.order import AuditOrder
from knowbase_assets.documents.graph.index.database import ConceptIndex
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.audit.sitting import Shown
from knowbase_assets.reports.served.errors import error_page
from knowbase_assets.reports.served.guard import Guard
from knowbase_assets.reports.templating import STATIC

# Modules of this package, each with its ROUTES.
PAGES = [
    "home",
    "search",
    "concept",
    "path",
    "conflicts",
    "documents",
    "document",
    "types",
    "corrections",
    "concept_corrections",
    "merge_queue",
    "audit.pages",
    "report_files",
]


def create_app(project: Project) -> Starlette:
    routes = [route for page in PAGES for route in import_module(f"{__package__}.{page}").ROUTES]
    app = Starlette(
        routes=[*routes, Mount("/static", StaticFiles(directory=STATIC))],
        middleware=[Middleware(Guard), Middleware(BaseHTTPMiddleware, dispatch=_follow_settings)],
        exception_handlers=dict.fromkeys([HTTPException, KnowbaseError, Exception], error_page),
    )
    app.state.project = project
    app.state.index = ConceptIndex(project)
    app.state.audit_order = AuditOrder(project.store)
    app.state.shown = Shown()
    return app


async def _follow_settings(request: Request, answer: RequestResponseEndpoint) -> Response:
    """The pages run for days, so each request sees knowbase.toml as it is, like a command."""
    state = request.app.state
    if not request.scope["path"].startswith("/static/"):
        try:
            if (current := Project.open(state.project.home)).settings != state.project.settings:
                state.project = current
        except KnowbaseError as error:
            return error_page(request, error)
    return await answer(request)
