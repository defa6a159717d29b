"""How a page answers: with HTML to a GET, and with a redirect to a form."""

from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from knowbase_assets.reports.templating import environment
from knowbase_assets.reports.titles import DocumentTitles

LARGEST_FORM = 1_000_000


def render(request: Request, template: str, status: int = 200, /, **content: object) -> HTMLResponse:
    """`template` is a path below templates/, such as "served/home.html"."""
    content |= {"request": request, "status": status, "titles": DocumentTitles(request.app.state.project)}
    return HTMLResponse(environment().get_template(template).render(content), status)


def form_endpoint(
    act: Callable[[Request, FormData], str],
) -> Callable[[Request], Awaitable[RedirectResponse]]:
    """Makes a POST endpoint of a function that acts on a form and returns the address to show next."""

    async def endpoint(request: Request) -> RedirectResponse:
        following = await run_in_threadpool(act, request, await _read_form(request))
        return RedirectResponse(following if _is_own(following) else "/", 303)

    return endpoint


async def _read_form(request: Request) -> FormData:
    # Starlette's own reader needs a package for file uploads, which no page has.
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_FORM:
            raise HTTPException(413, "The form is too large. Nothing was changed.")
    return FormData([*parse_qsl(body.decode(errors="replace"), keep_blank_values=True)])


def _is_own(target: str) -> bool:
    return target.startswith("/") and not target.startswith(("//", "/\\")) and target.isprintable()
