"""Lets only this machine read the pages and Dagster's UI, and no other site's page write to them."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Any port, since an SSH tunnel may give the pages another.
LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?", re.IGNORECASE)
DEFAULT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # With "no-referrer", a browser would send our own forms with the Origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",  # for Dagster's UI, whose own policy allows frames
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, *, open_to_programs: bool = False) -> None:
        """A browser names the origin of each write and websocket. Other programs name none."""
        self.app, self.open_to_programs = app, open_to_programs

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in DEFAULT_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self.app
        if scope["type"] != "lifespan" and (refusal := self._refusal(scope)):
            # Plain text, since a page would tell a stranger where the project lies.
            answer = PlainTextResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # Another site can point its own name at 127.0.0.1, and would then be allowed to read the answers.
        if not LOOPBACK_HOST.fullmatch(host):
            return "Knowbase's pages answer only at 127.0.0.1 or localhost."
        own = f"http://{host}".lower()
        origin = headers.get("origin", own if self.open_to_programs else "").lower()
        if scope.get("method") not in ("GET", "HEAD") and origin != own:
            return "Only Knowbase's own pages can change the project. Nothing was changed."
        return None
