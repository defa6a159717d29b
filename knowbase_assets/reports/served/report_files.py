"""The offline reports, served so that a link can open them."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from knowbase_assets.project.folder import Project
from knowbase_assets.reports.outdated import wiki_report_file
from knowbase_assets.reports.wiki import follow_the_gate


def report_files(project: Project) -> dict[str, Path]:
    return {path.name: path for path in sorted(project.reports_folder.glob("*.html")) if path.is_file()}


def report(request: Request) -> FileResponse:
    project, name = request.app.state.project, request.path_params["file"]
    if not (path := report_files(project).get(name)):
        raise HTTPException(404, f"There is no report {name}. `knowbase run` writes the reports.")
    for wiki in project.settings.enabled_wikis:
        if path == wiki_report_file(project, wiki):
            follow_the_gate(project, wiki)
    # A report holds its own policy, which allows its inline scripts and no request.
    return FileResponse(path, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


ROUTES = [Route("/reports/{file}", report)]
