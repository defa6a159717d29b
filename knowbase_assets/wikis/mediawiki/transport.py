"""Requests for JSON, sent as a wiki's operators ask: one at a time, paced, and retried only so often."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.wikis.mediawiki.pace import LONGEST_WAIT_SECONDS, HeldError, Pace

logger = logging.getLogger(__name__)

ATTEMPTS = 4
TIMEOUT_SECONDS = 30.0
FAILURES_BEFORE_GIVING_UP = 5  # in a row, each after all its attempts
TRANSIENT_STATUSES = (429, 500, 502, 503, 504)
TRANSIENT_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
NO_DIFF_ENGINE = "wikidiff2"


class RequestError(KnowbaseError):
    """The wiki refused a request, or did not answer it in any attempt."""


class NotOfferedError(RequestError):
    """The wiki lacks the script or the engine that the request needs."""


class RefusedError(RequestError):
    """The wiki answered with an error, which `code` names."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


@dataclass
class _TransientError(Exception):
    cause: str
    retry_after: float = 0
    limits_rate: bool = False


class Transport:
    def __init__(self, headers: Mapping[str, str], pace: Pace) -> None:
        self.http = requests.Session()
        self.http.headers.update(headers)
        # Without an `auth`, requests sends the login in ~/.netrc, in the token's place.
        self.http.auth = lambda request: request
        self._pace = pace
        self._failures = 0
        self._last_cause = ""

    def send(self, method: str, url: str, **content: Any) -> dict[str, Any]:
        if self._failures >= FAILURES_BEFORE_GIVING_UP:
            raise RequestError(f"{url}: not asked, after earlier requests failed ({self._last_cause})")
        try:
            for attempt in range(ATTEMPTS):
                with self._pace.turn():
                    try:
                        reply = self._send_once(method, url, content)
                    except _TransientError as error:
                        self._back_off(url, error, attempt)
                    else:
                        self._failures = 0
                        return reply
        except HeldError as error:
            raise RequestError(f"{url}: not asked; {error}") from error
        self._failures += 1
        raise RequestError(f"{url}: {self._last_cause}, in {ATTEMPTS} attempts")

    def _back_off(self, url: str, error: _TransientError, attempt: int) -> None:
        self._last_cause = error.cause
        wait = max(error.retry_after, 2**attempt if attempt + 1 < ATTEMPTS else 0)
        if error.limits_rate:  # Wikimedia counts an operator's requests across its sites
            self._pace.hold_all(wait)
        if wait > LONGEST_WAIT_SECONDS:
            self._failures = FAILURES_BEFORE_GIVING_UP
            raise RequestError(f"{url}: {error.cause}; the wiki asks to wait {wait:.0f} seconds")
        self._pace.pause(wait)
        if attempt + 1 < ATTEMPTS:
            logger.info("%s: %s; trying again in %.0f s", url, error.cause, wait)

    def _send_once(self, method: str, url: str, content: Mapping[str, Any]) -> dict[str, Any]:
        try:
            # A redirect could carry the token or the password to another wiki.
            response = self.http.request(
                method, url, timeout=TIMEOUT_SECONDS, allow_redirects=False, **content
            )
        except requests.exceptions.SSLError as error:
            raise RequestError(f"{url}: no secure connection; check the wiki's certificate") from error
        except requests.Timeout as error:
            raise _TransientError(f"no answer in {TIMEOUT_SECONDS:g} seconds") from error
        except requests.RequestException as error:
            raise _TransientError("the connection failed or was cut") from error
        except OSError as error:  # the environment names certificates that are not there
            raise RequestError(f"{url}: {error}") from error
        return _reply_of(url, response)


def _reply_of(url: str, response: requests.Response) -> dict[str, Any]:
    status, reply = response.status_code, _json_of(response)
    if response.is_redirect:
        target = response.headers["Location"].partition("?")[0]
        raise RequestError(f"{url}: redirects to {target}; check the wiki's code or address")
    if status == 404 and reply is None:
        raise NotOfferedError(f"{url}: not found (HTTP 404); check the wiki's address")
    if status == 500 and NO_DIFF_ENGINE in response.text.lower():
        raise NotOfferedError(f"{url}: the wiki has no {NO_DIFF_ENGINE}")
    if status in TRANSIENT_STATUSES:
        raise _TransientError(f"HTTP {status}", retry_after=_retry_after(response), limits_rate=status == 429)
    if status != 200:
        code = str((reply or {}).get("errorKey") or (reply or {}).get("error"))
        raise RefusedError(f"{url}: refused with HTTP {status} {response.reason}", code)
    if reply is None:
        raise _TransientError("the answer is not JSON")
    if isinstance(error := reply.get("error"), dict):
        cause = f"{error.get('code')}: {error.get('info')}"
        if cause.startswith(TRANSIENT_ERRORS):
            raise _TransientError(cause, retry_after=_retry_after(response))
        raise RefusedError(f"{url}: {cause}", str(error.get("code")))
    return reply


def _json_of(response: requests.Response) -> dict[str, Any] | None:
    with suppress(requests.JSONDecodeError):
        if isinstance(reply := response.json(), dict):
            return reply
    return None


def _retry_after(response: requests.Response) -> float:
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    return 0
