"""Serves the pages from a thread of this process."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from knowbase_assets.documents.graph.explaining.stored_text import warm_up
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.app import create_app
from knowbase_assets.reports.served.port import HOST

SHUTDOWN_SECONDS = 5


@contextmanager
def serving(project: Project, port: int = 0) -> Iterator[str]:
    """Gives the pages' address. With port 0, the system chooses a free one."""
    app = create_app(project)
    app.state.index.catch_up()
    warm_up(project)
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="error",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(config)
    with socket.create_server((HOST, port)) as listener, app.state.index.following():
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), name="pages", daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
