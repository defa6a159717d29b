"""Serves the pages from a thread of this process."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp

from knowbase_assets.documents.graph.explaining.stored_text import warm_up
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.app import create_app
from knowbase_assets.reports.served.port import HOST

SHUTDOWN_SECONDS = 5
FOLLOW_SECONDS = 1


@contextmanager
def serving(project: Project, port: int = 0) -> Iterator[str]:
    """Gives the pages' address. With port 0, the system chooses a free one."""
    app, ended = create_app(project), threading.Event()

    def catch_up() -> None:
        with suppress(KnowbaseError):  # left to the page that meets it, which shows it
            app.state.index.read(lambda _: None)

    def follow() -> None:
        """Keeps up with runs, so that the first page after one does not wait for all its documents."""
        while not ended.wait(FOLLOW_SECONDS):
            catch_up()

    catch_up()
    warm_up(project)
    threading.Thread(target=follow, name="index", daemon=True).start()
    try:
        with serving_app(app, port) as address:
            yield address
    finally:
        ended.set()


@contextmanager
def serving_app(app: ASGIApp, port: int) -> Iterator[str]:
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="error",
        proxy_headers=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    server = uvicorn.Server(config)
    with socket.create_server((HOST, port)) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
