"""The pages that say what went wrong. A page raises `HTTPException(status, reason)` or `KnowbaseError`."""

from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.reports.served.rendering import render

HEADLINES = {404: "Not found", 500: "This page could not be shown"}
STANDARD_REASONS = {
    404: "No page has this address.",
    405: "This address belongs to a button, or takes no form. Nothing was changed.",
}


def error_page(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, reason, headers = error.status_code, error.detail, error.headers
        if reason == HTTPStatus(status).phrase:
            reason = STANDARD_REASONS.get(status, reason)
    elif isinstance(error, KnowbaseError):
        status, reason = 400 if request.method == "POST" else 500, str(error)
    else:
        status, reason = (
            500,
            "Knowbase met a fault of its own. The terminal of `knowbase ui` has the details.",
        )
    headline = HEADLINES.get(status, "That could not be done")
    page = render(request, "served/error.html", status=status, headline=headline, reason=reason)
    page.status_code = status
    page.headers.update(headers or {})
    return page
