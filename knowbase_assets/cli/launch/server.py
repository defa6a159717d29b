"""One project's pages, and Dagster's web server and daemon, started and stopped together."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import psutil
from filelock import Timeout

from knowbase_assets.cli.launch.instance import close_abandoned_runs, open_instance, ui_lock
from knowbase_assets.defs.runs import prune_history, run_lock
from knowbase_assets.defs.wikis.schedules import nightly_schedules
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.port import HOST, pages_port, remember_port
from knowbase_assets.reports.served.server import serving

logger = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 10
POLL_SECONDS = 0.25


def serve(project: Project, *, port: int, port_of_pages: int | None = None) -> int:
    """Blocks until interrupted, and returns the exit status."""
    _ = project.store  # refuses a newer format before anything is written
    nightly_schedules(project)  # a bad one would else be a traceback in Dagster's UI
    _check_free(port, "--port")
    try:
        with ui_lock(project).acquire(timeout=POLL_SECONDS):
            _prepare_instance(project)
            chosen = _choose_pages_port(project, port_of_pages, dagster_port=port)
            logger.info("Starting the pages")
            with serving(project, chosen) as pages:
                remember_port(project, chosen)
                logger.info("The project's pages are ready at %s", pages)
                logger.info("Starting Dagster's UI")
                return _run_dagster(project, port)
    except Timeout as error:
        raise KnowbaseError(f"{project.home}: `knowbase ui` is already running for this project") from error


def _choose_pages_port(project: Project, wanted: int | None, *, dagster_port: int) -> int:
    if wanted == dagster_port:
        raise KnowbaseError(f"port {wanted} is that of Dagster's UI; give --pages-port another")
    if wanted:
        _check_free(wanted, "--pages-port")
        return wanted
    usual = pages_port(project)
    if usual != dagster_port:
        with suppress(KnowbaseError):
            _check_free(usual, "--pages-port")
            return usual
    logger.warning("Port %d is in use, so the pages move. Earlier runs' report links will not open.", usual)
    with socket.create_server((HOST, 0)) as free:
        return free.getsockname()[1]


def _check_free(port: int, option: str) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise KnowbaseError(
            f"port {port} cannot be used ({os.strerror(error.errno or 0)}); try {option}"
        ) from error


def _prepare_instance(project: Project) -> None:
    with open_instance(project) as instance:
        close_abandoned_runs(instance, by_command=False)
        with suppress(Timeout), run_lock(project).acquire(blocking=False):
            close_abandoned_runs(instance, by_command=True)
            prune_history(instance)


def _run_dagster(project: Project, port: int) -> int:
    # Its successor, `dg dev`, wants a project of its own layout and is another package.
    command = [sys.executable, "-W", "ignore:Function `dev_command` is superseded", "-m", "dagster", "dev"]
    command += ["--module-name", "knowbase_assets.definitions", "--log-level", "warning"]
    command += ["--host", HOST, "--port", str(port)]
    environment = {**os.environ, "KNOWBASE_HOME": str(project.home)}
    _on_stop_signals(signal.default_int_handler)
    server = psutil.Popen(
        command, cwd=project.state_folder, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr
    )
    try:
        _announce_when_ready(server, port)
        return server.wait() or 0
    except KeyboardInterrupt:
        # A second Ctrl-C must not cut the clean-up short.
        _on_stop_signals(signal.SIG_IGN)
        logger.info("Stopping the UI")
        _stop(server)
        return 0


def _on_stop_signals(handler: Callable[..., object] | signal.Handlers) -> None:
    # A shell makes background jobs ignore SIGINT, and Dagster would inherit that and never stop.
    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, handler)
    # Under nohup, a hang-up is meant to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handler)


def _announce_when_ready(server: psutil.Popen, port: int) -> None:
    while server.poll() is None:
        with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
            logger.info("The UI is ready at http://%s:%d; stop it with Ctrl-C", HOST, port)
            return
        time.sleep(POLL_SECONDS)


def _stop(server: psutil.Process) -> None:
    """Asks Dagster to stop, then kills what is left, including what it started meanwhile."""
    alive = _with_descendants([server])
    with suppress(psutil.NoSuchProcess):
        server.terminate()
    deadline = time.monotonic() + SHUTDOWN_SECONDS
    while alive and time.monotonic() < deadline:
        alive = _with_descendants(psutil.wait_procs(alive, timeout=POLL_SECONDS)[1])
    for process in alive:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _with_descendants(processes: Iterable[psutil.Process]) -> set[psutil.Process]:
    found = set()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                found.update([process, *process.children(recursive=True)])
    return found
