"""Where a wiki's API is, and how we identify ourselves to it."""

import os
import re
import string
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Self
from urllib.parse import quote, urlsplit

from knowbase_assets.project.errors import KnowbaseError

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")
USUAL_FOLDERS = ("", "/w")
RECOGNISED_CONTACT = re.compile(
    r"https?://[^\s/()]+\.[^\s;()]+"
    r"|[^\s@:;()<>]+@[^\s@;()<>]+\.\w{2,}"
    r"|\[\[User:[^\[\]|]*[^\s\[\]|]\]\]"
    r"|^[a-z]+:[a-z-]+; ?User:[^()]+$"  # the User-Agent puts it in brackets
)
ADVICE = (
    "give an e-mail address, an http(s) address, [[User:Name]] or (wikipedia:fi; User:Name) "
    "as `contact` in knowbase.toml, in KNOWBASE_CONTACT or with --contact"
)


@dataclass(frozen=True)
class BotPassword:
    user: str
    secret: str = field(repr=False)


@dataclass(frozen=True)
class Endpoint:
    url: str  # of api.php
    contact: str  # the operator's, by which Wikimedia counts requests

    @classmethod
    def of(cls, wiki: str, *, url: str | None, contact: str | None) -> Self:
        """Without a `url`, `wiki` is the code of a Wikipedia."""
        if not (bare := (contact or "").strip()):
            raise KnowbaseError(f"{wiki}: a live wiki must be told who is asking; {ADVICE}")
        if bare.startswith("(") and bare.endswith(")"):
            bare = bare[1:-1]
        if not RECOGNISED_CONTACT.search(bare):
            raise KnowbaseError(f"{wiki}: Wikimedia does not recognise {contact!r} as a contact; {ADVICE}")
        return cls(url or f"https://{wiki}.wikipedia.org/w/api.php", bare)

    @property
    def operator(self) -> str:
        """The part of the contact that is recognised, so that a name beside an address makes no second one."""
        found = RECOGNISED_CONTACT.search(self.contact)
        return (found[0] if found else self.contact).casefold()

    @property
    def rest_url(self) -> str:
        return self.url.removesuffix("api.php") + "rest.php"

    @property
    def token_variable(self) -> str:
        """Named after the host, so that no setting or option can point a token at another."""
        return f"KNOWBASE_TOKEN_{_as_variable(urlsplit(self.url).netloc)}"

    @property
    def password_variables(self) -> str:
        return " and ".join(self._login_variables)

    @property
    def _login_variables(self) -> tuple[str, str]:
        """Named after the folder too, since one host may serve several wikis, each with its own accounts."""
        url = urlsplit(self.url)
        folder = url.path.removesuffix("/api.php")
        wiki = _as_variable(url.netloc + ("" if folder in USUAL_FOLDERS else folder))
        return f"KNOWBASE_USER_{wiki}", f"KNOWBASE_PASSWORD_{wiki}"

    def token(self) -> str:
        return self._secret(self.token_variable)

    def bot_password(self) -> BotPassword | None:
        user, secret = map(self._secret, self._login_variables)
        if not (user or secret):
            return None
        if not (user and secret):
            raise KnowbaseError(f"{self.url}: a bot password takes both {self.password_variables}")
        if self.token():
            raise KnowbaseError(f"{self.url}: set {self.token_variable} or a bot password, not both")
        return BotPassword(user, secret)

    def headers(self) -> dict[str, str]:
        contact = quote(self.contact, safe=string.punctuation + " ")
        headers = {"User-Agent": f"Knowbase/{version('knowbase')} ({contact}) requests/{version('requests')}"}
        if token := self.token():
            if not (token.isascii() and token.isprintable()):
                raise KnowbaseError(f"{self.token_variable}: not a token; it holds a line break or the like")
            headers["Authorization"] = f"Bearer {token}"
        return headers

    def _secret(self, variable: str) -> str:
        secret, url = os.environ.get(variable, "").strip(), urlsplit(self.url)
        if secret and url.scheme != "https" and url.hostname not in LOOPBACK_HOSTS:
            raise KnowbaseError(f"{self.url}: {variable} is only sent over https")
        return secret


def _as_variable(address: str) -> str:
    return re.sub(r"\W", "_", address.upper().replace("-", "__").replace("/", "___"))
