"""Approvable revisions as text, for people and for other programs."""

import json
from collections.abc import Mapping
from itertools import groupby

from knowbase_assets.spreadsheets import to_csv
from knowbase_assets.wikis.approvals import Approvals
from knowbase_assets.wikis.tables import ApprovableRevision


def list_approvals(approvals: Mapping[str, Approvals], form: str) -> str:
    if form == "table":
        return "".join(_by_page(wiki, each.revisions) for wiki, each in approvals.items())
    rows = [{"wiki": wiki, **row.model_dump()} for wiki, each in approvals.items() for row in each.revisions]
    if form == "csv":
        return to_csv(["wiki", *ApprovableRevision.model_fields], rows)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _by_page(wiki: str, revisions: list[ApprovableRevision]) -> str:
    lines = []
    for (title, latest), rows in groupby(revisions, lambda row: (row.page_title, row.accept_revid)):
        lines.append(f"{wiki}: {title}, provided the page is accepted at its latest revision {latest}\n")
        lines += [f"  r{row.revid}  {row.user or '(hidden)'}  {row.diff_url or ''}\n" for row in rows]
    return "".join(lines)
