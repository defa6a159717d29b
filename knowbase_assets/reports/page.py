"""One HTML file with its styles, scripts and data inside, under a policy that allows it no request."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from knowbase_assets.project.files import write_text
from knowbase_assets.reports.excerpts import excerpt

FOLDER = Path(__file__).parent


def write_page(path: Path, template: str, *, scripts: Sequence[str] = (), **content: object) -> None:
    """`scripts` name files in static/. A page that has any also gets the charting library."""
    sources = [_charting_library(), *map(_static, ["charts.js", *scripts])] if scripts else []
    page = _environment().get_template(template)
    write_text(
        path,
        page.render(
            style=_static("report.css"),
            scripts=sources,
            policy=_policy(sources),
            written_at=datetime.now(UTC),
            **content,
        ),
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number="{:,}".format, percent=_percent, counted=_counted, moment=_moment)
    environment.filters["excerpt"] = excerpt
    environment.tests["web_address"] = _is_web_address
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _static(name: str) -> str:
    return (FOLDER / "static" / name).read_text(encoding="utf-8")


def _charting_library() -> str:
    # Slow to import, and a report that is up to date does not need it.
    from plotly.offline import get_plotlyjs

    return get_plotlyjs()


def _policy(scripts: Sequence[str]) -> str:
    """Only the page's own scripts run. Styles cannot be pinned so, since Plotly makes them as it draws."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )


def _is_web_address(address: str | None) -> bool:
    return (address or "").lower().startswith(("http://", "https://"))


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}".replace(".0%", "%")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _moment(moment: datetime | str) -> str:
    parsed = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return f"{parsed.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
