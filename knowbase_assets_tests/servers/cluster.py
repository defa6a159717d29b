"""PostgreSQL and Redis on loopback, and any other process that must not outlive its test."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from knowbase_assets_tests.servers.ports import free_port, wait_for_port, wait_until


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


@contextmanager
def running(argv, *, log, **options):
    with log.open("w") as output:
        process = psutil.Popen([str(part) for part in argv], stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            for member in [process, *process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        process.wait()


@contextmanager
def redis(folder):
    port, log = free_port(), folder / "redis.log"
    argv = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(argv, log=log, cwd=folder) as process:
        wait_for_port(port, process, log)
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres(folder):
    programs, port, log = postgres_programs(), free_port(), folder / "postgres.log"
    # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as data:
        if user:
            shutil.chown(data, user)
        initdb = [programs / "initdb", "-D", data, "-U", "knowbase", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, user=user, cwd=data, check=True, stdout=subprocess.DEVNULL)
        server = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with running(server, log=log, user=user, cwd=data):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_until(lambda: subprocess.run(ready).returncode == 0, what="PostgreSQL")
            yield f"postgresql+psycopg2://knowbase@127.0.0.1:{port}/postgres"
