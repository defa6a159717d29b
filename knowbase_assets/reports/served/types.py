"""The types by count, and the proposals to tick."""

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.types.as_settings import add_to_settings
from knowbase_assets.documents.graph.types.proposals import propose
from knowbase_assets.documents.graph.types.usage import stored_bundles, usage_of
from knowbase_assets.project.folder import SETTINGS_FILE
from knowbase_assets.project.settings import split_type
from knowbase_assets.reports.served.addresses import address
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import form_endpoint, render

PAGE_SIZE = 50


def types(request: Request) -> Response:
    project = request.app.state.project
    found = usage_of(stored_bundles(project.store))
    shown, paging = page_of(request, propose(found, project.settings), size=PAGE_SIZE)
    return render(
        request,
        "served/types.html",
        proposals=shown,
        paging=paging,
        count=len(found),
        settings=project.settings,
    )


def save(request: Request, form: FormData) -> str:
    """The form has all that was shown, so a run in the meantime cannot change what is written."""
    renames: dict[str, str] = {}
    names = []
    for number in form.getlist("group"):
        if not (name := str(form.get(f"name-{number}", "")).strip()) or "^" in name:
            raise HTTPException(400, "Each ticked type needs a name without “^”. Nothing was changed.")
        members = [split_type(str(each)) for each in form.getlist(f"member-{number}")]
        renames |= {
            found: "^" * is_turned + name for found, is_turned in members if found != name or is_turned
        }
        names.append(name)
    if not names:
        raise HTTPException(400, "No type is ticked. Nothing was changed.")
    add_to_settings(request.app.state.project.home / SETTINGS_FILE, renames, names)
    return address("types", saved=len(names))


ROUTES = [Route("/types", types), Route("/types/save", form_endpoint(save), methods=["POST"])]
