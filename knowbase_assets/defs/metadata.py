"""Row counts, previews and links for the UI."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import dagster as dg

from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.port import report_link

PREVIEW_ROWS = 5
PREVIEW_CELL_LENGTH = 120
DECIMALS = 3


def written_report(project: Project, path: Path) -> dg.MaterializeResult:
    # A browser does not follow a file link from a web page, so the link goes to the served pages.
    link = dg.MetadataValue.url(report_link(project, path))
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(path), "report": link})


def rounded(value: Any) -> Any:
    return round(value, DECIMALS) if isinstance(value, float) else value


def row_metadata(rows: Sequence[object], columns: Sequence[str]) -> dict[str, Any]:
    lines = [list(columns), ["---"] * len(columns)]
    lines += [[_as_markdown(getattr(row, column)) for column in columns] for row in rows[:PREVIEW_ROWS]]
    return {
        "dagster/partition_row_count": len(rows),
        "preview": dg.MetadataValue.md("\n".join(f"| {' | '.join(cells)} |" for cells in lines)),
    }


def _as_markdown(cell: object) -> str:
    text = "" if cell is None else " ".join(str(rounded(cell))[:PREVIEW_CELL_LENGTH].split())
    # Users' text must not become links, images or table cells.
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
