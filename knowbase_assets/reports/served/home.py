"""The home page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.reports.served.rendering import render
from knowbase_assets.reports.served.report_files import report_files


def home(request: Request) -> Response:
    return render(request, "served/home.html", reports=report_files(request.app.state.project))


ROUTES = [Route("/", home)]
