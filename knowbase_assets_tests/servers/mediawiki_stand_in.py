"""Stands before the real wiki. It answers for FlaggedRevs, which Debian lacks, and plays faults."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import requests

BACKLOG_ROWS_A_REPLY = 2


@dataclass
class Reply:
    status: int = 200
    body: str = ""
    headers: dict = field(default_factory=dict)
    cookies: dict = field(default_factory=dict)
    cut: bool = False
    delay: float = 0


@dataclass
class Fault:
    reply: Reply
    where: str  # a part of the request's address
    times: float


class StandIn(ThreadingHTTPServer):
    def __init__(self, wiki):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.wiki = wiki
        self.url = f"http://127.0.0.1:{self.server_port}/api.php"
        self.requests = []  # (address, headers)
        self.faults = []
        self.reviewed = {}  # title: revid
        self.only_protected = False  # as on the English Wikipedia
        self.protected = set()  # titles
        self.reviews_automatically = False  # off, so that tests can make pending edits as the administrator
        self._ended = set()  # cookies

    def fail(self, reply, *, where="", times=float("inf")):
        self.faults.append(Fault(reply, where, times))

    def end_sessions(self):
        self._ended |= {headers.get("Cookie") for _, headers in self.requests}

    def asked(self, part):
        return [address for address, _ in self.requests if part in address]

    def handle_error(self, request, client_address):
        """A client that has timed out leaves a broken pipe."""

    def answer(self, address, *, cookie=None, form=None):
        for fault in self.faults:
            if fault.times and fault.where in address:
                fault.times -= 1
                return fault.reply
        query = dict(parse_qsl(urlsplit(address).query))
        if query.get("list") == "oldreviewedpages":
            return Reply(body=json.dumps(self._backlog(query)))
        if query.get("action") == "flagconfig":
            tags = [] if self.only_protected else [{"name": "accuracy", "levels": 1, "tier1": 1}]
            return Reply(body=json.dumps({"flagconfig": tags}))
        response = self._forward(address, cookie, form)
        if "flagged" not in query.get("prop", ""):
            return Reply(response.status_code, response.content.decode(), cookies=response.cookies.get_dict())
        reply = response.json()
        for page in reply.get("query", {}).get("pages", []):
            if page["title"] in self.reviewed:
                page["flagged"] = {"stable_revid": self.stable_revid(page["title"]), "level": 0}
            if page["title"] in self.protected:
                page.setdefault("flagged", {})["protection_level"] = "autoconfirmed"
        return Reply(body=json.dumps(reply))

    def stable_revid(self, title):
        """The wiki accepts a self-revert, and the administrator's revert or edit of the accepted text."""
        if not self.reviews_automatically:
            return self.reviewed[title]
        stable, *later = self.wiki.revisions_from(title, self.reviewed[title])
        editors = set()
        for revision in later:
            is_trusted = revision["user"] == "Admin"
            reverts = revision["sha1"] == stable["sha1"]
            if (is_trusted and not editors) or (reverts and (is_trusted or editors <= {revision["user"]})):
                stable, editors = revision, set()
            else:
                editors.add(revision["user"])
        return stable["revid"]

    def _forward(self, address, cookie, form):
        method = "POST" if form else "GET"
        cookie = None if cookie in self._ended else cookie
        return requests.request(
            method, self.wiki.server + address, data=form, headers={"Cookie": cookie}, timeout=60
        )

    def _backlog(self, query):
        pages = [self.wiki.page(title) for title in self.reviewed]
        rows = [
            {
                **{key: page[key] for key in ("pageid", "ns", "title")},
                "revid": page["lastrevid"],
                "stable_revid": stable,
                "pending_since": f"2025-01-01T00:00:{number:02}Z",
            }
            for number, page in enumerate(pages)
            if page["lastrevid"] != (stable := self.stable_revid(page["title"]))
        ]
        rows = [row for row in rows if row["pending_since"] >= query.get("orstart", "")]
        reply = {"query": {"oldreviewedpages": rows[:BACKLOG_ROWS_A_REPLY]}}
        if rows[BACKLOG_ROWS_A_REPLY:]:  # repeats a row, as continuing by time can
            reply["continue"] = {
                "orstart": rows[BACKLOG_ROWS_A_REPLY - 1]["pending_since"],
                "continue": "-||",
            }
        return reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.do_GET(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))

    def do_GET(self, form=None):
        self.server.requests.append((self.path, dict(self.headers)))
        reply = self.server.answer(self.path, cookie=self.headers["Cookie"], form=form)
        threading.Event().wait(reply.delay)
        body = reply.body.encode()
        self.send_response(reply.status)
        for name, value in {**reply.headers, "Content-Length": len(body) + 100 * reply.cut}.items():
            self.send_header(name, value)
        for name, value in reply.cookies.items():
            self.send_header("Set-Cookie", f"{name}={value}; path=/")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def standing_in(wiki):
    with StandIn(wiki) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
