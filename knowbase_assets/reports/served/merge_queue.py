"""The page on which a person answers proposed merges, one key each."""

from itertools import islice

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from knowbase_assets.documents.graph.corrections import actions
from knowbase_assets.documents.graph.corrections.merge_queue import proposed_merges
from knowbase_assets.reports.served.addresses import address
from knowbase_assets.reports.served.corrections import MADE, UNDONE, form_field
from knowbase_assets.reports.served.rendering import form_endpoint, render

PATH = ("corrections", "proposed")
MOST_DIGITS = 6


def proposed(request: Request) -> Response:
    skipped = _skipped(request.query_params.get("skipped", ""))
    proposal = next(islice(proposed_merges(request.app.state.project.store), skipped, None), None)
    return render(request, "served/merge_queue.html", proposal=proposal, skipped=skipped)


def answer(request: Request, form: FormData) -> str:
    store, action = request.app.state.project.store, form_field(form, "action")
    skipped = _skipped(str(form.get("skipped", ""))) + (action == "skip")
    done = {}
    if action in ("yes", "no"):
        one, into = form_field(form, "concept"), form_field(form, "into")
        made = (
            actions.merge(store, one, into=into) if action == "yes" else actions.keep_apart(store, one, into)
        )
        done[MADE] = made.correction_id
    elif action == "undo":
        actions.undo(store, form_field(form, "correction"))
        done[UNDONE] = "1"
    elif action != "skip":
        raise HTTPException(400, "The answer is none of yes, no, skip and undo. Nothing was changed.")
    return address(*PATH, skipped=skipped or None, **done)


def _skipped(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= MOST_DIGITS else 0


ROUTES = [Route(address(*PATH), proposed), Route(address(*PATH), form_endpoint(answer), methods=["POST"])]
