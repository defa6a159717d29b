"""The port of a project's pages. It stays the same, since Dagster's history holds links to it."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from knowbase_assets.project.files import write_text
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.addresses import address

HOST = "127.0.0.1"
# Above the ports of well-known programs, and below those that systems give to outgoing connections.
OWN_PORTS = range(20_000, 30_000)


def pages_port(project: Project) -> int:
    """The one that was last used. The first follows from the folder, so that projects seldom share one."""
    with suppress(OSError, ValueError):
        if 0 < (port := int(_port_file(project).read_bytes())) < 2**16:
            return port
    return OWN_PORTS[zlib.crc32(os.fsencode(project.home)) % len(OWN_PORTS)]


def remember_port(project: Project, port: int) -> None:
    write_text(_port_file(project), f"{port}\n")


def pages_address(project: Project) -> str:
    return f"http://{HOST}:{pages_port(project)}"


def report_link(project: Project, report: Path) -> str:
    return pages_address(project) + address("reports", report.name)


def _port_file(project: Project) -> Path:
    return project.state_folder / "pages-port"
