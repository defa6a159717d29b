"""One HTML file with its styles, scripts and data inside, under a policy that allows it no request."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from knowbase_assets.project.files import write_text
from knowbase_assets.reports.templating import STATIC, environment


def write_page(path: Path, template: str, *, scripts: Sequence[str] = (), **content: object) -> None:
    """`scripts` name files in static/. A page that has any also gets the charting library."""
    # Slow to import, and a report that is up to date does not need it.
    from plotly.offline import get_plotlyjs

    sources = [get_plotlyjs(), *map(_static, ["charts.js", *scripts])] if scripts else []
    content |= {"style": _static("report.css"), "scripts": sources, "policy": _policy(sources)}
    write_text(path, environment().get_template(template).render(content, written_at=datetime.now(UTC)))


def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _policy(scripts: Sequence[str]) -> str:
    """Only the page's own scripts run. Styles cannot be pinned so, since Plotly makes them as it draws."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
