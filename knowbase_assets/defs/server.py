"""Dagster's web server and daemon for one project, started and stopped together."""

import logging
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
from filelock import FileLock, Timeout

from knowbase_assets.defs.instance import close_abandoned_runs, open_instance, run_lock
from knowbase_assets.errors import KnowbaseError
from knowbase_assets.project import Project

logger = logging.getLogger(__name__)

HOST = "127.0.0.1"
SHUTDOWN_SECONDS = 10


def serve(project: Project, *, port: int) -> int:
    """Blocks until interrupted, and returns the exit status."""
    _check_free(port)
    try:
        with FileLock(project.state_folder / "ui.lock").acquire(blocking=False):
            _prepare_instance(project)
            logger.info("Starting the UI at http://%s:%d; stop it with Ctrl-C", HOST, port)
            return _run_dagster(project, port)
    except Timeout as error:
        raise KnowbaseError(f"{project.home}: `knowbase ui` is already running for this project") from error


def _check_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise KnowbaseError(
            f"port {port} cannot be used ({os.strerror(error.errno or 0)}); try --port"
        ) from error


def _prepare_instance(project: Project) -> None:
    with open_instance(project) as instance:
        close_abandoned_runs(instance, by_command=False)
        with suppress(Timeout), run_lock(project).acquire(blocking=False):
            close_abandoned_runs(instance, by_command=True)


def _run_dagster(project: Project, port: int) -> int:
    command = [sys.executable, "-m", "dagster", "dev", "--module-name", "knowbase_assets.definitions"]
    command += ["--host", HOST, "--port", str(port), "--log-level", "warning"]
    # A shell makes background jobs ignore SIGINT, and Dagster would inherit that and never stop.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    environment = {**os.environ, "KNOWBASE_HOME": str(project.home)}
    server = psutil.Popen(
        command, cwd=project.state_folder, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr
    )
    try:
        return server.wait()
    except KeyboardInterrupt:
        _stop(server)
        return 0


def _stop(server: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        processes = [server, *server.children(recursive=True)]
        server.terminate()
        _, alive = psutil.wait_procs(processes, timeout=SHUTDOWN_SECONDS)
        for process in alive:
            with suppress(psutil.NoSuchProcess):
                process.kill()
