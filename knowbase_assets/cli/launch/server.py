"""One project's pages, and Dagster's web server and daemon, started and stopped together."""

import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, chdir, suppress
from pathlib import Path
from typing import IO

import psutil
import yaml
from filelock import Timeout

from knowbase_assets.cli.launch.dagster_ui import guarded_ui
from knowbase_assets.cli.launch.instance import close_abandoned_runs, open_instance, ui_lock
from knowbase_assets.defs.runs import COMMAND_TAG, LOCATION, UI_TAG, prune_history, run_lock
from knowbase_assets.defs.wikis.jobs import nightly_schedules
from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.folder import Project
from knowbase_assets.reports.served.port import HOST, pages_port, remember_port
from knowbase_assets.reports.served.server import serving, serving_app

logger = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 10
POLL_SECONDS = 0.25


def serve(project: Project, *, port: int, port_of_pages: int | None = None) -> None:
    """Blocks until interrupted."""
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
                _run_dagster(project, port)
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
    return _free_port()


def _free_port() -> int:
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
        close_abandoned_runs(instance, UI_TAG)
        with suppress(Timeout), run_lock(project).acquire(blocking=False):
            close_abandoned_runs(instance, COMMAND_TAG)
            prune_history(instance)


def _run_dagster(project: Project, port: int) -> None:
    """The web server runs in this process. It shares a code server with the daemon, so a reload reaches both."""
    os.environ["KNOWBASE_HOME"] = str(project.home)
    _on_stop_signals(signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch, chdir(project.state_folder), ExitStack() as stack:
        try:
            stack.callback(_stop_children)
            workspace = Path(scratch, "workspace.yaml")
            code_server = _start_code_server(workspace)
            daemon = _start("dagster-daemon", "run", f"--workspace={workspace}", "--log-level", "warning")
            app = stack.enter_context(guarded_ui(stack.enter_context(open_instance(project)), workspace))
            address = stack.enter_context(serving_app(app, port))
            logger.info("The UI is ready at %s; stop it with Ctrl-C", address)
            while code_server.poll() is None and daemon.poll() is None:
                time.sleep(POLL_SECONDS)
            raise KnowbaseError("Dagster's daemon or code server has ended; see above for the cause")
        except KeyboardInterrupt:
            logger.info("Stopping the UI")
        finally:
            # A second Ctrl-C must not cut the clean-up short.
            _on_stop_signals(signal.SIG_IGN)


def _start_code_server(workspace: Path) -> subprocess.Popen[bytes]:
    """Returns once it answers. Only on Windows, which Dagster gives no other way, does it take a port."""
    kind, place = ("port", _free_port()) if os.name == "nt" else ("socket", str(workspace.with_name("code")))
    location = {"grpc_server": {kind: place, "location_name": LOCATION}}
    workspace.write_text(yaml.safe_dump({"load_from": [location]}))
    address = f"--{kind}={place}"
    options = ["--module-name", LOCATION, "--log-level", "warning", "--use-python-environment-entry-point"]
    server = _start("dagster", "code-server", "start", address, *options)
    while server.poll() is None and _start("dagster", "api", "grpc-health-check", address, quiet=True).wait():
        time.sleep(POLL_SECONDS)
    return server


def _start(*command: str, quiet: bool = False) -> subprocess.Popen[bytes]:
    output = subprocess.DEVNULL if quiet else subprocess.PIPE
    child = [sys.executable, "-m", f"{__package__}.child", *command]
    process = subprocess.Popen(child, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT)
    if process.stdout:
        threading.Thread(target=_relay, args=(process.stdout,), daemon=True).start()
    return process


def _relay(output: IO[bytes]) -> None:
    """Through the guarded stream, since the logs of runs name documents."""
    with output:
        for line in output:
            with suppress(OSError):  # the child would block on a pipe that is no longer read
                sys.stderr.write(line.decode(errors="replace"))


def _on_stop_signals(handler: Callable[..., object] | signal.Handlers) -> None:
    # A shell makes background jobs ignore SIGINT, and Dagster would inherit that and never stop.
    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, handler)
    # Under nohup, a hang-up is meant to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, handler)


def _stop_children() -> None:
    """Asks them to stop, then kills what is left, including what they started meanwhile."""
    alive = _with_descendants(psutil.Process().children())
    for process in alive:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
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
