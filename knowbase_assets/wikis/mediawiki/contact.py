"""The operator's contact, by which Wikimedia counts requests."""

import re

from knowbase_assets.project.errors import KnowbaseError

RECOGNISED = re.compile(
    r"https?://[^\s/()]+\.[^\s;()]+"
    r"|[^\s@:;()<>]+@[^\s@;()<>]+\.\w{2,}"
    r"|\[\[User:[^\[\]|]*[^\s\[\]|]\]\]"
    r"|^[a-z]+:[a-z-]+; ?User:[^()]+$"  # the User-Agent puts it in brackets
)
ADVICE = (
    "give an e-mail address, an http(s) address, [[User:Name]] or (wikipedia:fi; User:Name) "
    "as `contact` in knowbase.toml, in KNOWBASE_CONTACT or with --contact"
)


def checked_contact(given: str | None, *, wiki: str) -> str:
    contact = (given or "").strip()
    if not contact:
        raise KnowbaseError(f"{wiki}: a live wiki must be told who is asking; {ADVICE}")
    if contact.startswith("(") and contact.endswith(")"):
        contact = contact[1:-1]
    if not RECOGNISED.search(contact):
        raise KnowbaseError(f"{wiki}: Wikimedia does not recognise {given!r} as a contact; {ADVICE}")
    return contact


def operator_of(contact: str) -> str:
    """The part that is recognised, so that a name beside an address makes no second operator."""
    found = RECOGNISED.search(contact)
    return (found[0] if found else contact).casefold()
