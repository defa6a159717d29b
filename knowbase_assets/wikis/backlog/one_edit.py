"""Judging one edit, for other programs."""

from knowbase_assets.wikis.backlog.judging import judge_edits
from knowbase_assets.wikis.supersession.edit import Edit
from knowbase_assets.wikis.supersession.verdict import Verdict


def judge_edit(parent: str | None, pending: str | None, latest: str | None, method: str = "trace") -> Verdict:
    """Whether anything of an edit is left, from the page's wikitext before it, after it and now.

    None is a hidden text, which gives a verdict with an `error`. A new page's parent is "".
    """
    for name, text in (("parent", parent), ("pending", pending), ("latest", latest)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be wikitext as a str, or None if hidden, not {type(text).__name__}")
    if not isinstance(method, str):
        raise TypeError(f"method must be a name such as 'trace', not {type(method).__name__}")
    [verdict] = judge_edits([Edit(parent, pending, latest)], method)
    return verdict
