"""Where a wiki's API is, and how we identify ourselves to it."""

import os
import re
import string
from dataclasses import dataclass
from importlib.metadata import version
from typing import Self
from urllib.parse import quote, urlsplit

from knowbase_assets.project.errors import KnowbaseError

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Endpoint:
    url: str  # of api.php
    contact: str  # the operator's

    @classmethod
    def of(cls, wiki: str, *, url: str | None, contact: str | None) -> Self:
        """Without a `url`, `wiki` is the code of a Wikipedia."""
        if not contact or not contact.strip():
            raise KnowbaseError(
                f"{wiki}: a live wiki must be told who is asking; give your e-mail address or user page as "
                "`contact` in knowbase.toml, in KNOWBASE_CONTACT or with --contact"
            )
        return cls(url or f"https://{wiki}.wikipedia.org/w/api.php", contact.strip())

    @property
    def rest_url(self) -> str:
        return self.url.removesuffix("api.php") + "rest.php"

    @property
    def token_variable(self) -> str:
        """Named after the host, so that no setting or option can point a token at another."""
        host = urlsplit(self.url).netloc.upper().replace("-", "__")
        return "KNOWBASE_TOKEN_" + re.sub(r"\W", "_", host)

    def headers(self) -> dict[str, str]:
        contact = quote(self.contact, safe=string.punctuation + " ")
        headers = {"User-Agent": f"Knowbase/{version('knowbase')} ({contact}) requests/{version('requests')}"}
        if token := os.environ.get(self.token_variable, "").strip():
            url = urlsplit(self.url)
            if url.scheme != "https" and url.hostname not in LOOPBACK_HOSTS:
                raise KnowbaseError(f"{self.url}: {self.token_variable} is only sent over https")
            if not (token.isascii() and token.isprintable()):
                raise KnowbaseError(f"{self.token_variable}: not a token; it holds a line break or the like")
            headers["Authorization"] = f"Bearer {token}"
        return headers
