"""Reaching the server, and turning the driver's failures into one-line errors."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from string import Template
from textwrap import shorten
from typing import TYPE_CHECKING, Any, TypeVar, get_args
from urllib.parse import urlsplit

from knowbase_assets.project.errors import KnowbaseError
from knowbase_assets.project.neo4j_settings import Neo4jAccess, Neo4jSettings, PropertyName

if TYPE_CHECKING:
    from neo4j import Driver, ManagedTransaction

CONNECT_SECONDS = 5
RETRY_SECONDS = 10  # enough for a deadlock or a change of leader; a longer outage is left to the next run
BAD_ADDRESS = (
    "NEO4J_URI: not an address like bolt://localhost:7687 or neo4j+s://HOST; "
    "the user and password go in NEO4J_USERNAME and NEO4J_PASSWORD"
)
# Where a refusal begins to quote a property. Dagster would keep that after the document is deleted.
QUOTED_VALUE = re.compile(r"(?<=`) = |, value: ")

Result = TypeVar("Result")
Row = dict[str, Any]


class RefusedError(KnowbaseError):
    """The server is up and refused this transaction. Other transactions may succeed."""


class Cypher(Template):
    """A query in which `@name` stands for the property that the user's graph has for that name."""

    delimiter = "@"


@dataclass
class Graph:
    """One database, and the names that the user's nodes in it use."""

    driver: Driver
    settings: Neo4jSettings
    database: str | None = None
    address: str = ""
    project: str = ""  # whose documents are compared, replaced and removed. Empty: those of no project
    has_schema: bool = False
    has_bookmark: bool = False

    def place(self) -> str:
        """The address and the database's name, without any part of the login."""
        database = self.database or self.read("CALL db.info() YIELD name")[0]["name"]
        return f"{self.address}, database {database}"

    def property_name(self, name: PropertyName) -> str:
        return self.settings.properties.get(name, name)

    def mapped(self, query: Cypher) -> str:
        return query.substitute({name: f"`{self.property_name(name)}`" for name in get_args(PropertyName)})

    def read(self, query: str, **parameters: Any) -> list[Row]:
        # Without a bookmark, only a cluster's leader is sure to have what other processes wrote.
        return self.transact(lambda tx: tx.run(query, parameters).data(), on_leader=not self.has_bookmark)

    def write(self, query: str, **parameters: Any) -> list[Row]:
        return self.transact(lambda tx: tx.run(query, parameters).data())

    def transact(self, work: Callable[[ManagedTransaction], Result], *, on_leader: bool = True) -> Result:
        """Runs `work` in one transaction, and retries it after a transient failure."""
        with (
            _explained(),
            self.driver.session(
                database=self.database,
                # A cluster member then answers only once it has our earlier transactions.
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                # The server would warn of every label that the graph does not have yet.
                notifications_min_severity="OFF",
            ) as session,
        ):
            result = session.execute_write(work) if on_leader else session.execute_read(work)
        self.has_bookmark = True
        return result


@contextmanager
def connect(settings: Neo4jSettings, access: Neo4jAccess | None = None) -> Iterator[Graph | None]:
    """The database that `access`, or else the environment, names. None where there is no address."""
    access = access or Neo4jAccess()
    if not access.uri:
        yield None
        return
    with _open_driver(access) as driver:
        with _explained():
            driver.verify_connectivity()
        parts = urlsplit(access.uri)
        yield Graph(driver, settings, access.database, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}")


def _open_driver(access: Neo4jAccess) -> Driver:
    from neo4j import GraphDatabase
    from neo4j.exceptions import ConfigurationError

    if not access.uri.lower().startswith(("bolt", "neo4j")):
        raise KnowbaseError(BAD_ADDRESS)
    password = os.environ.get(access.password_variable)
    try:
        return GraphDatabase.driver(
            access.uri,
            auth=(access.username, password) if password else None,
            connection_timeout=CONNECT_SECONDS,
            # It covers every member that is tried, so it must outlast the silent ones.
            connection_acquisition_timeout=4 * CONNECT_SECONDS,
            max_transaction_retry_time=RETRY_SECONDS,
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError):
        # The driver's message quotes the address, and people put passwords in addresses.
        raise KnowbaseError(BAD_ADDRESS) from None


@contextmanager
def _explained() -> Iterator[None]:
    from neo4j.exceptions import AuthError, DriverError, Neo4jError, TransientError

    try:
        yield
    except AuthError as error:
        raise KnowbaseError("Neo4j refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD") from error
    except Neo4jError as error:
        cause = _first_line(QUOTED_VALUE.split(error.message or "")[0])
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            raise KnowbaseError(f"Neo4j has no such database ({cause}); check NEO4J_DATABASE") from error
        # A smaller transaction may fit where memory ran out.
        is_outage = isinstance(error, TransientError) and "Memory" not in str(error.code)
        kind = KnowbaseError if is_outage else RefusedError
        raise kind(f"Neo4j answered {error.code}: {cause}") from error
    except DriverError as error:
        raise KnowbaseError(
            f"Neo4j cannot be reached ({_first_line(error)}); start it, or check NEO4J_URI"
        ) from error


def _first_line(message: object) -> str:
    return shorten(str(message).partition("\n")[0], 250).rstrip(":. ")
