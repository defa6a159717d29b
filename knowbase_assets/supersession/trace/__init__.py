"""The trace method: an edit is superseded only when nothing that it did is left."""

from knowbase_assets.supersession.model import Edit, Verdict

NAME = "trace"


def judge(edit: Edit, threshold: float) -> Verdict:
    parent, pending, latest = edit.texts
    if latest.strip() and latest == parent != pending:
        return Verdict(method=NAME, superseded=True, retention=0.0, reason="the page is back as it was")
    return Verdict(method=NAME, reason="the page differs from the parent")
