"""A change with the words around it, as a reader should see them."""

from knowbase_assets.wikis.supersession.trace.changes import CONTEXT
from knowbase_assets.wikis.supersession.verdict import Change

VISIBLE_WHITESPACE = str.maketrans({"\n": "↵", " ": "␣", "\t": "⇥"})


def excerpt(change: Change) -> tuple[str, str, str]:
    """What precedes the change on its line, the change, and what follows it."""
    before, after = change.before.rpartition("\n")[2], change.after.partition("\n")[0]
    if len(before) >= CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if len(after) >= CONTEXT:
        after = after.rsplit(" ", 1)[0] + " …"
    if change.text.isspace():
        return before, change.text.translate(VISIBLE_WHITESPACE), after
    return (
        "" if change.text.startswith("\n") else before,
        change.text.strip("\n"),
        "" if change.text.endswith("\n") else after,
    )
