"""Requests to one wiki's API, logged in by bot password where one is given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from knowbase_assets.wikis.mediawiki.endpoint import BotPassword, Endpoint
from knowbase_assets.wikis.mediawiki.pace import Pace
from knowbase_assets.wikis.mediawiki.transport import RefusedError, RequestError, Transport

BATCH = 50  # the most ids or titles that the API takes at once
AS_JSON = {"format": "json", "formatversion": 2}
EVERY_QUERY = {"action": "query", **AS_JSON, "maxlag": 5}
NOT_LOGGED_IN = ("readapidenied", "rest-read-denied", "assertuserfailed")

Item = TypeVar("Item")


class Session:
    def __init__(self, endpoint: Endpoint, *, requests_per_minute: float) -> None:
        self.endpoint = endpoint
        self._password = endpoint.bot_password()
        pace = Pace(endpoint.operator, requests_per_minute=requests_per_minute)
        self._transport = Transport(endpoint.headers(), pace)
        self._refusal: RequestError | None = None
        self.is_logged_in = False

    def close(self) -> None:
        self._transport.http.close()

    def query(self, **parameters: object) -> Iterator[dict[str, Any]]:
        """The `query` part of each reply, to the end of the continuation."""
        continuation: dict[str, object] = {}
        while True:
            reply = self.get(self.endpoint.url, EVERY_QUERY | parameters | continuation)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise RequestError(f"{self.endpoint.url}: the wiki repeats the same part of a list")
            continuation = reply["continue"]

    def rows(self, **parameters: object) -> Iterator[dict[str, Any]]:
        """Those of the `list` that is asked for, or else the pages."""
        name = str(parameters.get("list", "pages"))
        return (row for reply in self.query(**parameters) for row in reply.get(name, []))

    def get(self, url: str, parameters: Mapping[str, Any] | None = None) -> dict[str, Any]:
        if self._password and parameters:
            # Else a wiki that anyone may read would not tell of a lapsed session.
            parameters = {**parameters, "assert": "user"}
        while True:
            is_fresh = not self.is_logged_in
            if self._password and is_fresh:
                self._log_in(self._password)
            try:
                return self._transport.send("GET", url, params=parameters)
            except RefusedError as error:
                if error.code not in NOT_LOGGED_IN:
                    raise
                if is_fresh:
                    self._refusal = RequestError(f"{self.endpoint.url}: {self._why_closed(error.code)}")
                    raise self._refusal from error
                self.is_logged_in = False

    def _log_in(self, password: BotPassword) -> None:
        # A few more tries with a wrong password would lock the account for minutes.
        if self._refusal:
            raise self._refusal
        url = self.endpoint.url
        self._transport.http.cookies.clear()
        query = {"action": "query", "meta": "tokens", "type": "login"}
        tokens = self._transport.send("GET", url, params=AS_JSON | query)
        if not (token := tokens.get("query", {}).get("tokens", {}).get("logintoken")):
            raise RequestError(f"{url}: does not answer as a MediaWiki API")
        form = {"action": "login", "lgname": password.user, "lgpassword": password.secret, "lgtoken": token}
        login = self._transport.send("POST", url, data=AS_JSON | form | {"uselang": "en"}).get("login", {})
        if login.get("result") != "Success":
            reason = " ".join(str(login.get("reason") or login.get("result")).split())
            self._refusal = RequestError(
                f"{url}: the login was refused ({reason}); check {self.endpoint.password_variables}"
            )
            raise self._refusal
        self.is_logged_in = True

    def _why_closed(self, code: str) -> str:
        if code == "assertuserfailed":
            return "the wiki accepts the login but keeps no session; check that its cookies suit this address"
        if self._password:
            return f"the login was accepted, but the account may not read the wiki ({code}); check its rights"
        if self.endpoint.token():
            return f"the token in {self.endpoint.token_variable} may not read the wiki ({code})"
        return (
            f"the wiki is private ({code}); make a bot password at its Special:BotPasswords, "
            f"and set {self.endpoint.password_variables}"
        )


def batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def joined(values: Iterable[object]) -> str:
    return "|".join(map(str, values))
