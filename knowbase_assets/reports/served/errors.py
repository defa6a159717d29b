"""The pages that say what went wrong. A page raises `HTTPException(status, reason)` or `KnowbaseError`."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.reports.served.rendering import render

STANDARD_REASONS = {
    404: "No page has this address.",
    405: "This address belongs to a button, or takes no form. Nothing was changed.",
    500: "Knowbase met a fault of its own. The terminal of `knowbase ui` has the details.",
}


def error_page(request: Request, error: Exception) -> Response:
    if isinstance(error, KnowbaseError):
        error = HTTPException(400 if request.method == "POST" else 500, str(error))
    elif not isinstance(error, HTTPException):
        error = HTTPException(500)
    status, reason = error.status_code, error.detail
    if reason == HTTPStatus(status).phrase:
        reason = STANDARD_REASONS.get(status, reason)
    page = render(request, "served/error.html", status, reason=reason)
    page.headers.update(error.headers or {})
    return page
