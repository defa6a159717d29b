"""Approvable revisions and the backlog's pages as text, for people and for other programs."""

from collections.abc import Mapping, Sequence

from knowbase_assets.project.exports import as_json_lines, as_table
from knowbase_assets.project.spreadsheets import to_csv
from knowbase_assets.wikis.backlog.approvals import Approvals
from knowbase_assets.wikis.tables import ApprovableRevision, BacklogPage, Piece

TABLE_COLUMNS = ("wiki", "page_title", "revid", "accept_revid", "user", "diff_url")
CONDITION = (
    "Each revid needs no review provided the page is accepted at its latest revision.\n"
    "Only accept_revid is safe to accept. A page without one needs a person first."
)
PAGE_COLUMNS = ("wiki", "page_title", "reviewed", "latest", "pending", "stand", "review_url", "to_review")
PIECES_IN_TABLE = 3
PIECE_LENGTH_IN_TABLE = 40
LONGEST_CELL = 30_000  # Excel cuts a cell at 32,767 characters
DID = {"addition": "added", "deletion": "deleted", "reordering": "moved"}


def list_approvals(approvals: Mapping[str, Approvals], form: str) -> str:
    rows = [{"wiki": wiki, **row.model_dump()} for wiki, each in approvals.items() for row in each.revisions]
    if form == "csv":
        return to_csv(["wiki", *ApprovableRevision.model_fields], rows)
    if form == "jsonl":
        return as_json_lines(rows)
    return f"{as_table(TABLE_COLUMNS, rows)}\n{CONDITION}\n" if rows else ""


def list_pages(pages: Mapping[str, Sequence[BacklogPage]], form: str) -> str:
    rows = [(wiki, page) for wiki, each in pages.items() for page in each]
    if form == "jsonl":
        return as_json_lines({"wiki": wiki, **page.model_dump()} for wiki, page in rows)
    if form == "csv":
        return to_csv(["wiki", *BacklogPage.model_fields], (_csv_row(*row) for row in rows))
    columns = [name for name in PAGE_COLUMNS if name != "review_url" or any(p.review_url for _, p in rows)]
    return as_table(columns, (_table_row(*row) for row in rows))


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
        "left_out": "\n".join(f"{each.edits} ({each.cause})" for each in page.left_out),
    }


def _table_row(wiki: str, page: BacklogPage) -> dict[str, object]:
    parts = [f"left out: {each.edits} ({each.cause})" for each in page.left_out]
    parts += [_in_words(piece, PIECE_LENGTH_IN_TABLE) for piece in page.pieces[:PIECES_IN_TABLE]]
    if more := len(page.pieces[PIECES_IN_TABLE:]) + page.more_pieces:
        parts.append(f"and {more} more")
    cells = (page.page_title, page.reviewed_revid, page.latest_revid, page.pending_edits, page.standing_edits)
    left = "clear" if page.clear else "; ".join(parts) or page.reason
    return dict(zip(PAGE_COLUMNS, (wiki, *cells, page.review_url, left), strict=True))


def _in_words(piece: Piece, length: int | None = None) -> str:
    def quoted(text: str) -> str:
        line = " ".join(text.split())
        return f'"{line[:length]}{"…" if length and line[length:] else ""}"' if line else "white space"

    who = f"{piece.revid} by {piece.user or 'a hidden user'}" if piece.revid else "an edit that was left out"
    now = f", now {quoted(piece.latest_text)}" if piece.latest_text and piece.fate == "refined" else ""
    return f"{who} {DID[piece.kind]} {quoted(piece.text)}{now}"
