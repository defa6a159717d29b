"""Who made an edit."""

import logging
import re
from collections.abc import Iterable
from ipaddress import ip_address

from knowbase_assets.wikis.mediawiki.client import Client
from knowbase_assets.wikis.mediawiki.transport import RequestError
from knowbase_assets.wikis.tables import Editor

logger = logging.getLogger(__name__)

TEMPORARY_ACCOUNT = re.compile(r"~\d[\d-]*")
EVERYONES_GROUPS = ("*", "user")


def editor_named(user: str | None) -> Editor:
    """What the name alone tells."""
    name = user or ""
    return Editor(user=user, anonymous=_is_address(name) or bool(TEMPORARY_ACCOUNT.fullmatch(name)))


def look_up(client: Client, users: Iterable[str | None]) -> dict[str | None, Editor]:
    """As they are now. If the wiki does not say, `blocked` stays None."""
    editors = {user: editor_named(user) for user in users}
    names = sorted(filter(None, editors))
    try:
        for name, groups, blocked in client.users(names, addresses=set(filter(_is_address, names))):
            editor = editors[name]
            editor.groups = [group for group in groups if group not in EVERYONES_GROUPS]
            editor.bot, editor.blocked = "bot" in groups, blocked
    except RequestError as error:
        logger.warning("The groups and blocks of some editors could not be read: %s", error)
    return editors


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
