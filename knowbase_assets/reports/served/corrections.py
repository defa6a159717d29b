"""The list of corrections, and the forms that make and undo them."""

from collections import Counter
from contextlib import suppress
from urllib.parse import parse_qsl, unquote, urlencode

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.listing import corrections_and_answers
from knowbase_assets.documents.graph.corrections.table import Correction, read_corrections
from knowbase_assets.documents.graph.index.concepts import concept_of
from knowbase_assets.documents.graph.results import Results
from knowbase_assets.documents.store.tables import SEMANTIC_RELATIONS
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.store import Store
from knowbase_assets.reports.served.addresses import address, concept_address
from knowbase_assets.reports.served.paging import page_of
from knowbase_assets.reports.served.rendering import form_endpoint, render
from knowbase_assets.reports.templating import environment

PAGE_SIZE = 50
LIST = "/corrections"
MADE, UNDONE = "corrected", "undone"  # parameters that make any page confirm what was just done


def corrections(request: Request) -> Response:
    store = _store(request)
    results, action = Results(store), request.query_params.get("action") or None
    every = results.corrector.corrections[::-1]
    shown, paging = page_of(
        request, [each for each in every if action in (None, each.action)], size=PAGE_SIZE
    )
    decided, versions = SEMANTIC_RELATIONS.all_notes(store), results.versions()
    return render(
        request,
        "served/corrections.html",
        corrections=shown,
        counts=Counter(each.action for each in every),
        action=action,
        paging=paging,
        lapses=results.lapses(),
        standings=results.corrector.standings,
        waiting=sum(notes.content_hash != versions.get(key) for key, notes in decided.items()),
        documents={notes.document_id: key for key, notes in decided.items()},
    )


def lapsed(request: Request) -> Response:
    every = [each for each in corrections_and_answers(request.app.state.project) if each.reason]
    shown, paging = page_of(request, every, size=PAGE_SIZE)
    return render(request, "served/lapsed.html", lapsed=shown, paging=paging)


def withdraw(request: Request, form: FormData) -> str:
    made = actions.withdraw(_store(request), form_field(form, "document"), form_field(form, "bundle"))
    return _confirming(request, str(form.get("back", LIST)), MADE, made.correction_id)


def accept(request: Request, form: FormData) -> str:
    made = actions.accept(_store(request), form_field(form, "document"), form_field(form, "bundle"))
    return _confirming(request, str(form.get("back", LIST)), MADE, made.correction_id)


def merge(request: Request, form: FormData) -> str:
    made = actions.merge(_store(request), form_field(form, "concept"), into=form_field(form, "into"))
    return _confirming(request, concept_address(made.object_id), MADE, made.correction_id)


def split(request: Request, form: FormData) -> str:
    made = actions.split(
        _store(request),
        form_field(form, "concept"),
        form_field(form, "name"),
        label=str(form.get("label", "")),
        document_id=str(form.get("document", "")),
    )
    return _confirming(request, concept_address(made.object_id), MADE, made.correction_id)


def undo(request: Request, form: FormData) -> str:
    actions.undo(_store(request), form_field(form, "correction"))
    return _confirming(request, str(form.get("back", LIST)), UNDONE, "1")


def just_made(request: Request) -> Correction | None:
    """Error pages ask too, so this must not fail."""
    if sought := request.query_params.get(MADE):
        with suppress(KnowbaseError):
            return next((c for c in read_corrections(_store(request)) if c.correction_id == sought), None)
    return None


def this_view(request: Request) -> str:
    """The page's address, without the confirmation."""
    asked = [pair for pair in request.query_params.multi_items() if pair[0] not in (MADE, UNDONE)]
    path = address(*request.scope["path"].split("/")[1:])
    return f"{path}?{urlencode(asked)}" if asked else path


def _confirming(request: Request, target: str, name: str, value: str) -> str:
    """A concept that has lost its last relation has no page, so the list takes its place."""
    target, mark, fragment = target.partition("#")
    path, _, query = target.partition("?")
    if path.startswith(start := concept_address("")):
        concept = unquote(path.removeprefix(start))
        if not request.app.state.index.read(lambda db: concept_of(db, concept)):
            path, query, mark, fragment = LIST, "", "", ""
    return f"{path}?{urlencode([*parse_qsl(query), (name, value)])}{mark}{fragment}"


def form_field(form: FormData, name: str) -> str:
    if not (value := form.get(name)):
        raise HTTPException(400, f"The form has no {name}. Nothing was changed.")
    return str(value)


def _store(request: Request) -> Store:
    return request.app.state.project.store


environment().globals.update(
    just_made=just_made, this_view=this_view, has_unknown_end=actions.has_unknown_end
)

ROUTES = [
    Route(LIST, corrections),
    Route(f"{LIST}/lapsed", lapsed),
    *(
        Route(f"{LIST}/{act.__name__}", form_endpoint(act), methods=["POST"])
        for act in (withdraw, accept, merge, split, undo)
    ),
]
