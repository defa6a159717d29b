"""Approvable revisions and the backlog's pages as text, for people and for other programs."""

from collections.abc import Mapping, Sequence

from knowbase_assets.project.exports import as_json_lines, as_table
from knowbase_assets.project.spreadsheets import to_csv
from knowbase_assets.wikis.backlog.approvals import Approvals
from knowbase_assets.wikis.backlog.pieces import quoted
from knowbase_assets.wikis.tables import ApprovableRevision, BacklogPage, Piece, Remainder

TABLE_COLUMNS = ("wiki", "page_title", "revid", "accept_revid", "user", "diff_url")
CONDITION = (
    "Each revid needs no review provided the page is accepted at its latest revision.\n"
    "Only accept_revid is safe to accept. A page without one needs a person first."
)
PIECES_IN_TABLE = 3
PIECE_LENGTH_IN_TABLE = 40
LONGEST_CELL = 30_000  # Excel cuts a cell at 32,767 characters
DID = {"addition": "added", "deletion": "deleted", "reordering": "moved", "replacement": "replaced"}


def list_approvals(approvals: Mapping[str, Approvals], form: str) -> str:
    rows = [{"wiki": wiki, **row.model_dump()} for wiki, each in approvals.items() for row in each.revisions]
    if form == "csv":
        return to_csv(["wiki", *ApprovableRevision.model_fields], rows)
    if form == "jsonl":
        return as_json_lines(rows)
    return f"{as_table(TABLE_COLUMNS, rows)}\n{CONDITION}\n" if rows else ""


def list_pages(pages: Mapping[str, Sequence[BacklogPage]], form: str) -> str:
    rows = [(wiki, page) for wiki, each in pages.items() for page in each]
    fields = sorted(BacklogPage.model_fields, key=lambda name: name in Remainder.model_fields)
    if form == "jsonl":
        return as_json_lines(
            {"wiki": wiki, **dict.fromkeys(fields), **page.model_dump()} for wiki, page in rows
        )
    if form == "csv":
        return to_csv(["wiki", *fields], (_csv_row(*row) for row in rows))
    table = [_table_row(*row) for row in rows]
    has_links = any(page.review_url for _, page in rows)
    return as_table([name for row in table[:1] for name in row if has_links or name != "review_url"], table)


def _csv_row(wiki: str, page: BacklogPage) -> dict[str, object]:
    lines, room = [], LONGEST_CELL
    for line in map(_in_words, page.pieces):
        if (room := room - len(line) - 1) > 0:
            lines.append(line)
    return {
        "wiki": wiki,
        **dict(page),
        "pieces": "\n".join(lines),
        "more_pieces": page.more_pieces + len(page.pieces) - len(lines),
        "kinds": " ".join(page.kinds),
        "editors": "\n".join(
            f"{each.user or 'a hidden user'} ({', '.join(each.traits)})" for each in page.editors
        ),
        "risk_reasons": "\n".join(page.risk_reasons),
        "left_out": "\n".join(map(str, page.left_out)),
    }


def _table_row(wiki: str, page: BacklogPage) -> dict[str, object]:
    parts = [f"left out: {each}" for each in page.left_out]
    parts += [_in_words(piece, PIECE_LENGTH_IN_TABLE) for piece in page.pieces[:PIECES_IN_TABLE]]
    if more := len(page.pieces[PIECES_IN_TABLE:]) + page.more_pieces:
        parts.append(f"and {more} more")
    signs = ", ".join(reason.partition(":")[0] for reason in page.risk_reasons)  # the pieces give the details
    left = "clear" if page.clear else "; ".join(parts) or page.reason
    return {
        "wiki": wiki,
        "page_title": page.page_title,
        "reviewed": page.reviewed_revid,
        "latest": page.latest_revid,
        "pending": page.pending_edits,
        "stand": page.standing_edits,
        "risk": f"{page.risk:.2f}",
        "kinds": ",".join(page.kinds),
        "review_url": page.review_url,
        "to_review": f"[{signs}] {left}" if signs else left,
    }


def _in_words(piece: Piece, length: int | None = None) -> str:
    who = f"{piece.revid} by {piece.user or 'a hidden user'}" if piece.revid else "an edit that was left out"
    old = f"{quoted(piece.old_text, length)} with " if piece.old_text else ""
    now = piece.latest_text if piece.fate == "refined" else None
    change = f"{who} {DID[piece.kind]} {old}{quoted(piece.text, length)}"
    return f"{change}, now {quoted(now, length)}" if now else change
