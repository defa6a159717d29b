"""`knowbase ui` in a process of its own."""

import os
import re
import signal
import subprocess
from contextlib import suppress

import psutil
import requests

from knowbase_assets_tests.documents.neo4j.projects import KNOWBASE
from knowbase_assets_tests.servers.ports import free_port, wait_until


class Ui:
    """Started as a script's background job is, with SIGINT ignored."""

    def __init__(self, home):
        self.home = home
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home / "ui.log"

    def __enter__(self):
        own = {
            name: value
            for name, value in os.environ.items()
            if name == "KNOWBASE_MODELS" or not name.startswith(("NEO4J_", "KNOWBASE_"))
        }
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *KNOWBASE, "ui", "--port", str(self.port)],
                env={**own, "KNOWBASE_HOME": str(self.home), "OMP_NUM_THREADS": "1"},
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def __exit__(self, *_):
        try:
            self.stop(signal.SIGTERM)
        finally:
            for process in self.processes():
                process.kill()

    def wait_for(self, words):
        wait_until(lambda: words in self.log.read_text() or self.process.poll() is not None, what=words)
        assert words in self.log.read_text(), self.log.read_text()

    @property
    def pages(self):
        return re.search(r"pages are ready at (\S+)", self.log.read_text())[1]

    def stop(self, how):
        self.process.send_signal(how)
        return self.process.wait(timeout=120)

    def processes(self):
        """All that it started, orphans too, which keep its session."""
        found = []
        for process in psutil.process_iter():
            with suppress(OSError, psutil.Error):
                if os.getsid(process.pid) == self.process.pid and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def query(self, text):
        with requests.Session() as session:
            session.trust_env = False
            return session.post(f"{self.url}/graphql", json={"query": text}, timeout=120).json()["data"]

    def runs(self):
        return self.query("{runsOrError {... on Runs {results {id jobName status}}}}")["runsOrError"][
            "results"
        ]
