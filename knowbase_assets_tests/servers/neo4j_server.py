"""A real Neo4j on loopback, started from the jars of its Maven artifact."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from filelock import FileLock
from neo4j import GraphDatabase
from platformdirs import user_cache_path

from knowbase_assets.project.identifiers import content_id
from knowbase_assets_tests.servers.ports import free_port, wait_for_port

POM = Path(__file__).with_name("neo4j-pom.xml")
COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
PASSWORD = "only-for-tests"
CONFIG = """
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false
dbms.security.auth_enabled=true
server.memory.pagecache.size=512m
db.tx_log.preallocate=false
"""
# A short-lived server gains more from starting fast than from the optimizing compiler.
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def missing_programs():
    return [name for name in ("java", "mvn") if not shutil.which(name)]


def fetch_jars():
    folder = user_cache_path("knowbase", ensure_exists=True) / f"neo4j-{content_id(POM.read_text())[:8]}"
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if not folder.exists():
            jars = Path(scratch) / "jars"
            subprocess.run(["mvn", "-B", "-q", "-f", POM, COPY_JARS, f"-DoutputDirectory={jars}"], check=True)
            jars.rename(folder)
    return folder


class Neo4jServer:
    """Keeps its port and its data when stopped and started again."""

    def __init__(self, home, *, java_options=QUICK_START):
        self.home = home
        self.port = free_port()
        self.uri = f"bolt://127.0.0.1:{self.port}"
        self.environment = {"NEO4J_URI": self.uri, "NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": PASSWORD}
        self._java_options = java_options
        self._process = None
        (home / "neo4j.conf").write_text(CONFIG.format(port=self.port))

    def __enter__(self):
        try:
            self.start()
            with GraphDatabase.driver(self.uri, auth=("neo4j", "neo4j")) as driver:
                change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password"
                driver.execute_query(change, password=PASSWORD, database_="system")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        if self._process:
            return
        java = ["java", "-Xmx1g", *self._java_options, "-cp", f"{fetch_jars()}/*"]
        server = [
            "org.neo4j.server.CommunityEntryPoint",
            f"--home-dir={self.home}",
            f"--config-dir={self.home}",
        ]
        log = self.home / "console.log"
        with log.open("w") as console:
            self._process = subprocess.Popen([*java, *server], stdout=console, stderr=console)
        wait_for_port(self.port, self._process, log)

    def kill(self):
        """As a power cut would: the next start recovers from the transaction log."""
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    def driver(self):
        return GraphDatabase.driver(self.uri, auth=("neo4j", PASSWORD), notifications_min_severity="OFF")

    def query(self, cypher, **parameters):
        with self.driver() as driver:
            return [record.data() for record in driver.execute_query(cypher, parameters).records]

    def clear(self):
        with self.driver() as driver, driver.session() as session:
            for pattern in ("()-[x]->()", "(x)"):
                while session.run(f"MATCH {pattern} WITH x LIMIT 10000 DELETE x RETURN count(*)").single()[0]:
                    pass
