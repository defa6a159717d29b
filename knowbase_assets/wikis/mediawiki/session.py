"""Requests to one wiki, logged in by bot password where one is given."""

from collections.abc import Mapping
from typing import Any

from knowbase_assets.wikis.mediawiki.contact import operator_of
from knowbase_assets.wikis.mediawiki.endpoint import BotPassword, Endpoint
from knowbase_assets.wikis.mediawiki.pace import Pace
from knowbase_assets.wikis.mediawiki.transport import RefusedError, RequestError, Transport

AS_JSON = {"format": "json", "formatversion": 2}
NOT_LOGGED_IN = ("readapidenied", "rest-read-denied", "assertuserfailed")


class Session:
    def __init__(self, endpoint: Endpoint, *, requests_per_minute: float) -> None:
        self._endpoint = endpoint
        self._password = endpoint.bot_password()
        pace = Pace(operator_of(endpoint.contact), requests_per_minute=requests_per_minute)
        self._transport = Transport(endpoint.headers(), pace)
        self._refusal: RequestError | None = None
        self.is_logged_in = False

    def close(self) -> None:
        self._transport.close()

    def get(self, url: str, parameters: Mapping[str, Any] | None = None) -> dict[str, Any]:
        if self._password and parameters:
            # Else a wiki that anyone may read would not tell of a lapsed session.
            parameters = {**parameters, "assert": "user"}
        while True:
            is_fresh = not self.is_logged_in
            if self._password and is_fresh:
                self._log_in(self._password)
            try:
                return self._transport.get(url, parameters)
            except RefusedError as error:
                if error.code not in NOT_LOGGED_IN:
                    raise
                if is_fresh:
                    self._refusal = RequestError(f"{self._endpoint.url}: {self._why_closed(error.code)}")
                    raise self._refusal from error
                self.is_logged_in = False

    def _log_in(self, password: BotPassword) -> None:
        # A few more tries with a wrong password would lock the account for minutes.
        if self._refusal:
            raise self._refusal
        url = self._endpoint.url
        self._transport.forget_cookies()
        tokens = self._transport.get(url, AS_JSON | {"action": "query", "meta": "tokens", "type": "login"})
        if not (token := tokens.get("query", {}).get("tokens", {}).get("logintoken")):
            raise RequestError(f"{url}: does not answer as a MediaWiki API")
        form = {"action": "login", "lgname": password.user, "lgpassword": password.secret, "lgtoken": token}
        login = self._transport.post(url, AS_JSON | form | {"uselang": "en"}).get("login", {})
        if login.get("result") != "Success":
            reason = " ".join(str(login.get("reason") or login.get("result")).split())
            self._refusal = RequestError(
                f"{url}: the login was refused ({reason}); check {self._endpoint.password_variables}"
            )
            raise self._refusal
        self.is_logged_in = True

    def _why_closed(self, code: str) -> str:
        if code == "assertuserfailed":
            return "the wiki accepts the login but keeps no session; check that its cookies suit this address"
        if self._password:
            return f"the login was accepted, but the account may not read the wiki ({code}); check its rights"
        if self._endpoint.token():
            return f"the token in {self._endpoint.token_variable} may not read the wiki ({code})"
        return (
            f"the wiki is private ({code}); make a bot password at its Special:BotPasswords, "
            f"and set {self._endpoint.password_variables}"
        )
