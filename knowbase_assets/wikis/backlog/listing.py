"""Approvable revisions as text, for people and for other programs."""

from collections.abc import Mapping

from knowbase_assets.project.exports import as_json_lines, as_table
from knowbase_assets.project.spreadsheets import to_csv
from knowbase_assets.wikis.backlog.approvals import Approvals
from knowbase_assets.wikis.tables import ApprovableRevision

TABLE_COLUMNS = ("wiki", "page_title", "revid", "accept_revid", "user", "diff_url")
CONDITION = "Each revid needs no review provided the page is accepted at its latest revision, accept_revid."


def list_approvals(approvals: Mapping[str, Approvals], form: str) -> str:
    rows = [{"wiki": wiki, **row.model_dump()} for wiki, each in approvals.items() for row in each.revisions]
    if form == "csv":
        return to_csv(["wiki", *ApprovableRevision.model_fields], rows)
    if form == "jsonl":
        return as_json_lines(rows)
    return f"{as_table(TABLE_COLUMNS, rows)}\n{CONDITION}\n" if rows else ""
