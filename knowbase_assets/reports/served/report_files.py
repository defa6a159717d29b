"""The offline reports, served so that a link can open them."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from knowbase_assets.project.folder import Project


def report_files(project: Project) -> dict[str, Path]:
    return {path.name: path for path in sorted(project.reports_folder.glob("*.html")) if path.is_file()}


def report(request: Request) -> FileResponse:
    name = request.path_params["file"]
    if not (path := report_files(request.app.state.project).get(name)):
        raise HTTPException(404, f"There is no report {name}. `knowbase run` writes the reports.")
    # A report holds its own policy, which allows its inline scripts and no request.
    return FileResponse(path, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


ROUTES = [Route("/reports/{file}", report)]
