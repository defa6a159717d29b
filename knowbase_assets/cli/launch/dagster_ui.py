"""Dagster's web application behind the pages' guard.

No command or public function of Dagster's takes a guard, so this file alone imports its internals.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from dagster._core.workspace.context import WorkspaceProcessContext
from dagster._core.workspace.load_target import WorkspaceFileTarget
from dagster_webserver.app import create_app_from_workspace_process_context
from starlette.types import ASGIApp, Receive, Scope, Send

from knowbase_assets.reports.served.guard import Guard


@contextmanager
def guarded_ui(instance: dg.DagsterInstance, workspace: Path) -> Iterator[ASGIApp]:
    # The defaults of Dagster's own web server, for PostgreSQL.
    instance.optimize_for_webserver(statement_timeout=15_000, pool_recycle=3600, max_overflow=20)
    with WorkspaceProcessContext(instance, WorkspaceFileTarget([str(workspace)]), dg.__version__) as context:
        app = create_app_from_workspace_process_context(context)

        async def without_queries_in_addresses(scope: Scope, receive: Receive, send: Send) -> None:
            # Dagster would run a mutation that another site gives as an image's address, with no Origin.
            if scope.get("path") == "/graphql":
                scope["query_string"] = b""
            await app(scope, receive, send)

        yield Guard(without_queries_in_addresses, open_to_programs=True)
